"""A creature's abilities, with their DCs as they are now and whether they are ready."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.abilities.items import item_spell
from rules.abilities.kinds import is_a_choice
from rules.abilities.spell_uses import spell_use
from rules.abilities.tree import awaiting_the_gm, first_save, walk
from rules.abilities.uses import (
    abilities_of,
    bar_to_use,
    counts_points,
    is_running,
    own_use,
    recharged_at,
    uses_left,
)
from rules.energy_drain import EnergyDrain
from rules.house_rules import HOUSE_RULES
from rules.model.ability import ITEM, Ability, DealDamage, Trigger
from rules.model.creature import Creature
from rules.model.effect import Origin
from rules.model.state import State
from rules.refusal import Refusal
from rules.srd.actions import hindrance
from rules.stats import Stats
from tracker.sheets.amounts import describe_amount, describe_span
from tracker.views.abilities.outcomes import in_words
from tracker.views.creatures.facts import CardFact, Priority, fact, shortened
from tracker.views.creatures.own_figures import with_own_figures
from tracker.views.lines import Line, counted, short_span, time_left

if TYPE_CHECKING:
    from tracker.content.entries import ContentEntry

_LONGEST_WORKING = 100  # characters
_WHEN: dict[Trigger, str] = {
    "hit": "on a hit",
    "all-hit": "on two hits",
    "grapple": "on a won grapple",
    "pin": "on a pin",
    "grappling": "each round of a grapple",
    "struck": "when struck",
    "kill": "on a kill",
    "zero-hp": "at 0 hp",
    "death": "on death",
    "exposure": "on those near",
    "always": "always on",
    "wound": "when wounded",
    "damage": "on damage",
    "spell": "on a spell",
    "smite": "on a smite",
    "charge": "on a charge",
    "sneak": "on a sneak attack",
    "attack": "as it attacks",
    "ally-hit": "on an ally's hit",
    "incoming": "when about to be hit",
    "felling": "on a felling blow",
    "drop": "when a foe drops",
    "contest": "in a manoeuvre",
    "check": "on a check",
    "failed-save": "on a failed save",
    "cast": "as it casts",
    "summon": "on what it summons",
    "hindered": "when magic hinders it",
    "mount-hit": "when its mount is hit",
    "scene": "in some surroundings",
    "level": "with a new level",
    "turn": "on its turn",
}


def ability_facts(state: State, stats: Stats) -> Iterator[CardFact]:
    """Yields its abilities, those that it chooses first. Spell-like ones share an entry."""
    creature = stats.creature
    own = sorted(
        abilities_of(creature, HOUSE_RULES).values(),
        key=lambda each: each.trigger != "use" or not is_a_choice(each),
    )
    # A spell that it holds goes by the same name as the ability that cast it.
    held = {each.name for each in own if each.again and not each.casts}
    own += (each for each in stats.sheet.abilities if each.casts and each.name in held)
    spell_likes = [each for each in own if each.casts and ITEM not in each.tags]
    with_the_attacks = [
        *EnergyDrain().abilities(stats.sheet),
        *(each for each in own if each.trigger == "sneak" and _is_plain_damage(each)),
    ]
    listed = [each for each in own if each not in (*spell_likes, *with_the_attacks)]
    pools = {each.name for each in listed if not each.outcomes}
    by_hand = awaiting_the_gm(listed)
    for ability in listed:
        if _pool_of(ability) in pools or ability.name in by_hand:
            continue
        sharers = [each for each in listed if _pool_of(each) == ability.name]
        if sharers and ability.name in pools:
            yield _pool_fact(state, stats, ability, sharers)
        else:
            yield _ability_fact(state, stats, ability)
    if by_hand:
        heading = "Yours to run:"
        told = (ability_line(state, creature, each) for each in listed if each.name in by_hand)
        yield CardFact(
            Priority.READY,
            Line(f"{heading} {', '.join(by_hand)}"),
            tuple(Line(each, "quiet") for each in told),
            grows=False,
            name=heading,
            shorter=shortened(heading, by_hand)[:-1],
            tally="yours to run",
        )
    if spell_likes:
        ready = [each for each in spell_likes if not bar_to_use(state, creature, each)]
        # The scarcest are the strongest.
        ready.sort(key=lambda each: each.limit is None)
        names = [_brief(state, creature, each) for each in ready]
        rank = Priority.READY if ready and not hindrance(stats, "cast") else Priority.LESSER
        lines = tuple(next(iter(_ability_fact(state, stats, each).full)) for each in spell_likes)
        heading = "Spell-like:"
        brief = Line(f"{heading} {', '.join(names) or 'none left'}")
        shorter = shortened(heading, names) if names else ()
        yield CardFact(rank, brief, lines, name=heading, shorter=shorter, tally="spell-like")


def _is_plain_damage(ability: Ability) -> bool:
    return all(
        isinstance(each, DealDamage) and not any(part.kinds for part in each.parts)
        for each in ability.outcomes
    )


def _pool_of(ability: Ability) -> str | None:
    return ability.limit.shared_with if ability.limit else None


def _pool_fact(state: State, stats: Stats, pool: Ability, sharers: list[Ability]) -> CardFact:
    """Makes one entry of abilities that spend the same uses, as a bard's songs do."""
    each_one = [_ability_fact(state, stats, each) for each in sharers]
    heading, names = f"{_brief(state, stats.creature, pool)}:", [each.name for each in sharers]
    lines = tuple(line for each in each_one for line in each.full)
    rank, brief = min(each.rank for each in each_one), Line(f"{heading} {', '.join(names)}")
    shorter = (*shortened(heading, names)[:-1], heading.removesuffix(":"))
    return CardFact(rank, brief, lines, name=pool.name, shorter=shorter, tally=pool.name)


