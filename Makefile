PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run demo test sweep lint format translations bench faults

install: .venv/.installed

run: install
	$(BIN)/boardbank serve $(ARGS)

demo: install
	$(BIN)/boardbank demo $(ARGS)

# The tests start hundreds of processes, which PYTHONDONTWRITEBYTECODE would leave to compile.
test: .venv/.installed-dev
	$(BIN)/python -m compileall -q api domain ledger projections
	$(BIN)/pytest -n auto --dist worksteal -m "not sweep" $(ARGS)

sweep: .venv/.installed-dev
	$(BIN)/pytest -n auto --dist worksteal -m sweep $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

translations: install
	$(BIN)/python -m api.i18n.catalogue

bench: .venv/.installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

faults: .venv/.installed-dev
	$(BIN)/python -m tests.faults $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
		"Boardbank needs Python 3.11 or later. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.installed
