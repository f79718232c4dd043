"""Whether an ability reaches one target: its type, its immunities and its spell resistance."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from rules.abilities import uses, wounds
from rules.abilities.amounts import user_of
from rules.abilities.filters import fits, on_one_side
from rules.abilities.held_spells import held_now
from rules.abilities.tree import walk
from rules.model import ability as a
from rules.model.base import CreatureId
from rules.model.effect import Effect
from rules.model.events import Defence, EffectChanged, Unaffected
from rules.model.keywords import EXTRAORDINARY, OUT_OF_THE_PLANE, SAVES_OF_THE_UNWILLING, UNWARDED
from rules.model.predicates import Filter, IsOneOf
from rules.resolution import Resolution
from rules.srd.checks import roll_d20
from rules.srd.defences import BASIC_ENERGIES
from rules.srd.effects import end_effect
from rules.stacking import total_of
from rules.stats import Stats
from rules.table import Rule, Table

_UNSEEING = frozenset({"blinded", "unconscious", "asleep", "petrified"})
_ANIMAL_WITS = 2  # A swarm with more Intelligence than this has a hive mind.


def is_immune(target: Stats, tags: Iterable[str]) -> bool:
    """Returns whether an immunity stops these tags. One to an energy stops only the damage."""
    threats = [tag for tag in tags if tag not in BASIC_ENERGIES]
    if "disease" in threats and EXTRAORDINARY in threats:
        threats.append("mundane-disease")
    if "sleep" in threats and "poison" not in threats:
        threats.append("magic-sleep")
    if "fear" in threats:
        threats.append("mind-affecting")
    return target.immune_to(*threats)


def defence_against(
    table: Table, use: Resolution, who: CreatureId, ability: a.Ability
) -> Defence | None:
    """Returns why the ability can't affect this target at all, before any roll."""
    target = table.stats(who)
    for_the_dead = ability.trigger == "kill" or any(
        isinstance(test, IsOneOf) and "dead" in test.words and not test.negated
        for test in ability.affects
    )
    if target.creature.death and not for_the_dead:
        return "dead"
    if use.origin.by == who and "polymorph" in ability.tags and target.immune_to("polymorph"):
        return None  # A lich may change its own form.
    # A ward may name one spell, as shield does magic missile. No type is immune by name.
    wards = target.immunities - target.nature.immune
    named = ability.name.lower().replace(" ", "-") in wards
    if named or is_immune(target, ability.tags):
        return "immune"
    singles_out = ability.targets or ability.aim or ability.shots
    if singles_out and "swarm" in target.sheet.subtypes:
        has_hive_mind = (target.sheet.score("int") or 0) > _ANIMAL_WITS
        if not (has_hive_mind and "mind-affecting" in ability.tags):
            return "immune"
    if defence := _unperceived(target, ability.tags):
        return defence
    gazer = user_of(table, use) if "gaze" in ability.tags else None
    if gazer is not None and "invisible" in table.stats(gazer).conditions:
        return "unseeing"
    if "gaze" in ability.tags and fits(table, use, who, (IsOneOf(("kin",)),)):
        return "immune"
    if "spares-caster" in ability.tags and who == _granter(table, use, ability):
        return "not-subject"
    if not fits(table, use, who, _tests_for(table, use, who, ability)):
        return "not-subject"
    return "saved-before" if uses.is_spared(table, use, who) else None


def _tests_for(table: Table, use: Resolution, who: CreatureId, ability: a.Ability) -> Filter:
    """Returns whom the ability affects. A master shares a spell whatever the beast's type."""
    sheet, by = table[who].sheet, user_of(table, use)
    masters = (sheet.familiar_of, sheet.companion_of, sheet.mount_of)
    if by is None:  # With no user, the GM has named its foes.
        return tuple(
            x for x in ability.affects if not (isinstance(x, IsOneOf) and "foe" in x.words)
        )
    if use.origin.spell_level is None or table[by].name not in masters:
        return ability.affects
    own_type = table[by].sheet.type
    return tuple(
        test
        for test in ability.affects
        if not (isinstance(test, IsOneOf) and own_type in test.words and not test.negated)
    )


def _granter(table: Table, use: Resolution, ability: a.Ability) -> CreatureId | None:
    """Returns whose effect gave the user this ability."""
    effects = () if (by := user_of(table, use)) is None else table[by].effects
    return next((each.origin.by for each in effects if ability in each.abilities), None)


