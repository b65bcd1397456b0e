"""The manual's examples, as a reader would copy them."""

import re

from tests.support.declared import ROOT


def example(page, language, server=None, *, having=""):
    """The page's first such block, sent to this server in place of the usual port."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    blocks = re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text)
    block = next(each for each in blocks if having in each)
    return block.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}") if server else block
