"""A server on loopback that believes it listens on every adapter of a Windows laptop."""

import json
import sys

import ifaddr

ADAPTERS = {
    "Hyper-V Virtual Ethernet Adapter": "192.168.144.7",
    "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.23",
    "Realtek PCIe GbE Family Controller": "192.168.1.40",
}


def adapters(addresses):
    return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]


def laptop(addresses=ADAPTERS):
    """A `program` for `Server`."""
    return sys.executable, "-P", __file__, json.dumps(addresses), "serve"


if __name__ == "__main__":
    from api.services.hosting import addresses

    found = adapters(json.loads(sys.argv.pop(1)))
    ifaddr.get_adapters = lambda: found
    addresses.EVERY_INTERFACE = ("127.0.0.1",)

    from api.cli import main

    main()
