"""What the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from api.languages import language
from api.serving.settings import default_db
from domain.refusals import Refusal
from ledger.errors import CannotOpen
from projections.wording.voice import Voice

db_option = click.option(
    "--db",
    envvar="BOARDBANK_DB",
    show_envvar=True,
    default=default_db,
    metavar="PATH_OR_URL",
    help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except CannotOpen as error:
        raise click.ClickException(str(error)) from error
    except Refusal as refusal:
        raise click.ClickException(Voice(language("en")).refusal(refusal)) from refusal
