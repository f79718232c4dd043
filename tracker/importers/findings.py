"""What is found in another program's character, so that one odd item costs only itself."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rules.limits import MAX_SLOTS
from rules.refusal import Refusal
from tracker.importers.reading import Reading, character_reading
from tracker.importers.statblocks.particulars import alignment_of
from tracker.importers.statblocks.qualities import qualities_in
from tracker.sheets.keys import read_value

SpellsByLevel = Mapping[int, Sequence[str]]
_FIGHTING_SKILLS = (
    *("balance", "concentration", "escape artist", "hide", "listen", "move silently", "spot"),
)


class Findings:
    def __init__(self) -> None:
        self.values: dict[str, str] = {}
        self.kept: list[str] = []
        self.unread: list[str] = []

    def reading(self, name: str, *, party: bool = True) -> Reading:
        unread = dict.fromkeys(self.unread)
        return character_reading(name, self.values, party=party, kept=self.kept, unread=unread)

    def keep(self, label: str, items: Iterable[str]) -> None:
        if listed := ", ".join(dict.fromkeys(filter(None, items))):
            self.kept.append(f"{label}: {listed}")

    def take_alignment(self, text: str) -> None:
        self.values["align"] = alignment_of(text)
        if not self.values["align"]:
            self.keep("Alignment", [text])

    def take_checks(self, skills: Iterable[tuple[str, str, bool]]) -> None:
        """Keeps the totals of the skills that have ranks or that matter in a fight."""
        wanted = (
            f"{name.replace(',', '')}:{total}"
            for name, total, trained in skills
            if total and (trained or name.lower() in _FIGHTING_SKILLS)
        )
        self.take_each("checks", wanted)

    def take_each(self, key: str, items: Iterable[str], joiner: str = ", ") -> None:
        """Sets a key to a list of those items that it can hold, and notes the rest as unread."""
        usable = []
        for item in dict.fromkeys(filter(None, items)):
            if can_hold(key, item):
                usable.append(item)
            else:
                self.unread.append(f"{key}: {item}")
        self.values[key] = joiner.join(usable)

    def attack(self, name: str, bonuses: Sequence[int], mode: str, hit: str) -> str:
        """Returns the attack in the notation, or nothing if that would be read as another."""
        totals = "/".join(f"{bonus:+}" for bonus in bonuses)
        text = f"{_weapon_name(name)} {totals} {mode}" + (f" ({hit})" if hit else "")
        if can_hold("attacks", text):
            first, *others = read_value("attacks", text)
            if not others and first.bonuses == tuple(bonuses):
                return text
        self.unread.append(f"attack: {text}")
        return ""

    def take_spells(self, slots: Sequence[int], prepared: SpellsByLevel) -> None:
        """Sets the slots, with one for each prepared spell, as exports may omit domain slots."""
        counts = [max(count, len(prepared.get(level, ()))) for level, count in enumerate(slots)]
        if any(counts):
            self.values["slots"] = re.sub(r"(?:/0)+$", "", "/".join(map(str, counts)))
            self.values["prepared"] = spell_list(prepared)


def can_hold(key: str, text: str) -> bool:
    try:
        read_value(key, text)
    except Refusal:
        return False
    return True


def named_qualities(features: Iterable[str], found: Findings) -> dict[str, str]:
    """Returns the defences and traits that follow from its features' names."""
    return qualities_in("; ".join(features), found.values.get("subtypes", ""))


def spell_list(spells: SpellsByLevel) -> str:
    """Lists spells in the notation: `1: sleep, sleep; 2: web`."""
    return "; ".join(
        f"{level}: {', '.join(map(spoken, names))}"
        for level, names in sorted(spells.items())
        if names
    )


def copies(spell: str, times: int) -> list[str]:
    return [spell] * min(times, MAX_SLOTS)


def spoken(spell: str) -> str:
    """Turns an index's `Hold Person, Mass` round, or its comma would part a list."""
    return " ".join(reversed(re.split(r" ?[,;:] ?", spell.lower()))).strip()


def _weapon_name(name: str) -> str:
    """Drops the words that part attacks, and puts the enhancement first: `+1 longsword`."""
    name = re.sub(r"(?i)[,;*]|\b(?:or|and)\b", " ", name[:200])
    if enhancement := re.search(r"(?<= )\+\d+(?= |$)(?![^()]*\))", name):
        name = f"{enhancement[0]} {name[: enhancement.start()]}{name[enhancement.end() :]}"
    return " ".join(name.split())
