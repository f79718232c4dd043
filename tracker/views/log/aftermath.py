"""What a fight leaves open, and what a rest or a wait has changed."""

from collections import Counter
from collections.abc import Iterator

from rules.dice import parse_dice
from rules.model.ability import Slay
from rules.model.base import SCORES
from rules.model.commands import Skip
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect, Moment
from rules.model.state import State
from rules.sightings import without_number
from rules.srd.experience import xp_due
from rules.srd.slots import ready_slots
from rules.stats import Stats
from tracker.views.english import times, with_article
from tracker.views.lines import Line, counted, listed, rough_span, time_left

_LASTING = ("dying", "disabled", "unconscious", "debilitated", "fatigued", "exhausted")


def _threat(effect: Effect) -> tuple[Moment, str] | None:
    """Returns when the effect next puts its bearer at risk, and how."""
    what = effect.origin.ability or effect.name
    if coming := effect.coming_save:
        due, _, dc = coming
        if "poisoned" in effect.conditions:
            return due, f"a second DC {dc} save against {what}"
        return due, f"a DC {dc} save against {what}"
    if "diseased" in effect.conditions and effect.then and effect.ends:
        return effect.ends, f"{what} strikes"
    return None


def pending_saves(state: State, creature: Creature, within: int | None = None) -> list[str]:
    """Lists the saves due `within` so many seconds: soonest first, and like ones as one."""
    if creature.death:
        return []
    threats = sorted(filter(None, map(_threat, creature.effects)))
    told = Counter(
        f"{text} in {rough_span(time_left(state, due))}"
        for due, text in threats
        if within is None or time_left(state, due) <= within
    )
    return [text if count == 1 else f"{text},{times(count)}" for text, count in told.items()]


def skip_warnings(state: State, skip: Skip) -> tuple[str, list[Line]]:
    """Returns a question for the GM, and lines that say whom the time would put at risk."""
    dice = parse_dice(skip.times)
    longest = skip.length_in(state) * (dice.highest + dice.bonus)
    saves = [
        Line(f"{each.name}: {'; '.join(pending)}.", "warning")
        for each in state.friends
        if (pending := pending_saves(state, each, longest))
    ]
    if not (dying := [each.name for each in state.creatures.values() if each.dying]):
        return "Let time pass, with saves to come?", saves
    bleeding = f"{listed(dying)} will bleed every round until stable or dead. Try aid NAME."
    return "Let time pass for the dying?", [Line(bleeding, "danger"), *saves]


def _still_open(state: State, creature: Creature) -> Iterator[str]:
    if rising := creature.rising:
        when = f"in {rough_span(time_left(state, rising.due))}" if rising.due else "now"
        yield f"rises as {with_article(rising.kind)} {when}"
    for effect in creature.effects:
        if effect.ends and any(isinstance(each, Slay) for each in effect.then):
            yield f"dies when {effect.name} ends, in {rough_span(time_left(state, effect.ends))}"
    if creature.side == "foe" or creature.death:
        return
    if creature.dying:
        yield "dying"
    if creature.negative_levels:
        yield counted(len(creature.negative_levels), NEGATIVE_LEVEL)
    yield from pending_saves(state, creature)
    if creature.fall:
        yield "debilitated until rested"


def after_fight(state: State) -> Iterator[Line]:
    for creature in state.creatures.values():
        if matters := list(_still_open(state, creature)):
            yield Line(f"Keep an eye on {creature.name}: {'; '.join(matters)}.", "warning")
    if any((due := xp_due(state)).values()):
        yield Line(f"XP due: {_shares(state, due)}. To give it, type award.", "good")


def _shares(state: State, due: dict[int, int]) -> str:
    if len(due) > 1 and len(set(due.values())) == 1:
        return f"{max(due.values()):,} each"
    return ", ".join(f"{state.creatures[who].name} {xp:,}" for who, xp in due.items())


def award_lines(state: State) -> Iterator[Line]:
    """Says whose defeat earns the XP. `state` is the one before the award."""
    rated = Counter((without_number(each.name), each.cr) for each in state.defeats if each.cr)
    if foes := [f"{kind}{f' x{n}' if n > 1 else ''} (CR {cr})" for (kind, cr), n in rated.items()]:
        yield Line(f"XP for {listed(foes)}.")
    if unrated := [each.name for each in state.defeats if not each.cr]:
        yield Line(f"No CR is known for {listed(unrated)}. Use xp to give their share.", "warning")


def after_skip(before: State, after: State) -> Iterator[Line]:
    """Yields a line for each of the party and its allies whom the time has changed."""
    for now in after.friends:
        if (was := before.creatures.get(now.id)) and (changes := list(_changes(was, now))):
            worse = now.death or now.sheet.level < was.sheet.level or now.hp < was.hp
            yield Line(f"{now.name}, in all: {', '.join(changes)}.", "danger" if worse else "plain")


def _changes(was: Creature, now: Creature) -> Iterator[str]:
    if now.death:
        if not was.death:
            yield f"dead ({now.death.cause})"
        return
    old, new = _figures(was), _figures(now)
    yield from (f"{name} {old[name]} → {new[name]}" for name in old if old[name] != new[name])
    if now.spent.keys() < was.spent.keys():
        yield "daily uses back"
    had, has = _troubles(was), _troubles(now)
    yield from (name for name in has if name not in had)
    if gone := [name for name in had if name not in has]:
        yield f"no longer {listed(gone, 'or')}"


def _figures(creature: Creature) -> dict[str, object]:
    harmed = creature.ability_damage, creature.ability_drain
    return {
        "hp": creature.hp,
        "nonlethal": creature.nonlethal,
        "level": creature.sheet.level,
        "negative levels": len(creature.negative_levels),
        **{
            score.title(): (creature.sheet.score(score) or 0) - sum(h.get(score, 0) for h in harmed)
            for score in SCORES
        },
        "slots": "/".join(map(str, ready_slots(creature))),
    }


def _troubles(creature: Creature) -> list[str]:
    told = (*_LASTING, "poisoned", "diseased", "blinded")
    return [name for name in Stats(creature).conditions if name in told]
