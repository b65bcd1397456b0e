"""`boardbank demo`."""

import os
import secrets
import tempfile
from contextlib import closing
from pathlib import Path

import click

from api.cli.serve import host_option, open_option, open_or_serve, port_option, start_serving
from api.services.hosting.settings import Settings
from ledger.ledger import Ledger
from ledger.storage.address import open_store


@click.command()
@host_option
@port_option
@open_option
def demo(host: str, port: int, opening: bool) -> None:
    """Serve games that bots have played, from a store that is thrown away afterwards."""
    from api.demo.showcase import stock

    with tempfile.TemporaryDirectory(prefix="boardbank-demo-") as folder:
        db = str(Path(folder, "demo.db"))
        with closing(open_store(db)) as store:
            showcase = stock(Ledger(store))
        click.echo("This is a demo. Every visitor is its banker, and nothing is kept.")
        key = os.environ.get("BOARDBANK_HOST_KEY", "").strip() or secrets.token_urlsafe(24)
        settings = Settings(db, key, host, port, showcase=showcase)
        if opening:
            open_or_serve(settings, has_own_store=True)
        else:
            start_serving(settings)
