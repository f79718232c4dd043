"""Reading the entries of feats, racial traits, class features and domains."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from rules.model.ability import Ability, BeginEffect
from rules.model.feature import Feature, FeatureKind, Progression
from rules.model.predicates import Predicate
from rules.refusal import Refusal, did_you_mean
from tracker.content.catalogue import every_name
from tracker.content.files import Entry, as_text
from tracker.sheets.abilities import (
    ABILITY_KEYS,
    TESTED_TRIGGERS,
    BadKey,
    build_ability,
    read_ability,
    tidy,
)
from tracker.sheets.details import read_one_of
from tracker.sheets.effects import read_effect
from tracker.sheets.filters import split_predicate
from tracker.sheets.phrases import cut_all, cut_at, split_list
from tracker.sheets.unknown_words import require_known_words

CHOICES = ("weapon", "skill", "school", "ability", "spell", "any")
_OWN_KEYS = ("summary", "at", "needs", "gives", "choice", "ability", "abilities", "reminds")
_GIVEN = (
    *("modifiers", "traits", "immune", "vulnerable", "resist", "dr", "halved", "miss_chance"),
    *("attacks", "stacks"),
)


class FeatureEntry(Entry):
    """One feature as its file has it. A key may hold a table, with a value from each level on."""

    @property
    def summary(self) -> str:
        by_itself = "Its Hit Die, base attack, saves and skills." if "hit_die" in self.keys else ""
        return self.text("summary") or by_itself

    @property
    def choice(self) -> str | None:
        """Returns what is chosen with the feat, which a star stands for in its keys."""
        with self.reading("choice"):
            return read_one_of(self.text("choice"), CHOICES) if "choice" in self.keys else None

    def features(self, kind: FeatureKind, of: str, chosen: str = "") -> Iterator[Feature]:
        """Yields the feature, once for each level at which a key changes."""
        if kind == "class" and "hit_die" in self.keys:
            yield Feature(self.name, kind, of, progression=self._progression())
            return
        try:
            at = self.keys.get("at", [])
            tables = (value for value in self.keys.values() if isinstance(value, Mapping))
            changes = {int(level) for table in tables for level in table}
            levels = sorted({*map(int, at if isinstance(at, list) else [at]), *changes}) or [1]
        except (TypeError, ValueError):
            raise self.fault("at", "a level must be a whole number.") from None
        starts = sorted({levels[0], *changes})
        name = f"{self.name} ({chosen})" if chosen else self.name
        for first, end in zip(starts, [*starts[1:], levels[-1] + 1], strict=True):
            keys = {key: _text_at(key, value, first, chosen) for key, value in self.keys.items()}
            steps = tuple(level for level in levels if first <= level < end)
            try:
                built = _with_keys(Feature(name, kind, of, steps), keys)
                if not self.is_ours:  # A test checks ours.
                    typed = " ".join((*keys.values(), f"'{chosen}'"))
                    require_known_words(built, typed, every_name)
                yield msgspec.convert(msgspec.to_builtins(built), Feature)  # It checks the limits.
            except (Refusal, msgspec.ValidationError) as bad:
                raise self.fault(getattr(bad, "key", ""), bad) from None

    def _progression(self) -> Progression:
        figures = {key: value for key, value in self.keys.items() if key != "summary"}
        if isinstance(saves := figures.get("good_saves"), str):
            figures["good_saves"] = split_list(saves.lower())
        try:
            return msgspec.convert(figures, Progression)
        except msgspec.ValidationError as error:
            example = 'hit_die = 8, attack = "average", good_saves = "fort, will", skill_points = 4'
            raise self.fault("", f"{error}. A class's table is like: {example}.") from None


def _text_at(key: str, value: object, level: int, chosen: str) -> str:
    if isinstance(value, Mapping):
        reached = [each for each in value if int(each) <= level]
        value = value[max(reached, key=int)] if reached else ""
    if isinstance(value, list) and key in ("gives", "abilities", "reminds"):
        value = ("; " if key == "gives" else " | ").join(map(str, value))
    return as_text(key, value).replace("*", chosen) if chosen else as_text(key, value)


def _with_keys(feature: Feature, keys: dict[str, str]) -> Feature:
    own = {key: text for key, text in keys.items() if key not in _OWN_KEYS}
    if unknown := next((key for key in own if key not in ABILITY_KEYS), None):
        advice = did_you_mean(unknown, (*_OWN_KEYS, *ABILITY_KEYS))
        raise BadKey(unknown, f"there is no key '{unknown[:40]}'.{advice}")
    if own:
        ability = build_ability(keys.get("ability", feature.name).lower(), own)
        feature = replace(feature, abilities=(_waiting(ability),))
    for key in ("needs", "gives", "abilities", "reminds"):
        try:
            feature = _with_key(feature, key, keys[key]) if keys.get(key) else feature
        except Refusal as refusal:
            raise BadKey(key, str(refusal)) from None
    return feature


def _with_key(feature: Feature, key: str, text: str) -> Feature:
    match key:
        case "needs":
            return replace(feature, needs=split_predicate(f"if {tidy(text)}")[1])
        case "gives":
            return replace(feature, gives=_read_gifts(text))
        case "abilities":
            more = (_waiting(read_ability(line)) for line in text.split(" | "))
            return replace(feature, abilities=(*feature.abilities, *more))
    return replace(feature, reminders=tuple(_reminder(feature, each) for each in text.split(" | ")))


def _read_gifts(text: str) -> BeginEffect:
    items = ", ".join(f"{{{clause}}}" for clause in cut_all(tidy(text), ";"))
    effect = read_effect(items, read_ability)
    if effect != BeginEffect(**{field: getattr(effect, field) for field in _GIVEN}):
        raise Refusal("a feature gives modifiers, switches, traits, defences and weapons only.")
    return effect


def _waiting(ability: Ability) -> Ability:
    """Turns the weapons of a feature's `on hit` into a predicate, as no attack names it."""
    if ability.trigger != "hit" or ability.when:
        return ability
    return replace(ability, weapons=(), when=Predicate(ability.weapons))


def _reminder(feature: Feature, line: str) -> Ability:
    moment, text = cut_at(line, " -- ")
    if not text:
        raise Refusal("give the moment, then -- and what to tell the GM: attack if charge -- …")
    reminder = _waiting(build_ability(feature.name, {"on": moment, "text": text}))
    read_one_of(reminder.trigger, TESTED_TRIGGERS)
    return reminder
