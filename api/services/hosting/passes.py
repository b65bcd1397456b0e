"""A pass opens the host's page for a few minutes, and stands in a link in place of the key.

A browser's command line is open to everyone on the machine, for as long as the browser runs.
"""

import hmac
import re
import time

PASS_MINUTES = 10


def new_pass(host_key: str) -> str:
    return _signed(host_key, int(time.time()) + PASS_MINUTES * 60)


def is_good_pass(host_key: str, given: str) -> bool:
    found = re.fullmatch(r"([0-9]{1,12})\.[0-9a-f]{32}", given)
    if found is None or int(found[1]) < time.time():
        return False
    return hmac.compare_digest(given, _signed(host_key, int(found[1])))


def _signed(host_key: str, until: int) -> str:
    signature = hmac.digest(host_key.encode(errors="replace"), b"pass until %d" % until, "sha256")
    return f"{until}.{signature.hex()[:32]}"
