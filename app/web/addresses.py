"""The addresses by which phones might reach this computer."""

import socket
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
_BEYOND_THE_GATEWAY = ("192.0.2.1", 9)  # Reserved for documentation, so no adapter's own network.


def _routed() -> str:
    """The address on the route to the gateway, if any. Connecting a UDP socket sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        return "" if probe.connect_ex(_BEYOND_THE_GATEWAY) else str(probe.getsockname()[0])


def local_addresses() -> list[str]:
    """The routed one comes first, since virtual adapters look just like real ones."""
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = (ip_address(ip) for ip in ips if isinstance(ip, str))
    local = (ip for ip in found if ip.is_private and not ip.is_loopback and not ip.is_link_local)
    routed = _routed()
    return sorted(map(str, local), key=lambda ip: (ip != routed, not ip.startswith("192.168.")))
