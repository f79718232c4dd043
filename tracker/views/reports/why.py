"""How a number or a condition came about."""

from collections.abc import Callable, Iterator
from itertools import islice

from msgspec.structs import replace

from rules import near_death
from rules.model import events as e
from rules.model.ability import Attack
from rules.model.amounts import Stat
from rules.model.base import SAVES, SCORES
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.refusal import Refusal, did_you_mean
from rules.srd.conditions import CONDITIONS, LADDERS
from rules.srd.skill_list import SKILLS
from rules.srd.skills import skill_total
from rules.srd.weapons import bare_bonus, situation_of
from rules.stacking import Term, Total
from rules.stats import Stats
from tracker.store.history import History
from tracker.views.abilities.effects import when_in_words
from tracker.views.abilities.outcomes import effect_in_words
from tracker.views.lines import Line, date, short_span, time_left
from tracker.views.log import narrate
from tracker.views.reports.parts import (
    attack_parts,
    damage_lines,
    figure_parts,
    has_parts,
    part_lines,
    term_text,
)
from tracker.views.reports.snapshot import creature_json

_RECENT = 8  # commands shown behind a running total

FIGURES: dict[str, Callable[[Stats], Total | None]] = {
    "ac": lambda stats: stats.armor_class(),
    "touch": lambda stats: stats.armor_class(touch=True),
    "flat": lambda stats: stats.armor_class(unready=True),
    "init": Stats.initiative,
    "speed": Stats.speed,
    "fly_speed": Stats.fly_speed,
    "swim_speed": Stats.swim_speed,
    "max_hp": Stats.max_hp_total,
    "effective_level": Stats.effective_level,
    "attack": lambda stats: _first_attack(stats, ranged=False),
    "ranged": lambda stats: _first_attack(stats, ranged=True),
    "damage": lambda stats: stats.damage(),
    "grapple": Stats.grapple,
    "checks": lambda stats: stats.check(0),
    "skills": lambda stats: stats.skill(0, "int"),
    "control": lambda stats: stats.check(stats.sheet.control),
    **{save: lambda stats, save=save: stats.save(save) for save in SAVES},
    **{score: lambda stats, score=score: stats.score_total(score) for score in SCORES},
    **{skill: lambda stats, skill=skill: skill_total(stats, skill) for skill in SKILLS},
}

_SHEET = (e.Added, e.SheetChanged, e.LevelChanged)
_WOUNDS = (e.Added, e.HpChanged, e.NonlethalChanged, e.StabilityChanged, e.Died, e.Revived)
# Running totals, and conditions that follow from them: the events that move each.
TRAILS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(
        ("hp", "dying", "stable", "disabled", "dead", "staggered", "unconscious", "helpless"),
        _WOUNDS,
    ),
    **dict.fromkeys(("level", "xp", "bab", "drain", "drain_dc"), _SHEET),
    **dict.fromkeys(("slots", "prepared"), (*_SHEET, e.SlotsChanged)),
    **dict.fromkeys(("pp", "powers"), (*_SHEET, e.PowerPointsChanged)),
    **dict.fromkeys(("depth", "rest_needed"), (e.FallChanged, e.RestChanged)),
    **dict.fromkeys(("ability damaged", "ability drained"), (e.AbilityChanged,)),
    **dict.fromkeys(("initiative", "flat-footed"), (e.Seated,)),
    "nonlethal": (e.NonlethalChanged,),
    "rises_as": (e.RisingChanged,),
}
_BY_EFFECT: dict[str, Callable[[Effect], bool]] = {
    "temp_hp": lambda effect: effect.temp_hp > 0,
    "negative_levels": lambda effect: "energy drained" in effect.conditions,
    "heal_cap": lambda effect: near_death.DEBILITATED in effect.conditions,
}
TOPICS = (*FIGURES, *TRAILS, *_BY_EFFECT)


