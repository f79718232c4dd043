"""What a sheet's features give it, at its present levels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.abilities.kinds import inborn_part
from rules.gear.worn import armor_worn, is_of_metal, item_features
from rules.kept import kept_by_identity
from rules.model.ability import Ability, BeginEffect, Qualities
from rules.model.amounts import Modifier, ScaledModifier
from rules.model.base import SAVES, SCORES
from rules.model.effect import Effect
from rules.model.feature import Feature
from rules.model.predicates import ANY_TIME, Situation
from rules.model.sheet import UNLIMITED, Sheet
from rules.scaling import size_on
from rules.srd.natures import groups_of
from rules.stacking import Sourced, Term, Total, stacked

ModifiersByStat = dict[str, list[Sourced]]

# The figures that a sheet prints as totals.
_PRINTED = frozenset({
    *SCORES, *SAVES, "saves", "ac", "init", "speed", "max_hp", "grapple", "skills",
    "attack", "melee", "ranged", "damage", "weapon_size",
})  # fmt: skip


def is_counted_in(modifier: Modifier) -> bool:
    """Tells whether a sheet's totals hold a feature's modifier: it depends on no situation."""
    when = modifier.when
    is_a_sum = modifier.stat in _PRINTED and modifier.operation == "add"
    return is_a_sum and not (when and (when.against or when.tests))


class Held:
    """One sheet's features in force, each as the effect that it amounts to."""

    def __init__(self, sheet: Sheet) -> None:
        self.figures: dict[str, int] = {each: sheet.score(each) or 0 for each in SCORES}
        self.figures["bab"] = sheet.bab
        arts = (ranks for name, ranks in sheet.skills.items() if name.lower().startswith("perform"))
        self.figures["perform"] = max(arts, default=UNLIMITED)  # Untyped ranks are taken on trust.
        self.own_words = _words_of(sheet)
        self.features: list[Feature] = []
        self.sources: list[Effect] = []
        self.counted: ModifiersByStat = defaultdict(list)  # in the sheet's totals already
        self.added: ModifiersByStat = defaultdict(list)  # as each roll is made
        self.abilities: list[Ability] = []
        self.reminders: dict[str, list[Ability]] = defaultdict(list)  # by trigger
        for feature, level in self._in_force(sheet):
            self.features.append(feature)
            self.abilities += (_at_level(each, feature, level) for each in feature.abilities)
            for reminder in feature.reminders:
                self.reminders[reminder.trigger].append(reminder)
            if feature.gives:
                self._take(sheet, feature.name, feature.gives, level)
        for ability in sheet.abilities:
            if gives := inborn_part(ability):
                self._take(sheet, ability.name, gives, sheet.level, printed=False)

    def _in_force(self, sheet: Sheet) -> Iterator[tuple[Feature, int]]:
        """Yields each with its level. A feature's later step takes the place of an earlier one."""
        latest = {(each.of, each.name): each for each in sheet.features if sheet.level_for(each)}
        for feature in latest.values():
            if not feature.needs or feature.needs.holds(ANY_TIME, self.own_words, self.figures):
                stacks = feature.kind == "feat" and feature.gives and feature.gives.stacks
                copies = sheet.feats.count(feature.of) if stacks else 1
                yield from [(feature, sheet.level_for(feature))] * copies
        for feature in item_features(sheet):
            if not feature.needs or feature.needs.holds(ANY_TIME, self.own_words, self.figures):
                yield feature, sheet.level

    def _take(
        self, sheet: Sheet, name: str, gives: BeginEffect, level: int, *, printed: bool = True
    ) -> None:
        def sized(each: ScaledModifier) -> Modifier:
            amount = each.modifier.amount * size_on(sheet, each.size, level)
            return replace(each.modifier, amount=amount)

        qualities = {field: getattr(gives, field) for field in Qualities.__struct_fields__}
        source = Effect(
            name,
            modifiers=tuple(map(sized, gives.modifiers)),
            resist={kind: size_on(sheet, each, level) for kind, each in gives.resist.items()},
            **qualities,
        )
        self.sources.append(source)
        for modifier, scaled in zip(source.modifiers, gives.modifiers, strict=True):
            by_stat = self.counted if printed and is_counted_in(modifier) else self.added
            by_stat[modifier.stat].append(Sourced(modifier, name, source, None, scaled, level))

    def terms(self, *stats: str, situation: Situation = ANY_TIME) -> list[Term]:
        """Returns what features put into a printed total."""
        found = (each for stat in stats for each in self.counted.get(stat, ()))
        return stacked(self.fitting(found, situation))

    def total(self, *stats: str, situation: Situation = ANY_TIME) -> int:
        """Returns the same as a sum, also for a figure that no sheet prints."""
        others = (
            each for stat in stats if stat not in _PRINTED for each in self.added.get(stat, ())
        )
        terms = *self.terms(*stats, situation=situation), *stacked(self.fitting(others, situation))
        return Total(terms).value

    def has(self, switch: str, situation: Situation) -> bool:
        return bool(self.fitting(self.added.get(switch, ()), situation))

    def fitting(self, candidates: Iterable[Sourced], situation: Situation) -> list[Sourced]:
        return [
            each
            for each in candidates
            if not each.modifier.when
            or each.modifier.when.holds(situation, self.own_words, self.figures)
        ]


def _words_of(sheet: Sheet) -> frozenset[str]:
    """Returns the words of a predicate that a sheet makes true."""
    armored = sheet.max_dex is not None or not {"armor", "shield"}.isdisjoint(sheet.ac_parts)
    classes = (taken.name for taken in sheet.classes)
    suits = (f"{armor.weight}-armor" for _, armor in armor_worn(sheet) if not armor.is_shield)
    metal = ("metal-armor" for piece, _ in armor_worn(sheet) if is_of_metal(piece))
    worn = (*suits, *metal) if armored else ("unarmored",)
    neutral = ("part-neutral",) * ("N" in (sheet.align or ""))
    moves = ("can-fly",) * bool(sheet.fly) + ("swims",) * bool(sheet.swim)
    return groups_of(sheet).union(sheet.traits, classes, worn, neutral, moves)


def _at_level(ability: Ability, feature: Feature, level: int) -> Ability:
    """Gives a class's or a domain's ability the level that it goes by, unless one is printed."""
    by_class = feature.kind in ("class", "domain", "bond")
    return replace(ability, level=ability.level or level) if by_class else ability


held_by = kept_by_identity(Held)


def gained_at(sheet: Sheet, class_name: str | None, level: int) -> list[Feature]:
    """Returns the features that one class level brings or improves."""
    of_the_class = (
        each for each in sheet.features if (each.kind, each.of) == ("class", class_name)
    )
    return [each for each in of_the_class if level in each.levels]