def must_be_heard(tags: Collection[str]) -> bool:
    """Tells whether the deaf are spared. Sound that only damages works on them too."""
    return "hearing" in tags or ("mind-affecting" in tags and "sonic" in tags)


def _unperceived(target: Stats, tags: Collection[str]) -> Defence | None:
    if "gaze" in tags or "sight" in tags:
        is_eyeless = "sightless" in target.traits or target.sheet.type == "ooze"
        if is_eyeless or not _UNSEEING.isdisjoint(target.conditions):
            return "unseeing"
    if must_be_heard(tags) and ("deafened" in target.conditions or "silenced" in target.traits):
        return "unhearing"
    return None


def is_willing(table: Table, use: Resolution, who: CreatureId, ability: a.Ability) -> bool:
    """Returns whether the target puts up no AC, spell resistance or save."""
    cures = [each for each in walk(ability.outcomes) if isinstance(each, a.Cure) and each.energy]
    if cures:
        return wounds.is_healed_by(table[who].sheet, cures[0])
    if (by := user_of(table, use)) is None:
        return ability.harmless and use.origin.dc is None
    return ability.harmless and (
        on_one_side(table[by], table[who])
        or any("charmed" in each.traits and each.origin.by == by for each in table[who].effects)
    )


def as_resisted(target: Stats, ability: a.Ability) -> a.Ability:
    """Returns a harmless spell as a foe meets it, with a touch and a save unless it is out cold."""
    is_away = OUT_OF_THE_PLANE in target.traits  # Only a spell that brings it back gets there.
    if "by-touch" in ability.tags and "unconscious" not in target.conditions and not is_away:
        ability = replace(ability, aim=a.Aim())
    for tag, kind in SAVES_OF_THE_UNWILLING.items():
        if tag in ability.tags and "unconscious" not in target.conditions:
            save = a.SavingThrow(kind, on_fail=ability.outcomes, objects=True)
            return replace(ability, outcomes=(save,))
    return ability


def gets_through(table: Table, use: Resolution, who: CreatureId, ability: a.Ability) -> bool:
    if any(
        rule.stops_ability(table, use, who, ability) for rule in table.rules_at(Rule.stops_ability)
    ):
        return False
    return passes_defences(table, use, who, ability)


def passes_defences(table: Table, use: Resolution, who: CreatureId, ability: a.Ability) -> bool:
    """Returns whether it gets past immunity and spell resistance, and logs why if not."""
    defence = defence_against(table, use, who, ability)
    is_whole = ability.resistible and "resisted-in-part" not in ability.tags  # or `past-sr` rolls
    if defence is None and is_whole and not use.willing and who != use.origin.by:
        defence = _spell_resistance(table, use, who, held_now(table, use))
    if defence:
        table.emit(Unaffected(who, ability.name or next(iter(ability.tags), ""), defence))
    if defence == "resisted" and use.held and "ends-if-resisted" in ability.tags:
        end_effect(table, use.origin.by or who, use.held)
    return defence is None


def spell_resistance_stops(table: Table, use: Resolution, who: CreatureId) -> bool:
    """Rolls against spell resistance for one part of a spell that otherwise allows none."""
    is_open = use.willing or who == use.origin.by
    defence = None if is_open else _spell_resistance(table, use, who, held_now(table, use))
    if defence:
        table.emit(Unaffected(who, use.origin.ability, defence))
    return defence is not None


def _spell_resistance(
    table: Table, use: Resolution, who: CreatureId, held: Effect | None = None
) -> Defence | None:
    """Returns how spell resistance stops it, if it does. A `held` spell meets it only once."""
    target = table.stats(who)
    excepted = (each.weapons for each in target.sheet.abilities if each.trigger == "spell")
    immune = target.immune_to("magic") and UNWARDED not in target.traits
    if immune and all(use.origin.ability not in names for names in excepted):
        return "immune"
    resistance = target.spell_resistance_against((*use.origin.tags, *use.origin.alignment))
    if resistance is None:
        return None
    if held and who in held.resisted_by:
        return "resisted" if held.resisted_by[who] else None
    # The caster level has the negative levels in it already, so they count once.
    bonus = total_of("caster level", use.origin.level).joined(use.penetration)
    purpose = f"to overcome {target.creature.name}'s spell resistance"
    by = user_of(table, use)
    passed = roll_d20(table, by, "sr", purpose, bonus, resistance).passed
    if held and by is not None:
        results = {**held.resisted_by, who: not passed}
        table.emit(EffectChanged(by, replace(held, resisted_by=results)))
    return None if passed else "resisted"
