"""Each class's features, and the feats that change a sheet's figures."""

from collections.abc import Sequence
from functools import lru_cache

from rules.features import abilities as grant
from rules.features.feature import Feature
from rules.model.amounts import Modifier, Reduction
from rules.model.sheet import ClassLevels
from rules.srd.classes import LAST_CLASS_LEVEL


def _every(step: int, first: int) -> range:
    return range(first, LAST_CLASS_LEVEL + 1, step)


def _on_paper(name: str, levels: Sequence[int]) -> Feature:
    return Feature(name, levels, on_paper=True)


def _evasion(level: int) -> Feature:
    return Feature("evasion", [level], traits=("evasion",))


def _uncanny_dodge(first: int, improved: int) -> tuple[Feature, Feature]:
    return (
        Feature("uncanny dodge", [first], traits=("uncanny-dodge",)),
        Feature("improved uncanny dodge", [improved], traits=("improved-uncanny-dodge",)),
    )


_TRAP_SENSE = Feature(
    "trap sense",
    _every(3, 3),
    against=(Modifier("ref", 1, against="trap"), Modifier("ac", 1, "dodge", against="trap")),
)
# The rules for these are in files of their own, which ask how many steps a sheet has.
FAVORED_ENEMY = Feature("favored enemy", [1, *_every(5, 5)])
FLURRY_EASES = Feature("a lighter flurry penalty", [5, 9])
GREATER_FLURRY = Feature("greater flurry", [11])
KI_STRIKE = Feature("ki strike", [4, 10, 16])
SNEAK_ATTACK = Feature("sneak attack", _every(2, 1))
UNARMED_DAMAGE = Feature("unarmed damage", [1, *_every(4, 4)])

