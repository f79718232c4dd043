"""`roundkeeper serve`: the players' live view, over SSH."""

import asyncio
import os
import signal
import socket
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

from rules.refusal import Refusal
from tracker.players.feed import Feed
from tracker.players.gate import Gate, new_code
from tracker.system.terminal import on_stop_signals


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign")
    parser.add_argument(
        "--listen",
        type=ip_address,
        default="127.0.0.1",
        metavar="ADDRESS",
        help="the IP address to listen on; 0.0.0.0 is all (default: this machine alone)",
    )
    parser.add_argument(
        "--port",
        type=_number_between(0, 65_535),
        default=2323,
        help="0 takes any that is free (default: %(default)s)",
    )
    parser.add_argument(
        "--authorized-keys", type=Path, metavar="FILE", help="public keys that need no join code"
    )
    parser.add_argument(
        "--max-viewers",
        type=_number_between(1, 500),
        default=64,
        metavar="N",
        help="how many may watch at once (default: %(default)s)",
    )


def _number_between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"it must be from {least} to {most}")
        return int(text)

    return number


def run(arguments: Namespace) -> int:
    with suppress(asyncio.CancelledError):
        asyncio.run(_serve(arguments))
    return 0


async def _serve(arguments: Namespace) -> None:
    from tracker.players import keys
    from tracker.players.server import Server

    address, code = arguments.listen, new_code()
    players = keys.authorised_keys(arguments.authorized_keys) if arguments.authorized_keys else None
    server = Server(Feed(arguments.file), Gate(code), arguments.max_viewers, players)
    host_key = keys.host_key()
    try:
        listener = await server.listen(str(address), arguments.port, host_key)
    except OSError as error:
        raise Refusal(
            f"Can't listen on {address}, port {arguments.port}: {_cause(error)}. "
            "Choose another with --listen or --port."
        ) from error
    broadcast = asyncio.create_task(server.broadcast())
    loop = asyncio.get_running_loop()

    def stop(_: int) -> None:
        if not broadcast.done():
            loop.call_soon_threadsafe(broadcast.cancel)  # It then restores the players' screens.

    on_stop_signals(stop, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
    print(_invitation(address, listener.get_port(), code, host_key.get_fingerprint()), flush=True)
    try:
        await broadcast
    finally:
        listener.close()


def _cause(error: OSError) -> str:
    """Words the error without the address, which asyncio's own wording repeats."""
    return os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)


def _invitation(address: IPv4Address | IPv6Address, port: int, code: str, fingerprint: str) -> str:
    host = socket.gethostname() if address.is_unspecified else address
    lines = [
        "Share this line with the players:",
        "",
        f"    ssh -p {port} {code}@{host}",
        "",
        f"The host key's fingerprint is {fingerprint}",
    ]
    if address.is_loopback:
        lines.append("Only this machine can connect. To let others in, add --listen 0.0.0.0.")
    return "\n".join([*lines, "Press ctrl+c to stop."])
