# /// script
# requires-python = "==3.13.*"
# dependencies = ["boardbank @ file:///${PROJECT_ROOT}"]
#
# [tool.uv]
# no-build = true
#
# [tool.uv.sources]
# boardbank = { path = ".", editable = true }
# ///
"""`uv run start.py` is `boardbank serve --open`. With arguments, it is `boardbank` with those.

uv keeps a script's environment apart from `.venv`, and asks the network nothing while that is
up to date. `uvx` and a project's `uv run --isolated` do not start without a network.
"""

import sys

from api.cli import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["serve", "--open"])
