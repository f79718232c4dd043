"""The page and its three addresses, behind the checks that every request must pass."""

import asyncio
import hmac
import re
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import suppress
from functools import partial
from importlib.resources import files
from urllib.parse import urlsplit

import msgspec
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from rules.refusal import Refusal
from tracker.phones.invitation import new_secret
from tracker.phones.messages import FromPhone, TurnedAway
from tracker.phones.room import Room
from tracker.system.faults import guarded

MAX_BODY = 4_096  # bytes
MAX_REQUESTS, PER_SECONDS = 30, 10  # for each seat, and for all who have none
HEARTBEAT = 10  # seconds
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Accel-Buffering": "no",  # Otherwise nginx holds a stream back.
}
PAGE = {
    "": ("index.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    "page.js": ("page.js", "text/javascript"),
    "turn.js": ("turn.js", "text/javascript"),
    "common.js": ("common.js", "text/javascript"),
    "icon.svg": ("icon.svg", "image/svg+xml"),
}
_COOKIE, _COOKIE_SECONDS = "device", 365 * 86_400
_DEVICE = re.compile(r"[A-Za-z0-9_-]{22}")


class Site:
    def __init__(
        self, room: Room, link: str, origins: Collection[str], report: Callable[[str], None]
    ) -> None:
        """`origins` are those at which the page may be reached. `report` tells the GM a fault."""
        self.closed = False
        self._room, self._link, self._report = room, urlsplit(link), report
        self._origins, self._hosts = origins, {urlsplit(each).netloc for each in origins}
        self._requests = defaultdict[int | None, deque[float]](partial(deque, maxlen=MAX_REQUESTS))
        self._app = Starlette(
            routes=[
                *(Route(f"/{path}", partial(_file, *file)) for path, file in PAGE.items()),
                Route("/events", self._events),
                Route("/moves", self._moves),
                Route("/send", self._send, methods=["POST"]),
            ],
            exception_handlers={
                TurnedAway: lambda _, reason: PlainTextResponse(str(reason), 409),
                ClientDisconnect: lambda _request, _error: Response(status_code=400),
            },
            max_body_size=MAX_BODY,
        )
        self._app.router.redirect_slashes = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A proxy may or may not have taken off the start of the path that url= gave.
        before_secret = self._link.path.removesuffix(f"{self._room.invitation.secret}/")
        path = scope["path"].removeprefix(before_secret).removeprefix("/")
        secret, slash, rest = path.partition("/")
        if not self._admits(secret, Headers(scope=scope), scope["method"]):
            await PlainTextResponse("Ask the GM for the link.", 404)(scope, receive, send)
        elif not slash:
            await RedirectResponse(self._link.path)(scope, receive, send)
        else:
            try:
                with guarded():
                    await self._app({**scope, "path": f"/{rest}"}, receive, send)
            except Refusal as fault:
                self._report(str(fault))

    def _admits(self, secret: str, headers: Headers, method: str) -> bool:
        origin = headers.get("origin")
        return (
            not self.closed
            and hmac.compare_digest(secret.encode(), self._room.invitation.secret.encode())
            and headers.get("host", "").lower() in self._hosts
            and (origin in self._origins or (origin is None and method == "GET"))
        )

    async def _events(self, request: Request) -> Response:
        device = _device_of(request) or new_secret()
        response = StreamingResponse(self._stream(device), media_type="text/event-stream")
        # A cookie goes to every port of its host, but only to a path that holds the secret.
        response.set_cookie(
            _COOKIE,
            device,
            max_age=_COOKIE_SECONDS,
            path=self._link.path,
            secure=self._link.scheme == "https",
            httponly=True,
            samesite="strict",
        )
        return response

    async def _stream(self, device: str) -> AsyncIterator[bytes]:
        """Yields the whole view when it changes. A phone that has stalled gets only the latest."""
        shown, beat = b"", time.monotonic() + HEARTBEAT
        with self._room.attending(device) as change:
            while not self.closed:
                change.clear()
                if (view := self._room.view_for(device)) != shown:
                    yield b"data: %b\n\n" % (shown := view)
                with suppress(TimeoutError):
                    await asyncio.wait_for(change.wait(), beat - time.monotonic())
                if time.monotonic() >= beat:
                    beat = time.monotonic() + HEARTBEAT
                    yield b"event: beat\ndata:\n\n"
        yield b"event: closed\ndata:\n\n"

    async def _moves(self, request: Request) -> Response:
        moves = [move for _, (move, _) in self._room.offers_for(self._caller(request))]
        return Response(msgspec.json.encode(moves), media_type="application/json")

    async def _send(self, request: Request) -> Response:
        device = self._caller(request)
        try:
            sent = msgspec.json.decode(await request.body(), type=FromPhone)
        except (msgspec.DecodeError, UnicodeError):
            return PlainTextResponse("That isn't possible. Check the numbers.", 400)
        self._room.take(device, sent)
        return Response(status_code=204)

    def _caller(self, request: Request) -> str:
        """Returns the device, and counts the request against its limit."""
        if not (device := _device_of(request)):
            raise TurnedAway("This page needs a cookie, to keep your seat.")
        seat, now = self._room.seats.get(device), time.monotonic()
        latest = self._requests[seat.who if seat else None]
        if len(latest) == MAX_REQUESTS and latest[0] > now - PER_SECONDS:
            raise TurnedAway("That is too many taps. Wait a few seconds.")
        latest.append(now)
        return device


def _device_of(request: Request) -> str | None:
    device = request.cookies.get(_COOKIE, "")
    return device if _DEVICE.fullmatch(device) else None


async def _file(name: str, media_type: str, _: Request) -> Response:
    return Response((files("tracker.phones") / "page" / name).read_bytes(), media_type=media_type)
