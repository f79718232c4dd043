"""The parts of a total that a sheet prints: its classes, race, scores, feats and gear."""

from collections.abc import Iterator

from rules.features.held import held_by
from rules.gear.wielding import handling, unfamiliar_armor_penalty, weapons_ready
from rules.model.ability import Attack
from rules.model.base import SCORES, Score
from rules.model.sheet import Sheet
from rules.parts.attacks import gear_attacks, made_from
from rules.parts.figures import parts_of
from rules.parts.hit_dice import score_label
from rules.srd.natures import size_modifier, size_of
from rules.srd.skill_list import SKILLS, skill_parts
from rules.srd.weapons import aims_by_dex, dice_of, situation_of, strength_damage
from rules.stacking import Term, Total
from tracker.views.lines import Line

_FIELDS = {"max_hp": "hp", "flat": "ac"}  # The flat-footed AC is told as a step from the whole.


def has_parts(sheet: Sheet) -> bool:
    return bool(sheet.classes or sheet.race or sheet.gear or sheet.hit_dice)


def figure_parts(sheet: Sheet, topic: str) -> Total | None:
    """Returns the parts of one of `why`'s figures, if it has any."""
    if topic in SCORES:
        return _score_parts(sheet, topic)
    if topic in SKILLS:
        return skill_parts(sheet, topic)
    return parts_of(sheet).get(_FIELDS.get(topic, topic))


def _score_parts(sheet: Sheet, score: Score) -> Total | None:
    found = Total(tuple(held_by(sheet).terms(score)))
    own = Term("its own", (sheet.score(score) or 0) - found.value, follows="sheet")
    return Total((own, *found.steps)) if found.steps else None


def attack_parts(sheet: Sheet, attack: Attack) -> Total:
    situation = situation_of(attack)
    score: Score = "dex" if aims_by_dex(sheet, situation) else "str"
    found = (
        Total(())
        .plus("base attack", sheet.bab)
        .plus(score_label(sheet, score), sheet.modifier(score))
        .plus("size", size_modifier(size_of(sheet)))
        .joined(held_by(sheet).terms("attack", *situation.against, situation=situation))
    )
    made = made_from(attack, gear_attacks(sheet))
    for piece in weapons_ready(sheet):
        for way in piece.weapon.attacks if piece.weapon and made else ():
            if made and (way.name, way.ranged) == (made.name, made.ranged):
                return found.joined(handling(sheet, piece, way).steps)
    found = found.plus("enhancement", attack.enhancement or attack.masterwork)
    return found.plus("unfamiliar armor", -unfamiliar_armor_penalty(sheet))


def damage_lines(sheet: Sheet, attack: Attack) -> Iterator[Line]:
    if attack.damage:
        yield Line(f"The {attack.name} deals {attack.damage[0].amount} by the sheet.")
        found = (
            Total(())
            .plus(score_label(sheet, "str"), strength_damage(sheet, attack, sheet.modifier("str")))
            .plus("enhancement", attack.enhancement)
            .joined(held_by(sheet).terms("damage", situation=situation_of(attack)))
        )
        yield from part_lines(found, dice_of(attack).bonus)


def part_lines(parts: Total, total: int) -> Iterator[Line]:
    """Yields a line a part, and one for whatever else the total holds."""
    for step in parts.plus(
        "typed, rolled or printed, beyond these parts", total - parts.value
    ).steps:
        yield Line(f"    {term_text(step)}", "quiet")


def term_text(step: Term) -> str:
    amount = f"{step.amount}" if step.follows == "sheet" else f"{step.amount:+}"
    kind = "" if step.type == "untyped" else f" ({step.type})"
    left_out = f", not counted: {step.left_out}" if step.left_out else ""
    return f"{amount:>4}  {step.label}{kind}{left_out}"
