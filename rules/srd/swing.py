"""One swing of a weapon: the attack roll, the damage, and what a hit brings."""

from msgspec.structs import replace

from rules.abilities import triggers
from rules.abilities.moments import react
from rules.abilities.uses import triggered_by
from rules.dice import Dice
from rules.gear.ammunition import loaded
from rules.model.ability import Attack
from rules.model.amounts import Damage
from rules.model.base import CreatureId
from rules.model.events import Attacked, Reason, Unaffected
from rules.model.tactics import Swing, Tactics
from rules.resolution import Occasion
from rules.srd.attack_roll import AttackResult, is_stopped, roll_attack
from rules.srd.checks import saving_throw
from rules.srd.damage import can_touch, deal
from rules.srd.defences import Blow, Defences
from rules.srd.enchantments import as_counted, without_magic
from rules.srd.hit_points import kill
from rules.srd.precision import SNEAK, sneak_attack
from rules.srd.reach import spend_feint
from rules.srd.saddle import height_words
from rules.srd.smite import smite
from rules.srd.strike import BANE, Strike, strike_at
from rules.srd.surroundings import is_dragged
from rules.srd.weapon_damage import (
    HitPart,
    extra_parts,
    harm_of,
    hit_occasion,
    roll_damage,
    weapon_dice,
)
from rules.srd.weapons import UNKNOWN_DICE, all_kinds_of, kinds_of, with_kinds
from rules.stacking import Total
from rules.table import Table

_BANE_DICE = Damage("2d6")
_COUP_DC = 10


def swing(
    table: Table, who: CreatureId, target: CreatureId, planned: Swing, tactics: Tactics
) -> bool:
    """Makes one attack, and returns whether it hit."""
    if table[who].sheet.gear:
        planned = loaded(table, who, planned, tactics.arrows)
    if "brilliant energy" in planned.attack.qualities and table[target].sheet.lifeless:
        table.emit(Unaffected(target, "brilliant energy", "immune"))
        return False
    smiting = smite(table, who, target) if "smite" in tactics.words else {}
    attacker = table.stats(who)
    attack = as_counted(attacker, planned.attack)
    defender = table.stats(target)
    if "antimagic" in defender.traits:  # A weapon loses its magic on the way in.
        plain = without_magic(attacker, attack)
        planned = replace(planned, bonus=planned.bonus + plain.bonuses[0] - attack.bonuses[0])
        attack = plain
    if attack.blessed and attack.damage and "evil" in defender.own_words:
        attack = with_kinds(attack, (*kinds_of(attack), "magic"))
    words = planned.words + height_words(table, who, target, attack)
    strike = strike_at(attacker, defender, attack, tactics, words)
    bonus = strike.bonus(planned.bonus).plus("smite", smiting.get("attack", 0))
    wielded = _as_wielded(attack, tactics)
    result = _result(table, strike if wielded is attack else replace(strike, attack=wielded), bonus)
    if result != "miss":
        with table.acting(who, "hit", attack.name):
            _land(table, strike, wielded, smiting.get("damage", 0), critical=result == "critical")
            _land_other_arrows(table, strike, wielded)
    spend_feint(table, strike)
    return result != "miss"


def _land_other_arrows(table: Table, strike: Strike, attack: Attack) -> None:
    """Deals the damage of each arrow after the first, with no critical hit or sneak attack."""
    tactics = strike.tactics
    for _ in range(tactics.arrows - 1):
        if table.is_alive(strike.who) and table.is_alive(strike.target):
            later = replace(strike, tactics=replace(tactics, sneak=False, extra=_blunt(tactics)))
            _land(table, later, attack, 0, critical=False)


def _blunt(tactics: Tactics) -> tuple[Damage, ...]:
    """Returns the extra dice that the GM typed, but for a sneak attack's."""
    return tuple(each for each in tactics.extra if SNEAK not in each.kinds)


