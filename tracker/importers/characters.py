"""A character from another program, which has totals for most keys and words for the rest."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from rules.limits import MAX_SLOTS
from rules.model.base import Score
from rules.model.sheet import Sheet
from rules.parts.figures import shift_score
from tracker.content.party_keys import every_value
from tracker.importers.findings import Findings, meaning
from tracker.importers.reading import Reading
from tracker.importers.statblocks.reader import read_printed
from tracker.importers.statblocks.specials.spell_names import plain_spell
from tracker.sheets.career import describe_spells
from tracker.sheets.phrases import PLAIN_SIGNS, first_group
from tracker.sheets.vocabulary import WEAPON_TYPE_LETTERS

_FIGHTING_SKILLS = r"balance|concentration|escape artist|hide|listen|move silently|spot"


class Spell(NamedTuple):
    level: int
    name: str
    times: int = 1  # prepared
    dc: str = ""


class Character(Findings):
    """Its words go to the reader of stat blocks, which knows defences, senses and abilities."""

    def __init__(self, name: str, *, party: bool = True) -> None:
        super().__init__(name, party=party)
        self.lines: list[str] = []
        self.paragraphs: list[str] = []

    def read(self, lasting: Callable[[Sheet], Sheet] = lambda sheet: sheet) -> Reading:
        """`lasting` takes out of the sheet what was passing when it was exported."""
        reading = read_printed(self, self.lines, self.paragraphs)
        if (sheet := lasting(reading.sheet)) == reading.sheet:
            return reading
        now = every_value(sheet)
        values = {key: now.get(key, text) for key, text in reading.values.items()}
        return replace(reading, sheet=sheet, values=values)

    def print(self, label: str, items: Iterable[str]) -> None:
        """Adds a line such as `Senses: darkvision 60 ft., scent`."""
        words = (" ".join(item.replace(":", " ").split()) for item in items)
        if listed := ", ".join(dict.fromkeys(filter(None, words))):
            self.lines.append(f"{label}: {listed}")

    def describe(self, title: str, text: str) -> None:
        """Adds an ability's paragraph. Of the title's brackets, only (Ex), (Su) or (Sp) stays."""
        if text:
            mark = first_group(r"(?i)( \((?:ex|su|sp)\))", title)
            self.paragraphs.append(f"{title.partition(' (')[0]}{mark}: {text}")

    def print_spell_like(self, spell: str, often: str, level: str, dc: str) -> None:
        figures = ", ".join(
            f"{name} {n}" for name, n in (("CL", level), ("DC", dc)) if n.strip("0")
        )
        self.print("Spell-Like Abilities", [f"{often or 'At will'}-{spoken(spell)} ({figures})"])

    def take_ac_parts(self, bonuses: Iterable[str]) -> None:
        """Takes the bonuses of armor, a shield, natural armor and deflection, in that order."""
        parts = zip(("armor", "shield", "natural", "deflection"), bonuses, strict=False)
        self.take_each(
            "ac_parts", (f"{kind}:{bonus}" for kind, bonus in parts if bonus.strip("+0"))
        )

    def take_classes(self, classes: Iterable[tuple[str, str]]) -> None:
        self.take("class", "/".join(f"{re.sub('[/,;]', ' ', name)}{n}" for name, n in classes))

    def take_skill(self, name: str, total: str, ranks: str) -> None:
        """Takes the ranks, and the total if it has ranks or matters in a fight."""
        name, ranks = name.replace(",", "").lower(), ranks.partition(".")[0].lstrip("0")
        total = total.removesuffix(".5")  # Half a rank adds nothing.
        self.take("skills", ranks and f"{name}:{ranks}")
        if total and (ranks or re.fullmatch(_FIGHTING_SKILLS, name)):
            self.take("checks", f"{name}:{total}")
        if name == "heal":
            self.take("heal", total)

    def take_attack(self, name: str, totals: str, mode: str, hit: str) -> str:
        """Takes an attack and returns its notation, unless that would be read as another."""
        bonuses = totals.translate(PLAIN_SIGNS).partition(";")[0]  # The other hand's follow.
        signed = re.sub(r"(?<![\d+-])(?=\d)", "+", bonuses.replace(" ", ""))
        text = f"{_weapon_name(name)} {signed} {mode}" + (f" ({hit})" if hit else "")
        match re.fullmatch(r"[+-]\d{1,4}(?:/[+-]\d{1,4})*", signed) and meaning("attacks", text):
            case (only,) if only.bonuses == tuple(map(int, signed.split("/"))):
                self.take("attacks", text)
                return text
        self.unread.append(f"attack: {name} {totals} {hit}".strip())
        return ""

    def take_spells(
        self, caster: str, slots: Sequence[int], spells: Sequence[Spell], *, spontaneous: bool
    ) -> None:
        """Takes one class's slots and spells. Those of a second class are kept as text."""
        held = [each for each in spells for _ in range(spontaneous or min(each.times, MAX_SLOTS))]
        # Exports may leave the domain slots out of their counts.
        counts = Counter(dict(enumerate(slots))) | Counter(s.level for s in held if not spontaneous)
        if "magic" in self.values or not counts:
            self.keep(f"{caster} spells".strip().capitalize(), [spell_list(spells)])
            return
        self.take("magic", "spontaneous" if spontaneous else "prepared")
        self.take(
            "slots", "/".join(str(counts[level]) for level in range(min(max(counts), 10) + 1))
        )
        self.take("prepared", spell_list(held))
        dcs = (f"{plain_spell(spoken(each.name))[0]}:{each.dc}" for each in held if each.dc)
        self.take_each("printed_dcs", dcs)