# The modifiers that go into each figure, so that those which wait for a situation can be listed.
_STATS_OF: dict[str, tuple[Stat, ...]] = {
    **dict.fromkeys(("ac", "touch", "flat"), ("ac",)),
    **{save: (save, "saves") for save in SAVES},
    "attack": ("attack", "melee"),
    "ranged": ("attack", "ranged"),
    "damage": ("damage",),
    "checks": ("checks",),
    "skills": ("checks", "skills"),
    "grapple": ("grapple",),
}


def _first_weapon(stats: Stats, *, ranged: bool) -> Attack:
    bare = Attack("attack", (0,), ranged=ranged)
    listed = (attack for attack in stats.sheet.attacks if attack.ranged == ranged)
    return next(listed, replace(bare, bonuses=(bare_bonus(stats.sheet, bare),)))


def _first_attack(stats: Stats, *, ranged: bool) -> Total:
    attack = _first_weapon(stats, ranged=ranged)
    return stats.attack(attack.bonuses[0], situation_of(attack))


def why_lines(history: History, creature: Creature, topic: str) -> list[Line]:
    stats = Stats(creature)
    if topic in FIGURES:
        return list(_figure(history, stats, topic))
    facts = creature_json(creature, history.state)
    causes = list(filter(_BY_EFFECT.get(topic) or _causing(topic), creature.effects))
    if topic in facts and topic in TOPICS:
        value = "none" if facts[topic] is None else facts[topic]
        lines = [Line(f"{creature.name}'s {topic} is {value}.", "heading")]
    elif topic in stats.conditions or causes:
        meaning = f" {CONDITIONS[topic].summary}" if topic in CONDITIONS else ""
        lines = [Line(f"{creature.name}: {topic}.{meaning}", "heading")]
    elif topic in CONDITIONS or topic == near_death.DEBILITATED:
        return [Line(f"{creature.name} isn't {topic}.")]
    else:
        advice = did_you_mean(topic, (*TOPICS, *stats.conditions))
        advice = advice or " Try ac, hp, fort, str or a condition."
        raise Refusal(f"'{topic}' isn't a number or condition.{advice}")
    if topic == "bab" and (by_class := _parts(stats, topic)):
        lines += part_lines(by_class, stats.sheet.bab)
    if topic == "heal_cap" and creature.fall:
        lines.append(Line(f"Half of the maximum of {stats.max_hp}, while debilitated."))
    for effect in causes:
        parts = effect.name, effect_in_words(effect), _origin(history, creature, effect)
        lines.append(Line(", ".join(filter(None, parts))))
    return lines + _trail(history, creature, TRAILS[topic]) if topic in TRAILS else lines


def _causing(condition: str) -> Callable[[Effect], bool]:
    causes = {condition, *(step for ladder in LADDERS if condition in ladder for step in ladder)}
    causes |= {name for name, known in CONDITIONS.items() if known.implies == condition}
    return lambda effect: (
        effect.name.lower() == condition or not causes.isdisjoint(effect.conditions)
    )


def _figure(history: History, stats: Stats, topic: str) -> Iterator[Line]:
    creature, found = stats.creature, FIGURES[topic](stats)
    if found is None:
        yield Line(f"{creature.name} has no {topic}.", "heading")
        return
    yield Line(f"{creature.name}'s {topic} is {found.value}.", "heading")
    parts = _parts(stats, topic)
    for step in found.steps:
        text = term_text(step)
        if cause := _cause_of(history, creature, step):
            text += f", {cause}"
        yield Line(text, "quiet" if step.left_out else "plain")
        if parts and step is found.steps[0]:
            yield from part_lines(parts, step.amount)
    if topic == "damage" and has_parts(stats.sheet):
        yield from damage_lines(stats.sheet, _first_weapon(stats, ranged=False))
    yield from _other_modifiers(stats, topic, found.joined(parts.steps) if parts else found)


