"""The moves that a creature is offered: its weapons, spells, abilities and items."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from rules.abilities.tree import deals_damage, makes_an_attack, options_of
from rules.abilities.uses import abilities_of, bar_to_use, counts_points, uses_left
from rules.model.ability import ITEM, Ability
from rules.model.base import CreatureId
from rules.model.commands import Apply, Cast
from rules.model.keywords import PERSONAL
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.spells.slot_choice import payments
from rules.srd.casters import highest_unlocked, spell_level
from rules.srd.weapons import every_attack
from rules.stats import Stats
from tracker.grammar.context import Context
from tracker.grammar.spell_names import find_spell, on_own_lists, own_names
from tracker.grammar.verbs.conjuring import creatures_offered
from tracker.phones.cards import as_known
from tracker.phones.messages import Move
from tracker.views.creatures.offence import attack_facts

_TACTICS = ("full", "charge", "flank", "defensive", "nonlethal")

Offer = tuple[Move, Ability | None]  # with what it would resolve


def offers(context: Context, who: CreatureId, name: str) -> Iterator[Offer]:
    """Yields the moves. Whether the rules allow one just now is for the GM to see."""
    stats = Stats(as_known(context.state, who))
    if stats.creature.death:
        return
    yield from ((each, None) for each in _attacks(context, stats, name))
    yield from sorted(_abilities(context, stats, name), key=lambda offer: offer[0].group)
    yield from sorted(_spells(context, stats, name), key=lambda offer: offer[0].group)
    yield Move(name, "defend", "total defence", "Other"), None
    if "prone" in stats.conditions:
        yield Move(name, "stand", "stand up", "Other"), None


def _attacks(context: Context, stats: Stats, name: str) -> Iterator[Move]:
    creature = stats.creature
    smites = any(each.trigger == "smite" for each in abilities_of(creature, RULES).values())
    words = (*_TACTICS, "smite") if smites else _TACTICS
    plain = Move(name, "attack", "", "Weapons", aim="foes", words=words, hits=True, deals=True)
    figures = {each.name: each.brief for each in attack_facts(context.state, stats)}
    granted = (attack for effect in creature.effects for attack in effect.attacks)
    weapons = dict.fromkeys(each.name for each in (*every_attack(stats.sheet), *granted))
    for weapon in weapons:
        detail = brief.text.replace(weapon, "", 1) if (brief := figures.get(weapon)) else ""
        yield replace(plain, name=weapon, detail=detail.strip())
    if not weapons:
        yield plain


def _abilities(context: Context, stats: Stats, name: str) -> Iterator[Offer]:
    state, creature = context.state, stats.creature
    own = abilities_of(creature, RULES).values()
    pools = {each.limit.shared_with for each in own if each.limit and not each.casts}
    for ability in own:
        is_only_a_pool = ability.name in pools and not ability.outcomes
        if ability.trigger != "use" or is_only_a_pool or bar_to_use(state, creature, ability):
            continue
        left = uses_left(state, creature, ability)
        move = Move(
            name,
            "turn" if "turning" in ability.tags else "use",
            ability.name,
            "Items" if ITEM in ability.tags else "Abilities",
            "" if left is None else f"{left} left",
            spends=counts_points(ability),
        )
        yield _resolving(move, _spell(context, stats, ability.casts) if ability.casts else ability)


def _spells(context: Context, stats: Stats, name: str) -> Iterator[Offer]:
    caster, catalogue = stats.creature, context.sources.spells
    if not caster.sheet.magic:
        return
    listed = own_names(context, caster)
    if not (caster.sheet.magic == "spontaneous" and caster.sheet.prepared):
        of_its_classes = on_own_lists(catalogue, caster, catalogue.names())
        listed += of_its_classes or (catalogue.names() if caster.sheet.magic == "dynamic" else ())
    for spell_name in dict.fromkeys(listed):
        spell = _spell(context, stats, spell_name)
        level = _level_paid(stats, spell_name, spell)
        if level is not None and level <= highest_unlocked(stats):
            yield _resolving(Move(name, "cast", spell_name, f"Level {level} spells"), spell)


def _level_paid(stats: Stats, name: str, spell: Ability | None) -> int | None:
    """Returns the level at which the caster can cast the spell now, or None if it can't."""
    caster = stats.creature
    if caster.sheet.magic == "dynamic":
        return spell_level(caster.sheet, spell) if spell else 0
    if caster.sheet.magic == "psionic":
        return next((n for n, names in caster.sheet.powers.items() if name in names), None)
    cast = Cast(caster.id, name, then=Apply(spell, ()) if spell else None)
    return next((each.level for each in payments(caster, cast)), None)


def _spell(context: Context, stats: Stats, name: str) -> Ability | None:
    with suppress(Refusal):  # The GM is told of a broken entry when it is cast.
        if entry := find_spell(context, stats.creature, name, loosely=False).entry:
            return context.sources.spells.ability(entry)
    return None


def _resolving(move: Move, ability: Ability | None) -> Offer:
    if ability is None or not ability.outcomes:
        return move, None
    has_targets = PERSONAL not in ability.tags and creatures_offered(ability) is None
    return replace(
        move,
        aim=("friends" if ability.harmless else "foes") if has_targets else None,
        options=tuple(creatures_offered(ability) or options_of(ability)),
        hits=makes_an_attack(ability),
        deals=deals_damage(ability.outcomes) and not move.spends,
    ), ability
