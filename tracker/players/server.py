"""The players' view over SSH. It only ever reads the campaign."""

import asyncio
import sys

import asyncssh

from tracker.players.feed import Feed
from tracker.players.gate import IPV6_PREFIX, THROTTLE_SECONDS, Gate, Verdict
from tracker.players.viewer import Viewer
from tracker.system.text import printable

MAX_JOINING, MAX_JOINING_AN_ADDRESS = 64, 16  # connections that haven't been let in yet
LOGIN_SECONDS = 60  # A first connection waits while the player accepts the host key.
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 60, 3

_REFUSALS: dict[Verdict, str] = {
    "wrong": "The join code is wrong. Ask the GM for the line to connect with.\n",
    "not a code": "The join code goes before the @. Ask the GM for the line to connect with.\n",
    "throttled": f"Too many wrong codes. Try again in {THROTTLE_SECONDS} seconds.\n",
}


class Server:
    def __init__(
        self,
        feed: Feed,
        gate: Gate,
        max_viewers: int,
        authorised_keys: asyncssh.SSHAuthorizedKeys | None = None,
    ) -> None:
        self.feed = feed
        self.gate = gate
        self.max_viewers = max_viewers
        self.authorised_keys = authorised_keys
        self.guests: set[Guest] = set()  # those who have been let in

    async def listen(
        self, address: str, port: int, host_key: asyncssh.SSHKey
    ) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            address,
            port,
            config=None,
            server_factory=lambda: Guest(self),
            server_host_keys=[host_key],
            authorized_client_keys=self.authorised_keys,
            gss_host=None,
            x509_trusted_certs=None,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=["NO_COLOR"],
            max_sessions=1,
            max_startups=MAX_JOINING,
            per_source_max_startups=MAX_JOINING_AN_ADDRESS,
            per_source_net_block_size=(32, IPV6_PREFIX),
            login_timeout=LOGIN_SECONDS,
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=KEEPALIVES_MISSED,
            compression_algs=None,  # zlib would hold more memory than the rest of a viewer.
            encoding=None,
            line_editor=False,
        )

    async def broadcast(self) -> None:
        """Keeps every viewer up to date until it is cancelled, and waits for none of them."""
        try:
            while True:
                await self._refresh()
                for viewer in self._viewers():
                    viewer.show(self.feed.broadcast)
                await asyncio.sleep(self.feed.interval)
        finally:
            for viewer in self._viewers():
                viewer.close()

    async def _refresh(self) -> None:
        known = self.feed.problem
        await asyncio.to_thread(self.feed.refresh)  # It may wait for the file's lock.
        if self.feed.problem and self.feed.problem != known:
            print(f"The view is paused. {printable(self.feed.problem)}", file=sys.stderr)

    def _viewers(self) -> list[Viewer]:
        return [guest.viewer for guest in self.guests if guest.viewer]


class Guest(asyncssh.SSHServer):
    """One connection. The base class refuses passwords, forwarding and tunnels."""

    def __init__(self, server: Server) -> None:
        self.viewer: Viewer | None = None
        self._server = server

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.guests.discard(self)

    def begin_auth(self, username: str) -> bool:
        """Judges the user name as the join code. Returns whether a key is needed instead."""
        address = self._connection.get_extra_info("peername")[0]
        verdict = self._server.gate.judge(address, username)
        may_bring_a_key = verdict == "not a code" and self._server.authorised_keys
        if verdict != "right" and not may_bring_a_key:
            self._connection.send_auth_banner(_REFUSALS[verdict])
        return verdict != "right"

    def public_key_auth_supported(self) -> bool:
        """Always says yes, as OpenSSH asks for a password if nothing is offered."""
        return True

    def auth_completed(self) -> None:
        if len(self._server.guests) < self._server.max_viewers:
            self._server.guests.add(self)
        else:
            self._connection.disconnect(
                asyncssh.DISC_TOO_MANY_CONNECTIONS,
                f"The table is full: its limit is {self._server.max_viewers}.",
            )

    def session_requested(self) -> Viewer:
        self.viewer = Viewer()
        return self.viewer
