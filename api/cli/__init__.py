"""The `boardbank` command."""

import click

from api.cli.analysis import analyse
from api.cli.demo import demo
from api.cli.editions import edition
from api.cli.exports import export
from api.cli.files import replay, verify
from api.cli.reports import rebuild, stats
from api.cli.serve import serve
from api.cli.simulation import simulate
from api.cli.stores import audit, backup, copy, delete, restore


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="boardbank")
def main() -> None:
    """The bank, referee's notebook and historian for Monopoly and Superpoly on a real board."""


FOR_FILES = (verify, replay, stats, analyse, edition)
FOR_A_STORE = (backup, restore, copy, export, audit, rebuild, delete)

for command in (serve, demo, simulate, *FOR_FILES, *FOR_A_STORE):
    main.add_command(command)
