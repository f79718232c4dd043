"""Creatures that a name makes from one of the library's: `half-fiend ogre barbarian 4`."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from rules.model.sheet import Sheet
from rules.monsters.advancement import with_hit_dice
from rules.refusal import Refusal
from rules.srd.classes import CLASSES
from tracker.content.equipping import equipped
from tracker.content.peoples import race_names
from tracker.content.ready_made import completed, ready_made
from tracker.content.templates import templates, with_template
from tracker.content.usual_spells import usual_spells

Words = tuple[str, ...]

_CAREER = re.compile(rf"(?:(?P<kind>.+?) )??(?P<class>{'|'.join(CLASSES)}) ?(?P<level>\d{{1,9}})")
_HIT_DICE = re.compile(r"(?P<kind>.+) (?P<dice>\d{1,9}) hd")
_USUAL_RACE = "human"
_MOST_TEMPLATES = 4


class Maker:
    """Reads a name as templates, a creature, Hit Dice and class levels. Templates go on last."""

    def __init__(
        self, listed: Callable[[str], Sheet | None], words_of: Callable[[str], Words]
    ) -> None:
        """`listed` returns the library's own entry of a name, whose words `words_of` gives."""
        self._listed, self._words_of = listed, words_of

    def made(self, name: str) -> Sheet | None:
        if sheet := self._entry(name):
            return sheet
        words = self._words_of(name)
        if advanced := _HIT_DICE.fullmatch(" ".join(words)):
            return self._made(words[:-2], int(advanced["dice"]))
        return self._made(words, None)

    def _entry(self, name: str, hit_dice: int | None = None) -> Sheet | None:
        if (sheet := self._listed(name)) and hit_dice is not None:
            sheet = with_hit_dice(equipped(sheet), hit_dice)
        return sheet and completed(sheet)

    def _made(self, words: Words, hit_dice: int | None) -> Sheet | None:
        name = " ".join(words)
        if sheet := self._entry(name, hit_dice) or self._trained(name, hit_dice):
            return sheet
        made = (
            self._templated(template, rest, hit_dice) for template, rest in self._readings(words)
        )
        return next(filter(None, made), None)

    def _templated(self, template: str, rest: Words, hit_dice: int | None) -> Sheet | None:
        career = _CAREER.fullmatch(" ".join(rest))
        names_no_race = career is not None and not career["kind"]
        if not (base := self._made((_USUAL_RACE, *rest) if names_no_race else rest, hit_dice)):
            return None
        found_as = " ".join((*rest, *(() if hit_dice is None else (str(hit_dice), "hd"))))
        sheet = with_template(base, template, self._find, found_as)
        if career and names_no_race and base.name in sheet.name:
            sheet = replace(sheet, name=f"{template} {career['class']}".title())
        # Better scores may have brought a ready-made caster more slots to fill.
        return replace(sheet, prepared=usual_spells(sheet)) if career else sheet

    def _trained(self, name: str, hit_dice: int | None) -> Sheet | None:
        """Returns a ready-made foe. A template's sample is no race, as it has a class already."""
        if not (career := _CAREER.fullmatch(name)) or not (kind := career["kind"]):
            return None
        if any(self._words_of(each) == self._words_of(kind) for each in templates()):
            return None
        race = kind.replace(" ", "-")
        creature = race if race in race_names() and not hit_dice else self._entry(kind, hit_dice)
        return ready_made(creature, career["class"], int(career["level"])) if creature else None

    def _find(self, name: str) -> Sheet:
        if sheet := self._entry(name):
            return sheet
        raise Refusal(f"'{name[:40]}' isn't the name of a creature in the library.")

    def _readings(self, words: Words) -> Iterator[tuple[str, Words]]:
        """Yields each template that may go on last, with the other words.

        The later in the files comes first, and a template's own name before its varieties'.
        """
        known = templates()
        titles = [each.title for each in known.values()]
        found = [(name, rest) for name in known if (rest := _without(words, self._words_of(name)))]
        if len({known[name].title for name, _ in found}) > _MOST_TEMPLATES:
            raise Refusal(f"A name may hold at most {_MOST_TEMPLATES} templates.")
        found.sort(key=lambda each: (-titles.index(known[each[0]].title), -len(each[1])))
        return ((name, rest) for name, rest in found if not _without(rest, self._words_of(name)))


def kind_in(name: str) -> str:
    """Returns the race or creature in a ready-made foe's name, or else the whole name."""
    career = _CAREER.fullmatch(name.lower())
    return (career and career["kind"]) or name


def _without(words: Words, phrase: Words) -> Words:
    """Returns the words without the phrase, if it is there: red half-dragon, half-red-dragon."""
    spellings = {phrase, (*phrase[1:-1], phrase[0], phrase[-1]) if phrase[2:] else phrase}
    for start in range(len(words)):
        if words[start : start + len(phrase)] in spellings:
            return words[:start] + words[start + len(phrase) :]
    return ()
