"""What each key of a template does to a creature."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, get_args

from msgspec.structs import replace

from rules.features.held import held_by
from rules.model.amounts import Reduction
from rules.model.base import SCORES, SIZES
from rules.model.predicates import Filter, IsOneOf, Within
from rules.model.sheet import Sheet
from rules.monsters import bodies
from rules.monsters.advancement import with_abilities_moved
from rules.monsters.ratings import whole_rating
from rules.parts.figures import follow, with_score
from rules.refusal import Refusal
from rules.scaling import dice_at, level_for, score_for
from rules.srd.natures import size_modifier, size_of
from rules.srd.skill_list import figure_for, skill_parts
from rules.srd.weapons import every_attack
from tracker.content.bestiary import family
from tracker.content.equipping import equipped
from tracker.content.stepped import Keys, filled, reached
from tracker.sheets.amounts import read_amount
from tracker.sheets.details import read_one_of
from tracker.sheets.filters import describe_filter, read_filter
from tracker.sheets.implications import with_innate_kinds
from tracker.sheets.keys import KEYS, given_by, read_name, read_value, revise_sheet
from tracker.sheets.phrases import split_list

_CHANGE = re.compile(r"(\+|-|at least |at most )(-?\d{1,6})")
_AC_PARTS = {"natural_armor": "natural", "deflection": "deflection"}
_BY_LINE = ("abilities", "notes", "weapons")


class Application:
    """One template going onto one creature. Each step takes its keys out of those that are left."""

    def __init__(self, title: str, keys: Keys, blanks: Mapping[str, str], base: Sheet) -> None:
        self._title, self._left, self._blanks = title, dict(keys), blanks
        self.sheet = self._judged = equipped(base)

    def made(self, find: Callable[[str], Sheet]) -> Sheet:
        self._require_fit()
        self._change_body(find)
        self._change_parts()
        self._change_kind()
        self._drop_the_replaced()
        self._add_weapons()
        self._add_the_rest()
        return self.sheet

    @contextmanager
    def _reading(self, key: str) -> Iterator[str]:
        """Gives a key's text as it is for this creature, and names the key in any refusal."""
        try:
            texts = reached(self._left.pop(key, []), self._holds)
            yield filled(("\n" if key in _BY_LINE else ", ").join(texts), self._blank)
        except Refusal as refusal:
            raise Refusal(f"The {self._title} template's {key}: {refusal}") from None

    def _require_fit(self) -> None:
        with self._reading("needs") as text:
            tests = read_filter(text.lower()) if text else ()
        if failed := tuple(each for each in _singly(tests) if not _passes(self.sheet, each)):
            needed = "has" if isinstance(failed[0], Within) else "is"
            raise Refusal(
                f"{self.sheet.name} can't take the {self._title} template, which is for one that "
                f"{needed} {describe_filter(failed[:1])}."
            )

    def _change_body(self, find: Callable[[str], Sheet]) -> None:
        with self._reading("animates") as text:
            if text:
                self.sheet = bodies.animated(self.sheet, read_value("level", text))
                self._judged = replace(self._judged, level=self.sheet.level)
        with self._reading("shape") as text:
            shape: Any = read_one_of(text or "own", get_args(bodies.Shape))
        with self._reading("animal") as text:
            animal = equipped(find(text)) if text else None
        if animal:
            if abs(size_of(animal) - size_of(self.sheet)) > 1:
                raise Refusal(f"{self.sheet.name} can't take a shape so far from its own size.")
            self.sheet = bodies.blended(self.sheet, animal, shape)
            if shape == "animal":  # Its special attacks go by its new scores and base attack.
                beast = replace(animal, scores=self.sheet.scores, bab=self.sheet.bab)
                moved = with_abilities_moved(animal, beast)
                self.sheet = replace(self.sheet, abilities=moved.abilities)
            self._judged = replace(self._judged, size=self.sheet.size)

    def _drop_the_replaced(self) -> None:
        with self._reading("replaces") as text:
            for key in split_list(text):
                if key == "gear":
                    self.sheet = bodies.without_gear(self.sheet)
                else:
                    self._revise({key: ""})

    def _change_kind(self) -> None:
        sheet = self.sheet
        with self._reading("type") as text:
            if text and (kind := read_value("type", text)) != sheet.type:
                self.sheet = bodies.with_type(sheet, kind)
        with self._reading("racial_die") as text:
            if text and read_one_of(text, ("larger",)):
                self.sheet = bodies.with_larger_dice(self.sheet)
        with self._reading("align") as text:
            if text in ("good", "evil"):
                text = (sheet.align or "N")[0] + text[0]
            self._revise({"align": text} if text else {})
        with self._reading("cr") as text:
            if not _CHANGE.match(text):
                self._revise({"cr": text} if text else {})
            elif sheet.cr:
                self._revise({"cr": str(max(1, _changed(whole_rating(sheet.cr), text)))})

    def _change_parts(self) -> None:
        before = self.sheet
        for score in SCORES:
            with self._reading(score) as text:
                if text == "-":
                    self.sheet = with_score(self.sheet, score, None)
                elif text and (self.sheet.score(score) is not None or text[0] not in "+-"):
                    points = _changed(self.sheet.score(score) or 0, text)
                    self.sheet = with_score(self.sheet, score, max(0, points))
        self.sheet = with_abilities_moved(before, self.sheet)
        for key, kind in _AC_PARTS.items():
            with self._reading(key) as text:
                had = self.sheet.ac_parts | {"natural": bodies.natural_armor(self.sheet)}
                if text:
                    points = _changed(had.get(kind, 0), text)
                    self.sheet = bodies.with_ac_part(self.sheet, kind, points)
        with self._reading("skill_bonuses") as text:
            for skill, bonus in read_value("checks", text).items():
                total = figure_for(self.sheet.checks, skill)
                total = skill_parts(self.sheet, skill).value if total is None else total
                self.sheet = replace(self.sheet, checks=self.sheet.checks | {skill: total + bonus})
        with self._reading("feats") as text:
            had_feats = {each.lower() for each in self.sheet.feats}
            new = (each for each in read_value("feats", text) if each.lower() not in had_feats)
            trained = equipped(replace(self.sheet, feats=(*self.sheet.feats, *new)))
            self.sheet = follow(self.sheet, trained)

    def _add_weapons(self) -> None:
        with self._reading("weapons") as text:
            sized = (_at_size(line, size_of(self.sheet)) for line in text.splitlines())
            weapons = [each for line in sized for each in read_value("attacks", line)]
            self.sheet = bodies.with_natural_weapons(self.sheet, weapons)
        with self._reading("attacks") as text:
            attacks = (*self.sheet.attacks, *read_value("attacks", text))
            self.sheet = with_innate_kinds(replace(self.sheet, attacks=attacks))

    def _add_the_rest(self) -> None:
        with self._reading("abilities_of") as text:
            if text:
                # A template's DCs count all of the Hit Dice, a class's too.
                given = family(text).given_to(replace(self.sheet, classes=()), self.sheet.abilities)
                self.sheet = replace(given, classes=self.sheet.classes)
        with self._reading("name") as text:
            name = read_name(text or f"{self._title.title()} {self.sheet.name}")
        values: dict[str, str] = {}
        for key in list(self._left):
            with self._reading(key) as text:
                values |= {key: self._merged(key, text)} if text else {}
        with self._reading("keys"):
            self._revise(values)
        # New damage reduction makes a rake magic, as it does the claws.
        self.sheet = with_abilities_moved(self.sheet, replace(self.sheet, name=name))

    def _merged(self, key: str, text: str) -> str:
        """Returns a creature key's new text. Lists are joined, and a defence keeps the better."""
        own = getattr(self.sheet, _field(key), None)
        if _CHANGE.match(text) and isinstance(own or 0, int):
            return str(_changed(own or 0, text))
        more = read_value(key, text)
        if key == "abilities" or not (own and isinstance(own, tuple | dict)):
            return text
        if isinstance(own, dict):
            return KEYS[key].write(own | {k: max(n, own.get(k, n)) for k, n in more.items()})
        return KEYS[key].write(_strongest((*own, *more)) if key == "dr" else _joined(own, more))

    def _revise(self, values: Mapping[str, str]) -> None:
        self.sheet = revise_sheet(self.sheet, values) if values else self.sheet

    def _holds(self, step: str) -> bool:
        """Judges a step by the base creature, but for any new Hit Dice or size."""
        sheet = self._judged
        if step.isdecimal():
            return sheet.level >= int(step)
        if step in SIZES:
            return size_of(sheet) >= SIZES.index(step)
        if step == "hands":
            return bodies.has_hands(sheet)
        return all(_passes(sheet, test) for test in read_filter(step.lower()))

    def _blank(self, name: str) -> str:
        sheet = self.sheet
        if name in self._blanks:
            return filled(self._blanks[name], self._figure)
        natural = dict.fromkeys(each.name for each in every_attack(sheet) if each.grip == "natural")
        return ", ".join(natural) if name == "natural weapons" else self._figure(name)

    def _figure(self, name: str) -> str:
        sheet = self.sheet
        for score in ("str", "dex"):
            if name == f"attack by {score}":
                return f"{sheet.bab + size_modifier(size_of(sheet)) + sheet.modifier(score):+}"
        if "foot of speed" in name:
            return str(dice_at(read_amount(name.replace("foot of speed", "level")), sheet.speed, 0))
        amount = read_amount(name.replace("racial ", ""))
        level = level_for(
            amount, sheet, sheet.racial_hit_dice if "racial " in name else sheet.level
        )
        modifier = sheet.modifier(by) if (by := score_for(amount, sheet)) else 0
        return str(dice_at(amount, level, modifier))


