"""The names under which the server may be reached, and the one to put in links."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import urlsplit

from playbench.errors import BadInputError


def is_loopback(name: str) -> bool:
    with suppress(ValueError):
        return ip_address(name).is_loopback
    return name == "localhost"


def name_in(authority: str) -> str:
    """The name in a Host header, or nothing if it is not a name and perhaps a port."""
    with suppress(ValueError):
        parts = urlsplit(f"//{authority}")
        if parts.netloc == authority and "@" not in authority and parts.port != 0:
            return parts.hostname or ""
    return ""


def network_address() -> str | None:
    """This machine's address on its usual network. Connecting a UDP socket picks the route, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # an address reserved for examples
        return str(probe.getsockname()[0])
    return None


def checked_public_url(url: str) -> str:
    scheme, _, authority = url.strip().removesuffix("/").lower().partition("://")
    if scheme not in ("http", "https") or not name_in(authority):
        raise BadInputError("--public-url must be an address with no path, such as https://games.example.org.")
    return f"{scheme}://{authority.removesuffix(':443' if scheme == 'https' else ':80')}"


@dataclass
class Addresses:
    host: str
    port: int
    public_url: str | None = None
    opened_at: str | None = None
    """The address on the local network at which a server for this computer alone now listens too."""

    @property
    def _listens_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def _url(self, name: str) -> str:
        return f"http://[{name}]:{self.port}" if ":" in name else f"http://{name}:{self.port}"

    @property
    def local_url(self) -> str:
        return self._url("127.0.0.1" if self._listens_everywhere else self.host)

    def shared_url(self) -> str | None:
        """Where other devices can reach the server, if they can."""
        if self.public_url or is_loopback(self.host):
            return self.public_url or (self.opened_at and self._url(self.opened_at))
        name = network_address() if self._listens_everywhere else self.host
        return self._url(name) if name else None

    def link_base(self, authority: str) -> str:
        """For a link that may be passed on, given the Host by which its maker came."""
        if self.public_url is None and not is_loopback(name_in(authority)):
            return f"http://{authority}"
        return self.shared_url() or f"http://{authority}"

    @cached_property
    def _own_names(self) -> set[str]:
        machine = socket.gethostname().lower()
        return {self.host.lower(), machine, f"{machine.partition('.')[0]}.local"}

    def allows_host(self, authority: str) -> bool:
        """A stranger's name could be pointed at this machine, to let the stranger's page read ours."""
        name = name_in(authority)
        if is_loopback(name) or (self.public_url is not None and name == urlsplit(self.public_url).hostname):
            return True
        if is_loopback(self.host):
            return name == self.opened_at
        with suppress(ValueError):
            return ip_address(name) is not None
        return name in self._own_names

    def has_lost_https(self, origin: str) -> bool:
        """Whether a page came by the plain side of a proxy whose address is an HTTPS one."""
        public, (scheme, _, authority) = urlsplit(self.public_url or ""), origin.lower().partition("://")
        is_direct = authority.endswith(f":{self.port}")
        return (public.scheme, scheme) == ("https", "http") and name_in(authority) == public.hostname and not is_direct

    def allows_origin(self, origin: str, authority: str) -> bool:
        return origin.lower() in (f"http://{authority.lower()}", self.public_url)
