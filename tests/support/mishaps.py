"""What goes wrong between a finger and the server."""

from urllib.parse import urlsplit


def pass_on(client, request):
    """Give the server a browser's request, and keep the answer from the browser."""
    sent, address = request.all_headers(), urlsplit(request.url)
    headers = {name: sent[name] for name in ("content-type", "cookie", "accept") if name in sent}
    path = f"{address.path}?{address.query}".removesuffix("?")
    return client.post(path, request.post_data_buffer, None, headers)
