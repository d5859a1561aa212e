"""This machine's network adapters, and which of them the phones at the table are likely on."""

import re
import subprocess
import sys
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

import ifaddr

# A VPN may hold the default route, but the table's phones are not on it.
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|tailscale|zerotier|wireguard|wintun|vpn", re.I)
_VIRTUAL = re.compile(
    r"^(br-|veth|virbr|vmnet|vboxnet|vnic|bridge\d|lxc|lxd|podman)|docker|virtual|vmware|hyper-v",
    re.I,
)
_DEFAULT_ROUTES = (
    # Linux: the adapter's name, and a destination and mask of zeros.
    r"^(\S+)\s+0{8}(?:\s+\S+){5}\s+0{8}\s",
    # macOS: the adapter's name, after the gateway's address and the flags.
    r"^default\s+[\d.]+\s+\S+\s+(\S+)",
    # Windows: the adapter's address, after the gateway's.
    r"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s+[\d.]+\s+([\d.]+)",
)


@dataclass(frozen=True)
class Adapter:
    name: str
    host: str


def routing_table() -> str:
    """Read from the system, so that nothing is sent to find the way out."""
    try:
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text()
        listed = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return listed.stdout.decode(errors="replace")


def adapters() -> list[Adapter]:
    """Those with an IPv4 address, the likeliest first."""
    table = routing_table()
    routed = {one for route in _DEFAULT_ROUTES for one in re.findall(route, table, re.MULTILINE)}

    def doubts(adapter: Adapter) -> tuple[bool, ...]:
        return (
            bool(_TUNNEL.search(adapter.name)),
            not routed & {adapter.name, adapter.host},
            bool(_VIRTUAL.search(adapter.name)),
            not adapter.host.startswith("192.168."),
        )

    found = [
        Adapter(adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return sorted(found, key=doubts)
