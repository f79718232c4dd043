"""The GM's end of the players' phones: the link, the seats, and the move that waits."""

import io
from collections.abc import Iterator
from contextlib import ExitStack

import segno

from rules.model.state import State
from rules.refusal import Refusal
from tracker.grammar.requests import Invite
from tracker.phones import address
from tracker.phones import invitation as invitations
from tracker.phones.room import Room, Seat
from tracker.phones.server import Server
from tracker.session import Session
from tracker.session.hints import hint
from tracker.system.text import printable
from tracker.ui.modes.mode import Host
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line, counted

_QUIET_ZONES = (4, 2, 1)  # modules around a QR code, the standard's first
_OTHER_ROWS = 5  # the four bars, and the overlay's title
_BESIDE_THE_CODE = 24  # cells


class Phones:
    def __init__(self, app: Host, session: Session) -> None:
        self._app, self._session, self._campaign = app, session, session.journal.path
        self._room: Room | None = None
        self._server: Server | None = None
        self._previewed: tuple[str, State, Line] | None = None

    def invite(self, request: Invite) -> None:
        """Opens the page, or moves it if the request gives another address."""
        old = self._room.invitation if self._room else invitations.load(self._campaign)
        wanted = old.moved(request.listen, request.port, request.url)
        if self._server and wanted == old:
            return
        host = address.host_for(wanted.listen, wanted.url)
        if self._server and (host, wanted.port) == self._server.address:
            self.close()
        with ExitStack() as unless_kept:
            socket = unless_kept.enter_context(address.listening(host, wanted.port))
            wanted.port = socket.getsockname()[1]
            invitations.save(self._campaign, wanted)
            unless_kept.pop_all()
        self.close()
        self._room = Room(self._session, wanted, self._app.wake)
        self._server = Server(self._room, socket, self._report)

    def _report(self, fault: str) -> None:
        self._session.journal.notices.append(f"The players' page: {fault}")

    def close(self, *, for_good: bool = False) -> None:
        if self._room and self._server:
            self._server.close(for_good=for_good)
            self._room.show_again()
        self._room = self._server = None
        self._session.at_phones = frozenset()
        if for_good:
            invitations.forget(self._campaign)

    @property
    def room(self) -> Room:
        if self._room is None:
            raise Refusal("No phones are invited. Type invite.")
        return self._room

    def refresh(self) -> None:
        if self._room:
            self._room.refresh()

    @property
    def status(self) -> str:
        return counted(len(self._room.present()), "phone") if self._room else ""

    def overlay(self) -> Overlay | None:
        """Shows the link as text and as a code, and who has sat down."""
        if self._server is None:
            return None
        link, screen = self._server.link, self._app.main_screen
        width, height = screen.size
        code = () if screen.theme.ascii_only else _code(link, width, height - _OTHER_ROWS)
        lead = "Players scan this" if code else "No QR code fits here. Players open the link"
        lines = [Line(""), Line(f"{lead}, and tap their name."), Line(""), *self._seats()]
        if self.room.invitation.url:
            host, port = self._server.address
            lines += [Line(""), Line(f"Listening on {host}, port {port}.", "quiet")]
        if len(link) > width - _OTHER_ROWS:
            return Overlay("Invitation", [Line(link, "heading"), *lines], code=code)
        return Overlay(link, lines, code=code)

    def _seats(self) -> Iterator[Line]:
        seated = {seat.who for seat in self.room.seats.values()}
        present = {seat.who for seat in self.room.present()}
        for each in self.room.characters():
            if each.id in present:
                yield Line(f"{each.name}: seated", "good")
            else:
                yield Line(f"{each.name}: {'away' if each.id in seated else 'free'}", "quiet")

    def waiting(self) -> tuple[Seat, str]:
        """Returns the seat whose move is shown, and that move's command."""
        for seat in self.room.next_to_hear():
            if seat.proposal:
                return seat, printable(seat.proposal.line(self._session.state))
        raise Refusal("No move is waiting.")

    def proposal_lines(self) -> list[Line]:
        """Returns the move that waits, what it would do, and its keys."""
        if not (seats := self._room.next_to_hear() if self._room else []):
            return []
        session, (_, line) = self._session, self.waiting()
        known = self._previewed
        if not (known and known[0] == line and known[1] is session.state):
            preview = hint(line, session.context, session.journal.history)
            known = self._previewed = line, session.state, preview
        label = self._app.keymap.label
        keys = [f"{label(action)} {action}" for action in ("accept", "edit", "decline")]
        more = [f"{len(seats) - 1} more"] if seats[1:] else []
        return [Line(" · ".join([*keys, *more])), Line(line, "heading"), known[2]]


def _code(link: str, width: int, height: int) -> list[str]:
    """Draws the light modules as blocks, with the widest margin that fits."""
    code = segno.make(link, error="l", micro=False)
    for border in _QUIET_ZONES:
        code.terminal(drawn := io.StringIO(), border=border, compact=True)
        rows = drawn.getvalue().splitlines()
        if len(rows) <= height and len(rows[0]) <= width - _BESIDE_THE_CODE:
            return rows
    return []
