"""A player's own creatures, with only what that player may know of them."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules import near_death
from rules.abilities.uses import abilities_of, uses_left
from rules.model.ability import ITEM
from rules.model.base import SAVES, CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.keywords import SUMMONED
from rules.model.state import State
from rules.rulebook import RULES
from rules.sightings import PLAINLY_FELT, in_sight, is_told
from rules.srd.bonds import is_bound_to
from rules.srd.conditions import CONDITIONS
from rules.srd.slots import power_points
from rules.stats import Stats
from tracker.phones.messages import Card, Section
from tracker.players.sight import without_secrets
from tracker.players.view import Member, as_member
from tracker.views.creatures.armor import melee_ac
from tracker.views.english import with_numeral
from tracker.views.lines import counted, rough_span, sentence, time_left

_GLUE = "\N{NO-BREAK SPACE}"
_IN_THE_NOTES = ("energy drained", near_death.DEBILITATED)


def followers(state: State, master: Creature) -> list[CreatureId]:
    """Returns the companions and summons that the master's player acts for."""

    def follows(creature: Creature) -> bool:
        summoners = (each.origin.by for each in creature.effects if SUMMONED in each.traits)
        return is_bound_to(creature.sheet, master.name) or master.id in summoners

    return [each.id for each in state.friends if in_sight(state, each) and follows(each)]


def as_known(state: State, who: CreatureId) -> Creature:
    """Returns the creature with only the plain conditions of effects that its player isn't told."""

    def known(effect: Effect) -> Effect:
        felt = tuple(each for each in effect.conditions if each in PLAINLY_FELT)
        return effect if is_told(state, effect) else Effect("", conditions=felt)

    creature = without_secrets(state.creatures[who])
    return replace(creature, effects=tuple(map(known, creature.effects)))


def card_of(state: State, who: CreatureId, name: str) -> Card:
    member, creature = as_member(state, who, name), as_known(state, who)
    stats = Stats(creature)
    figures = [("AC", str(melee_ac(stats))), ("Touch", str(melee_ac(stats, touch=True)))]
    for save in SAVES:
        bonus = stats.save(save)
        figures.append((save.title(), f"{bonus.value:+}" if bonus else "none"))
    sections = {
        "Conditions": _conditions(member, creature),
        "Effects": _effects(state, member, creature),
        "Spells left": _spells(creature),
        "Abilities": _uses(state, creature, items=False),
        "Items": _uses(state, creature, items=True),
    }
    return Card(
        name,
        member.hp,
        member.max_hp,
        member.temp_hp,
        figures,
        [] if creature.death else list(_notes(state, member, creature)),
        [Section(title, rows) for title, each in sections.items() if (rows := list(each))],
    )


def _notes(state: State, member: Member, creature: Creature) -> Iterator[str]:
    if creature.fall:
        to_go = near_death.rest_to_go(creature, state.clock)
        cure = f"{rough_span(to_go)} of rest" if to_go else "getting back to 0 hp"
        yield (
            "Near death: Str, Dex, Con and speed are halved, and Int, Wis and Cha lose a third. "
            f"Healing above 0 hp is halved, and stops at {member.max_hp // 2}. "
            f"Recovery takes {cure}."
        )
    if levels := creature.negative_levels:
        saves = [coming[0] for each in levels if (coming := each.coming_save)]
        outlook = "That passes with time."
        if saves:
            when = rough_span(time_left(state, min(saves)))
            outlook = f"A Fortitude save comes in {when}, and failing it costs a level."
        yield (
            f"{counted(len(levels), 'negative level')}: -{len(levels)} on attacks, saves and "
            f"checks, and -{5 * len(levels)} hp. {outlook}"
        )


def _conditions(member: Member, creature: Creature) -> Iterator[tuple[str, str]]:
    losses = {"ability damaged": creature.ability_damage, "ability drained": creature.ability_drain}
    for name in member.conditions:
        if name in losses:
            lost = (f"-{points} {score.title()}" for score, points in losses[name].items())
            yield sentence(name), ", ".join(lost)
        elif name not in _IN_THE_NOTES:
            yield sentence(name), CONDITIONS[name].summary if name in CONDITIONS else ""
    if member.nonlethal:
        yield "Nonlethal damage", str(member.nonlethal)


def _effects(state: State, member: Member, creature: Creature) -> Iterator[tuple[str, str]]:
    for effect in creature.effects:
        if effect.name in member.effects:
            left = f"{rough_span(time_left(state, effect.ends))} left" if effect.ends else ""
            yield sentence(with_numeral(effect.name)), left


def _spells(creature: Creature) -> Iterator[tuple[str, str]]:
    for level in sorted({slot.level for slot in creature.slots}):
        slots = [slot for slot in creature.slots if slot.level == level]
        held = Counter(slot.spell for slot in slots if slot.ready)
        names = (name + f"{_GLUE}×{n}" * (n > 1) for name, n in held.items() if name)
        yield f"Level {level}: {held.total()} of {len(slots)}", ", ".join(names)
    if creature.sheet.pp is not None:
        yield "Power points", f"{power_points(creature)} of {creature.sheet.pp}"


def _uses(state: State, creature: Creature, *, items: bool) -> Iterator[tuple[str, str]]:
    for ability in abilities_of(creature, RULES).values():
        left = uses_left(state, creature, ability)
        shares_a_pool = ability.limit and ability.limit.shared_with
        if left is not None and (ITEM in ability.tags) == items and not shares_a_pool:
            yield sentence(ability.name), f"{left} left"
