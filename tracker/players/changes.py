"""How the players' view changed, in words. Worded from that view alone, it can't say more."""

from collections.abc import Iterator

from rules.model.state import State
from tracker.players.sight import Sight
from tracker.players.view import Member, SeenCreature, as_seen
from tracker.views.lines import Line, counted, listed, sentence

_GRAVE = {"dead", "dying"}
_HOLDING = {"delay": "delays", "ready": "readies an action"}


def change_lines(sight: Sight, before: State, after: State) -> Iterator[Line]:
    had, has = sight.seen(before), sight.seen(after)
    if after.fight or not before.fight:  # When a fight ends its foes all go, which isn't news.
        yield from _together([had[who] for who in had if who not in has], "leaves", "leave")
    stayed = [who for who in has if who in had]
    for who in stayed:
        if had[who] != has[who]:
            yield Line(f"{had[who]} is now known as {has[who]}.")
    arrivals = [after.creatures[who] for who in has if who not in had]
    friends = [has[each.id] for each in arrivals if each.side != "foe"]
    foes = [has[each.id] for each in arrivals if each.side == "foe"]
    yield from _together(friends, "joins the party", "join the party")
    yield from _together(foes, "appears", "appear")
    for who in stayed:
        old, new = before.creatures[who], after.creatures[who]
        if old is not new:
            yield from _figure_changes(as_seen(old, has[who]), as_seen(new, has[who]))


def _together(names: list[str], one_does: str, several_do: str) -> Iterator[Line]:
    if names:
        yield Line(f"{listed(names)} {one_does if len(names) == 1 else several_do}.")


def _figure_changes(old: SeenCreature, new: SeenCreature) -> Iterator[Line]:
    name = new.name
    if old.side != new.side:
        yield Line(f"{name} now fights {'against' if new.side == 'foe' else 'for'} the party.")
    if isinstance(old, Member) and isinstance(new, Member):
        yield from _hit_point_changes(old, new)
        if "dead" not in new.conditions:
            yield from _member_changes(old, new)
    elif old.health != new.health:
        yield Line(f"{name} is {new.health}.")
    if began := _told_conditions(new, unless_in=old):
        yield Line(f"{name} is {listed(began)}.", "danger" if _GRAVE & {*began} else "warning")
    if new.health != "down" and (ended := _told_conditions(old, unless_in=new)):
        yield Line(f"{name} is no longer {listed(ended)}.", "good")


def _told_conditions(figure: SeenCreature, unless_in: SeenCreature) -> list[str]:
    """Negative levels have a line of their own, with their number."""
    known = (*unless_in.conditions, "energy drained")
    return [each for each in figure.conditions if each not in known]


def _hit_point_changes(old: Member, new: Member) -> Iterator[Line]:
    name = new.name
    if new.temp_hp != old.temp_hp:
        yield Line(f"{name} has {new.temp_hp or 'no more'} temporary hp.")
    if new.hp < old.hp:
        yield Line(f"{name} loses {old.hp - new.hp} hp: {old.hp} to {new.hp}.", "warning")
    elif new.hp > old.hp:
        yield Line(f"{name} gains {new.hp - old.hp} hp: {old.hp} to {new.hp}.", "good")


def _member_changes(old: Member, new: Member) -> Iterator[Line]:
    name = new.name
    if new.nonlethal != old.nonlethal:
        yield Line(
            f"{name} has {new.nonlethal or 'no more'} nonlethal damage.",
            "warning" if new.nonlethal > old.nonlethal else "good",
        )
    if new.negative_levels > old.negative_levels:
        yield Line(f"{name} has {counted(new.negative_levels, 'negative level')}.", "danger")
    elif new.negative_levels < old.negative_levels:
        lifted = counted(old.negative_levels - new.negative_levels, "negative level")
        yield Line(f"{name} sheds {lifted}.", "good")
    if new.level != old.level:
        yield Line(
            f"{name} is now level {new.level}.", "good" if new.level > old.level else "danger"
        )
    for effect in new.effects:
        if effect not in old.effects:
            yield Line(f"{name} has {effect}.")
    for effect in old.effects:
        if effect not in new.effects:
            yield Line(f"{sentence(effect)} ends on {name}.", "quiet")
    if new.holding and new.holding != old.holding:
        yield Line(f"{name} {_HOLDING[new.holding]}.")
