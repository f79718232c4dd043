"""The turn card: what a creature must do, what it can do, and what it takes to hurt it."""

from collections.abc import Iterator

from rules.model.base import SAVES, Save
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State
from rules.sightings import is_kept_secret
from rules.srd.actions import ACTION_NAMES
from rules.srd.conditions import CONDITIONS
from rules.srd.links import HELD, links_of
from rules.stats import Stats
from tracker.sheets.defences import describe_reduction
from tracker.sheets.vocabulary import DAMAGE_KINDS
from tracker.views.abilities.outcomes import effect_in_words, repeats_in_words
from tracker.views.creatures.armor import melee_ac, other_acs
from tracker.views.creatures.badges import Badge, Gravity, badges
from tracker.views.creatures.casters import magic_facts
from tracker.views.creatures.facts import CardFact, Priority, fact
from tracker.views.creatures.features import feature_facts
from tracker.views.creatures.holds import holds_in
from tracker.views.creatures.offence import attack_facts
from tracker.views.creatures.own_abilities import ability_facts
from tracker.views.lines import Line, sentence, short_span, time_left

# These are in the sums, or among the threats, and leave the GM nothing to do.
_COUNTED_IN = (
    *("shaken", "sickened", "dazzled", "off guard", "flat-footed", "energy drained"),
    *("ability damaged", "ability drained", "diseased", "poisoned"),
)


def card_facts(state: State, stats: Stats) -> list[CardFact]:
    creature = stats.creature
    effects = (each for effect in creature.effects for each in _effect(state, creature, effect))
    conditions = [*_conditions(state, stats), *effects]
    magic = list(magic_facts(stats))
    # A cleric's spells matter more than its small powers, and a paladin's or a dragon's less.
    highest = max((slot.level for slot in stats.creature.slots), default=0)
    is_a_caster_first = 2 * highest + 1 >= stats.sheet.level
    return [
        *(each for each in conditions if each.rank == Priority.URGENT),
        *_figures(state, stats),
        # Defences matter most out of its turn, when it is a target.
        *_defences(stats, Priority.PASSIVE if stats.creature is state.current else Priority.MAIN),
        *attack_facts(state, stats),
        *(magic if is_a_caster_first else ()),
        *ability_facts(state, stats),
        *feature_facts(stats),
        *(() if is_a_caster_first else magic),
        *(each for each in conditions if each.rank != Priority.URGENT),
    ]


def _conditions(state: State, stats: Stats) -> Iterator[CardFact]:
    creature = stats.creature
    holds = holds_in(state).get(creature.id, [])
    if holds:
        commands = "escape" if links_of(creature, *HELD) else "grapple, pin or release"
        yield fact(Priority.URGENT, f"{', '.join(holds)}: {commands}", "warning")
    for badge in badges(state, stats):
        if badge.condition in CONDITIONS:
            yield _condition(badge, badge.condition, is_told=bool(holds))


def _condition(badge: Badge, name: str, *, is_told: bool) -> CardFact:
    """Words one condition. `is_told` means that a line about its holds has come before."""
    known = CONDITIONS[name]
    text = f"{badge}: {known.summary}"
    if name in _COUNTED_IN or (is_told and name == "grappling"):
        return fact(Priority.BACKGROUND, text, "quiet")
    if badge.gravity == Gravity.HELPLESS:
        return fact(
            Priority.URGENT, text, "danger", brief=text if name == "dead" else f"{badge}: helpless"
        )
    if name == "prone":
        return fact(Priority.URGENT, text, "warning", brief=f"{badge}: stand up")
    if known.no_actions:
        return fact(Priority.URGENT, text, "warning", brief=f"{badge}: can't act")
    if known.forbids:
        barred = " or ".join(ACTION_NAMES[action] for action in known.forbids[:2])
        return fact(Priority.URGENT, text, "warning", brief=f"{badge}: can't {barred}")
    return fact(
        Priority.URGENT if badge.gravity <= Gravity.HAMPERED else Priority.PASSIVE, text, "warning"
    )


