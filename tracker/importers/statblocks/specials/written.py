"""An SRD creature's abilities, which come from its entry and not from the words of its page."""

import re

from msgspec.structs import replace

from rules.abilities.tree import walk
from rules.model.ability import Ability, SavingThrow
from rules.model.sheet import Sheet
from tracker.content.bestiary import MonsterEntry, entry_for
from tracker.content.catalogue import our_catalogue
from tracker.importers.findings import Findings
from tracker.importers.names import play_name
from tracker.importers.statblocks.blocks import Block
from tracker.importers.statblocks.passages import Bearing
from tracker.importers.statblocks.specials.listing import SPELL_LIKES, Listed, listed_abilities
from tracker.importers.statblocks.specials.reader import Specials, class_abilities
from tracker.sheets.keys import sheet_values


def take_written(block: Block, found: Findings) -> Specials | None:
    """Gives the creature its entry, unless its Hit Dice or its DCs show it to be another."""
    printed, fields = found.sheet(), block.parts.fields
    entry = entry_for(play_name(printed.name))
    if entry is None or entry.hit_dice != printed.level or "maneuvers" in fields:
        return None
    listed = listed_abilities(fields, printed, block.prose)
    sheet = entry.given_to(printed)
    if _prints_other_dcs(block, listed, sheet):
        return None
    by_name = {each.name: each for each in listed}
    abilities = [_described(each, by_name.get(each.name)) for each in sheet.abilities]
    held = {*class_abilities(sheet), *(each.name for each in abilities), *_held_by_keys(sheet)}
    others = [each for each in listed if each.name not in held]
    abilities += filter(None, (_as_text(each, entry) for each in others))
    old, new = sheet_values(printed), sheet_values(replace(sheet, abilities=tuple(abilities)))
    for key in old.keys() - new.keys():
        found.values.pop(key, None)
    found.values.update(item for item in new.items() if old.get(item[0]) != item[1])
    held.update(entry.settled)
    taken = [each.printed for each in listed if each.name in held or each.passages]
    attacks = [each.name for each in listed if each.is_attack]
    # The notes keep a list that has powers or epic spells, with the figures that it gives them.
    if all(our_catalogue("spells").find(each.casts) for each in abilities if each.casts):
        taken.append(fields.get("spell_likes", ""))
    return Specials(abilities, taken, attacks)


def _held_by_keys(sheet: Sheet) -> list[str]:
    has = {
        SPELL_LIKES: any(each.casts for each in sheet.abilities),
        "spells": sheet.slots,
        "caster level": sheet.slots,
    }
    return [name for name, held in has.items() if held]


def _described(ability: Ability, listed: Listed | None) -> Ability:
    """Adds the page's words for `info`. A reminder keeps its own, which are told in the log."""
    if listed and listed.passages and (ability.outcomes or not ability.text):
        return replace(ability, text=listed.paragraph)
    return ability


def _as_text(listed: Listed, entry: MonsterEntry) -> Ability | None:
    """Keeps the words of what has no ability. It is the GM's, unless the entry has settled it."""
    if listed.name in entry.settled:
        text = listed.paragraph
        return Ability(listed.name, trigger="always", text=text) if text else None
    if listed.name == SPELL_LIKES and not listed.printed and "casts" in entry.keys:
        return None  # A dragon that is too young for any.
    if listed.passages or listed.is_attack:
        return Ability(listed.name, text=listed.paragraph)
    return None


def _prints_other_dcs(block: Block, listed: list[Listed], sheet: Sheet) -> bool:
    """Tells whether a GM, or a book, has given one of its abilities a DC that the SRD doesn't."""
    lines = (*(line.text for line in block.text), *block.parts.fields.values())
    page = " ".join((*lines, *(passage.text for _, passage in block.prose.passages)))
    printed = {*_dcs_in(page), *(cell for row in block.prose.table_rows for cell in row)}
    ours = {each.name: _dcs_of(each) for each in sheet.abilities}
    for each in listed:
        is_own = each.passages and each.passages[0][0] is Bearing.OWN
        has_dc = _dcs_in(f"{each.aside} {each.paragraph if is_own else ''}")
        if has_dc and ours.get(each.name) and printed.isdisjoint(ours[each.name]):
            return True
    return False


def _dcs_in(text: str) -> list[str]:
    return re.findall(r"(?i)\bdcs?\b\D{0,60}?(\d+)", text)


def _dcs_of(ability: Ability) -> set[str]:
    saves = (each.dc for each in walk(ability.outcomes) if isinstance(each, SavingThrow))
    return {str(dc) for dc in (ability.dc, *saves) if dc}
