"""True dragons, whose figures stand in two tables with a row for each age."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rules.dice import Dice, parse_dice
from rules.model.base import SCORES
from rules.monsters.natural_weapons import natural_bonus, natural_damage
from tracker.content.usual import usual
from tracker.importers.statblocks.lines import SourceLine
from tracker.sheets.phrases import is_nothing
from tracker.sheets.vocabulary import SIZE_LETTERS

AgeRow = dict[str, str]  # by lower-case column head, without spaces

_MOST_AGES = 20


def with_dragons(lines: list[SourceLine]) -> list[SourceLine]:
    """Puts a stat block for each age in place of a dragon's tables."""
    result: list[SourceLine] = []
    dice: dict[str, AgeRow] = {}
    figures: dict[str, AgeRow] = {}
    about: AgeRow = {}
    for is_table, group in groupby(lines, lambda line: "\t" in line.text):
        run = list(group)
        rows = _rows(run) if is_table else {}
        columns = next(iter(rows.values()), {})
        if "1bite" in columns:
            dice = rows
        if "age" in columns and "hitdice(hp)" in columns:
            figures = rows
        elif "age" in columns and "ac" in columns and figures:
            blocks = _blocks(about, figures, rows, dice)
            result += (SourceLine(run[0].number, text, in_column=True) for text in blocks)
            figures = {}
        else:
            about = _introduced(about, run)
            result += run
    return result


def _rows(table: list[SourceLine]) -> dict[str, AgeRow]:
    heads = [head.lower().replace(" ", "") for head in table[0].cells]
    heads = ["initiative" if head.startswith("init") else head for head in heads]  # one misprint
    return {
        row.cells[0].lower(): dict(zip(heads, row.cells, strict=False))
        for row in table[1 : _MOST_AGES + 1]
    }


def _introduced(about: AgeRow, lines: list[SourceLine]) -> AgeRow:
    """Adds what the lines above a dragon's tables say of every age."""
    for line in lines:
        if title := re.fullmatch(r"(\w{1,20} dragon)(?:s by age)?", line.text, re.IGNORECASE):
            about["name"] = title[1].title()
        elif re.fullmatch(r"dragon \([\w, ]{1,60}\)", line.text, re.IGNORECASE):
            about["type"] = line.text
        elif sense := re.match(
            r"(?i)(blindsense|keen senses) \(ex\).{0,200}?(\d+) feet", line.text
        ):
            name = "darkvision" if "darkvision" in sense[0] else sense[1].lower()
            about["senses"] = f"{about.get('senses', '')}, {name} {sense[2]} ft".strip(", ")[:200]
        elif line.text.lower().startswith("alignment"):
            about["alignment"] = line.text[:100].partition(":")[2].strip()
        elif line.text.lower().startswith("challenge rating"):
            about["ratings"] = line.text[:400].partition(":")[2].lower()
    return about


def _blocks(
    about: AgeRow, figures: dict[str, AgeRow], abilities: dict[str, AgeRow], dice: dict[str, AgeRow]
) -> Iterator[str]:
    ratings = dict(re.findall(r"([a-z][a-z ]*) (\d+)", about.get("ratings", "")))
    gained: list[str] = []
    for age, first_half in figures.items():
        row = first_half | _realigned(abilities.get(age, {}))
        gained = _grown(gained, row.get("specialabilities", ""))
        size = SIZE_LETTERS.get(row.get("size", "")[:1].lower(), "")
        weapons = dice.get(size + "+" if row.get("size", "").endswith("+") else size, {})
        yield f"{about.get('name', 'Dragon')}, {age.title()}"
        yield f"{size} {about.get('type', 'Dragon')}"
        yield "Hit Dice: " + row.get("hitdice(hp)", "").replace(")", " hp)")
        for column in ("initiative", "speed", "ac", *SCORES):
            yield f"{column}: {row.get(column, '')}"
        for save in ("fort", "ref", "will"):
            yield f"{save}: {row.get(f'{save}save', '')}"
        yield f"Base Attack: {row.get('baseattack/grapple', '')}"
        if attacks := _attacks(row, weapons):
            yield f"Attack: {attacks[0]}"
            yield f"Full Attack: {' and '.join(attacks)}"
        if reach := weapons.get("space/reach"):
            yield f"Space/Reach: {reach}"
        yield f"Special Attacks: {', '.join(_specials(row, weapons))}"
        yield f"Special Qualities: {', '.join(gained)}"
        if not is_nothing(row.get("sr", "")):
            yield f"SR: {row['sr']}"
        yield from (
            f"{key.title()}: {about[key]}" for key in ("senses", "alignment") if key in about
        )
        yield f"Challenge Rating: {ratings.get(age, '')}"
        yield ""


def _realigned(row: AgeRow) -> AgeRow:
    """Mends a row whose caster level and SR have each slipped into the cell before."""
    slipped = re.fullmatch(r"(.*?) ?(\d+(?:st|nd|rd|th))", row.get("specialabilities", "")[:200])
    if not slipped:
        return row
    resistance = row.get("sr") or row.get("casterlevel", "")
    return row | {"specialabilities": slipped[1], "casterlevel": slipped[2], "sr": resistance}


def _grown(gained: list[str], news: str) -> list[str]:
    """Adds an age's qualities to those of the younger. New damage reduction replaces the old."""
    news = re.sub(r"(?i)(?:(?:dr|damage reduction) )?\b(\d+/[a-z])", r"DR \1", news)
    kept = [item for item in gained if not (item.startswith("DR") and "DR" in news)]
    return [*kept, *(item for item in news.split(", ") if item.strip("-"))]


def _attacks(row: AgeRow, dice: AgeRow) -> list[str]:
    if not re.fullmatch(r"[+-]?\d{1,3}", bite := row.get("attack", "")):
        return []
    return [
        f"{each['name']} {natural_bonus(int(bite), secondary=each['secondary']):+} melee ({damage})"
        for each, damage in _damages("weapons", row, dice)
    ]


def _damages(kind: str, row: AgeRow, dice: AgeRow) -> Iterator[tuple[dict[str, Any], Dice]]:
    """Yields each weapon of a kind that the dragon has at its size, and the damage."""
    for column, each in usual("dragon")[kind].items():
        if re.fullmatch(r"[1-9]\d?d[1-9]\d? \d{1,3}", f"{dice.get(column)} {row.get('str')}"):
            yield each, natural_damage(parse_dice(dice[column]), int(row["str"]), each["strength"])


def _specials(row: AgeRow, dice: AgeRow) -> Iterator[str]:
    only_dc = f"({row['breathweapondc']})" if "breathweapondc" in row else "-"
    if (breath := row.get("breathweapon(dc)", only_dc)) != "-":
        yield f"breath weapon {breath.replace('(', '(DC ')}"
        for each, damage in _damages("bulk", row, dice):
            yield f"{each['name']} {damage} (DC {breath.partition('(')[2]}"
    if (fright := row.get("frightfulpresencedc", "-")) != "-":
        yield f"frightful presence (DC {fright})"
    if (level := row.get("casterlevel", "-")) != "-":
        yield f"caster level {level} (as a {usual('dragon')['casts_as']})"
