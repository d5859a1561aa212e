"""The addresses at which people reach this machine."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings

from forcesheet.hosting.adapters import Adapter, adapters

EVERY_ADAPTER = "0.0.0.0"


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def reachable(host: str, port: int) -> list[str]:
    """The address for this computer, then any for others on its networks."""
    if host == EVERY_ADAPTER:
        return [_address(name, port) for name in ("127.0.0.1", *(one.host for one in adapters()))]
    return [_address("::1" if host == "::" else host, port)]


def remember(host: str, port: int) -> None:
    """Keep where the server listens, for links made elsewhere, such as in another terminal."""
    # A full disk must not keep the server from starting.
    with suppress(OSError):
        (settings.HOME / "address").write_text(_address(host, port))


def _listening() -> tuple[str, int]:
    path = settings.HOME / "address"
    address = urlsplit(path.read_text() if path.exists() else "")
    return address.hostname or "127.0.0.1", address.port or 8000


def last_served() -> str:
    here, *for_phones = reachable(*_listening())
    return (for_phones or [here])[0]


def for_others(origin: str, wanted: str = "") -> tuple[str, list[Adapter]]:
    """An origin for someone else's device, and the adapters whose host may be `wanted` instead.

    It is worked out each time, since a laptop moves between networks.
    """
    if settings.FORCESHEET_URL:
        return settings.FORCESHEET_URL, []
    here, (host, port) = urlsplit(origin), _listening()
    if host != EVERY_ADAPTER or (here.port or 80) != port:
        return origin, []
    found = adapters()
    hosts, browsed = [one.host for one in found], here.hostname or ""
    is_local = is_loopback(browsed) or browsed == EVERY_ADAPTER
    if wanted in hosts:
        origin = _address(wanted, port)
    elif is_local and hosts:
        origin = _address(hosts[0], port)
    # Whoever came by a name may be far away, and has no business with this machine's networks.
    return origin, found if is_local or browsed in hosts else []