def _singly(tests: Filter) -> Iterator[IsOneOf | Within]:
    """Splits `not A or B` in two, so that a refusal can name the one that bars the creature."""
    for test in tests:
        if isinstance(test, IsOneOf) and test.negated:
            yield from (replace(test, words=(word,)) for word in test.words)
        else:
            yield test


def _passes(sheet: Sheet, test: IsOneOf | Within) -> bool:
    held = held_by(sheet)
    if isinstance(test, IsOneOf):
        standing = {"living": not sheet.lifeless, "mindless": sheet.score("int") is None}
        return test.holds(held.own_words | {word for word, holds in standing.items() if holds})
    figures = held.figures | {"hd": sheet.level, "size": size_of(sheet), "hp": sheet.hp}
    return test.holds(figures.get(test.figure, 0))


def _changed(number: int, text: str) -> int:
    """Applies changes such as `+2, at least 3` in turn. A bare number takes the figure's place."""
    for step in split_list(text):
        if not (found := _CHANGE.fullmatch(step)):
            number = read_value("sr", step)
        else:
            how, by = found[1], int(found[2])
            results = {"+": number + by, "-": number - by, "at least ": max(number, by)}
            number = results.get(how, min(number, by))
    return number


def _at_size(line: str, size: int) -> str:
    """Turns `bite 1/1d2/…` into one attack, or into nothing where that size has a dash."""
    name, _, by_size = line.rpartition(" ")
    if len(dice := by_size.split("/")) not in (1, len(SIZES)):
        raise Refusal(f"give {name[:40]} one damage, or nine from Fine to Colossal: 1/1d2/1d3/…")
    return "" if (own := dice[size % len(dice)]) == "-" else f"{name} +0 melee ({own})"


def _field(key: str) -> str:
    """Returns the sheet's field that a key sets, or refuses if there is no such key."""
    read_value(key, "" if key != "hp" else "1")
    return next(iter(given_by({key: ""})), key)


def _joined(own: tuple[Any, ...], more: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys((*own, *more)))


def _strongest(reductions: tuple[Reduction, ...]) -> tuple[Reduction, ...]:
    best = {each.bypass: each for each in sorted(reductions, key=lambda each: each.amount)}
    return tuple(dict.fromkeys(best[each.bypass] for each in reductions))
