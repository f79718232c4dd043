"""The GM's end of the players' phones: the link, the seats, and the move that waits."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack

import segno

from rules.model.state import State
from rules.refusal import Refusal
from tracker.grammar.requests import Invite, Show
from tracker.phones import address
from tracker.phones import invitation as invitations
from tracker.phones.room import Room
from tracker.phones.server import Server
from tracker.session import Attempt, Session
from tracker.session.hints import hint
from tracker.ui.modes.mode import Host
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line, counted, name_of

_QUIET_ZONES = (4, 2, 1)  # modules around a QR code, the standard's first
_OTHER_ROWS = 5  # the four bars, and the overlay's title
_BESIDE_THE_CODE = 24  # cells
_TOLD = {
    "accept": "The GM accepted your move.",
    "edit": "The GM is adjusting your move.",
    "decline": "The GM declined your move.",
}


class Phones:
    def __init__(self, app: Host, session: Session) -> None:
        self._app, self._session, self._campaign = app, session, session.journal.path
        self._server: Server | None = None
        self._previewed: tuple[str, State, Line] | None = None
        app.before_drawing, app.before_leaving = self.refresh, self._close

    @property
    def room(self) -> Room | None:
        return self._server.room if self._server else None

    def refresh(self) -> None:
        if self.room:
            self.room.refresh()

    # The link

    def invite(self, request: Invite) -> None:
        """Opens the page, or moves it if its address has changed."""
        old = self.room.invitation if self.room else invitations.load(self._campaign)
        wanted = old.moved(request.listen, request.port, request.url)
        host = address.host_for(wanted.listen, wanted.url)
        if self._server and self._server.address == (host, wanted.port):
            if wanted == old:
                return
            self._close()
        with ExitStack() as unless_kept:
            socket = unless_kept.enter_context(address.listening(host, wanted.port))
            wanted.port = socket.getsockname()[1]
            invitations.save(self._campaign, wanted)
            unless_kept.pop_all()
        self._close()
        self._server = Server(Room(self._session, wanted, self._app.wake), socket, self._report)

    def end(self) -> None:
        self._close(for_good=True)
        invitations.forget(self._campaign)
        self._app.message = Line("The link has ended. The next invite makes a new one.")

    def _close(self, *, for_good: bool = False) -> None:
        if self._server:
            self._server.close(for_good=for_good)
        self._server, self._session.at_phones = None, frozenset()

    def _report(self, fault: str) -> None:
        self._session.journal.notices.append(f"The players' page: {fault}")
        self._app.wake()

    @property
    def status(self) -> str:
        return counted(len(self.room.present()), "phone") if self.room else ""

    def overlay(self) -> Overlay | None:
        """Shows the link as text and as a code, and who has sat down."""
        if self._server is None:
            return None
        link, room, screen = self._server.link, self._server.room, self._app.main_screen
        width, height = screen.size
        code = () if screen.theme.ascii_only else _code(link, width, height - _OTHER_ROWS)
        lead = "Players scan this" if code else "No QR code can be drawn. Players open the link"
        lines = [Line(""), Line(f"{lead}, and tap their name."), Line(""), *_seats(room)]
        if room.invitation.url:
            host, port = self._server.address
            lines += [Line(""), Line(f"Listening on {host}, port {port}.", "quiet")]
        if len(link) > width - _OTHER_ROWS:
            return Overlay("Invitation", [Line(link, "heading"), *lines], code=code)
        return Overlay(link, lines, code=code)

    # Seats and moves

    def settle(self, request: Show, advance: Callable[[Attempt], None]) -> None:
        """Frees a seat, or accepts, edits or declines the move that is shown."""
        room, session = self.room, self._session
        assert room
        if request.who is not None:
            room.unseat(request.who)
            self._app.message = Line(f"{name_of(session.state, request.who)}'s seat is free.")
            return
        if not (waiting := room.waiting()):
            raise Refusal("No move is waiting.")
        seat, line = waiting[0]
        if request.what == "accept":
            advance(session.begin(line))  # If the rules refuse it, it goes on waiting.
        elif request.what == "edit":
            self._app.main_screen.command_line.put(line)
        room.settle(seat, _TOLD[request.what])

    def proposal_lines(self) -> list[Line]:
        """Returns the keys for the move that waits, its command, and what it would do."""
        if not (waiting := self.room.waiting() if self.room else []):
            return []
        session, line, known = self._session, waiting[0][1], self._previewed
        if not (known and known[0] == line and known[1] is session.state):
            preview = hint(line, session.context, session.journal.history)
            known = self._previewed = line, session.state, preview
        keys = [f"{self._app.keymap.label(action)} {action}" for action in _TOLD]
        more = [f"{len(waiting) - 1} more"] if waiting[1:] else []
        return [Line(" · ".join([*keys, *more])), Line(line, "heading"), known[2]]


def _seats(room: Room) -> Iterator[Line]:
    seated = {seat.who for seat in room.seats.values()}
    present = {seat.who for seat in room.present()}
    for each in room.characters():
        if each.id in present:
            yield Line(f"{each.name}: seated", "good")
        else:
            yield Line(f"{each.name}: {'away' if each.id in seated else 'free'}", "quiet")


def _code(link: str, width: int, height: int) -> list[str]:
    """Draws the light modules as blocks, with the widest margin that fits."""
    code = segno.make(link, error="l", micro=False)
    for border in _QUIET_ZONES:
        code.terminal(drawn := io.StringIO(), border=border, compact=True)
        rows = drawn.getvalue().splitlines()
        if len(rows) <= height and len(rows[0]) <= width - _BESIDE_THE_CODE:
            return rows
    return []
