"""Static files keep their types, whatever the system says of their endings."""

import mimetypes
from contextlib import closing

from api.pages.static_files import STATIC, static_address
from api.services.hosting.settings import Settings
from api.services.site import Services
from api.serving.flask_app import create_app
from tests.support.client import API, HOST_KEY

EXPECTED = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def test_a_system_that_calls_every_file_plain_text_is_not_believed(tmp_path, monkeypatch):
    ours = {path.suffix: path.relative_to(STATIC) for path in STATIC.rglob("*.*")}
    mimetypes.init()
    for ending in ours:
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
        assert mimetypes.guess_type(f"file{ending}")[0] == "text/plain"
    site = Services.opened(Settings(str(tmp_path / "games.db"), HOST_KEY))
    with closing(site.ledger.store):
        client = create_app(site).test_client()
        found = {
            end: client.head(f"{static_address()}/{path}").mimetype for end, path in ours.items()
        }
        assert found == EXPECTED
        for name, ending in (("swagger-ui-bundle", ".js"), ("swagger-ui", ".css")):
            assert client.head(f"{API}/docs/assets/{name}{ending}").mimetype == EXPECTED[ending]
