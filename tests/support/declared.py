"""What pyproject.toml declares. `lowest` prints pip's constraints, and `python` the oldest one."""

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
    }
    print(answers[sys.argv[1]])
