"""The celestial and fiendish templates."""

from msgspec.structs import replace

from rules.model.amounts import Reduction
from rules.model.sheet import Alignment, Sheet
from rules.monsters import template_parts as parts
from rules.refusal import Refusal
from rules.srd.natures import alignment_of

_TYPES = (
    *("aberration", "animal", "dragon", "fey", "giant", "humanoid", "magical beast"),
    *("monstrous humanoid", "plant", "vermin"),
)


def celestial(base: Sheet) -> Sheet:
    parts.require_type(base, _TYPES, "celestial")
    if "evil" in alignment_of(base):
        raise Refusal(f"{base.name} is evil, and can't be celestial.")
    return _planar(base, parts.AS_GOOD, "acid", "cold", "electricity")


def fiendish(base: Sheet) -> Sheet:
    parts.require_type(base, (*_TYPES, "ooze"), "fiendish")
    if "good" in alignment_of(base):
        raise Refusal(f"{base.name} is good, and can't be fiendish.")
    return _planar(base, parts.AS_EVIL, "cold", "fire")


def _planar(base: Sheet, alignments: dict[str, Alignment], *resisted: str) -> Sheet:
    hit_dice = base.level
    sheet = replace(
        base,
        type="magical beast" if base.type in ("animal", "vermin") else base.type,
        subtypes=parts.joined(base.subtypes, "extraplanar"),
        align=alignments[(base.align or "N")[0]],
        scores=base.scores | ({"int": 3} if (base.score("int") or 0) < 3 else {}),
        senses=parts.joined(base.senses, parts.DARKVISION),
        sr=max(base.sr or 0, min(hit_dice + 5, 25)),
        cr=parts.raised_rating(base.cr, min(hit_dice // 4, 2)),
    )
    sheet = parts.with_resistance(sheet, 5 if hit_dice < 8 else 10, *resisted)
    if hit_dice < 4:
        return sheet
    return parts.with_magic_reduction(sheet, Reduction(5 if hit_dice < 12 else 10, (("magic",),)))
