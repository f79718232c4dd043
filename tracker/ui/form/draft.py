"""What is typed in the form so far, and the one command that it makes."""

import re

from rules.model import commands as c
from rules.model.ability import Ability
from rules.model.base import SCORES, CreatureId
from rules.model.sheet import Sheet
from rules.parts.figures import follow
from rules.refusal import Refusal
from rules.roster import edited
from rules.srd.casters import casting_class, spell_level
from rules.srd.classes import CLASSES
from tracker.content.gear import describe_gear
from tracker.grammar.context import Context
from tracker.grammar.parser import parse
from tracker.grammar.tokens import quoted
from tracker.sheets.career import describe_spells, repeated_spell
from tracker.sheets.keys import read_value
from tracker.sheets.phrases import split_list
from tracker.ui.form.fields import FIELDS, Field
from tracker.views.lines import listed

_NOBODY = Sheet("Newcomer", 1)
_MOST_NAMED = 5


class Draft:
    """A new character, or the changes to one who is here."""

    def __init__(self, context: Context, who: CreatureId | None) -> None:
        self._context = context
        self.known = None if who is None else context.state.creatures[who]
        self.sheet = self.known.sheet if self.known else _NOBODY  # as of the last `refresh`
        self.trouble = ""  # why the sheet is out of date, if it is
        self._at_first = _texts_of(self.sheet) if self.known else {}
        self.texts = dict.fromkeys((field.key for field in FIELDS), "") | self._at_first
        self._meanings: dict[tuple[str, str], list[str]] = {}
        self._shown = ""

    @property
    def fields(self) -> list[Field]:
        return [
            field
            for field in FIELDS[bool(self.known) :]
            if self.texts[field.key] or field.applies(self.sheet)
        ]

    def items(self, field: Field, text: str) -> list[str]:
        separators = "[,/]" if field.key == "class" else ","
        return split_list(text, separators) if field.is_list else [*filter(None, [text.strip()])]

    def meanings(self, field: Field, item: str) -> list[str]:
        """Returns what an item may be. One in quotes, or on the sheet already, is itself."""
        is_own = item.startswith("'") or item in self.items(
            field, self._at_first.get(field.key, "")
        )
        if is_own or not field.meanings:
            return [item]
        if (field.key, item) not in self._meanings:
            self._meanings[field.key, item] = field.meanings(
                item, self._context.sources, self.sheet
            )
        return self._meanings[field.key, item]

    def settled(self, field: Field, text: str) -> str:
        """Returns the text with each item spelt out, and refuses one that could be several."""
        for item in self.items(field, text):
            match self.meanings(field, item):
                case []:
                    raise Refusal(self._why_unknown(field, item))
                case [only] if only.endswith("("):
                    raise Refusal(f"{only[:-2]} needs its choice after it.")
                # A breastplate is meant before a breastplate of command.
                case [first, *others] as several if not all(n.startswith(first) for n in others):
                    some = listed((each.rstrip("( ") for each in several[:_MOST_NAMED]), "or")
                    raise Refusal(f"'{item}' could be {some}.")
        return self._likeliest(field, text)

    def _why_unknown(self, field: Field, item: str) -> str:
        """Returns the command line's refusal of the item, which names the nearest words."""
        key = "spellbook" if field.key == "prepared" else field.key
        try:
            parse(f"pc Newcomer hp=1 {key}={quoted(item)}", self._context)
        except Refusal as refusal:
            return str(refusal)
        return f"'{item[:40]}' doesn't belong under {field.label}."

    def _likeliest(self, field: Field, text: str) -> str:
        firsts = (self.meanings(field, item)[:1] for item in self.items(field, text))
        return ", ".join(each for first in firsts for each in first if not each.endswith("("))

    def command(self, *, without: str = "") -> str:
        texts = {field.key: self._likeliest(field, self.texts[field.key]) for field in FIELDS}
        name, more = texts.pop("name") or _NOBODY.name, texts.pop("more")
        keys = {
            key: text or "-"
            for key, text in texts.items()
            if text != self._at_first.get(key, "") and key != without
        }
        if keys.get("prepared", "-") != "-":
            keys["prepared"] = self._by_level(keys["prepared"])
        if "class" in keys:
            keys["class"] = re.sub(r" (?=\d)", "", keys["class"]).replace(", ", "/")
        if "scores" in keys:
            keys |= self._score_keys(keys.pop("scores"))
        if self.known and "hp" in keys:
            keys["max_hp"] = keys.pop("hp")
        verb = f"set {quoted(self.known.name)}" if self.known else f"pc {_as_name(name)}"
        return " ".join(
            (verb, *(f"{key}={quoted(text)}" for key, text in keys.items()), more)
        ).strip()

    @property
    def is_unchanged(self) -> bool:
        return self.known is not None and self.command() == f"set {quoted(self.known.name)}"

    def _score_keys(self, text: str) -> dict[str, str]:
        """Returns the keys for the scores. Of one who is here, it gives only those that changed."""
        words = re.split(r"[ /,]+", text)
        if not self.known:
            return {"scores": "/".join(words)}
        read_value("scores", text)
        before = self._at_first["scores"].split()
        return {
            score: new for score, old, new in zip(SCORES, before, words, strict=False) if new != old
        }

    def _by_level(self, text: str) -> str:
        """Puts each spell at its level. One that only a domain has takes the domain slot."""
        levels: dict[int, tuple[str, ...]] = {}
        for item in split_list(text):
            if typed := re.fullmatch(r"(\d): ?(.+)", item):
                level, names = int(typed[1]), repeated_spell(typed[2])
            else:
                names = repeated_spell(item.replace("'", "") if item[0] == "'" else item)
                spell = self._listing(names[0])
                level = spell_level(self.sheet, spell)
                if (by := casting_class(self.sheet, spell)) and by not in spell.levels:
                    names = [f"{name}*" for name in names]
            levels[level] = (*levels.get(level, ()), *names)
        return describe_spells(levels)

    def _listing(self, name: str) -> Ability:
        spells = self._context.sources.spells
        if name not in spells.names():
            raise Refusal(f"Give the level of {name[:40]} before it, as in 2: {name[:40]}.")
        return Ability(name, levels=spells.levels(name))

    def refresh(self, typing: str = "") -> None:
        """Works the sheet out again, without the field being typed in if that isn't right yet."""
        for without in ("", typing):
            try:
                if (command := self.command(without=without)) != self._shown:
                    self.sheet, self._shown = self._sheet_of(command), command
            except Refusal as refusal:
                self.trouble = self.trouble if without else str(refusal)
            else:
                self.trouble = self.trouble if without else ""
                return

    def _sheet_of(self, command: str) -> Sheet:
        if self.known and self.is_unchanged:
            return self.known.sheet
        if not self.known and not re.search(" (?:class|hp)=", command):
            return _NOBODY
        match parse(command, self._context).action:
            case c.Add(recruits=(recruit,)):
                return recruit.sheet
            case c.Override(edits=((_, edits),), given=given) if self.known:
                return follow(self.known.sheet, edited(self.known.sheet, edits), given)
        raise Refusal("The form makes one character at a time.")

    @property
    def has_figures(self) -> bool:
        return self.sheet is not _NOBODY


def _as_name(name: str) -> str:
    """Quotes a name that could be taken for a race, a class or a number."""
    return quoted(name) if re.fullmatch(r"[^\W\d]+|.*[ \"].*", name) else f'"{name}"'


def _texts_of(sheet: Sheet) -> dict[str, str]:
    own = {each.of for each in sheet.features if each.unknown}
    classes = (f"{n.name if n.name in CLASSES else repr(n.name)} {n.levels}" for n in sheet.classes)
    spells = (
        f"{level}: {name}" for level, names in sorted(sheet.prepared.items()) for name in names
    )
    return {
        "race": sheet.race or "",
        "class": ", ".join(classes),
        "scores": " ".join("-" if (n := sheet.score(each)) is None else str(n) for each in SCORES),
        "gear": describe_gear(sheet.gear),
        "feats": ", ".join(f"'{feat}'" if feat in own else feat for feat in sheet.feats),
        "domains": ", ".join(sheet.domains),
        "school": sheet.school or "",
        "barred": ", ".join(sheet.barred),
        "spellbook": ", ".join(sheet.spellbook),
        "prepared": ", ".join(spells),
    }
