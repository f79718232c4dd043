"""How the use of a spell starts: its caster level, its DC and its duration."""

from msgspec.structs import replace

from rules.model.ability import ITEM, Ability
from rules.model.base import modifier_of
from rules.model.commands import Apply
from rules.model.effect import Origin
from rules.model.predicates import Situation
from rules.resolution import Resolution
from rules.sightings import HARMLESS
from rules.srd.casters import (
    caster_level,
    lowest_caster_level,
    penetration_of,
    save_dc,
    spell_level,
    usual_level,
)
from rules.srd.natures import ALIGNMENTS, alignment_of
from rules.stats import Stats
from rules.table import Table

_ELEMENTS = ("air", "earth", "fire", "water")


def with_descriptors(command: Apply) -> Ability:
    """Returns the spell with the element and alignment of the creature that it brings, if any."""
    spell, creature = command.ability, command.creature
    if creature is None or {"summoning", "calling"}.isdisjoint(spell.tags):
        return spell
    subtypes = (each for each in creature.sheet.subtypes if each in (*_ELEMENTS, *ALIGNMENTS))
    tags = (*spell.tags, *subtypes, *alignment_of(creature.sheet))
    return replace(spell, tags=tuple(dict.fromkeys(tags)))


def applied_use(table: Table, command: Apply, level: int | None = None) -> Resolution:
    """Starts the resolution of an ability. `level` is the spell's, if a slot has settled it."""
    ability = with_descriptors(command)
    origin = Origin(
        ability.name,
        command.by,
        command.caster_level or ability.level or lowest_caster_level(ability),
        ability.dc if command.dc is None else command.dc,
        usual_level(ability) if ability.levels else None,
        ability.tags,
    )
    use = Resolution(
        origin,
        command.lasts or ability.duration,
        command.choice,
        dc_given=origin.dc is not None,
        immunity=ability.immunity,
        area=ability.area,
        creature=command.creature,
        weapon=command.weapon,
        tactics=command.tactics,
    )
    if command.by is None:
        tags = (*origin.tags, HARMLESS) if ability.harmless else origin.tags
        return replace(use, origin=replace(origin, tags=tags))
    caster = table.stats(command.by)
    origin = replace(
        origin,
        level=command.caster_level or caster_level(caster, ability),
        alignment=alignment_of(caster.sheet),
    )
    if not ability.levels:
        return replace(use, origin=origin)
    level = spell_level(caster.sheet, ability) if level is None else level
    dc = save_dc(caster, level, ability) if origin.dc is None else origin.dc
    name = caster.creature.name
    return replace(
        use,
        origin=replace(origin, spell_level=level, dc=dc),
        penetration=penetration_of(caster, ability),
        unknown_dc=f"Which ability does {name} cast with? The save's DC needs it. "
        f"Use set {name} casting=int int=16, or give the DC: dc= on apply, save_dc= on cast.",
    )


def spell_use(user: Stats, spell: Ability, own: Resolution) -> Resolution:
    """Turns a use into that of a spell-like ability, whose DC goes by Charisma unless printed."""
    level, origin = usual_level(spell), own.origin
    penetration = () if ITEM in origin.tags else penetration_of(user, spell)
    focus = user.total("dc", Situation.of(using=(spell.name,)))
    dc = 10 + level + modifier_of(user.score("cha")) + focus if origin.dc is None else origin.dc
    origin = replace(origin, ability=spell.name, dc=dc, spell_level=level, tags=spell.tags)
    return replace(
        own,
        origin=origin,
        duration=spell.duration,
        area=spell.area,
        dc_given=own.origin.dc is not None,
        penetration=penetration,
    )