def _land(table: Table, strike: Strike, attack: Attack, extra: int, *, critical: bool) -> None:
    """Deals a hit's damage, with `extra` points in the weapon's own, and then what rides on it."""
    who, target, tactics = strike.who, strike.target, strike.tactics
    times = attack.multiplier if critical else 1
    # Against the immune, a critical hit brings only what the weapon adds to one.
    is_multiplied = critical and not strike.defender.immune_to("critical-hits")
    main = _main_part(strike, attack, times if is_multiplied else 1, extra)
    extras = [*attack.damage[1:], *_blunt(tactics)]
    if strike.is_against_its_bane and replace(_BANE_DICE, against=attack.bane) not in extras:
        extras.append(_BANE_DICE)
    parts = extra_parts(extras, main.kinds, times, strike.situation.against)
    sneak = sneak_attack(table, strike) if attack.damage or not attack.touch else None
    if sneak:
        parts.append(HitPart(sneak, kinds_of(attack), label="sneak attack"))
    blows, dealt = roll_damage(table, who, target, main, parts), None
    if blows:
        lessened = _rolled_with(table, strike, blows)
        lessened = lessened or ("halved" if is_dragged(strike.attacker, attack) else None)
        dealt = deal(
            table,
            target,
            blows,
            lessened=lessened,
            by=who,
            touch=attack.touch,
            ranged=attack.ranged,
        )
        if "coup" in tactics.words:
            _save_or_die(table, target, blows, dealt)
    elif attack.damage or not (attack.riders or attack.touch):
        table.tell("unknown-damage")
    occasion = hit_occasion(strike, dealt, sneak=bool(sneak), critical=critical)
    riders = (*attack.riders, *tactics.riders)
    triggers.after_hit(table, strike, riders, occasion, critical=critical)


def _rolled_with(table: Table, strike: Strike, blows: list[Blow]) -> Reason | None:
    """Lets the target answer a blow that would bring it to 0 hp. Returns how that lessens it."""
    if not triggered_by(table, strike.target, "felling"):
        return None
    target = table[strike.target]
    through, lethal = harm_of(strike.defender, blows)
    if not 0 < target.hp <= lethal - target.temp_hp:
        return None
    share = react(table, target.id, "felling", Occasion(strike.incoming, through)).share
    return None if share == "whole" else "saved" if share == "half" else "evaded"


def _as_wielded(attack: Attack, tactics: Tactics) -> Attack:
    if tactics.nonlethal is None and not tactics.kinds:
        return attack
    kinds = (*kinds_of(attack), *tactics.kinds)
    if not Blow(0, tactics.kinds).from_weapon:
        kinds = tactics.kinds
    if tactics.nonlethal:
        kinds += ("nonlethal",)
    elif tactics.nonlethal is not None:
        kinds = tuple(kind for kind in kinds if kind != "nonlethal")
    return with_kinds(attack, kinds)


def _result(table: Table, strike: Strike, bonus: Total) -> AttackResult:
    attack, is_coup = strike.attack, "coup" in strike.tactics.words
    if not (attack.automatic or is_coup):
        return roll_attack(table, strike, bonus)
    if is_stopped(table, replace(strike, attack=replace(attack, automatic=True)), bonus):
        return "miss"
    result: AttackResult = "critical" if is_coup else "hit"
    if not can_touch(table, strike.who, strike.target, all_kinds_of(attack)):
        result = "miss"
    table.emit(Attacked(strike.who, strike.target, attack.name, result))
    return result


def _main_part(strike: Strike, attack: Attack, times: int, extra: int) -> HitPart:
    if not attack.damage or attack.damage[0].amount == UNKNOWN_DICE:
        return HitPart(Dice(), kinds_of(attack))
    extra += BANE if strike.is_against_its_bane else 0
    dice = weapon_dice(strike.attacker, attack, strike.situation).plus(extra)
    # A hit deals at least 1, and no dice at all would mean that they aren't known.
    dice = dice if dice.groups else Dice(bonus=max(1, dice.bonus))
    if strike.attacker.all_modifiers("multiplier"):
        situation = strike.situation.plus("critical") if times > 1 else strike.situation
        times = max(1, times + strike.attacker.total("multiplier", situation))
    return HitPart(dice.times(times), kinds_of(attack), times)


def _save_or_die(table: Table, target: CreatureId, blows: list[Blow], dealt: int) -> None:
    """Rolls the save against a coup de grace. A blow made nonlethal can't kill."""
    if table[target].death or not any(map(Defences(table.stats(target)).is_lethal, blows)):
        return
    if not saving_throw(table, target, "fort", _COUP_DC + dealt, ("the coup de grace",)):
        kill(table, target, "a coup de grace")
