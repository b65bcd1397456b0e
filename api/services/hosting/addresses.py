"""Where other devices can reach this server."""

import ipaddress
import re
from typing import NamedTuple

import ifaddr

from api.services.hosting.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::", "")
# Linux and macOS give an adapter's short name, and Windows its maker's description.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|vmenet|vnic|bridge[0-9]{3}|lx[cd]br|podman|cni|feth"
    r"|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|hyper-v|parallels|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|anyconnect|nordlynx|bluetooth|loopback",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


class Address(NamedTuple):
    ip: str
    adapter: str

    @property
    def leads_outside(self) -> bool:
        found = ipaddress.ip_address(self.ip)
        return not (found.is_loopback or found.is_link_local or found.is_unspecified)

    @property
    def is_virtual(self) -> bool:
        return bool(VIRTUAL.search(self.adapter))


def own_urls(settings: Settings) -> list[str]:
    """The likeliest first."""
    if settings.public_url:
        return [settings.public_url]
    hosts = [settings.host]
    if settings.host in EVERY_INTERFACE:
        hosts = [each.ip for each in network_addresses()] or ["127.0.0.1"]
    return [_url(host, settings.port) for host in hosts]


def ways_in(settings: Settings) -> dict[str, Address]:
    """By its URL, each address at which a phone could reach this server without a proxy."""
    return {
        _url(each.ip, settings.port): each
        for each in network_addresses()
        if settings.host in (*EVERY_INTERFACE, each.ip) and not settings.public_url
    }


def local_url(settings: Settings) -> str:
    """For the server's own computer. It is the same on every network, and so are its cookies."""
    loopback = "::1" if ":" in settings.host else "127.0.0.1"
    return _url(loopback if settings.host in EVERY_INTERFACE else settings.host, settings.port)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def network_addresses() -> list[Address]:
    """This computer's, the likeliest first."""
    found = [
        Address(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    return sorted((each for each in found if each.leads_outside), key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool | str, ...]:
    """The first address of a network is its router's, unless this computer made that network."""
    return (
        address.is_virtual,
        address.ip.endswith(".1"),
        not WIRELESS.search(address.adapter),
        not address.ip.startswith("192.168."),
        address.ip,
    )
