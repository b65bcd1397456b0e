import sys
from importlib import import_module

from api.serving.garbage_collection import tune_garbage_collection
from api.serving.server import allow_many_streams
from tests.benchmarks.measuring import machine

TOPICS = [
    "ledger",
    "pages",
    "disputes",
    "statistics",
    "analysis",
    "chances",
    "hosting",
    "scale",
    "club",
    "exports",
    "tournaments",
]


def main():
    asked = sys.argv[1:] or TOPICS
    if unknown := set(asked) - set(TOPICS):
        sys.exit(f"No such benchmark: {', '.join(unknown)}. There are: {', '.join(TOPICS)}.")
    print(machine())
    tune_garbage_collection()
    allow_many_streams()
    for topic in asked:
        print(f"\n{topic}")
        for figure in import_module(f"tests.benchmarks.{topic}").figures():
            print(figure, flush=True)


if __name__ == "__main__":
    main()
