"""Effects that lie dormant under another, such as a charm under protection from evil.

A dormant effect keeps its name and its time. All that it does is put away inside it, so no other
rule needs to know.
"""

from msgspec.structs import replace

from rules.abilities.castings import parts_of
from rules.abilities.effects import with_modifiers
from rules.abilities.held_spells import is_held
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import BeginEffect, Invoke
from rules.model.amounts import Modifier
from rules.model.base import CreatureId
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.events import EffectChanged
from rules.model.keywords import (
    HELD_CHARGE,
    INSTANTANEOUS,
    OUT_OF_THE_FIGHT,
    SUMMONED,
    SUPERNATURAL,
    spells_to_level,
)
from rules.resolution import Resolution
from rules.spells.barriers import is_globe
from rules.spells.dispelling import is_dispellable, is_kept_up
from rules.srd.conditions import CONDITIONS
from rules.srd.effects import end_effects
from rules.table import Rule, Table

# Each magical part of an AC, with the type of bonus that says which attacks it stops.
_MAGIC_ARMOR = {
    "armor enhancement": "armor",
    "shield enhancement": "shield",
    "natural enhancement": "natural",
    "deflection": "deflection",
}
_OF_THE_BODY = frozenset({"poisoned", "diseased", "petrified", "grappling"})


def _words_for(effect: Effect) -> set[str]:
    """Returns the words by which a ward can suppress the effect.

    They are its names and tags, its conditions and their threats, and the types of its bonuses.
    """
    origin, known = effect.origin, (CONDITIONS[c] for c in effect.conditions if c in CONDITIONS)
    words = {effect.name.lower(), origin.ability.lower(), *origin.tags, *effect.conditions}
    words.update(threat for condition in known for threat in condition.resisted_by[:1])
    words.update(each.type for each in effect.modifiers if each.amount > 0)
    if _is_magic(effect):
        words.add("magic")
    return words


def _is_magic(effect: Effect) -> bool:
    """Tells whether antimagic suppresses it. A wound, a poison or a lost level stays."""
    tags = effect.origin.tags
    if "antimagic" in tags or INSTANTANEOUS in tags:
        return False
    stays = effect.name == NEGATIVE_LEVEL or not _OF_THE_BODY.isdisjoint(effect.conditions)
    is_timed = effect.ends or effect.ends_on or "curse" in tags or "control" in tags
    is_uncanny = SUPERNATURAL in tags or effect.form  # as a wild shape is
    return is_kept_up(effect) or bool(is_uncanny and is_timed and not stays)


def _suppresses(table: Table, ward: Effect, effect: Effect, order: list[int]) -> bool:
    if ward.id == effect.id:
        return False
    words = _words_for(effect)
    if order.index(effect.id) < order.index(ward.id):
        words.update([f"earlier-{word}" for word in words])
    if is_globe(ward) and _is_brought_in(table, ward, effect):
        words.update(map(spells_to_level, range(effect.origin.spell_level or 0, 10)))
    return not words.isdisjoint(ward.suppresses)


def _is_brought_in(table: Table, globe: Effect, effect: Effect) -> bool:
    """Tells whether a spell on the creature is younger than the globe that it has entered."""
    oldest = min((part.id for _, part in parts_of(table, globe.origin)), default=globe.id)
    is_younger = effect.id > oldest
    if globe.origin.spell_level is None:  # An innate aura is older than any spell that was cast.
        is_younger = effect.origin.spell_level is not None
    return is_dispellable(effect) and not is_held(effect) and is_younger


def _put_away(effect: Effect) -> Effect:
    """Returns the effect as it lies dormant. A summoned creature winks out with its spell."""
    winks_out = SUMMONED in effect.traits
    return Effect(
        effect.name,
        effect.id,
        effect.began,
        effect.source,
        effect.origin,
        effect.ends,
        secret=effect.secret,
        traits=(SUMMONED, OUT_OF_THE_FIGHT) if winks_out else (),
        forbids=("attack", "cast", "use") if winks_out else (),
        ends_on=effect.ends_on,
        then=effect.then,
        conjured=effect.conjured,
        leaves=effect.leaves,
        dormant=effect,
    )


def _settle(table: Table, who: CreatureId) -> None:
    creature = table.state.creatures.get(who)
    if creature is None or not any(each.suppresses or each.dormant for each in creature.effects):
        return
    whole = [each.dormant or each for each in creature.effects]
    order = [each.id for each in whole]
    wards = [each for each in whole if each.suppresses]
    working = [
        ward for ward in wards if not any(_suppresses(table, other, ward, order) for other in wards)
    ]
    for effect in creature.effects:
        suppressed = any(
            _suppresses(table, ward, effect.dormant or effect, order) for ward in working
        )
        if suppressed and not effect.dormant:
            table.emit(EffectChanged(who, _put_away(effect)))
            if "flying" in effect.traits and "antimagic" in table.stats(who).traits:
                table.tell("plummets", who)
        elif effect.dormant and not suppressed:
            woken = effect.dormant
            again = table.after(woken.every) if woken.every else None
            table.emit(EffectChanged(who, replace(woken, ends=effect.ends, next_repeat=again)))


@function("plain-armor", "printed enhancement and deflection bonuses to AC are lost")
def _plain_armor(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    """Gear has lapsed by now, so the magic that is left among the parts of its AC was typed."""
    parts = table.stats(who).sheet.ac_parts
    lost = [
        Modifier("ac", -parts[part], kind) for part, kind in _MAGIC_ARMOR.items() if parts.get(part)
    ]
    if lost:
        resolve(table, use, who, with_modifiers((BeginEffect("plain armor", zone=True),), *lost))


def _is_a_held_touch(effect: Effect) -> bool:
    touches = (each.again and each.aim and not each.aim.ranged for each in effect.abilities)
    return HELD_CHARGE in effect.traits or any(touches)


class Suppression(Rule):
    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if "gaseous" in effect.conditions:
            end_effects(table, who, _is_a_held_touch)
        _settle(table, who)

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if effect.suppresses and table.is_alive(who):
            _settle(table, who)
