"""Abilities that come by themselves: with a hit, with a kill, or at 0 hit points."""

from collections.abc import Sequence

from rules.abilities import uses
from rules.abilities.filters import on_one_side
from rules.abilities.gate import defence_against
from rules.abilities.lingering import user_gone, zone_left
from rules.abilities.moments import remind
from rules.abilities.outcomes import resolve, set_off
from rules.abilities.tree import makes_an_attack
from rules.abilities.uses import triggered_by
from rules.features.held import held_by
from rules.model.ability import Ability, Attack, Limit, Outcomes, UseAbility
from rules.model.base import CreatureId
from rules.model.effect import Effect, Origin
from rules.model.events import HpChanged
from rules.model.keywords import OUT_OF_THE_FIGHT
from rules.resolution import Occasion, Resolution
from rules.srd.actions import hindrance
from rules.srd.effects import end_effects
from rules.srd.natures import alignment_of
from rules.srd.strike import Strike
from rules.srd.weapons import situation_of
from rules.table import Rule, Table

# Damage reduction that stops all of a hit stops these too.
_NEED_A_WOUND = frozenset({"poison", "disease", "stunning", "bleeding"})


def after_hit(
    table: Table, strike: Strike, riders: Outcomes, occasion: Occasion, *, critical: bool
) -> None:
    """Resolves what rides on a hit, after its damage and in the order of the sheet."""
    who, target, attack = strike.who, strike.target, strike.attack
    wounded = "wounded" in occasion.situation.words
    end_effects(table, who, lambda each: "user-hit" in each.ends_on and each.origin.by == target)
    own = uses.abilities_of(table[who], table.rules)
    origin = Origin(by=who, alignment=alignment_of(table[who].sheet))
    granted = (
        UseAbility(ability.name.lower())
        for effect in table[who].effects
        if not effect.form  # A form's attacks have their own riders.
        for ability in effect.abilities
        if ability.trigger == "hit" and not attack.ranged
    )
    for rider in (*riders, *granted):
        named = own.get(rider.name) if isinstance(rider, UseAbility) else None
        stopped = named and not wounded and not _NEED_A_WOUND.isdisjoint(named.tags)
        if table.is_alive(target) and not (stopped or (named and named.when)):
            resolve(table, Resolution(origin, critical=critical), target, (rider,))
    _react_to_any_hit(table, strike, occasion)
    if not attack.ranged and target in table.state.creatures:
        for ability in triggered_by(table, target, "struck"):
            if _is_struck_with(ability, attack, wounded=wounded):
                _answer_blow(table, target, ability, who)


def react_to_hit(table: Table, strike: Strike, occasion: Occasion) -> None:
    """Follows the touch or the ray of an ability."""
    _react_to_any_hit(table, strike, occasion)
    if not strike.attack.ranged:
        after_touch(table, strike.who, strike.target)


def after_touch(table: Table, who: CreatureId, target: CreatureId) -> None:
    """Sets off whatever in the target's body hurts a hand that only touches it."""
    if who != target and {who, target} <= table.state.creatures.keys():
        for ability in triggered_by(table, target, "struck"):
            if "touch" in ability.weapons:
                _answer_blow(table, target, ability, who)


def _react_to_any_hit(table: Table, strike: Strike, occasion: Occasion) -> None:
    """Sets off what waits for a hit of some kind, and so rides on no one weapon."""
    who, attacker = strike.who, strike.attacker
    if who not in table.state.creatures:
        return
    for ability in triggered_by(table, who, "hit"):
        waits = ability.when and attacker.holds(ability.when, occasion.situation)
        if waits and ability.outcomes and table.is_alive(strike.target):
            set_off(table, who, ability, strike.target, occasion=occasion)
    remind(table, who, "hit", occasion.situation)
    for other in table.creatures:
        watches = other.sheet.features and "ally-hit" in held_by(other.sheet).reminders
        if watches and other.id != who and on_one_side(other, attacker.creature):
            remind(table, other.id, "ally-hit", occasion.situation)


def _is_struck_with(ability: Ability, attack: Attack, *, wounded: bool) -> bool:
    """Tells whether a blow is of the sort that it answers. `metal` must also have wounded."""
    is_made = attack.grip not in ("natural", "unarmed")
    is_metal = is_made and wounded and "metal-free" not in situation_of(attack).using
    sorts = {"natural": not is_made, "touch": not is_made, "made": is_made, "metal": is_metal}
    return all(sorts.get(sort, True) for sort in ability.weapons)


def _answer_blow(table: Table, who: CreatureId, ability: Ability, attacker: CreatureId) -> None:
    """Sets off an answer to a blow. Two who each strike back do so once each."""
    if (who, ability.name) in table.underway:
        table.tell("no-answer", who, text=ability.name)
    elif not (makes_an_attack(ability) and hindrance(table.stats(who), "attack")):
        set_off(table, who, ability, attacker)


def after_all_swings(
    table: Table, who: CreatureId, target: CreatureId, hits: Sequence[Attack]
) -> None:
    """Sets off what needs two hits of its weapon in one round, such as a rend."""
    for ability in triggered_by(table, who, "all-hit") if hits else ():
        count = sum(not ability.weapons or hit.name in ability.weapons for hit in hits)
        if count == 1 and table.state.fight:  # The other hit may be typed by itself.
            pair = Ability(f"hits for {ability.name} on {target}", limit=Limit(2, "turn"))
            count += uses.uses_left(table.state, table[who], pair) == 1
            uses.spend(table, who, pair)
        if count > 1 and table.is_alive(target):
            set_off(table, who, ability, target)


class Triggers(Rule):
    def escapes_destruction(self, table: Table, who: CreatureId) -> bool:
        if OUT_OF_THE_FIGHT in table.stats(who).traits:
            return True
        for ability in triggered_by(table, who, "zero-hp"):
            if not uses.bar_to_use(table.state, table[who], ability):
                if short := -table[who].hp:
                    table.emit(HpChanged(who, 0, "effect", short, source=ability.name))
                set_off(table, who, ability, who)
                if OUT_OF_THE_FIGHT not in table.stats(who).traits:
                    return table[who].hp > 0
                user_gone(table, who)
                return True
        return False

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        zone_left(table, who, effect)

    def died(self, table: Table, who: CreatureId) -> None:
        user_gone(table, who)
        if (killer := table.actor) is None or killer == who:
            return
        for ability in triggered_by(table, killer, "kill"):
            use = uses.own_use(table.stats(killer), ability)
            if not defence_against(table, use, who, ability):
                set_off(table, killer, ability, who)