def _figures(state: State, stats: Stats) -> Iterator[CardFact]:
    touch, flat = melee_ac(stats, touch=True), melee_ac(stats, unready=True)
    others = other_acs(state, stats)
    star = "*" if others else ""
    yield fact(Priority.MAIN, f"AC {melee_ac(stats)}{star}, touch {touch}, flat {flat}")
    if others:
        yield fact(Priority.MAIN, f"*AC {', '.join(others)}", "warning")
    yield fact(Priority.MAIN, ", ".join(_save_text(stats, save) for save in SAVES))


def _save_text(stats: Stats, save: Save) -> str:
    total = stats.save(save)
    return f"{save.title()} {total.value:+}" if total else f"{save.title()} -"


def _defences(stats: Stats, rank: Priority) -> Iterator[CardFact]:
    """Yields its damage reduction, resistances and immunities."""
    if wards := ", ".join(_wards(stats)):
        yield fact(rank, wards)
    # Those of its type are many, and matter less than one to a kind of damage.
    by_features = (threat for source in stats.held.sources for threat in source.immune)
    usual = (
        set(stats.nature.immune).union(by_features).difference(set(DAMAGE_KINDS) - {"nonlethal"})
    )
    if notable := set(stats.immunities) - usual:
        yield fact(rank, f"immune to {_listed(notable)}")
    if usual:
        yield fact(Priority.BACKGROUND, f"by nature immune to {_listed(usual)}", "quiet")


def _listed(words: set[str]) -> str:
    return ", ".join(sorted(word.replace("-", " ") for word in words))


def _wards(stats: Stats) -> Iterator[str]:
    sheet, effects = stats.sheet, stats.sources
    reductions = (*sheet.dr, *(each.dr for each in effects if each.dr))
    yield from (f"DR {describe_reduction(each)}" for each in dict.fromkeys(reductions))
    if stats.spell_resistance:
        yield f"SR {stats.spell_resistance}"
    if miss := max((each.miss_chance for each in effects), default=0):
        yield f"{miss}% miss"
    resisted = [*sheet.resist.items(), *(item for each in effects for item in each.resist.items())]
    if highest := dict(sorted(resisted)):
        yield f"resists {', '.join(f'{kind} {points}' for kind, points in highest.items())}"
    by_effects = (kind for each in effects for kind in each.vulnerable)
    if weak := {*sheet.vulnerable, *stats.nature.vulnerable, *by_effects}:
        yield f"vulnerable to {_listed(weak)}"
    if stats.fast_healing:
        yield f"fast healing {stats.fast_healing}"
    if mending := sheet.regeneration:
        lethal = f" (not {', '.join(mending.lethal)})" if mending.lethal else ""
        yield f"regeneration {mending.amount}{lethal}"
    if sheet.turn_resistance:
        yield f"turn resistance {sheet.turn_resistance:+}"


def _effect(state: State, bearer: Creature, effect: Effect) -> Iterator[CardFact]:
    if effect.follow_up:
        offer = f"{sentence(effect.name)}? Type cleave TARGET"
        yield fact(Priority.URGENT, offer, "good", name=sentence(effect.name))
        return
    does = effect_in_words(effect)
    if effect.name in CONDITIONS and not does:
        return
    left = f"{short_span(time_left(state, effect.ends))} left" if effect.ends else ""
    secret = "secret" if is_kept_secret(state, bearer, effect) else ""
    notes = ", ".join(filter(None, (left, secret)))
    name = f"{effect.name} ({notes})" if notes else effect.name
    text = f"{name}: {does}" if does else name
    each_turn = effect.repeats and not effect.every
    is_told_as_a_hold = effect.link and (not each_turn or effect.link.role == "pinned")
    if effect.name == NEGATIVE_LEVEL or is_told_as_a_hold:
        yield CardFact(Priority.BACKGROUND, None, (Line(text),))
    elif restrictions := ", ".join(_restrictions(effect)):
        yield fact(Priority.URGENT, text, "warning", brief=f"{effect.name}: {restrictions}")
    elif each_turn:
        yield fact(
            Priority.READY, text, "warning", brief=f"{effect.name}: {repeats_in_words(effect)}"
        )
    else:
        yield fact(Priority.LESSER, text, brief=name)


def _restrictions(effect: Effect) -> Iterator[str]:
    yield from (f"can't {ACTION_NAMES[action]}" for action in effect.forbids)
    if effect.escape_dc:
        yield f"escape DC {effect.escape_dc}"
    if effect.break_dc:
        yield f"break DC {effect.break_dc}"
