"""What follows from the keys that were typed, for those that weren't."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.dice import parse_dice
from rules.limits import MAX_NAME
from rules.model.sheet import RULE_TRAITS, Attack, ClassLevels, Sheet
from rules.refusal import Refusal, did_you_mean
from rules.srd.totals import every_attack
from tracker.sheets.vocabulary import CASTING_CLASSES, hyphenated, unique


def with_level(before: Sheet, sheet: Sheet, typed: Collection[str]) -> Sheet:
    class_levels = sum(taken.levels for taken in sheet.classes)
    if "level" not in typed:
        if "class" in typed and sheet.classes:
            racial = before.racial_hit_dice if before.classes else 0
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


def _earliest(classes: tuple[ClassLevels, ...], levels: int) -> tuple[ClassLevels, ...]:
    kept = []
    for taken in classes:
        if levels > 0:
            kept.append(replace(taken, levels=min(levels, taken.levels)))
        levels -= taken.levels
    return tuple(kept)


def with_magic(sheet: Sheet, typed: Collection[str]) -> Sheet:
    casters = [taken for taken in sheet.classes if taken.name in CASTING_CLASSES]
    main = max(casters, key=lambda taken: taken.levels, default=None)
    kind, ability = CASTING_CLASSES[main.name] if main else ("prepared", None)
    # A score that was never given is only the default 10, and would lock every spell.
    score_known = ability in sheet.scores and (ability in typed or "class" in typed)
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
    """Each prepared spell has a slot: newly named spells make room, and fewer slots drop some."""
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


def with_feat_traits(sheet: Sheet) -> Sheet:
    feats = (hyphenated(feat.partition("(")[0]) for feat in sheet.feats)
    return replace(sheet, traits=unique((*sheet.traits, *(f for f in feats if f in RULE_TRAITS))))


def with_draining_melee(before: Sheet, sheet: Sheet, typed: Collection[str]) -> Sheet:
    """A drainer whose attacks don't say which of them drain does it with all in melee."""
    if sheet.drain is None:
        return with_draining(sheet, ()) if "drain" in typed else sheet
    news = before.drain is None or "attacks" in typed or "full_attack" in typed
    if not news or any(attack.drains for attack in every_attack(sheet)):
        return sheet
    return with_draining(sheet, [hit.name for hit in every_attack(sheet) if not hit.ranged])


def with_draining(sheet: Sheet, names: Collection[str]) -> Sheet:
    """Only the named attacks drain. `claw` names `2 claws` too."""
    wanted = {name[:MAX_NAME].lower().removesuffix("s") for name in names}
    known = {attack.name.removesuffix("s") for attack in every_attack(sheet)}
    if unknown := sorted(wanted - known):
        raise Refusal(
            f"drain_by: there is no {unknown[0]} attack.{did_you_mean(unknown[0], known)}"
        )

    def marked(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        return tuple(replace(hit, drains=hit.name.removesuffix("s") in wanted) for hit in attacks)

    return replace(
        sheet, attacks=marked(sheet.attacks), full_attacks=tuple(map(marked, sheet.full_attacks))
    )
