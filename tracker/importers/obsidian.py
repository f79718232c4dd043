"""Notes for Obsidian's Fantasy Statblocks, whose values are as a stat block prints them."""

import re
from collections.abc import Iterator
from functools import partial

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from rules.model.base import SCORES
from rules.refusal import Refusal
from tracker.importers.characters import Character
from tracker.importers.headers import key_for
from tracker.importers.reading import (
    NothingToRead,
    Reading,
    Results,
    attempts,
    check_total,
    or_refusal,
)
from tracker.importers.statblocks.labels import opens_with_label
from tracker.importers.statblocks.markup import without_wiki_links
from tracker.importers.yaml_data import Data, flat_text, parse_yaml
from tracker.sheets.keys import read_name
from tracker.sheets.phrases import is_nothing

_MOST_CHARACTERS = 500_000
_MARKDOWN = MarkdownIt("commonmark").use(front_matter_plugin).disable("inline")
_FENCE = re.compile(r"(?im)^[ \t>]*+(?:```++|~~~++) *+statblock\b")
_IS_CREATURE = re.compile(r"(?im)^statblock: *[\"']?true\b")
# The labels of the keys that a stat block has other words for
_LABELS = {
    "monster cr": "CR:",
    "modifier": "Init:",
    "skillsaves": "Skills:",
    **dict.fromkeys(("damage immunities", "condition immunities"), "Immune:"),
    "damage resistances": "Resist:",
    "damage vulnerabilities": "Vulnerable to",
    "weak": "Weaknesses:",
}
_LISTS = {
    "spells prepared": "Spells Prepared",
    **dict.fromkeys(("spells known", "known spells"), "Spells Known"),
    **dict.fromkeys(("spell like abilities", "spell like"), "Spell-Like Abilities"),
}
_KEPT = ("saves other", "spells", "tactics", "gear", "actions", "reactions")
_BACKGROUND = (
    *("name", "layout", "statblock", "image", "source", "sources", "tags", "aliases", "cssclass"),
    *("cssclasses", "created", "updated", "columns", "columnwidth", "columnheight", "dice"),
    *("forcecolumns", "render", "bestiary", "monster xp", "xp", "racial modifiers"),
    *("ecology", "environment", "organization", "treasure", "description", "desc short"),
)
_OTHER_GAMES = re.compile(r"(?i)\b(?:2e|pf2e?|13th age|fate|daggerheart|shadowdark)\b")
_NAMING = ("name", "monster", "creature", "extends")


def is_note(text: str) -> bool:
    return bool(
        _FENCE.search(text) or (text.lstrip().startswith("---") and _IS_CREATURE.search(text))
    )


def read_note(text: str) -> Results:
    """Reads the front matter if it says `statblock: true`, and else each `statblock` fence."""
    results: list[Reading | Refusal] = []
    for token in _MARKDOWN.parse(_within_limit(text)):
        line = token.map[0] + 2 if token.map else 1
        if token.type == "front_matter" and _IS_CREATURE.search(token.content):
            return read_yaml(token.content, line)
        if token.type == "fence" and token.info.strip().lower() == "statblock":
            results += or_refusal(partial(read_yaml, token.content, line))
            check_total(len(results))
    return results or [NothingToRead("its statblock is indented or holds nothing.")]


def read_yaml(text: str, line: int = 1) -> Results:
    # The plugin allows links where YAML would take their brackets for a list.
    text = re.sub(r"\[([^\[\]\n]*+)\]\([^()\s]*+\)", r"\1", without_wiki_links(_within_limit(text)))
    listed = (data if isinstance(data, list) else [data] for data in parse_yaml(text, line))
    tables = [
        {re.sub("[_-]", " ", key.lower()): data for key, data in table.items() if flat_text(data)}
        for tables in listed
        for table in tables
        if isinstance(table, dict)
    ]
    if not tables:
        raise NothingToRead(f"line {line}: this YAML holds no creature.")
    return attempts(tables, _read, lambda table: f"line {line}, {_name(table)[:80]}")


def _within_limit(text: str) -> str:
    if len(text) > _MOST_CHARACTERS:
        raise Refusal(f"a note may have {_MOST_CHARACTERS:,} characters at most. Split it.")
    return text


def _name(table: dict[str, Data]) -> str:
    return next((flat_text(table[key]) for key in _NAMING if key in table), "a creature")


def _read(table: dict[str, Data]) -> Reading:
    if _OTHER_GAMES.search(layout := flat_text(table.get("layout", ""))):
        raise Refusal(f"'{layout[:60]}' is not a layout for 3.5 or Pathfinder 1.")
    if re.search(r"(?i)\b(?:str|dex|con|int|wis|cha)\w* \+?\d", flat_text(table.get("saves", ""))):
        raise Refusal("its saves are those of fifth edition. Use its 3.5 version.")
    if not any(key_for(key) in ("hp", "max_hp") or key in ("hd", "hit dice") for key in table):
        if any(key in table for key in _NAMING[1:]):
            raise NothingToRead("this only names a creature of the plugin's own bestiary.")
        raise (Refusal if layout else NothingToRead)("no hit points are given.")
    if "name" not in table:
        raise Refusal("it has no name.")
    found = Character(read_name(_name(table)), party=False)
    for key, data in table.items():
        if key not in _BACKGROUND:
            _take(found, key, data)
    return found.read()


def _take(found: Character, key: str, data: Data) -> None:
    text = re.sub(r"\bname (.*?), desc ", r"\1 ", flat_text(data))
    line = f"{_LABELS.get(key, f'{key.upper() if len(key) < 4 else key.title()}:')} {text}"
    if key in ("pf1e stats", "stats") and isinstance(data, list) and len(data) == len(SCORES):
        scores = ("-" if is_nothing(score) else score for score in map(flat_text, data))
        found.take_all(dict(zip(SCORES, scores, strict=True)))
    elif key in _LISTS:
        for place, (name, words) in enumerate(_entries(data)):
            is_heading = not name or words.startswith("(")  # such as `(CL 6)`
            if is_heading or not place:
                found.lines.append(f"{_LISTS[key]} {words if is_heading else ''}")
            if not is_heading:
                found.lines.append(f"{name}-{words}")
    elif key in ("special abilities", "traits"):
        found.paragraphs += (f"{name}: {words}".lstrip(": ") for name, words in _entries(data))
    elif key in _KEPT:
        found.keep(key.capitalize(), ["; ".join(" ".join(each).strip() for each in _entries(data))])
        found.unread += ["actions (put attacks under melee and ranged)"] if key == "actions" else []
    elif key == "hp extra":  # It may repeat the number of Hit Dice.
        found.print("Defensive Abilities", [re.sub(r"\bHD \d+\b[;,]?|\b\d+ HD\b[;,]?", "", text)])
    elif opens_with_label(line):
        found.lines.append(line)
    else:
        found.unread.append(f"{key}: {text}")


def _entries(data: Data) -> Iterator[tuple[str, str]]:
    """Yields the name and the description of each entry in a list."""
    for entry in data if isinstance(data, list) else [data]:
        if isinstance(entry, dict) and "desc" in entry:
            yield flat_text(entry.get("name", "")), flat_text(entry["desc"])
        else:
            yield "", flat_text(entry)
