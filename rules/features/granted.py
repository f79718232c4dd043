"""The abilities that a creature has by its class levels and feats, as they now stand."""

from functools import lru_cache

from rules.features.feature import Holder
from rules.features.lists import features_of, known_feats
from rules.model.ability import Ability
from rules.model.base import modifier_of
from rules.model.creature import Creature
from rules.model.sheet import ClassLevels
from rules.stats import stats_of


def class_abilities(creature: Creature) -> tuple[Ability, ...]:
    sheet = creature.sheet
    career = sheet.classes, sheet.feats, sheet.level
    # Most creatures have none, and scores take time to work out.
    if not _granted(*career, 0, 0, 0):
        return ()
    stats = stats_of(creature)
    wis, cha = modifier_of(stats.score("wis")), modifier_of(stats.score("cha"))
    return _granted(*career, wis, cha, len(creature.negative_levels))


@lru_cache(maxsize=512)
def _granted(
    classes: tuple[ClassLevels, ...],
    feats: tuple[str, ...],
    hit_dice: int,
    wis: int,
    cha: int,
    drained: int,
) -> tuple[Ability, ...]:
    monk_level = sum(taken.levels for taken in classes if taken.name == "monk")
    held = (*features_of(classes), *((feat, monk_level) for feat in known_feats(feats)))
    return tuple(
        feature.grants(Holder(level, feature.steps_at(level), hit_dice, wis, cha, drained))
        for feature, level in held
        if feature.grants
    )
