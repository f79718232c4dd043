"""Disarming and sundering, which are won by opposed attack rolls."""

from msgspec.structs import replace

from rules.features.unarmed import unarmed_strike
from rules.gear.worn import in_use
from rules.manoeuvres import contests
from rules.model.ability import Attack
from rules.model.base import CreatureId
from rules.model.commands import Manoeuvre
from rules.model.effect import Effect
from rules.model.events import Manoeuvred
from rules.model.gear import Gear
from rules.model.keywords import DISARMED
from rules.model.predicates import Situation
from rules.monsters.heads import MANY_HEADED, strike_head
from rules.refusal import Refusal
from rules.srd import breakage, skills
from rules.srd.effects import impose
from rules.srd.enchantments import as_counted, as_enchanted
from rules.srd.strike import strike_at
from rules.srd.weapon_damage import HitPart, extra_parts, roll_damage, weapon_dice
from rules.srd.weapons import (
    UNKNOWN_DICE,
    bare_bonus,
    every_attack,
    is_called,
    kinds_of,
    situation_of,
)
from rules.stats import Stats
from rules.table import Table

_EDGE = 4  # of a weapon's heft, and of each size
_GRIP_EDGES = {"two-handed": _EDGE, "light": -_EDGE, "unarmed": -_EDGE}
_EMPTY_HANDED = ("natural", "unarmed")


def weapon_in_hand(stats: Stats, wanted: str | None) -> Attack:
    """Returns the weapon named, or else the first in hand, with those for melee first."""
    sheet = stats.sheet
    dropped = {each.source for each in stats.creature.effects if each.name == DISARMED}
    own = [each for each in every_attack(sheet) if each.name not in dropped]
    if wanted:
        own.append(unarmed_strike(sheet))
        own = [each for each in own if is_called(each, wanted)]
        if not own:
            raise Refusal(f"{stats.creature.name} has no {wanted} in hand.")
    unknown = Attack("weapon", (0,), grip="natural" if dropped else None)
    unknown = replace(unknown, bonuses=(bare_bonus(sheet, unknown),))
    return min(own, key=lambda each: (each.grip == "natural", each.ranged), default=unknown)


def _weapon_roll(
    table: Table, who: CreatureId, weapon: Attack, rival: CreatureId, *words: str
) -> skills.Roller:
    stats, in_melee = table.stats(who), replace(weapon, ranged=False)
    bonus = strike_at(stats, table.stats(rival), in_melee, words=words).bonus(weapon.bonuses[0])
    if weapon.ranged:
        bonus = bonus.plus("Str for Dex", stats.sheet.modifier("str") - stats.sheet.modifier("dex"))
    else:
        grip = "light" if weapon.grip == "natural" else weapon.grip or ""
        bonus = bonus.plus(grip, _GRIP_EDGES.get(grip, 0))
    bonus = bonus.plus("size", _EDGE * max(0, stats.size - table.stats(rival).size))
    return skills.Roller(who, f"opposed {weapon.name} roll", bonus)


# Disarm


def disarm(table: Table, command: Manoeuvre) -> None:
    who, target = command.who, command.target
    if contests.is_beyond(table, target, "disarming"):
        return
    own = weapon_in_hand(table.stats(who), command.weapon)
    theirs = weapon_in_hand(table.stats(target), command.their_weapon)
    if theirs.grip in _EMPTY_HANDED:
        table.object_to(f"{table[target].name} has no weapon in hand.")
    contests.provoke(table, who, target, "disarm", foils=True)
    actor = _disarm_roll(table, who, own, target, "disarm").plus("circumstances", command.bonus)
    if _knock_away(table, actor, who, target, theirs):
        return
    no_counter = table.stats(who).has("no-counter", Situation.of("disarm"))
    safe = own.grip in _EMPTY_HANDED or theirs.ranged or no_counter
    if not safe and contests.can_react(table.stats(target)):
        # A weapon that is made for disarming helps against the answer too.
        answer = _disarm_roll(table, target, theirs, who, "disarm")
        _knock_away(table, answer, target, who, own, "disarm")


def _disarm_roll(
    table: Table, who: CreatureId, weapon: Attack, rival: CreatureId, *words: str
) -> skills.Roller:
    roller = _weapon_roll(table, who, weapon, rival, *words)
    return roller.plus("no melee weapon", -_EDGE if weapon.ranged else 0)


def _knock_away(
    table: Table,
    actor: skills.Roller,
    who: CreatureId,
    target: CreatureId,
    weapon: Attack,
    *words: str,
) -> bool:
    won = skills.opposed(table, actor, _disarm_roll(table, target, weapon, who, *words))
    table.emit(Manoeuvred(who, target, "disarm", won, weapon.name))
    if won:
        impose(table, target, Effect(DISARMED, source=weapon.name, ends_on=("fight-end",)))
    return won


# Sunder


def sunder(table: Table, command: Manoeuvre) -> None:
    who, target = command.who, command.target
    if contests.is_beyond(table, target, "sundering"):
        return
    own, other = _striking_weapon(table, who, command.weapon), table.stats(target)
    at_a_head = MANY_HEADED in other.traits
    item = Gear("head") if at_a_head else command.item or _item_in_hand(other, command.their_weapon)
    if at_a_head and "slashing" not in kinds_of(own):
        table.object_to(f"Only a slashing weapon severs a head, and the {own.name} is none.")
    contests.provoke(table, who, target, "sunder")
    actor = _weapon_roll(table, who, own, target, "sunder").plus("circumstances", command.bonus)
    theirs = weapon_in_hand(other, item.name if _is_wielded(other, item) else None)
    won = "helpless" in other.conditions or skills.opposed(
        table, actor, _weapon_roll(table, target, theirs, who)
    )
    table.emit(Manoeuvred(who, target, "sunder", won, item.name))
    if not won:
        return
    # A bonus against a kind of creature is no help against its gear.
    situation = situation_of(own).plus("sunder")
    main = HitPart(weapon_dice(table.stats(who), own, situation), kinds_of(own))
    extras = extra_parts(own.damage[1:], main.kinds, 1, ())
    blows = roll_damage(table, who, target, main, extras)
    if at_a_head:
        strike_head(table, target, blows)
    else:
        breakage.strike_item(table, target, item, blows)


def _is_wielded(stats: Stats, item: Gear) -> bool:
    return any(each.name == item.name for each in every_attack(stats.sheet))


def _item_in_hand(stats: Stats, wanted: str | None) -> Gear:
    """Returns the piece of gear that is named, or else the first weapon."""
    held = [each for each in in_use(stats.sheet) if each.place in ("held", "shield")]
    if named := [each for each in held if wanted and wanted.casefold() in each.name]:
        return named[0]
    weapon = weapon_in_hand(stats, wanted)
    if weapon.grip in _EMPTY_HANDED:
        raise Refusal(f"{stats.creature.name} has no weapon in hand.")
    return next((each for each in held if each.name == weapon.name), Gear(weapon.name))


def _striking_weapon(table: Table, who: CreatureId, wanted: str | None) -> Attack:
    stats = table.stats(who)
    weapon = as_counted(stats, as_enchanted(stats, weapon_in_hand(stats, wanted)))
    kinds = set(kinds_of(weapon))
    if not weapon.damage or weapon.damage[0].amount == UNKNOWN_DICE:
        raise Refusal(f"{table[who].name}'s weapon isn't on the sheet. Give it with set attacks=.")
    if weapon.ranged or ("piercing" in kinds and kinds.isdisjoint(("slashing", "bludgeoning"))):
        table.object_to(f"Sundering takes a slashing or bludgeoning blow, and not a {weapon.name}.")
    return weapon
