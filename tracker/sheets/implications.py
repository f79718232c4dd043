"""What follows from the keys that were typed, for those that weren't."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from rules.dice import parse_dice
from rules.energy_drain import ENERGY_DRAIN
from rules.limits import MAX_NAME
from rules.model.ability import Ability, Attack, UseAbility
from rules.model.sheet import ClassLevels, Sheet
from rules.monsters.natural_weapons import innate_kinds
from rules.parts.casting import class_slots
from rules.refusal import Refusal, did_you_mean
from rules.srd.totals import with_attacks
from rules.srd.weapons import every_attack
from tracker.sheets.enchantments import with_rider
from tracker.sheets.hits import with_added_kinds
from tracker.sheets.senses import read_sight
from tracker.sheets.vocabulary import CASTING_CLASSES, unique
from tracker.sheets.weapons import weapon_key


def with_level(before: Sheet, sheet: Sheet, typed: Collection[str]) -> Sheet:
    class_levels = sum(taken.levels for taken in sheet.classes)
    if "level" not in typed:
        if "class" in typed and sheet.classes:
            racial = before.racial_hit_dice if before.classes or _keeps_its_dice(before) else 0
            return replace(sheet, level=racial + class_levels)
        if "hit_dice" in typed and sheet.hit_dice and not sheet.classes:
            dice = sum(count for count, _ in parse_dice(sheet.hit_dice).groups)
            return replace(sheet, level=max(1, dice))
    elif sheet.level < class_levels:
        if "class" in typed:
            raise Refusal(
                f"level={sheet.level} is less than the {class_levels} levels in class. "
                "Leave level out, or count racial Hit Dice in."
            )
        return replace(sheet, classes=_earliest(sheet.classes, sheet.level))
    return sheet


def _keeps_its_dice(sheet: Sheet) -> bool:
    """Tells whether class levels add to its Hit Dice. They replace a single humanoid one."""
    return bool(sheet.hit_dice) and (sheet.level > 1 or sheet.type != "humanoid")


def _earliest(classes: tuple[ClassLevels, ...], levels: int) -> tuple[ClassLevels, ...]:
    kept = []
    for taken in classes:
        if levels > 0:
            kept.append(replace(taken, levels=min(levels, taken.levels)))
        levels -= taken.levels
    return tuple(kept)


def with_class_slots(before: Sheet, sheet: Sheet, typed: Collection[str]) -> Sheet:
    """Gives the slots of the class tables, unless others were typed now or before."""
    by_table = before.slots == class_slots(before)
    newly_a_caster = not before.slots and not {"class", "casts_as", "magic"}.isdisjoint(typed)
    if "slots" in typed or not (by_table or newly_a_caster):
        return sheet
    has_none = sheet.magic in ("dynamic", "psionic") or ("magic" in typed and not sheet.magic)
    return replace(sheet, slots=() if has_none else class_slots(sheet))


def with_magic(sheet: Sheet, typed: Collection[str]) -> Sheet:
    casters = [taken for taken in sheet.classes if taken.name in CASTING_CLASSES]
    main = max(casters, key=lambda taken: taken.levels, default=None)
    name = sheet.casts_as or (main.name if main else "")
    kind, ability = CASTING_CLASSES.get(name) or ("prepared", None)
    # A score that was never given is only the default 10, and would lock every spell.
    score_known = ability in sheet.scores and not {ability, "class", "casts_as"}.isdisjoint(typed)
    if score_known and "casting" not in typed and not sheet.casting:
        sheet = replace(sheet, casting=ability)
    if "magic" in typed or sheet.magic:
        return sheet
    if sheet.slots or sheet.prepared:
        return replace(sheet, magic="spontaneous" if kind == "spontaneous" else "prepared")
    if sheet.pp is not None or sheet.powers:
        return replace(sheet, magic="psionic")
    return sheet


def with_room_for_spells(sheet: Sheet, typed: Collection[str]) -> Sheet:
    """Fits slots and prepared spells: newly named spells add slots, and fewer slots drop some."""
    slots = dict(enumerate(sheet.slots))
    crowded = [level for level, names in sheet.prepared.items() if len(names) > slots.get(level, 0)]
    if not crowded or sheet.magic == "spontaneous":
        return sheet
    if "prepared" not in typed:
        kept = {level: names[: slots.get(level, 0)] for level, names in sheet.prepared.items()}
        return replace(sheet, prepared={level: names for level, names in kept.items() if names})
    if "slots" in typed:
        raise Refusal(f"prepared names more spells of level {crowded[0]} than slots has room for.")
    slots |= {level: len(sheet.prepared[level]) for level in crowded}
    return replace(sheet, slots=tuple(slots.get(level, 0) for level in range(max(slots) + 1)))


def with_sense_traits(before: Sheet, sheet: Sheet) -> Sheet:
    def has_blindsight(each: Sheet) -> bool:
        return any(sense.lower().startswith("blindsight") for sense in each.senses)

    sheet = replace(sheet, sight=read_sight(sheet.senses))
    if has_blindsight(sheet):
        return replace(sheet, traits=unique((*sheet.traits, "blindsight")))
    if has_blindsight(before):
        return replace(sheet, traits=tuple(each for each in sheet.traits if each != "blindsight"))
    return sheet


def with_innate_kinds(sheet: Sheet) -> Sheet:
    def marked(attack: Attack) -> Attack:
        kinds = innate_kinds(sheet, attack)
        return with_added_kinds(attack, kinds) if kinds else attack

    return with_attacks(sheet, marked)


def with_riders(before: Sheet, sheet: Sheet, typed: Mapping[str, Any]) -> Sheet:
    """Puts each ability that comes with a hit on the attacks that bring it."""
    new_attacks = "attacks" in typed or "full_attack" in typed
    sheet = _with_drain_placed(before, sheet, typed, new_attacks=new_attacks)
    own = {ability.name: ability for ability in sheet.abilities}
    for ability in before.abilities:
        if ability.name not in own:
            sheet = _riding_only_on(sheet, ability.name, ())
    for ability in sheet.abilities:
        is_new = ability.name in typed.get("abilities", ())
        if not _rides(ability) or not (is_new or new_attacks):
            continue
        if ability.weapons and every_attack(sheet):
            needed_by = ability.name if is_new else None
            sheet = _riding_only_on(
                sheet, ability.name, _attacks_called(sheet, ability.weapons, needed_by)
            )
        elif is_new:
            sheet = _on_melee_unless_placed(sheet, ability.name)
    exact = tuple(_with_exact_weapons(sheet, each) for each in own.values())
    return replace(sheet, abilities=exact)


def as_carried(sheet: Sheet, ability: Ability) -> Ability:
    """Returns the ability less the weapons that its creature has lost. With none, it is `use`d."""
    if not _rides(ability) or not (attacks := every_attack(sheet)):
        return ability
    if not any(UseAbility(ability.name) in attack.riders for attack in attacks):
        return replace(ability, trigger="use", weapons=())
    left = (each for each in ability.weapons if _attacks_called(sheet, [each], None))
    return replace(ability, weapons=tuple(left))


def _rides(ability: Ability) -> bool:
    """Tells whether it comes with the hits of named weapons, and not by a predicate."""
    return ability.trigger == "hit" and not ability.when


def _with_drain_placed(
    before: Sheet, sheet: Sheet, typed: Mapping[str, Any], *, new_attacks: bool
) -> Sheet:
    if "drain_by" in typed:
        return _riding_only_on(
            sheet, ENERGY_DRAIN, _attacks_called(sheet, typed["drain_by"], "drain_by")
        )
    if sheet.drain is None and (before.drain or "drain" in typed):
        return _riding_only_on(sheet, ENERGY_DRAIN, ())
    is_an_ability = any(each.name == ENERGY_DRAIN for each in sheet.abilities)
    if sheet.drain and (before.drain is None or new_attacks) and not is_an_ability:
        return _on_melee_unless_placed(sheet, ENERGY_DRAIN)
    return sheet


def _attacks_called(sheet: Sheet, weapons: Collection[str], needed_by: str | None) -> list[str]:
    """Returns the names of the attacks that these words mean. `claw` means `2 claws` too."""
    attacks = dict.fromkeys(attack.name for attack in every_attack(sheet))
    found = []
    for wanted in map(str.lower, weapons):
        fitting = [name for name in attacks if wanted.removesuffix("s") == name.removesuffix("s")]
        fitting = fitting or [name for name in attacks if weapon_key(name) == weapon_key(wanted)]
        if needed_by and not fitting:
            advice = did_you_mean(wanted, attacks)
            raise Refusal(f"{needed_by}: there is no {wanted[:MAX_NAME]} attack.{advice}")
        found += fitting
    return list(dict.fromkeys(found))


def _with_exact_weapons(sheet: Sheet, ability: Ability) -> Ability:
    """Writes out the weapons that an ability names in part, as the rules need whole names."""
    if ability.trigger in ("hit", "struck", "damage", "spell") or not ability.weapons:
        return ability
    return replace(
        ability, weapons=tuple(_attacks_called(sheet, ability.weapons, None)) or ability.weapons
    )


def _on_melee_unless_placed(sheet: Sheet, name: str) -> Sheet:
    attacks = every_attack(sheet)
    if any(UseAbility(name) in attack.riders for attack in attacks):
        return sheet
    return _riding_only_on(sheet, name, [attack.name for attack in attacks if not attack.ranged])


def _riding_only_on(sheet: Sheet, name: str, weapons: Collection[str]) -> Sheet:
    """Puts the ability on those attacks, and takes it off all others."""

    def marked(attack: Attack) -> Attack:
        if attack.name in weapons:
            return with_rider(attack, UseAbility(name))
        return replace(attack, riders=tuple(r for r in attack.riders if r != UseAbility(name)))

    return with_attacks(sheet, marked)
