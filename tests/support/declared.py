"""What the project declares.

`lowest` prints pip's constraints, `python` the oldest Python, and `start-python` that of start.py.
"""

import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIREMENT = re.compile(r"([\w-]+)(?:\[.*\])?>=([0-9.]+)")


def lower_bounds():
    return dict(REQUIREMENT.match(each).groups() for each in PROJECT["dependencies"])


if __name__ == "__main__":
    answers = {
        "lowest": "\n".join(f"{name}=={version}" for name, version in lower_bounds().items()),
        "python": PROJECT["requires-python"].removeprefix(">="),
        "start-python": re.search(r'"==([0-9.]+)\.\*"', (ROOT / "start.py").read_text())[1],
    }
    print(answers[sys.argv[1]])
