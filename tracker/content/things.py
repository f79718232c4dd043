"""Potions, scrolls, wands and alchemical things, by name."""

import re
from typing import get_args

from msgspec.structs import replace

from rules.abilities import items
from rules.model.ability import ITEM, Ability, Limit
from rules.model.feature import Feature
from rules.model.gear import Gear
from rules.refusal import Refusal, did_you_mean
from tracker.content.catalogue import catalogue

VESSELS: dict[str, items.Vessel] = {vessel: vessel for vessel in get_args(items.Vessel)}
SPELL_ITEM = re.compile(rf"({'|'.join(VESSELS)})s?(?:[ -]of)?(?:[ -](.+))?")


def known_thing(name: str) -> Ability | None:
    """Finds a thing among the abilities, overlooking `flasks of`, a plural and an apostrophe."""

    def bare(text: str) -> str:
        return re.sub(r"^(?:flask|vial)s? of |'|s$", "", text)

    known, wanted = catalogue("abilities"), bare(name)
    alike = (known.ability(each) for each in known.names() if bare(each) == wanted)
    return next((each for each in alike if ITEM in each.tags), None)


def thing_as_gear(name: str, count: int, caster_level: int | None) -> Gear | None:
    """Returns that many of a thing as one piece of a list of gear, or None for any other name."""
    if (found := SPELL_ITEM.fullmatch(name)) and found[2]:
        spells, vessel = catalogue("spells"), VESSELS[found[1]]
        if (spell := spells.find(found[2])) is None:
            raise Refusal(
                f"There is no spell '{found[2][:40]}'.{did_you_mean(found[2], spells.names())}"
            )
        count *= items.WAND_CHARGES if vessel == "wand" else 1
        thing = items.spell_item(vessel, spell.ability, count, caster_level)
    elif known := known_thing(name):
        thing = replace(known, limit=Limit(count, "ever"))
    else:
        return None
    feature = Feature(thing.name, "item", thing.name, abilities=(thing,))
    return Gear(thing.name, features=(feature,), caster_level=thing.level or 0, used_up=True)
