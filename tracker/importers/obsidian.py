"""Notes for Obsidian's Fantasy Statblocks.

Their values are written as in a printed stat block, so each creature is set out as one and read by
the same reader.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from msgspec.structs import replace

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from tracker.importers.headers import key_for
from tracker.importers.reading import NothingToRead, Reading, check_total, understood
from tracker.importers.statblocks.reader import read_statblocks
from tracker.importers.yaml_data import MOST_CHARACTERS, Data, flat_text, parse_yaml
from tracker.sheets.keys import read_name, revise_sheet
from tracker.sheets.phrases import is_nothing, split_list

_FENCE = re.compile(r"(?im)^[ \t>]*+(?:```++|~~~++) *+statblock\b")
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n((?s:.*?))^---[ \t]*+$", re.MULTILINE)
_IS_CREATURE = re.compile(r"(?im)^statblock: *[\"']?true\b")
# A stat block's labels, in its order, with the keys that stand for each.
_LABELS = {
    "CR": "monster_cr cr",
    "Alignment": "alignment",
    "Size": "size",
    "Type": "type",
    "Subtypes": "subtype subtypes",
    "Class": "class",
    "Init": "ini init initiative modifier",
    "Senses": "senses",
    "Perception": "perception",
    "Aura": "aura",
    "AC": "ac armor_class",
    "Touch": "touch touch_ac",
    "Flat-footed": "flat flat_footed flatfooted",
    "HD": "hd hit_dice",
    "hp": "hp hit_points",
    "Saves": "saves",
    **{save.title(): save for save in SAVES},
    "Defensive Abilities": "hp_extra defensive_abilities",
    "DR": "dr damage_reduction",
    "Immune": "immune immunities damage_immunities condition_immunities",
    "Resist": "resist resistances damage_resistances",
    "SR": "sr spell_resistance",
    "Weaknesses": "weak weaknesses damage_vulnerabilities",
    "Speed": "speed",
    "Attack": "attack attacks",
    "Full Attack": "full_attack",
    "Melee": "melee",
    "Ranged": "ranged",
    "Space": "space",
    "Reach": "reach",
    "Special Attacks": "special_attacks",
    **{score.title(): score for score in SCORES},
    "Base Atk": "bab base_attack",
    "Grapple": "grapple",
    "CMB": "cmb",
    "CMD": "cmd",
    "Feats": "feats",
    "Skills": "skills skillsaves",
    "Languages": "languages",
    "Special Qualities": "special_qualities sq",
}
_LABEL_OF = {key: label for label, keys in _LABELS.items() for key in keys.split()}
_SPELL_LISTS = {"spells_prepared": "Spells Prepared", "spells_known": "Spells Known"}
_ABILITIES = ("special_abilities", "traits")
_KEPT = ("saves_other", "spell_like_abilities", "spells", "tactics", "gear", "actions", "reactions")
_BACKGROUND = (
    *("name", "layout", "statblock", "image", "source", "sources", "tags", "aliases", "cssclass"),
    *("cssclasses", "created", "updated", "columns", "columnwidth", "columnheight", "dice"),
    *("forcecolumns", "render", "bestiary", "monster_xp", "xp", "race", "racial_modifiers"),
    *("ecology", "environment", "organization", "treasure", "description", "desc_short"),
)
_OTHER_GAMES = re.compile(r"(?i)\b(?:2e|pf2e?|13th age|fate|daggerheart|shadowdark)\b")
_BORROWING = ("monster", "creature", "extends")


def is_note(text: str) -> bool:
    front = _FRONT_MATTER.match(text)
    return bool(_FENCE.search(text) or (front and _IS_CREATURE.search(front[1])))


def is_yaml(text: str) -> bool:
    """Tells whether this is what a fence holds, copied without the fence."""
    return bool(re.search(r"(?m)^(?:layout: .*Layout|pf1e_stats:|stats: *\[)", text[:5000]))


def read_note(text: str) -> list[Reading | Refusal]:
    """Reads the front matter if it says `statblock: true`, and else each `statblock` fence."""
    _check_length(text)
    front = _FRONT_MATTER.match(text)
    if front and _IS_CREATURE.search(front[1]):
        return read_yaml(front[1], text.count("\n", 0, front.start(1)) + 1)
    results: list[Reading | Refusal] = []
    for token in MarkdownIt("commonmark").disable("inline").parse(text):
        if token.type == "fence" and token.info.strip().lower() == "statblock" and token.map:
            try:
                results += read_yaml(token.content, token.map[0] + 2)
            except Refusal as refusal:
                results.append(refusal)
            check_total(len(results))
    return results or [NothingToRead("its statblock fence is indented or holds nothing.")]


def read_yaml(text: str, line: int = 1) -> list[Reading | Refusal]:
    _check_length(text)
    listed = (data if isinstance(data, list) else [data] for data in parse_yaml(text, line))
    tables = [table for tables in listed for table in tables if isinstance(table, dict)]
    if not tables:
        raise NothingToRead(f"line {line}: this YAML holds no creature.")
    check_total(len(tables))
    return [_result(table, line) for table in tables]


def _check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"a note may have {MOST_CHARACTERS:,} characters at most. Split it.")


def _result(table: dict[str, Data], line: int) -> Reading | Refusal:
    pairs = [(re.sub(r"[ -]", "_", key.lower()), data) for key, data in table.items()]
    texts = {key: flat_text(data) for key, data in pairs}
    name = texts.get("name") or texts.get("monster") or texts.get("creature") or "a creature"
    try:
        if _OTHER_GAMES.search(texts.get("layout", "")):
            raise Refusal(f"'{texts['layout'][:60]}' is not a layout for 3.5 or Pathfinder 1.")
        if not any(_label_of(key) in ("hp", "HD") and texts[key] for key in texts):
            if any(key in texts for key in _BORROWING):
                raise NothingToRead("this only names a creature of the plugin's own bestiary.")
            raise (Refusal if "layout" in texts else NothingToRead)("no hit points are given.")
        if not texts.get("name"):
            raise Refusal("it has no name.")
        return _NoteReader(pairs).reading(read_name(texts["name"]))
    except Refusal as refusal:
        return type(refusal)(f"line {line}, {name[:80]}: {refusal}")


def _label_of(key: str) -> str | None:
    return _LABEL_OF.get(key) or _LABEL_OF.get(key_for(key) or "")


class _NoteReader:
    def __init__(self, pairs: list[tuple[str, Data]]) -> None:
        self.fields: dict[str, list[str]] = {label: [] for label in _LABELS}
        self.passages: list[str] = []
        self.kept: list[str] = []
        self.unread: list[str] = []
        for key, data in pairs:
            if key not in _BACKGROUND and flat_text(data):
                self._sort(key, data)

    def reading(self, name: str) -> Reading:
        fields = (f"{label}: {', '.join(texts)}" for label, texts in self.fields.items() if texts)
        # The abilities may speak of it by name. In small letters, no word of that is a label.
        words = " ".join(re.findall(r"[^\W\d]+", name.lower())) or "creature"
        block = "\n".join((f"Name: {words}", *fields, "", *self.passages))
        first, *others = read_statblocks(block)
        if isinstance(first, Refusal):
            raise Refusal(re.sub(r"^line \d+, [^:]*: ", "", str(first)))
        if others:
            raise Refusal("one of its values holds a second stat block.")
        notes = {"notes": "\n".join((*first.sheet.notes, *self.kept))} if self.kept else {}
        reading = replace(
            first,
            sheet=replace(revise_sheet(first.sheet, notes), name=name),
            values={**first.values, **notes},
            kept=(*first.kept, *self.kept),
            unread=(*first.unread, *self.unread),
        )
        return understood(reading)

    def _sort(self, key: str, data: Data) -> None:
        text = flat_text(data)
        if key in ("pf1e_stats", "stats"):
            self._take_scores(key, data)
        elif key in _SPELL_LISTS:
            self.passages += _spell_lines(_SPELL_LISTS[key], data)
        elif key in _ABILITIES:
            self.passages += (f"{name}: {text}".lstrip(": ") for name, text in _entries(data))
        elif key in _KEPT:
            entries = (f"{name} {text}".strip() for name, text in _entries(data))
            self.kept.append(f"{key.replace('_', ' ').capitalize()}: {'; '.join(entries)}")
            if key == "actions":
                self.unread.append("actions (put attacks under melee and ranged)")
        elif key == "saves" and re.search(r"(?i)\b(?:str|dex|con|int|wis|cha)\w* \+?\d", text):
            raise Refusal("its saves are those of fifth edition. Use its 3.5 version.")
        elif label := _label_of(key):
            self._take_field(label, key, text)
        else:
            self.unread.append(f"{key}: {text}")

    def _take_field(self, label: str, key: str, text: str) -> None:
        if label == "Subtypes":
            text = text.strip("()")
        elif key == "damage_vulnerabilities":
            text = f"vulnerable to {text}"
        elif label in ("Melee", "Ranged", "Attack"):
            text = re.sub(r"\bname (.*?), desc ", r"\1 ", text)
        is_list = label in ("Immune", "Defensive Abilities")
        if is_list or not self.fields[label]:
            self.fields[label].append(text)
        elif text not in self.fields[label]:
            self.unread.append(f"{key}: {text}")

    def _take_scores(self, key: str, data: Data) -> None:
        scores = [flat_text(one) for one in data] if isinstance(data, list) else []
        if len(scores) != len(SCORES):
            self.unread.append(f"{key}: {flat_text(data)}")
            return
        for score, text in zip(SCORES, scores, strict=True):
            self._take_field(score.title(), key, "-" if is_nothing(text) else text)


def _entries(data: Data) -> Iterator[tuple[str, str]]:
    """Yields the name and the description of each entry in a list of abilities."""
    for entry in data if isinstance(data, list) else [data]:
        if isinstance(entry, dict) and "desc" in entry:
            yield flat_text(entry.get("name", "")), flat_text(entry["desc"])
        else:
            yield "", flat_text(entry)


def _spell_lines(label: str, data: Data) -> Iterator[str]:
    """Sets a spell list out as a block prints it, with `2xsleep` as `sleep (2)`."""
    for place, (level, spells) in enumerate(_entries(data)):
        if not level:
            yield f"{label} {spells}"
            continue
        if not place:
            yield label
        counted = (
            re.sub(r"^(\d) ?[x×] ?([^(]*[^( ]).*", r"\2 (\1)", s) for s in split_list(spells)
        )
        yield f"{level}-{', '.join(counted)}"
