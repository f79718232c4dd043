"""The older edition's `Damage:` line, which stands apart from the attacks."""

import re
from typing import NamedTuple

from tracker.importers.names import name_words
from tracker.sheets.phrases import first_group, is_nothing, split_list

_NEXT_WEAPON = r"[,;](?! ?(?:\d+-20|x\d|crit))(?: or| and)?| or | and (?=[a-z ]+ \d+d)"


class _Entry(NamedTuple):
    text: str
    weapon: tuple[str, ...]  # the words of its name, if it has one
    hit: str


class DamageLine:
    def __init__(self, text: str) -> None:
        listed = [] if is_nothing(text) else split_list(text.lower().rstrip("."), _NEXT_WEAPON)
        self._entries = [_entry(item) for item in listed]
        self.unused = listed

    def added_to(self, routines: list[list[str]]) -> list[list[str]]:
        """Gives each attack the damage entry of its name, or else the one in its place."""
        in_order = sum(map(len, routines)) == len(self._entries)
        places = iter(self._entries if in_order else ())
        return [[self._with_hit(text, next(places, None)) for text in each] for each in routines]

    def _with_hit(self, attack: str, in_place: _Entry | None) -> str:
        words = set(name_words(attack))
        named = [each for each in self._entries if each.weapon and words >= set(each.weapon)]
        entry = max(named, key=lambda each: len(each.weapon), default=in_place)
        if in_place in named:
            entry = in_place
        if not entry:
            return attack
        self.unused = [text for text in self.unused if text != entry.text]
        return attack if re.search(r"\(\d+d\d", attack) else f"{attack} ({entry.hit})"


def _entry(text: str) -> _Entry:
    fixed = first_group(r"(?:^| )(\d+(?: (?:plus|and) .*)?)$", text)
    hit = first_group(r"(\b\d*d\d.*)", text) or fixed
    if not hit:  # `touch paralysis`
        hit = text.partition(" ")[2] or text
    weapon = re.sub(r"^\d+ ", "", text.removesuffix(hit))
    return _Entry(text, name_words(weapon), hit.strip("()") if weapon.endswith("(") else hit)
