"""Serves the page on the running event loop, from `invite` until it is closed."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from socket import socket

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tracker.phones.address import origin
from tracker.phones.room import Room
from tracker.phones.site import HEADERS, Site

MAX_CONNECTIONS = 100
MAX_AGE = 120  # seconds of one connection. The page opens another by itself.
_LAST_WORDS = 0.2  # seconds in which the streams say that the link has ended


class _LimitedConnection(H11Protocol):
    """uvicorn's own limits start with a request, and a dead or silent peer never sends one."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        is_one_too_many = len(self.connections) > MAX_CONNECTIONS
        self._expiry = self.loop.call_later(0 if is_one_too_many else MAX_AGE, transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._expiry.cancel()
        super().connection_lost(exc)


class _GuestServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # They are the screen's.


class Server:
    def __init__(self, room: Room, listener: socket, report: Callable[[str], None]) -> None:
        invitation, (host, port, *_) = room.invitation, listener.getsockname()
        self.room, self._socket, self.address = room, listener, (ip_address(host), port)
        own = origin("http", host, port)
        self.link = f"{invitation.url or own}/{invitation.secret}/"
        self._site = Site(room, self.link, {own, "/".join(self.link.split("/")[:3])}, report)
        config = uvicorn.Config(
            self._site,
            interface="asgi3",
            http=_LimitedConnection,
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            headers=list(HEADERS.items()),
            log_config=None,
            log_level="critical",
        )
        self._uvicorn = _GuestServer(config)
        self._serving = asyncio.create_task(self._uvicorn.serve([self._socket]))

    def close(self, *, for_good: bool) -> None:
        """Frees the port at once. Unless it is `for_good`, the phones go on trying the link."""
        loop = asyncio.get_running_loop()
        self._serving.cancel()
        loop.remove_reader(self._socket)
        self._socket.close()
        self._site.closed = for_good
        self.room.show_again()
        for connection in list(self._uvicorn.server_state.connections):
            loop.call_later(_LAST_WORDS if for_good else 0, connection.transport.abort)
