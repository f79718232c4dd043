"""The whole of what one phone shows. It is built from the players' view, and sent whole."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.model.base import CreatureId
from rules.model.state import State
from tracker.phones.asks import ask_of
from tracker.phones.cards import card_of
from tracker.phones.messages import PhoneView, Row, Seated
from tracker.players.feed import Broadcast
from tracker.players.sight import Sight
from tracker.players.view import Member, PlayerView
from tracker.players.wording import health_text, remarks
from tracker.session.questions import OpenQuestion
from tracker.views.lines import round_name

_LOG_LINES = 40


class Scene:
    """One moment of the campaign, as every phone shares it."""

    def __init__(self, state: State, broadcast: Broadcast) -> None:
        sight, view = Sight(), broadcast.view
        self.names = sight.seen(state)
        self._view = view
        self._state = _at_the_seen_turn(state, sight, view.clock)
        heading = view.date if view.round is None else round_name(view.round)
        log = broadcast.log[-_LOG_LINES:]
        self.shared = PhoneView(heading, view.turn, list(_rows(view)), log, free=[], you=None)

    def name_of(self, who: CreatureId) -> str:
        """Names one of a player's own creatures, though the GM may hide it from the others."""
        creature = self._state.creatures[who]
        return self.names.get(who) or creature.public_name or creature.name

    def seated(
        self, own: Sequence[CreatureId], asked: OpenQuestion | None, sent: str, notice: str
    ) -> Seated:
        names = {who: self.name_of(who) for who in own}
        ask = ask_of(asked, names[asked.question.who or own[0]]) if asked else None
        cards = [card_of(self._state, who, name) for who, name in names.items()]
        turn, has_turn = self._view.turn, self._view.turn in names.values()
        is_next = self._view.next in names.values()
        cue = f"{turn}'s turn" if turn else ""
        if has_turn:
            cue = "Your turn" if turn == names[own[0]] else f"Your turn: {turn}"
        elif is_next:
            cue = "You're next"
        return Seated(cue, has_turn, is_next, cards, ask, sent, notice)


def _at_the_seen_turn(state: State, sight: Sight, clock: int) -> State:
    """Turns the clock back past a hidden turn, which the time left on a spell would betray."""
    turn = sight.turn(state)
    if not (state.fight and turn and (seat := state.creatures[turn.who].seat)):
        return state
    return replace(state, clock=clock, fight=replace(state.fight, cursor=seat.place))


def _rows(view: PlayerView) -> Iterator[Row]:
    for name, seen in view.creatures.items():
        share = max(0, seen.hp) / seen.max_hp if isinstance(seen, Member) else None
        down, now = seen.health == "down", name == view.turn
        yield Row(name, seen.side, health_text(seen), share, remarks(seen), down, now)
