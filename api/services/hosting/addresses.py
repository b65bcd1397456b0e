"""Where other devices can reach this server."""

import ipaddress

import ifaddr

from api.services.hosting.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::", "")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "utun", "tun", "vEthernet")


def own_urls(settings: Settings) -> list[str]:
    """The likeliest first."""
    if settings.public_url:
        return [settings.public_url]
    hosts = [settings.host]
    if settings.host in EVERY_INTERFACE:
        hosts = _network_addresses() or ["127.0.0.1"]
    return [_url(host, settings.port) for host in hosts]


def local_url(settings: Settings) -> str:
    """For the server's own computer. It is the same on every network, and so are its cookies."""
    loopback = "::1" if ":" in settings.host else "127.0.0.1"
    return _url(loopback if settings.host in EVERY_INTERFACE else settings.host, settings.port)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _network_addresses() -> list[str]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.startswith(VIRTUAL_ADAPTERS)
        for text in (str(each.ip) for each in adapter.ips if each.is_IPv4):
            found = ipaddress.ip_address(text)
            if not found.is_loopback and not found.is_link_local:
                ranked.append((virtual, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(ranked)]