def _parts(stats: Stats, topic: str) -> Total | None:
    if not has_parts(stats.sheet):
        return None
    if topic in ("attack", "ranged"):
        return attack_parts(stats.sheet, _first_weapon(stats, ranged=topic == "ranged"))
    return figure_parts(stats.sheet, topic)


def _other_modifiers(stats: Stats, topic: str, found: Total) -> Iterator[Line]:
    """Yields what the sheet's total holds already, and what counts only at some rolls."""
    wanted, counted = _STATS_OF.get(topic, (topic,)), {step.label for step in found.steps}
    for each in (each for stat in wanted for each in stats.held.counted.get(stat, ())):
        if each.modifier.amount and each.label not in counted:
            when = when_in_words(each.modifier.when)
            yield Line(
                f"The sheet counts {each.modifier.amount:+} for {each.label}{when}.", "quiet"
            )
    for each in stats.all_modifiers(*_STATS_OF.get(topic, ())):
        if each.modifier.when and each.modifier.amount and each.label not in counted:
            when = when_in_words(each.modifier.when)
            yield Line(f"{each.modifier.amount:>+4}  {each.label}, only{when}", "quiet")


def _cause_of(history: History, creature: Creature, step: Term) -> str:
    if step.condition:
        causes = filter(_causing(step.condition), creature.effects)
        return "; ".join(_origin(history, creature, effect) for effect in causes)
    if step.effect and step.effect.id:
        return _origin(history, creature, step.effect)
    if step.follows == "sheet":
        return _latest_command(history, _befalling(creature, _SHEET))
    if step.follows == "harm":
        return _latest_command(history, _befalling(creature, (e.AbilityChanged,)))
    if step.follows and (found := Stats(creature).score_total(step.follows)):
        movers = [each for each in found.steps[1:] if not each.left_out]
        return "; ".join(
            f"{each.amount:+} {each.label} {_cause_of(history, creature, each)}".rstrip()
            for each in movers
        )
    return ""


def _origin(history: History, creature: Creature, effect: Effect) -> str:
    """Says who caused the effect, when it ends, and which command began it."""

    def began_it(event: e.Event) -> bool:
        return (
            isinstance(event, e.EffectBegan)
            and event.who == creature.id
            and event.effect.id == effect.id
        )

    state, parts = history.state, [effect.source and f"by {effect.source}"]
    if ends := effect.ends:
        parts.append(f"ends in {short_span(time_left(state, ends))} ({date(state, ends.clock)})")
    return ", ".join(filter(None, (*parts, _latest_command(history, began_it))))


def _befalling(creature: Creature, kinds: tuple[type, ...]) -> Callable[[e.Event], bool]:
    """Makes a test for events of those kinds that concern the creature."""
    return lambda event: (
        isinstance(event, kinds) and isinstance(event, e.CreatureFact) and event.who == creature.id
    )


def _newest_first(history: History, matches: Callable[[e.Event], bool]) -> Iterator[int]:
    entries = history.entries
    return (
        position
        for position in reversed(range(len(entries)))
        if any(map(matches, entries[position].events))
    )


def _latest_command(history: History, matches: Callable[[e.Event], bool]) -> str:
    position = next(_newest_first(history, matches), None)
    return "" if position is None else f"from #{position + 1} {history.entries[position].text}"


def _trail(history: History, creature: Creature, kinds: tuple[type, ...]) -> list[Line]:
    """Retells the last few commands in which such events befell the creature."""

    def is_its_own(event: e.Event) -> bool:
        return isinstance(event, e.CreatureFact | e.Rolled) and event.who == creature.id

    lines, recent = [], islice(_newest_first(history, _befalling(creature, kinds)), _RECENT)
    for position in sorted(recent):
        entry, before = history.entries[position], history.state_at(position)
        lines.append(Line(f"#{position + 1} {entry.text}", "turn"))
        lines += [
            Line(f"  {line.text}", line.tone) for line in narrate(before, entry.events, is_its_own)
        ]
    return lines
