"""How the players' view changed, in words. Worded from that view alone, it can't say more."""

from collections.abc import Iterator

from rules.model.state import State
from rules.sightings import veils_of
from tracker.players.sight import Sight
from tracker.players.view import Member, SeenCreature, as_seen
from tracker.views.english import follows_is
from tracker.views.groups import listed_kin
from tracker.views.lines import Line, Tone, counted, listed
from tracker.views.log.phrases import Phrase, bearing, being, ending

_GRAVE = {"dead", "dying"}
_ARRIVING = {
    "party": Phrase("joins", "the party"),
    "ally": Phrase("joins", "the party's side"),
    "foe": Phrase("appears"),
}
_HOLDING = {"delay": "delays", "ready": "readies an action"}


def change_lines(sight: Sight, before: State, after: State) -> Iterator[Line]:
    had, has = sight.seen(before), sight.seen(after)
    if after.fight or not before.fight:  # When a fight ends its foes all go, which isn't news.
        gone = [who for who in had if who not in has]
        veiled = [who for who in gone if who in after.creatures and veils_of(after.creatures[who])]
        yield from _together([had[who] for who in gone if who not in veiled], Phrase("leaves"))
        yield from _together([had[who] for who in veiled], Phrase("disappears"))
    stayed = [who for who in has if who in had]
    for who in stayed:
        if had[who] != has[who]:
            yield Line(f"{had[who]} is now known as {has[who]}.")
    arrivals = [after.creatures[who] for who in has if who not in had]
    for side, arriving in _ARRIVING.items():
        yield from _together([has[each.id] for each in arrivals if each.side == side], arriving)
    for who in stayed:
        if before.creatures[who] is not after.creatures[who]:
            old, new = as_seen(before, who, has[who]), as_seen(after, who, has[who])
            yield from _creature_changes(old, new)


def _together(names: list[str], phrase: Phrase) -> Iterator[Line]:
    if names:
        yield phrase.about(listed_kin(names), plural=len(names) > 1)


def _creature_changes(old: SeenCreature, new: SeenCreature) -> Iterator[Line]:
    name = new.name
    if old.side != new.side:
        yield Line(f"{name} now fights {'against' if new.side == 'foe' else 'for'} the party.")
    if isinstance(old, Member) and isinstance(new, Member):
        yield from _hit_point_changes(old, new)
        if "dead" not in new.conditions:
            yield from _member_changes(old, new)
    elif old.health != new.health:
        yield Line(f"{name} is {new.health}.")
    began = _told_conditions(new, unless_in=old)
    tone: Tone = "danger" if _GRAVE & {*began} else "warning"
    yield from (phrase.about(name) for phrase in being(began, tone=tone))
    ended = _told_conditions(old, unless_in=new) if new.health != "down" else []
    if states := [each for each in ended if follows_is(each)]:
        yield Line(f"{name} is no longer {listed(states, 'or')}.", "good")
    yield from (Line(ending(each, name), "quiet") for each in ended if each not in states)


def _told_conditions(seen: SeenCreature, unless_in: SeenCreature) -> list[str]:
    """Returns the conditions that only the first has. Negative levels are told apart."""
    known = (*unless_in.conditions, "energy drained")
    return [each for each in seen.conditions if each not in known]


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
        tone: Tone = "good" if new.level > old.level else "danger"
        yield Line(f"{name} is now level {new.level}.", tone)
    for effect in new.effects:
        if effect not in old.effects:
            yield bearing(effect).about(name)
    for effect in old.effects:
        if effect not in new.effects:
            yield Line(ending(effect, name), "quiet")
    if new.holding and new.holding != old.holding:
        yield Line(f"{name} {_HOLDING[new.holding]}.")
