"""Who sits where, what each phone may do, and what it is shown. It knows nothing of HTTP."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.refusal import Refusal
from tracker.phones import invitation as invitations
from tracker.phones.cards import followers
from tracker.phones.invitation import Invitation
from tracker.phones.messages import FromPhone, Propose, Reply, Sit, TurnedAway, Withdraw
from tracker.phones.moves import Offer, offers
from tracker.phones.proposals import Proposal, proposal_of
from tracker.phones.views import Scene
from tracker.players.feed import Broadcaster
from tracker.session import Session
from tracker.session.questions import OpenQuestion

GRACE = 60  # seconds for which a phone that has gone still counts as there
_HEAD_START = 0.02  # seconds in which the GM's own screen is drawn, before any phone's view


class Seat(Struct):
    who: CreatureId
    proposal: Proposal | None = None
    proposed_at: float = 0
    notice: str = ""
    last_heard: float = float("-inf")
    proposed: deque[str] = field(default_factory=lambda: deque(maxlen=20))  # the latest ids


class Room:
    """It runs on the screen's own event loop, so nothing here needs a lock."""

    def __init__(self, session: Session, invitation: Invitation, wake: Callable[[], None]) -> None:
        """`wake` is called when a phone has done something that the GM should see."""
        self.invitation, self._session, self._wake = invitation, session, wake
        party = {(each.id, each.name) for each in session.state.party}
        self.seats = {
            device: Seat(held[0]) for device, held in invitation.seats.items() if held in party
        }
        self._streams = Counter[str]()
        self._changes: set[asyncio.Event] = set()
        self._broadcaster = Broadcaster()
        self._state, self._basis = session.state, object()
        self._scene: Scene | None = None
        self._views: dict[str | None, bytes] = {}

    # Keeping up with the campaign

    def refresh(self) -> None:
        """Wakes the streams if anything has changed. Otherwise it costs next to nothing."""
        session, present = self._session, [each.who for each in self.present()]
        asked = tuple(session.questions.open) if session.questions else ()
        if session.state is not self._state:
            self._follow_the_campaign()
        elif self._basis == (asked, present):
            return
        self._basis = asked, present
        session.at_phones = frozenset(who for seat in self.present() for who in self._own(seat))
        self.show_again()

    def _follow_the_campaign(self) -> None:
        was, state = self._state, self._session.state
        self._state, self._scene = state, None
        self.seats = {key: seat for key, seat in self.seats.items() if seat.who in state.creatures}
        with suppress(OSError):  # The seats hold for this game all the same.
            self._save()
        ended = _id_of(was.current) if _id_of(was.current) != _id_of(state.current) else None
        for seat in self.seats.values():
            if seat.proposal and not self._still_stands(seat, seat.proposal, ended):
                seat.proposal, seat.notice = None, "Play has gone on without your move."
            elif ended is not None:
                seat.notice = ""

    def _still_stands(self, seat: Seat, move: Proposal, ended: CreatureId | None) -> bool:
        """Tells whether a proposed move can still be accepted. It lapses with its turn."""
        all_here = self._state.creatures.keys() >= {*move.targets}
        return all_here and move.who != ended and move.who in self._own(seat)

    def _save(self) -> None:
        creatures = self._state.creatures
        seats = {key: (seat.who, creatures[seat.who].name) for key, seat in self.seats.items()}
        if seats != self.invitation.seats:
            self.invitation.seats = seats
            invitations.save(self._session.journal.path, self.invitation)

    def show_again(self) -> None:
        self._views.clear()
        for change in self._changes:
            asyncio.get_running_loop().call_later(_HEAD_START, change.set)

    def present(self) -> list[Seat]:
        since = time.monotonic() - GRACE
        return [s for key, s in self.seats.items() if self._streams[key] or s.last_heard > since]

    def _own(self, seat: Seat) -> list[CreatureId]:
        character = self._state.creatures[seat.who]
        return [] if character.side == "foe" else [seat.who, *followers(self._state, character)]

    # What a phone is shown

    @contextmanager
    def attending(self, device: str) -> Iterator[asyncio.Event]:
        """Counts the device as there, and yields an event that is set when it should look again."""
        self._changes.add(change := asyncio.Event())
        self._streams[device] += 1
        try:
            self._wake()
            yield change
        finally:
            self._changes.remove(change)
            self._streams -= Counter([device])
            if seat := self.seats.get(device):
                seat.last_heard = time.monotonic()

    @property
    def scene(self) -> Scene:
        self.refresh()
        if self._scene is None:
            self._scene = Scene(self._state, self._broadcaster.of(self._session.journal.history))
        return self._scene

    def view_for(self, device: str) -> bytes:
        scene, seat = self.scene, self.seats.get(device)
        key = device if seat else None
        if key not in self._views:
            view = scene.shared if seat else replace(scene.shared, free=list(self._free()))
            if seat and (own := self._own(seat)):
                sent = seat.proposal.public_text if seat.proposal else ""
                asked = next(self._questions_for(own), None)
                view = replace(view, you=scene.seated(own, asked, sent, seat.notice))
            self._views[key] = msgspec.json.encode(view)
        return self._views[key]

    def characters(self) -> list[Creature]:
        """Returns those of the party who have a seat of their own, which a companion hasn't."""
        party = self._state.party
        following = {who for each in party for who in followers(self._state, each)}
        return [each for each in party if each.id not in following]

    def _free(self) -> dict[str, CreatureId]:
        names, taken = self.scene.names, {seat.who for seat in self.seats.values()}
        free = (each.id for each in self.characters() if each.id not in taken)
        return {names[who]: who for who in free if who in names}

    def _questions_for(self, own: list[CreatureId]) -> Iterator[OpenQuestion]:
        asked = self._session.questions.open.values() if self._session.questions else ()
        return (each for each in asked if each.question.who in own)

    def offers_for(self, device: str) -> Iterator[tuple[CreatureId, Offer]]:
        scene, context = self.scene, self._session.context
        for who in self._own(self._seat_of(device)):
            yield from ((who, each) for each in offers(context, who, scene.name_of(who)))

    # What a phone may do

    def take(self, device: str, sent: FromPhone) -> None:
        self.refresh()
        match sent:
            case Sit(name):
                self._sit(device, name)
            case Reply():
                self._answer(self._seat_of(device), sent)
            case Propose():
                self._propose(device, sent)
            case Withdraw():
                self._seat_of(device).proposal = None
        self._wake()
        self.show_again()

    def _seat_of(self, device: str) -> Seat:
        if device not in self.seats:
            raise TurnedAway("Tap your character's name first.")
        return self.seats[device]

    def _sit(self, device: str, name: str) -> None:
        if seat := self.seats.get(device):
            if self.scene.name_of(seat.who) != name:
                raise TurnedAway("This phone has a seat already. The GM can free it.")
        elif (who := self._free().get(name)) is None:
            raise TurnedAway("That seat is taken. The GM can free it.")
        else:
            self.seats[device] = Seat(who)
            self._save()

    def _answer(self, seat: Seat, reply: Reply) -> None:
        questions = self._session.questions
        if not questions or all(o.id != reply.id for o in self._questions_for(self._own(seat))):
            return  # The first answer counted, and the phone's next view shows that.
        try:
            answer, _ = questions.answer(reply.id, reply.text.strip(), strict=True)
        except Refusal as refusal:  # It speaks only of the player's own dice and words.
            raise TurnedAway(str(refusal)) from None
        seat.notice = f"You rolled {sum(answer)}." if isinstance(answer, tuple) else ""

    def _propose(self, device: str, sent: Propose) -> None:
        seat = self._seat_of(device)
        if sent.id in seat.proposed:
            return
        for who, offer in self.offers_for(device):
            move = offer[0]
            if (move.who, move.kind, move.name) == (sent.who, sent.kind, sent.name):
                in_sight = {name: each for each, name in self.scene.names.items()}
                seat.proposal, seat.notice = proposal_of(sent, offer, who, in_sight), ""
                seat.proposed.append(sent.id)
                seat.proposed_at = time.monotonic()
                return
        raise TurnedAway("You can't do that now. Choose again.")

    # What the GM may do

    def waiting(self) -> list[tuple[Seat, str]]:
        """Returns each move as a command: that of whose turn it is, and then the oldest first."""
        self.refresh()
        turn = _id_of(self._state.current)
        moves = [(seat, seat.proposal) for seat in self.seats.values() if seat.proposal]
        moves.sort(key=lambda move: (move[1].who != turn, move[0].proposed_at))
        return [(seat, proposal.line(self._state)) for seat, proposal in moves]

    def settle(self, seat: Seat, notice: str) -> None:
        seat.proposal, seat.notice = None, notice
        self.show_again()

    def unseat(self, who: CreatureId) -> None:
        if all(seat.who != who for seat in self.seats.values()):
            raise Refusal(f"No phone has {self._session.state.creatures[who].name}'s seat.")
        self.seats = {key: seat for key, seat in self.seats.items() if seat.who != who}
        self._save()
        self.show_again()


def _id_of(creature: Creature | None) -> CreatureId | None:
    return creature.id if creature else None
