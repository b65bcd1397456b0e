PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist worksteal

.PHONY: install run demo test-quick test test-all compiled lint format translations \
	examples bench faults

install: .venv/.installed

run: install
	$(BIN)/boardbank serve $(ARGS)

demo: install
	$(BIN)/boardbank demo $(ARGS)

test-quick: compiled
	$(PYTEST) -m "not sweep" tests/rules tests/stats tests/architecture $(ARGS)

test: compiled
	$(PYTEST) -m "not sweep" $(ARGS)

test-all: compiled
	$(PYTEST) $(ARGS)

# The tests start hundreds of processes, which PYTHONDONTWRITEBYTECODE would leave to compile.
# Several would also compile the play-outs at once.
compiled: .venv/.installed-dev
	$(BIN)/python -m compileall -q api domain ledger projections
	$(BIN)/boardbank simulate --games 1 --json >/dev/null

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

translations: install
	$(BIN)/python -m api.i18n

examples: .venv/.installed-dev
	$(BIN)/python -m tests.support.api_examples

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
