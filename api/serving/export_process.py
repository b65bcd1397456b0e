"""The process that makes one export, on its standard output. Only exit code 0 says it is whole.

It waits whenever its pipe is full, and ends when that breaks, as it does with a killed server.
"""

import json
import os
import sys
from contextlib import closing

from api.services.exports import Export, Order
from api.services.hosting.background import stand_back
from api.services.hosting.settings import Settings
from api.serving.logs import log, set_up_logs
from ledger.ledger import Ledger
from ledger.storage.address import open_store

# Not an argument, since every user of the machine could read the database's password there.
ORDER_VARIABLE = "_BOARDBANK_EXPORT"


def _write(db: str, order: Order) -> None:
    with closing(open_store(db, only_reading=True)) as store:
        for piece in Export(Ledger(store), order).pieces():
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()


def main() -> None:
    stand_back()
    db, *order = json.loads(os.environ[ORDER_VARIABLE])
    set_up_logs(Settings(db, host_key=""))
    try:
        _write(db, Order(*order))
    except Exception:
        log.exception("an export failed")
        # The usual way out would try a broken pipe again, and complain outside the log.
        os._exit(1)


if __name__ == "__main__":
    main()
