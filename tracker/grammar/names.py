"""Finding creatures by what the GM types, and the short label that the screen gives each."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from rules.model.creature import CreatureId
from rules.model.state import State
from rules.refusal import Refusal, did_you_mean
from tracker.grammar.command_words import may_be_a_command
from tracker.system.text import either, unaccented

GROUPS = {
    "party": ("party",),
    "allies": ("ally",),
    "foes": ("foe",),
    "all": ("party", "ally", "foe"),
    "everyone": ("party", "ally", "foe"),
}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})")
_RANGE = re.compile(r"(.*?)([0-9]{1,9})-\1?([0-9]{1,9})")


class NoSuchCreature(Refusal):
    """Nobody has that name. The advice is worked out late, as most words are only tried."""

    def __init__(self, typed: str, names: list[str]) -> None:
        self._typed, self._names = typed, names

    def __str__(self) -> str:
        typed, names = self._typed, self._names
        advice = f" Try {either(names)}." if names else " Add someone with pc or add."
        return f"Nobody is called '{typed[:40]}'.{did_you_mean(typed, names) or advice}"


class _Name(Struct, frozen=True):
    id: CreatureId
    name: str
    words: tuple[str, ...]  # folded, without the number
    number: int | None

    @property
    def kind(self) -> str:
        return "".join(self.words)

    @property
    def kinds(self) -> list[str]:
        """Returns what it is one of: a Young Red Dragon is a dragon, and a red dragon."""
        return [*self.words, *("".join(self.words[start:]) for start in range(len(self.words)))]


def _parse_name(who: CreatureId, name: str) -> _Name:
    numbered = _NUMBERED.fullmatch(name)
    kind, number = (numbered[1], int(numbered[2])) if numbered else (name, None)
    return _Name(who, name, tuple(map(_folded, kind.split())), number)


def _folded(text: str) -> str:
    """Drops case, accents and spaces, so that zofie finds Žofie."""
    return unaccented(text.casefold()).replace(" ", "")


def _abbreviates(letters: str, words: tuple[str, ...]) -> bool:
    """Tells whether the letters are starts of the words, as `vs` is of Vampire Spawn."""
    reached = {0}
    for word in (re.sub(r"^\W+", "", each) for each in words):
        starts = [word[:size] for size in range(1, len(word) + 1)]
        reached |= {
            at + len(start) for at in reached for start in starts if letters.startswith(start, at)
        }
    return len(letters) in reached


def _short_forms(creatures: Iterable[_Name]) -> dict[str, tuple[str, str]]:
    """Gives each kind its label before a number, and alone.

    Each is the shortest start that no earlier kind has, so labels stay put.
    """
    kinds = {each.kind: each.words for each in creatures}
    short: dict[str, tuple[str, str]] = {}
    taken = {*GROUPS, *kinds}
    for kind, words in kinds.items():
        starts = [kind[:size] for size in range(1, len(kind))]
        forms = [*starts[:2], "".join(word[:1] for word in words), *starts[2:]]
        free = [*(form for form in forms if form not in taken and form.isalpha()), kind]
        # With no number after it, a label could be a command. A lone Goblin is also the first.
        alone = next((form for form in free if not may_be_a_command(form)), f"{free[0]}1")
        short[kind] = free[0], alone
        taken.update(starts, short[kind])
    return short


class Names:
    """Finds the creatures present by name.

    With `by_label`, a label on the screen finds its creature even if it starts other names too.
    """

    def __init__(self, creatures: tuple[tuple[CreatureId, str], ...], by_label: bool) -> None:
        self._parsed = [_parse_name(who, name) for who, name in creatures]
        self._exact: dict[str, list[_Name]] = defaultdict(list)
        for each in self._parsed:
            self._exact[_folded(each.name)].append(each)
        self._short = _short_forms(self._parsed) if by_label else {}
        self._labelled = {self._label_of(each): each for each in reversed(self._parsed) if by_label}
        self._labels = {each.id: label for label, each in self._labelled.items()}

    def _label_of(self, known: _Name) -> str:
        numbered, alone = self._short[known.kind]
        label = alone if known.number is None else f"{numbered}{known.number}"
        return label if self._exact.get(label, [known]) == [known] else known.name

    def label(self, who: CreatureId) -> str:
        return self._labels.get(who) or next(each.name for each in self._parsed if each.id == who)

    def with_quotes(self, text: str) -> str:
        """Puts quotes round each name of several words, or round the last words of one."""

        def quote(found: re.Match[str]) -> str:
            return f'"{found[1]}"' if found[1] else found[0]

        return self._long_names.sub(quote, text) if self._long_names else text

    @cached_property
    def _long_names(self) -> re.Pattern[str] | None:
        names = [each.name.split() for each in self._parsed if '"' not in each.name]
        runs = {
            " ".join(words[start:end])
            for words in names
            for start in range(len(words))
            for end in {len(words), len(words) - words[-1].isdigit()}
            # With a plain Goblin present, `dmg Goblin 2` is 2 damage.
            if end - start > 1
            and not (self.is_exact(words[start]) and (start or words[1].isdigit()))
        }
        either_run = "|".join(map(re.escape, sorted(runs, key=len, reverse=True)))
        in_quotes = r""""[^"]*"|“[^”]*”|(?<![^\s,=])'[^']*'"""
        pattern = rf"{in_quotes}|(?<![^\s,=])((?:{either_run})(?:e?s)?)(?![^\s,:])"
        return re.compile(pattern, re.IGNORECASE) if runs else None

    def is_exact(self, text: str) -> bool:
        return _folded(text) in self._exact

    def first_of_kind(self, text: str) -> str | None:
        """Returns the name of the first creature whose kind is named in full."""
        return next((each.name for each in self._parsed if each.kind == _folded(text)), None)

    def one(self, text: str) -> CreatureId:
        return self._one(text).id

    def several(self, text: str) -> list[CreatureId]:
        """Reads one name, a range such as `g1-3`, or all of a kind: `g*`."""
        if self.is_exact(text):
            return [self.one(text)]
        if bounds := _RANGE.fullmatch(text):
            return self._between(self._one(bounds[1] + bounds[2]), self._one(bounds[1] + bounds[3]))
        if text.endswith("*"):
            return self._all_of(text[:-1])
        if text.lower().endswith(("s", "men")) and not self._candidates(text):
            return self._in_plural(text)
        return [self.one(text)]

    def _in_plural(self, text: str) -> list[CreatureId]:
        """Reads `ghouls`, `wolves`, or `giants` for every sort of giant."""
        wanted = _folded(text)
        singulars = {
            wanted.removesuffix(old) + new for old, new in _PLURALS if wanted.endswith(old)
        }
        kin = [each for each in self._parsed if each.kind in singulars]
        kin = kin or [each for each in self._parsed if singulars.intersection(each.kinds)]
        return [each.id for each in kin] or [self.one(text)]

    def _between(self, first: _Name, last: _Name) -> list[CreatureId]:
        if first.kind != last.kind:
            raise Refusal(f"{first.name} and {last.name} aren't of one kind. Use commas.")
        low, high = sorted((first.number or 1, last.number or 1))
        kin = (each for each in self._parsed if each.kind == first.kind)
        return [each.id for each in kin if low <= (each.number or 1) <= high]

    def _all_of(self, text: str) -> list[CreatureId]:
        wanted = _folded(text)
        kin = [k for k in self._parsed if wanted in (k.kind, *self._short.get(k.kind, ()))]
        kin = kin or self._by_letters(wanted, self._parsed) or [self._one(text)]
        if len(kinds := {each.kind: each.name for each in kin}) > 1:
            raise Refusal(f"'{text}*' could mean {either(list(kinds.values()))}. Add a letter.")
        return [each.id for each in kin]

    def _one(self, text: str) -> _Name:
        found = self._candidates(text)
        if len(found) > 1:
            raise Refusal(f"'{text}' could be {either([each.name for each in found])}.")
        if not found:
            raise NoSuchCreature(text, [each.name for each in self._parsed])
        return found[0]

    def _candidates(self, text: str) -> list[_Name]:
        wanted = _folded(text)
        if exact := self._exact.get(wanted):
            return [each for each in exact if each.name.casefold() == text.casefold()] or exact
        if wanted in self._labelled:
            return [self._labelled[wanted]]
        if not (numbered := _NUMBERED.fullmatch(wanted)):
            return self._by_letters(wanted, self._parsed)
        letters, number = numbered[1], int(numbered[2])
        bearers = [each for each in self._parsed if each.number == number]
        if not letters:
            return bearers
        # A lone Goblin is also the first.
        unnumbered = [each for each in self._parsed if each.number is None and number == 1]
        of_kind = [each for each in bearers if each.kind == letters]
        return (
            of_kind or self._by_letters(letters, bearers) or self._by_letters(letters, unnumbered)
        )

    def _by_letters(self, letters: str, pool: list[_Name]) -> list[_Name]:
        if not letters:
            return []
        by_start = [each for each in pool if each.kind.startswith(letters)]
        return by_start or [each for each in pool if _abbreviates(letters, each.words)]


_names = lru_cache(maxsize=4)(Names)


def names_in(state: State, *, by_label: bool = True) -> Names:
    return _names(tuple((who, each.name) for who, each in state.creatures.items()), by_label)
