"""Other ways to join a label to its value, brought to the one that the fields are found by."""

import re

from tracker.importers.statblocks.labels import ANY_NAME, STRAY_COMMA, split_fields
from tracker.importers.statblocks.lines import SourceLine
from tracker.sheets.phrases import DICE, split_list
from tracker.sheets.vocabulary import WEAPON_TYPE_LETTERS

_QUOTED_CELLS = re.compile(r'"[^"]*+"(?:[,;\t]"[^"]*+")++')
_TWO_CELLS = re.compile(r'([A-Za-z][\w /:-]{1,30}+)[,;]++"?([^\s"][^"]*+)"?')
# A dash with a bare number after it may be a minus sign, except where none can stand.
_LEADER = re.compile(r"([^.:\t]{2,30}?)(?: ?\.{3,}+ ?| - (?=\D|\d++[d ]|\d++$))")
_RATED_TITLE = re.compile(r"^([^.():\t]{2,80}) [(\[](CR [\d/.,]+)[)\]]:?$")
# Where a sign was lost on the way here, and only one could have stood.
_LOST_TIMES = re.compile(r"(?<=/)\ufffd(?=\d[) ])")
_LOST_DASH = re.compile(r"(?<=[ /])\ufffd(?=[,;)]|$)")
# `Breath (Su, 1/day):` has the first words of its paragraph in its title.
_LIMITED_TITLE = re.compile(
    r"(?!Spell)([A-Z][A-Za-z' -]{1,40}) \((?:(Ex|Su|Sp)[,;] ([^()]{1,60})"
    r"|(\d/day|[Rr]echarge [^()]{1,20})(?=\)[:.] ))\)[:.]? (?![,;])"
)
_SIGNED_LABEL = re.compile(r"(?i)init|fort|ref|will|ba[bs]")
_AMOUNT_FIRST = re.compile(r"(?i)(^|[,;:] )(\d{1,6}) ?(hp|hit points)(?=[,;]| ?\(|$)")
# PCGen lists weapons after the AC, with no label: `*+3 mace +22/+17 0'/B (1d8+12 19-20/x2 ...)`
_PCGEN_WEAPON = re.compile(
    rf"([^;]{{1,80}}?) ([+-]\d[\d/+-]*) (\d+)'/([BPS]*) \(({DICE}) (\d+(?:-20)?)/(x\d)"
)
_PCGEN_LIST = re.compile(r"(\bAC \d+ \([^()]*+\)), ([^;]*\d'/[^;]*)")


def with_labelled_weapons(line: SourceLine) -> SourceLine:
    found = _PCGEN_LIST.search(line.text, 0, 5_000) if "'/" in line.text else None
    if not found:
        return line
    weapons = " or ".join(map(_pcgen_weapon, split_list(found[2], r"\bor\b")))
    return line._replace(text=line.text.replace(found[0], f"{found[1]}; Full Attack: {weapons}"))


def _pcgen_weapon(text: str) -> str:
    found = _PCGEN_WEAPON.match(text)
    if not found:
        return text
    name, bonuses, reach, types, dice, threat, multiplier = found.groups()
    mode = "melee" if reach == "0" else "ranged"
    critical = f"/{threat}/{multiplier}".replace("/20/", "/")
    kinds = " ".join(WEAPON_TYPE_LETTERS[letter] for letter in types)
    return f"{name} {bonuses} {mode} ({dice}{critical} {kinds})"


def respelled(line: SourceLine) -> SourceLine:
    text = _LOST_DASH.sub("-", _LOST_TIMES.sub("x", line.text))
    text = STRAY_COMMA.sub(r"\1 ", text)
    if _QUOTED_CELLS.fullmatch(text):
        text = "\t".join(re.findall(r'"([^"]*+)"', text))
    elif (cells := _TWO_CELLS.fullmatch(text)) and ANY_NAME.fullmatch(cells[1].rstrip(":") + ":"):
        text = f"{cells[1]}\t{cells[2]}"
    text = _RATED_TITLE.sub(r"\1 \2", text)
    if title := _LIMITED_TITLE.match(text):
        mark = f" ({title[2]})" if title[2] else ""
        text = f"{title[1]}{mark}: {title[3] or title[4]}. {text[title.end() :]}"
    if (leader := _LEADER.match(text)) and ANY_NAME.fullmatch(leader[1]):
        value = text[leader.end() :]
        if not (leader[0].endswith("- ") and _SIGNED_LABEL.match(text) and value[:1].isdigit()):
            text = f"{leader[1]}: {value}"
    if _AMOUNT_FIRST.search(text):
        turned = _AMOUNT_FIRST.sub(r"\1hp \2", text, count=1)
        lead, fields = split_fields(turned)
        # Not in prose, nor where a label already leads to the figure.
        if (
            len(lead) < 40
            and fields[:1]
            and not {"hp", "hit_dice"} & {each.key for each in split_fields(text)[1]}
        ):
            text = turned
    return line._replace(text=text)
