"""The addresses at which people reach this machine."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Containers, virtual machines and tunnels: phones at the table are not on these.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun", "tailscale")


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def reachable(host: str, port: int) -> list[str]:
    """The address for this computer, then any for others on its networks."""
    hosts = {"0.0.0.0": ["127.0.0.1", *network_hosts()], "::": ["::1"]}.get(host, [host])
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in hosts]


def network_hosts() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the home network first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return [host for *_, host in sorted(found)]


def remember(address: str) -> None:
    """Keep the address for links made elsewhere, such as by a command in another terminal."""
    # A full disk must not keep the server from starting.
    with suppress(OSError):
        (settings.HOME / "address").write_text(address)


def last_served() -> str:
    path = settings.HOME / "address"
    return path.read_text() if path.exists() else "http://127.0.0.1:8000"


def link_for_others(request: HttpRequest, path: str) -> str:
    """A link that works on someone else's device, even if the asker browses on localhost."""
    if settings.FORCESHEET_URL:
        return settings.FORCESHEET_URL + path
    link = request.build_absolute_uri(path)
    here, served = urlsplit(link), last_served()
    if is_loopback(here.hostname or "") and here.port == urlsplit(served).port:
        return served + path
    return link
