"""HTTP/1.1 as uvicorn speaks it, but with no request served that has lost its body."""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

NOT_HTTP = "Invalid HTTP request received. A body needs its exact Content-Length, or chunks."


class PlainHttp(HttpToolsProtocol):
    """An offer to upgrade, as `curl --http2` and Java make, is declined by passing over it.

    httptools ends such a request at its head, so it is given that head again without the offer.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Uvicorn's own parser drops whatever follows a connection's last request.
        self.parser = httptools.HttpRequestParser(self)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            self._parse(data)
        except httptools.HttpParserError:
            self._refuse()

    def _parse(self, data: bytes) -> None:
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserUpgrade as upgrade:
                head = self._head_without_offer() if self._is_offer() else b""
                data = head + data[upgrade.args[0] :]
                self.parser = httptools.HttpRequestParser(self)

    def _is_offer(self) -> bool:
        """A CONNECT counts as an upgrade too, with no header to leave out."""
        return self.parser.should_upgrade() and b"upgrade" in dict(self.headers)

    def _head_without_offer(self) -> bytes:
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([*lines, b"", b""])

    def on_headers_complete(self) -> None:
        if not self._is_offer():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._is_offer():
            super().on_message_complete()

    def _refuse(self) -> None:
        """What cannot be parsed may be the rest of a body whose length was wrong or missing."""
        if self.cycle:
            self.cycle.disconnected = True
        self.logger.warning(NOT_HTTP)
        self.send_400_response(NOT_HTTP)
