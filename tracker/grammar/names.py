"""Finding creatures by what the GM types, and the short label that finds each."""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property, lru_cache

from msgspec import Struct

from rules.model.creature import CreatureId
from rules.model.state import State
from rules.refusal import Refusal, did_you_mean
from tracker.grammar.values import either

GROUPS = {
    "party": ("party",),
    "allies": ("ally",),
    "foes": ("foe",),
    "all": ("party", "ally", "foe"),
}
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})")
_RANGE = re.compile(r"(.*?)([0-9]{1,9})-\1?([0-9]{1,9})")


class NoSuchCreature(Refusal):
    pass


class _Known(Struct, frozen=True):
    id: CreatureId
    name: str
    words: tuple[str, ...]  # folded, without the number
    number: int | None

    @property
    def stem(self) -> str:
        return "".join(self.words)


def _folded(text: str) -> str:
    """Without case or accents, so that zofie finds Žofie."""
    return "".join(
        each
        for each in unicodedata.normalize("NFKD", text.casefold())
        if not unicodedata.combining(each)
    )


def _abbreviates(letters: str, words: tuple[str, ...]) -> bool:
    """`vs` and `vampsp` stand for Vampire Spawn, and so does `spawn`."""
    reached = {0}
    for word in (re.sub(r"^\W+", "", each) for each in words):
        reached |= {
            at + size
            for at in reached
            for size in range(1, len(word) + 1)
            if letters.startswith(word[:size], at)
        }
    return len(letters) in reached


class Names:
    def __init__(self, creatures: tuple[tuple[CreatureId, str], ...]) -> None:
        self._known = []
        self._by_number: dict[int, list[_Known]] = defaultdict(list)
        self._exact: dict[str, list[_Known]] = defaultdict(list)
        self._labels: dict[CreatureId, str] = {}
        for who, name in creatures:
            numbered = _NUMBERED.fullmatch(name)
            stem, number = (numbered[1], int(numbered[2])) if numbered else (name, None)
            known = _Known(who, name, tuple(_folded(stem).split()), number)
            self._known.append(known)
            self._by_number[1 if number is None else number].append(known)
            self._exact[_folded(name).replace(" ", "")].append(known)

    def is_exact(self, text: str) -> bool:
        return _folded(text).replace(" ", "") in self._exact

    def _candidates(self, text: str) -> list[_Known]:
        wanted = _folded(text).replace(" ", "")
        if exact := self._exact.get(wanted):
            return [each for each in exact if each.name.casefold() == text.casefold()] or exact
        pool = self._known
        if numbered := _NUMBERED.fullmatch(wanted):
            wanted, pool = numbered[1], self._by_number.get(int(numbered[2]), [])
            really_numbered = [
                each for each in pool if each.number is not None and each.stem.startswith(wanted)
            ]
            if really_numbered or not wanted:
                return [each for each in really_numbered if each.stem == wanted] or really_numbered
        if not wanted:
            return []
        by_start = [each for each in pool if each.stem.startswith(wanted)]
        return by_start or [each for each in pool if _abbreviates(wanted, each.words)]

    def _one(self, text: str) -> _Known:
        found = self._candidates(text)
        if len(found) > 1:
            raise Refusal(f"'{text}' could be {either([each.name for each in found])}.")
        if not found:
            names = [each.name for each in self._known]
            advice = did_you_mean(text, names) or (
                f" Try {either(names)}." if names else " Add someone with pc or add."
            )
            raise NoSuchCreature(f"Nobody is called '{text[:40]}'.{advice}")
        return found[0]

    def one(self, text: str) -> CreatureId:
        return self._one(text).id

    def several(self, text: str) -> list[CreatureId]:
        """One name, a range such as `g1-3`, or all of a kind: `g*`."""
        if not self.is_exact(text) and (bounds := _RANGE.fullmatch(text)):
            ends = self._one(bounds[1] + bounds[2]), self._one(bounds[1] + bounds[3])
            if ends[0].stem != ends[1].stem:
                raise Refusal(
                    f"{ends[0].name} and {ends[1].name} aren't of one kind. List them with commas."
                )
            low, high = sorted(end.number or 1 for end in ends)
            return [
                each.id
                for each in self._known
                if each.stem == ends[0].stem and low <= (each.number or 1) <= high
            ]
        if not self.is_exact(text) and text.endswith("*"):
            stem = _folded(text[:-1]).replace(" ", "")
            kin = [each.id for each in self._known if each.stem.startswith(stem)]
            return kin or [self.one(text[:-1])]
        return [self.one(text)]

    def label(self, who: CreatureId) -> str:
        """The shortest start of its name, with its number, that finds it."""
        if who not in self._labels:
            known = self._by_id[who]
            number = "" if known.number is None else str(known.number)
            starts = [known.stem[:size] for size in range(1, len(known.stem) + 1)]
            tries = [
                start + number
                for start in (*starts[:2], "".join(word[0] for word in known.words), *starts[2:])
            ]
            tries += [] if number else [f"{start}1" for start in starts[:2]]
            fitting = (each for each in sorted(tries, key=len) if self._finds(each, known))
            self._labels[who] = next(fitting, known.name)
        return self._labels[who]

    def _finds(self, text: str, known: _Known) -> bool:
        return (
            text not in GROUPS
            and not re.search("""[,"'=*]""", text)
            and self._candidates(text) == [known]
        )

    @cached_property
    def _by_id(self) -> dict[CreatureId, _Known]:
        return {each.id: each for each in self._known}


_names = lru_cache(maxsize=4)(Names)


def names_in(state: State) -> Names:
    return _names(tuple((who, creature.name) for who, creature in state.creatures.items()))


def resolve(state: State, text: str, with_dead: bool) -> list[CreatureId]:
    """A name, a range or a group. A group leaves out its dead, unless they are all it has."""
    if text.lower() not in GROUPS:
        return names_in(state).several(text)
    members = [each for each in state.creatures.values() if each.side in GROUPS[text.lower()]]
    if not members:
        raise Refusal(f"There is nobody in '{text}' yet.")
    wanted = [each for each in members if with_dead or not each.death] or members
    return [each.id for each in wanted]


def names_someone(state: State, text: str) -> bool:
    """Whether the text is meant as a name, even an ambiguous one."""
    try:
        resolve(state, text, with_dead=True)
    except Refusal as refusal:
        return not isinstance(refusal, NoSuchCreature)
    return True