FEATURES: dict[str, tuple[Feature, ...]] = {
    "barbarian": (
        Feature("fast movement", speed=10),
        Feature("rage", [1, *_every(4, 4)], grant.rage),
        *_uncanny_dodge(2, 5),
        _TRAP_SENSE,
        Feature("damage reduction", _every(3, 7), dr=Reduction(1)),
        Feature("greater rage", [11]),
        Feature("indomitable will", [14]),
        Feature("tireless rage", [17]),
        Feature("mighty rage", [20]),
    ),
    "bard": (
        Feature("bardic music", [1], grant.bardic_music),
        _on_paper("bardic knowledge", [1]),
        Feature("countersong", [1], grant.countersong),
        Feature("fascinate", [1], grant.fascinate),
        Feature("inspire courage", [1, 8, 14, 20], grant.inspire_courage),
        Feature("inspire competence", [3], grant.inspire_competence),
        Feature("suggestion", [6], grant.suggestion),
        Feature("inspire greatness", [9], grant.inspire_greatness),
        Feature("song of freedom", [12], grant.song_of_freedom),
        Feature("inspire heroics", [15], grant.inspire_heroics),
        Feature("mass suggestion", [18], grant.mass_suggestion),
    ),
    "cleric": (Feature("turn or rebuke undead"),),
    "druid": (
        _on_paper("animal companion", [1]),
        _on_paper("nature sense", [1]),
        _on_paper("wild empathy", [1]),
        _on_paper("woodland stride", [2]),
        _on_paper("trackless step", [3]),
        Feature("resist nature's lure", [4], against=(Modifier("saves", 4, against="fey-spell"),)),
        Feature("wild shape", [5, 6, 7, 10, 14, 18], grant.wild_shape),
        Feature("the newest kind of wild shape", [8, 11, 12, 15, 20]),
        Feature("venom immunity", [9], immune=("poison",)),
        _on_paper("a thousand faces", [13]),
        _on_paper("timeless body", [15]),
        Feature("elemental shape", [16, 18, 20], grant.elemental_shape),
    ),
    "fighter": (_on_paper("a bonus feat", [1, *_every(2, 2)]),),
    "monk": (
        _on_paper("a bonus feat", [1, 2, 6]),
        Feature("Wisdom to AC", score_to_ac="wis", unarmored=True),
        Feature("flurry of blows", [1], grant.flurry_of_blows),
        *(UNARMED_DAMAGE, FLURRY_EASES, GREATER_FLURRY, KI_STRIKE),
        _evasion(2),
        Feature("still mind", [3], against=(Modifier("saves", 2, against="enchantment"),)),
        Feature("fast movement", _every(3, 3), speed=10, unarmored=True),
        _on_paper("the latest step of slow fall", _every(2, 4)),
        Feature("purity of body", [5], immune=("mundane-disease",)),
        Feature("AC bonus", _every(5, 5), ac=1, unarmored=True),
        Feature("wholeness of body", [7], grant.wholeness_of_body),
        Feature("improved evasion", [9], traits=("improved-evasion",)),
        Feature("diamond body", [11], immune=("poison",)),
        Feature("abundant step", [12], grant.abundant_step),
        Feature("diamond soul", [13], spell_resistance=10),
        Feature("quivering palm", [15], grant.quivering_palm),
        Feature("quivering palm", [15], grant.will_to_die),
        _on_paper("timeless body", [17]),
        _on_paper("tongue of the sun and moon", [17]),
        Feature("empty body", [19], grant.empty_body),
        Feature("perfect self", [20], dr=Reduction(10, (("magic",),))),
    ),
    "paladin": (
        _on_paper("aura of good", [1]),
        _on_paper("detect evil", [1]),
        Feature("smite evil", [1, *_every(5, 5)], grant.smite_evil),
        Feature("divine grace", [2], score_to_saves="cha"),
        Feature("lay on hands", [2], grant.lay_on_hands),
        Feature("aura of courage", [3], grant.aura_of_courage, immune=("fear",)),
        Feature("divine health", [3], immune=("disease",)),
        Feature("turn undead", [4]),
        _on_paper("special mount", [5]),
        Feature("remove disease", _every(3, 6), grant.remove_disease),
    ),
    "ranger": (
        FAVORED_ENEMY,
        _on_paper("Track", [1]),
        _on_paper("wild empathy", [1]),
        _on_paper("the latest feat of the combat style", [2, 6, 11]),
        _on_paper("Endurance", [3]),
        _on_paper("animal companion", [4]),
        _on_paper("woodland stride", [7]),
        _on_paper("swift tracker", [8]),
        _evasion(9),
        _on_paper("camouflage", [13]),
        _on_paper("hide in plain sight", [17]),
    ),
    "rogue": (
        SNEAK_ATTACK,
        _on_paper("trapfinding", [1]),
        _evasion(2),
        _TRAP_SENSE,
        *_uncanny_dodge(4, 8),
        _on_paper("a special ability", _every(3, 10)),
    ),
    "sorcerer": (_on_paper("summon familiar", [1]),),
    "wizard": (
        _on_paper("summon familiar", [1]),
        _on_paper("Scribe Scroll", [1]),
        _on_paper("a bonus feat", _every(5, 5)),
    ),
    "adept": (_on_paper("summon familiar", [2]),),
}

FEATS = {
    feat.name: feat
    for feat in (
        Feature("diehard", traits=("diehard",)),
        Feature("great fortitude", save="fort"),
        Feature("improved initiative", init=4),
        Feature("iron will", save="will"),
        Feature("lightning reflexes", save="ref"),
        Feature("stunning fist", grants=grant.stunning_fist),
        Feature("weapon finesse", traits=("weapon-finesse",)),
        # A rogue may take this in place of a feat.
        Feature("improved evasion", traits=("improved-evasion",)),
    )
}


def known_feats(names: tuple[str, ...]) -> list[Feature]:
    keys = (name.partition("(")[0].strip().lower().replace("-", " ") for name in names)
    return [FEATS[key] for key in keys if key in FEATS]


def gained_at(class_name: str | None, level: int) -> list[Feature]:
    """Returns the features that one class level brings or improves."""
    return [feature for feature in FEATURES.get(class_name or "", ()) if level in feature.levels]


@lru_cache(maxsize=256)
def features_of(classes: tuple[ClassLevels, ...]) -> tuple[tuple[Feature, int], ...]:
    """Returns each feature that those classes have reached, with the levels in its class."""
    levels: dict[str, int] = {}
    for taken in classes:
        levels[taken.name] = levels.get(taken.name, 0) + taken.levels
    return tuple(
        (feature, level)
        for name, level in levels.items()
        for feature in FEATURES.get(name, ())
        if feature.steps_at(level)
    )
