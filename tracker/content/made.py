"""Creatures that a name makes from one of the library's: `half-fiend ogre barbarian 4`."""

from collections.abc import Callable, Iterator

from rules.model.sheet import Sheet
from rules.monsters.advancement import with_hit_dice
from rules.refusal import Refusal
from tracker.content.equipping import equipped
from tracker.content.templates import templates, with_template

Words = tuple[str, ...]


class Maker:
    """Reads a name as templates, a creature and its Hit Dice. The templates go on last."""

    def __init__(self, listed: Callable[[str], Sheet | None], words_of: Callable[[str], Words]):
        """`listed` returns the library's own entry of a name, whose words `words_of` gives."""
        self._listed, self._words_of = listed, words_of

    def made(self, name: str) -> Sheet | None:
        words = self._words_of(name)
        if words[-1:] == ("hd",) and len(words) > 2 and words[-2].isdecimal():
            return self._made(words[:-2], int(words[-2]))
        return self._made(words, None)

    def _made(self, words: Words, hit_dice: int | None) -> Sheet | None:
        if sheet := self._listed(" ".join(words)):
            return sheet if hit_dice is None else with_hit_dice(equipped(sheet), hit_dice)
        for name, rest in self._readings(words):
            if base := self._made(rest, hit_dice):
                found_as = (*rest, *(() if hit_dice is None else (str(hit_dice), "hd")))
                return with_template(base, name, self._find, " ".join(found_as))
        return None

    def _find(self, name: str) -> Sheet:
        if sheet := self._listed(name):
            return sheet
        raise Refusal(f"'{name[:40]}' isn't the name of a creature in the library.")

    def _readings(self, words: Words) -> Iterator[tuple[str, Words]]:
        """Yields each name of the template that goes on last, the shortest first, and the rest."""
        known = templates()
        found = [(name, rest) for name in known if (rest := _without(words, self._words_of(name)))]
        for name, rest in sorted(found, key=lambda each: -len(each[1])):
            is_last = known[name].title == known[found[-1][0]].title
            if is_last and not _without(rest, self._words_of(name)):
                yield name, rest


def _without(words: Words, phrase: Words) -> Words:
    """Returns the other words if the phrase's stand together among them, in any order."""
    for start in range(len(words)):
        if sorted(words[start : start + len(phrase)]) == sorted(phrase):
            return words[:start] + words[start + len(phrase) :]
    return ()