def without_gains(gains: Mapping[Score, int], sheet: Sheet) -> Sheet:
    """Takes passing changes off the scores, with all that follows from them."""
    for score, gain in gains.items():
        sheet = shift_score(sheet, score, -gain)
    return sheet


def weapon_hit(damage: str, critical: str, letters: str) -> str:
    """Writes a hit from such boxes as `1d8 + 3`, `19-20/x2` and `S`."""
    critical, damage = (text.translate(PLAIN_SIGNS) for text in (critical, damage))
    dice, _, more = re.sub(r" ?([+-]) ?(?=\d+\b)", r"\1", damage).partition(" ")
    threat = first_group(r"(\d\d) ?- ?20", critical) or "20"
    multiplier = first_group(r"(?i)(?:^|[x*/] ?)(\d)\b", critical) or "2"
    initials = re.findall(r"(?<![a-z])[BPS]|\b[bps](?=\b|lud|ier|las)", letters)
    kinds = (
        kind for letter, kind in WEAPON_TYPE_LETTERS.items() if letter in "".join(initials).upper()
    )
    # A double weapon gives each end's damage.
    first = f"{dice.partition('/')[0]}/{threat}-20/x{multiplier}"
    return " ".join((first, *kinds, more)).strip() if dice[:1].isdecimal() else damage


def spell_list(spells: Iterable[Spell]) -> str:
    levels = groupby(sorted(spells, key=attrgetter("level")), attrgetter("level"))
    return describe_spells({level: tuple(spoken(one.name) for one in own) for level, own in levels})


def spoken(spell: str) -> str:
    """Turns an index's `Hold Person, Mass` round, or its comma would part a list."""
    return " ".join(reversed(re.split(r" ?[,;:] ?", spell.lower()))).strip()


def total(text: str) -> int:
    """Adds up a count such as `4+1`."""
    return sum(map(int, re.findall(r"[0-9]{1,4}", text)))


def _weapon_name(name: str) -> str:
    """Drops the words that part attacks, and puts the enhancement first: `+1 longsword`."""
    name = re.sub(r"(?i)[,;*]|\b(?:or|and)\b", " ", name[:200])
    if enhancement := re.search(r"(?<= )\+\d+(?= |$)(?![^()]*\))", name):
        name = f"{enhancement[0]} {name[: enhancement.start()]}{name[enhancement.end() :]}"
    return " ".join(name.split())
