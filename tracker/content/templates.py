"""Templates, which make a new creature of any other: a fiendish dire wolf, an ogre zombie."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from rules.model.sheet import Sheet
from rules.monsters import animated, planar, vampires
from rules.srd.weapons import every_attack
from tracker.content.starters import keys_in
from tracker.sheets.keys import read_name, revise_sheet
from tracker.system.toml import read_toml

TEMPLATES: dict[str, tuple[Callable[[Sheet], Sheet], str]] = {
    "celestial": (planar.celestial, "Celestial {}"),
    "fiendish": (planar.fiendish, "Fiendish {}"),
    "skeleton": (animated.skeleton, "{} Skeleton"),
    "zombie": (animated.zombie, "{} Zombie"),
    "vampire": (vampires.vampire, "{} Vampire"),
}


def with_template(base: Sheet, template: str) -> Sheet:
    change, title = TEMPLATES[template]
    sheet = replace(change(base), name=read_name(title.format(base.name)))
    natural = dict.fromkeys(each.name for each in every_attack(sheet) if each.grip == "natural")
    blanks = {
        "dc": 10 + sheet.level // 2 + sheet.modifier("cha"),
        "natural weapons": ", ".join(natural),
    }
    keys = keys_in(read_toml(Path(__file__).with_suffix(".toml"))[template])
    return revise_sheet(sheet, {key: text.format_map(blanks) for key, text in keys.items()})