def _ability_fact(state: State, stats: Stats, ability: Ability) -> CardFact:
    found = _ranked_fact(state, stats, ability)
    if found.brief and found.rank == Priority.READY and ability.limit and ability.limit.recharge:
        # Whether a breath is back is the first thing that a GM looks for.
        figures = found.brief.text.removeprefix(ability.name).strip(" ()")
        return replace(found, rank=Priority.MAIN, shorter=(f"{ability.name.split()[0]} {figures}",))
    return found


def _ranked_fact(state: State, stats: Stats, ability: Ability) -> CardFact:
    creature = stats.creature
    text, brief = ability_line(state, creature, ability), _brief(state, creature, ability)
    if bar_to_use(state, creature, ability):
        is_awaited = ability.trigger == "use" and recharged_at(state, creature, ability)
        return fact(Priority.READY if is_awaited else Priority.LESSER, text, "quiet", brief=brief)
    if ability.trigger == "exposure":
        return fact(Priority.READY, text, "warning", brief=brief)
    if not ((ability.outcomes or ability.casts) and is_a_choice(ability)):
        return fact(Priority.LESSER, text, "quiet", brief=brief)
    if ability.trigger == "use" and (hindrance(stats, "use") or is_running(creature, ability)):
        return fact(Priority.LESSER, text, "quiet", brief=brief)
    is_chosen = ability.trigger in ("use", "smite") and ITEM not in ability.tags
    found = fact(
        Priority.READY if is_chosen else Priority.PASSIVE, text, brief=brief, name=ability.name
    )
    # A potion's name says what it does.
    return replace(found, grows=ITEM not in ability.tags, tally=ability.name)


def in_use(creature: Creature, ability: Ability) -> tuple["ContentEntry | None", Origin]:
    """Returns the spell that the ability stands for, if any, and its present level and DC."""
    user = Stats(creature)
    use = own_use(user, ability)
    if ability.casts and (entry := _spell_named(ability.casts)):
        if ITEM in ability.tags:
            return entry, item_spell(user, ability, entry.ability, use)[0].origin
        return entry, spell_use(user, entry.ability, use).origin
    return None, use.origin


def _spell_named(name: str) -> "ContentEntry | None":
    from tracker.content.catalogue import catalogue  # Most fights start without it.

    return catalogue("spells").find(name)


def ability_line(state: State, creature: Creature, ability: Ability) -> str:
    try:
        spell, origin = in_use(creature, ability)
    except Refusal as broken:  # One slip in the user's spells must not take the whole card away.
        return f"{ability.name}: {broken}"
    own = with_own_figures(spell.ability if spell else ability, Stats(creature), origin.level)
    does = in_words(own, origin, brief=True)
    if spell and "; if " in f"; {does}" and len(does) > _LONGEST_WORKING and not first_save(own):
        does = spell.facts.get("summary", does)  # Its many cases would only bewilder.
    if ability.text and not is_a_choice(ability):
        does = ability.text.removesuffix(".")  # When to type it matters more than its steps.
    if not does and ability.trigger == "always":
        return f"{ability.name}: counted already"
    is_only_counted = ITEM in ability.tags and not (ability.text or ability.casts)
    does = does or ("" if is_only_counted else "yours to run")
    limit = limit_text(state, creature, ability)
    name = f"{ability.name} ({limit})" if limit else ability.name
    return name if does in ("", *ability.name.split()) else f"{name}: {does}"


def limit_text(state: State, creature: Creature, ability: Ability) -> str:
    parts, limit = [], ability.limit
    if ability.trigger in ("damage", "spell") and ability.weapons:
        parts.append(f"on {', '.join(ability.weapons)}")
    elif ability.trigger != "use":
        parts.append(_WHEN[ability.trigger])
    if limit and limit.uses is not None:
        left = uses_left(state, creature, ability)
        if limit.per == "ever":
            parts.append(f"{left} left")
        else:
            parts.append(f"{left} of {counted(limit.uses, 'use')} a {limit.per}")
    if limit and limit.recharge:
        wait = _wait(state, creature, ability)
        parts.append(wait or f"ready, every {describe_span(limit.recharge)}")
    return ", ".join(parts)


def _wait(state: State, creature: Creature, ability: Ability) -> str:
    if uses_left(state, creature, ability) == 0:
        return "spent"
    due = recharged_at(state, creature, ability)
    return f"back in {short_span(time_left(state, due))}" if due else ""


def _brief(state: State, creature: Creature, ability: Ability) -> str:
    """Gives the ability's name, its dice, its save, and whether it is ready."""
    try:
        spell, origin = in_use(creature, ability)
    except Refusal:
        return f"{ability.name} (broken)"
    resolved, parts = spell.ability if spell else ability, []
    # An ability with one roll of damage, such as a breath, is known by its dice.
    blows = (each for each in walk(ability.outcomes) if isinstance(each, DealDamage))
    harms = {each.parts[0].amount for each in blows}
    if len(harms) == 1 and ability.trigger == "use" and not counts_points(ability):
        parts.append(describe_amount(harms.pop(), origin.level))
    save = None if resolved.harmless else first_save(resolved)
    if save and (dc := origin.dc if save.dc is None else save.dc) is not None:
        parts.append(f"{save.kind.title()} {dc}")
    if wait := _wait(state, creature, ability):
        parts.append(wait)
    elif (left := uses_left(state, creature, ability)) is not None:
        parts.append(f"{left} left")
    elif ability.limit:
        parts.append("ready")
    figures = ", ".join(parts) or _WHEN.get(ability.trigger)
    return f"{ability.name} ({figures})" if figures else ability.name
