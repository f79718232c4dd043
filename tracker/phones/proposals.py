"""A move that a player has sent, as a command line for the GM to accept."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from rules.model.base import CreatureId
from rules.model.state import State
from tracker.grammar.tokens import quoted
from tracker.grammar.verbs.conjuring import creatures_offered
from tracker.phones.messages import Move, Propose, Totals, TurnedAway
from tracker.phones.moves import Offer
from tracker.views.english import with_numeral
from tracker.views.lines import listed, sentence


class Proposal(Struct, frozen=True):
    """Its creatures are held by id, since the GM may rename one while it waits."""

    verb: str
    who: CreatureId
    targets: tuple[CreatureId, ...]
    before_targets: str
    after_targets: str
    public_text: str

    def line(self, state: State) -> str:
        who, *targets = (quoted(state.creatures[each].name) for each in (self.who, *self.targets))
        key = "on=" if targets and self.verb in ("cast", "use") else ""
        parts = (self.verb, who, self.before_targets, key + ",".join(targets), self.after_targets)
        return " ".join(filter(None, parts))


def proposal_of(
    sent: Propose, offer: Offer, who: CreatureId, in_sight: Mapping[str, CreatureId]
) -> Proposal:
    """Builds the proposal from the offer's own words. Only numbers come from the phone."""
    move, ability = offer
    _require_fit(sent, move)
    if unseen := [name for name in sent.targets if name not in in_sight]:
        raise TurnedAway(f"You can't see {unseen[0]} now. Choose again.")
    totals = [each for each in sent.totals if each != Totals()]
    before, after = [], []
    if move.kind == "attack":
        is_full = "full" in sent.words or len(totals) > 1 or len(sent.targets) > 1
        verb = "full" if is_full else "attack"
        after = [*_weapon(move.name), *sorted(sent.words - {"full"}), *_swings(totals)]
    else:
        verb, after = move.kind, list(_keyed(totals))
    if move.kind in ("cast", "use"):
        before = [quoted(move.name), *([str(sent.points)] if sent.points else [])]
    if sent.option and ability:
        after.append(f"{'creature' if creatures_offered(ability) else 'as'}={quoted(sent.option)}")
    targets = dict.fromkeys(sent.targets)
    text = sentence(with_numeral(move.name or "attack"))
    return Proposal(
        verb,
        who,
        tuple(in_sight[name] for name in targets),
        " ".join(before),
        " ".join(after),
        f"{text} on {listed(targets)}" if targets else text,
    )


def _require_fit(sent: Propose, move: Move) -> None:
    if move.kind in ("attack", "turn") and not sent.targets:
        raise TurnedAway("Choose a target.")
    fits = (
        sent.option in (move.options or ("",))
        and sent.words <= set(move.words)
        and (move.aim or not sent.targets)
        and (move.spends or not sent.points)
        and (move.hits or not any(map(_to_hit, sent.totals)))
        and (move.deals or all(each.dealt is None for each in sent.totals))
    )
    if not fits:
        raise TurnedAway("That doesn't go with this move. Choose it again.")


def _weapon(name: str) -> list[str]:
    """Leaves out the +1 of a +1 longsword, which would be read as a typed attack."""
    return [quoted(word) for word in name.split() if not word.startswith(("+", "-"))]


def _to_hit(totals: Totals) -> str:
    if totals.roll.startswith("nat"):
        return totals.roll
    return "" if totals.hit is None else f"{totals.hit}{totals.roll}"


def _swings(totals: list[Totals]) -> Iterator[str]:
    """Yields `23 14 18 9`. Only the last swing can leave its damage to be asked for."""
    for number, swing in enumerate(totals, start=1):
        if not _to_hit(swing):
            raise TurnedAway("Give the total to hit as well, or leave both empty.")
        yield _to_hit(swing)
        if swing.dealt is not None or swing.roll == "nat1":
            yield str(swing.dealt or 0)
        elif number < len(totals):
            raise TurnedAway("With several attacks, give the damage of each.")


def _keyed(totals: list[Totals]) -> Iterator[str]:
    if len(totals) > 1:
        raise TurnedAway("Give one total. You will be asked for any others.")
    for each in totals:
        if hit := _to_hit(each):
            yield f"hit={hit}"
        if each.dealt is not None:
            yield f"dealt={each.dealt}"
