"""Where the page listens, and the address that the players are given."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

from rules.refusal import Refusal

USUAL_PORT = 8035
# The likeliest to be the table's own Wi-Fi comes first.
_PRIVATE = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# No phone is on the network of a container, a virtual machine or a tunnel.
_VIRTUAL = (
    *("lo", "docker", "br-", "veth", "cni", "podman", "lxc", "lxd"),
    *("virbr", "vmnet", "vboxnet", "bridge", "tun", "tap", "utun", "wg"),
)
_SCHEME_PORTS = {"http": 80, "https": 443}
_BEHIND_A_PROXY = "invite listen=127.0.0.1 url=https://YOUR.HOST"

IpAddress = IPv4Address | IPv6Address


def host_for(listen: str | None, url: str | None) -> IpAddress:
    """Returns the address to listen on. The link's secret never crosses the internet bare."""
    has_tls = bool(url and url.startswith("https:"))
    if listen is None:
        return IPv4Address("127.0.0.1") if has_tls else _private_address()
    try:
        host = ip_address("127.0.0.1" if listen == "localhost" else listen)
    except ValueError:
        raise Refusal("listen= takes one of this machine's addresses: 192.168.1.20.") from None
    if (host.is_global or host.is_unspecified) and not has_tls:
        raise Refusal(
            f"{host} may be open to the internet. Give a private address, "
            f"or go behind a TLS proxy: {_BEHIND_A_PROXY}"
        )
    return host


def _private_address() -> IPv4Address:
    """Reads the interfaces, which sends no packet."""
    real = (each for each in ifaddr.get_adapters() if not each.name.startswith(_VIRTUAL))
    own = [IPv4Address(each.ip) for adapter in real for each in adapter.ips if each.is_IPv4]
    for network in _PRIVATE:
        for address in own:
            if address in network:
                return address
    raise Refusal(
        "This machine has no private network address. Join the table's Wi-Fi, "
        f"or go behind a TLS proxy: {_BEHIND_A_PROXY}"
    )


def read_url(text: str) -> str:
    """Returns a base for the link, spelled as a browser will send it back."""
    try:
        parts = urlsplit(text)
        is_plain = text.isascii() and not (parts.query or parts.fragment or parts.username)
        if parts.scheme in _SCHEME_PORTS and parts.hostname and is_plain:
            return origin(parts.scheme, parts.hostname, parts.port) + parts.path.rstrip("/")
    except ValueError:
        pass
    raise Refusal("url= takes the address at which players reach you: https://table.example.")


def origin(scheme: str, host: str, port: int | None) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"{scheme}://{name}{'' if port in (None, _SCHEME_PORTS[scheme]) else f':{port}'}"


def listening(host: IpAddress, port: int | None) -> socket.socket:
    """Opens the port. With none given, that is the usual one, or else any that is free."""
    if port is None:
        with suppress(Refusal):
            return listening(host, USUAL_PORT)
    family = socket.AF_INET6 if host.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(host), port or 0), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise Refusal(
            f"Can't listen on {host}, port {port or USUAL_PORT}: {cause}. "
            "Give another listen= or port=."
        ) from error
