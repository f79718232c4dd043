"""Disarming and sundering, which are won by opposed attack rolls."""

from msgspec.structs import replace

from rules.features.unarmed import unarmed_strike
from rules.functions import function
from rules.gear.worn import in_use
from rules.manoeuvres import contests, severing
from rules.model.ability import Attack, Invoke
from rules.model.base import CreatureId
from rules.model.commands import Manoeuvre
from rules.model.effect import Effect
from rules.model.events import Manoeuvred
from rules.model.gear import Gear
from rules.model.keywords import DISARMED
from rules.model.predicates import Situation
from rules.monsters.heads import MANY_HEADED, strike_head
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd import breakage, skills
from rules.srd.checks import roll_d20
from rules.srd.defences import Blow
from rules.srd.effects import impose
from rules.srd.enchantments import as_counted, as_enchanted
from rules.srd.strike import strike_at
from rules.srd.weapon_damage import HitPart, extra_parts, roll_damage, weapon_dice
from rules.srd.weapons import (
    UNKNOWN_DICE,
    bare_bonus,
    every_attack,
    has_dropped_all,
    is_called,
    kinds_of,
    situation_of,
    weapons_dropped,
)
from rules.stacking import total_of
from rules.stats import Stats
from rules.table import Table

_EDGE = 4  # of a weapon's heft, and of each size
_GRIP_EDGES = {"two-handed": _EDGE, "light": -_EDGE, "unarmed": -_EDGE}
_OBJECT_AC = 3
_EMPTY_HANDED = ("natural", "unarmed")


def weapon_in_hand(stats: Stats, wanted: str | None) -> Attack:
    """Returns the weapon named, or else the first in hand, with those for melee first."""
    sheet = stats.sheet
    dropped = weapons_dropped(stats.creature)
    own = [x for x in every_attack(sheet) if not has_dropped_all(stats.creature, sheet, x)]
    if wanted:
        own.append(unarmed_strike(sheet))
        own = [each for each in own if is_called(each, wanted)]
        if not own:
            raise Refusal(f"{stats.creature.name} has no {wanted} in hand.")
    unknown = Attack("weapon", (0,), grip="natural" if dropped else None)
    unknown = replace(unknown, bonuses=(bare_bonus(sheet, unknown),))
    return min(own, key=lambda each: (_is_bodily(each), each.ranged), default=unknown)


def _is_bodily(attack: Attack) -> bool:
    """Returns whether it is a part of the body, as a bite, a strand or a spit is."""
    return attack.grip == "natural" or (attack.touch and attack.grip in (None, "mechanical"))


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
    if table.stats(who).incorporeal:
        table.object_to(f"{table[who].name} has no solid body to disarm with.")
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


@function("disarm NUMBER", "disarm{at_bonus}")
def _disarm_from_afar(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by, theirs = contests.required_user(table, use, call), weapon_in_hand(table.stats(who), None)
    if theirs.grip in _EMPTY_HANDED:
        table.object_to(f"{table[who].name} has no weapon in hand.")
    bonus = total_of("spell", contests.printed_bonus(table, use, who, call) or 0)
    bonus = bonus.plus("size", _EDGE * max(0, table.stats(by).size - table.stats(who).size))
    _knock_away(table, skills.Roller(by, "opposed roll to disarm", bonus), by, who, theirs)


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
    if MANY_HEADED in other.traits:
        if "slashing" not in kinds_of(own):
            table.object_to(f"Only a slashing weapon severs a head, and the {own.name} is none.")
        if blows := _sundering_blows(table, command, own, target, "head"):
            strike_head(table, target, blows)
    elif not _severs(table, command, own):
        if who == target:
            raise Refusal(f"{table[who].name} is caught in no {command.their_weapon or 'web'}.")
        item = command.item or _item_in_hand(other, command.their_weapon)
        if blows := _sundering_blows(table, command, own, target, item.name):
            breakage.strike_item(table, target, item, blows)


def _severs(table: Table, command: Manoeuvre, own: Attack) -> bool:
    """Cuts at a bond or a limb, if one is named or the target holds nothing else to strike."""
    who, target, wanted = command.who, command.target, command.their_weapon or ""
    is_armed = weapon_in_hand(table.stats(target), None).grip not in _EMPTY_HANDED
    if is_armed and not wanted and who != target:
        return False
    if found := severing.bond_named(table.state, target, wanted):
        bearer, bond = found
        wielder, is_slack = severing.wielder_of(bond), "slack" in bond.traits
        if blows := _sundering_blows(table, command, own, wielder, bond.name, is_slack=is_slack):
            severing.cut_bond(table, bearer, bond, blows)
        return True
    limb = severing.limb_named(table.state, target, wanted)
    if limb and (blows := _sundering_blows(table, command, own, limb[0], limb[2].words[0])):
        severing.cut_limb(table, limb, blows, target, who)
    return limb is not None


def _sundering_blows(
    table: Table,
    command: Manoeuvre,
    own: Attack,
    rival: CreatureId | None,
    thing: str,
    *,
    is_slack: bool = False,
) -> list[Blow]:
    """Rolls against whoever wields the thing, if anyone does. Returns the damage of a hit."""
    who = command.who
    if rival is None:
        bonus = table.stats(who).attack(own.bonuses[0], situation_of(own).plus("sunder"))
        bonus, purpose = bonus.plus("circumstances", command.bonus), f"{own.name} at the {thing}"
        won = roll_d20(table, who, "attack", purpose, bonus, _OBJECT_AC, naturals=True).passed
    else:
        if not is_slack:
            contests.provoke(table, who, rival, "sunder")
        other = table.stats(rival)
        theirs = _weapon_that_resists(other, thing)
        if is_slack:
            theirs = replace(theirs, ranged=False, grip=None)
        actor = _weapon_roll(table, who, own, rival, "sunder").plus("circumstances", command.bonus)
        answer = _weapon_roll(table, rival, theirs, who).plus("slack", -_EDGE * is_slack)
        won = "helpless" in other.conditions or skills.opposed(table, actor, answer)
    table.emit(Manoeuvred(who, rival or command.target, "sunder", won, thing))
    if not won:
        return []
    # A bonus against a kind of creature is no help against its gear.
    situation = situation_of(own).plus("sunder")
    main = HitPart(weapon_dice(table.stats(who), own, situation), kinds_of(own))
    return roll_damage(
        table, who, command.target, main, extra_parts(own.damage[1:], main.kinds, 1, ())
    )


def _weapon_that_resists(stats: Stats, thing: str) -> Attack:
    """Returns the thing itself if it is a weapon, and else the first for melee."""
    own = every_attack(stats.sheet)
    if any(is_called(each, thing) for each in own):
        return weapon_in_hand(stats, thing)
    usual = weapon_in_hand(stats, None)
    return next((each for each in own if usual.ranged and not each.ranged), usual)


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
