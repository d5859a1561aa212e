"""Which address an invitation names, on laptops with more than one."""

from types import SimpleNamespace

import pytest

from forcesheet.hosting import adapters, addresses
from tests.tables import Table

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth1\t0009A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
MACOS = """Destination        Gateway            Flags               Netif Expire
default            10.8.0.1           UGScg               utun4
default            10.0.0.1           UGScIg                en0
default            link#22            UCSIg           bridge100      !
"""
WINDOWS = """Network Destination        Netmask          Gateway       Interface  Metric\r
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.7     35\r
     192.168.56.0    255.255.255.0         On-link      192.168.56.1    281\r
"""
VIRTUAL = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "VMware Virtual Ethernet Adapter for VMnet8": "192.168.80.1",
    "Hyper-V Virtual Ethernet Adapter": "192.168.176.1",
    "bridge100": "192.168.64.1",
}


@pytest.fixture
def laptop(monkeypatch):
    def plug_in(found, routes=""):
        listed = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in found.items()
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
        monkeypatch.setattr(adapters, "routing_table", lambda: routes)

    return plug_in


@pytest.mark.parametrize(
    ("routes", "found"),
    [
        (LINUX, {"eth1": "192.168.9.2", "wlan0": "10.0.0.7"}),
        (MACOS, {"utun4": "10.8.0.2", "en5": "192.168.9.2", "en0": "10.0.0.7"}),
        (WINDOWS, {"USB Ethernet": "192.168.9.2", "Hyper-V Virtual Adapter #2": "10.0.0.7"}),
        ("", {"Intel(R) Wi-Fi 6": "10.0.0.7"}),
    ],
    ids=["linux", "macos", "windows", "no route"],
)
def test_the_tables_network_comes_first(laptop, routes, found):
    laptop(VIRTUAL | found, routes)
    assert adapters.adapters()[0].host == "10.0.0.7"


def test_an_invitation_follows_the_laptop_and_the_gms_choice(db, laptop, settings, tmp_path):
    settings.HOME = tmp_path
    addresses.remember("0.0.0.0", 8000)
    table = Table("gurps")
    code = table.gm.ok("POST", f"{table.path}/invitations")["code"]

    def names(host, query=""):
        page = table.gm.browser.get(f"{table.path}/invite{query}", HTTP_HOST="localhost:8000")
        return f'value="http://{host}:8000/join/{code}"' in page.content.decode()

    laptop({"wlan0": "192.168.1.5"})
    assert names("192.168.1.5")
    laptop({"eth1": "192.168.9.2", "wlan0": "10.0.0.7"}, LINUX)
    assert names("10.0.0.7")
    assert names("192.168.9.2", "?host=192.168.9.2")
    assert names("10.0.0.7", "?host=elsewhere.example")
