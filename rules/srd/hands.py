"""The stunned and the panicked drop what they hold, and must pick a weapon up to use it."""

from msgspec.structs import replace

from rules.gear.worn import armor_worn
from rules.model.ability import Attack
from rules.model.amounts import Modifier
from rules.model.base import CreatureId
from rules.model.commands import MakeAttack
from rules.model.effect import Effect
from rules.model.sheet import Sheet
from rules.srd.actions import hindrance
from rules.srd.conditions import FEAR
from rules.srd.effects import end_effects, impose
from rules.srd.forms import has_hands
from rules.srd.weapons import every_attack
from rules.table import Table

_DROPPED, _SHIELDLESS = "weaponless", "shieldless"
_LOOSENING = frozenset({"stunned", *FEAR})  # Lesser fears may add up to panic.


def _is_held(weapon: Attack) -> bool:
    return weapon.grip not in ("natural", "unarmed", None)


def _held_shield(sheet: Sheet) -> int:
    """Returns the AC of a shield in the hand. A buckler, which can't bash, is strapped on."""
    if any(armor.weight == "shield" and not item.weapon for item, armor in armor_worn(sheet)):
        return 0
    parts = sheet.ac_parts
    return parts.get("shield", 0) + parts.get("shield enhancement", 0) if has_hands(sheet) else 0


def drop_what_is_held(table: Table, who: CreatureId, cause: Effect) -> None:
    """Empties the hands of one whom the effect has stunned or panicked."""
    if _LOOSENING.isdisjoint(cause.conditions) or not table.is_alive(who):
        return
    stats = table.stats(who)
    if {"stunned", "panicked"}.isdisjoint(stats.conditions) or _DROPPED in stats.own_words:
        return
    weapons = list(every_attack(stats.sheet))
    is_armed = any(map(_is_held, weapons))
    if is_armed or (has_hands(stats.sheet) and (stats.sheet.gear or not weapons)):
        table.tell("drops-all", who)
    if is_armed and table.state.fight:
        impose(table, who, Effect(_DROPPED, secret=cause.secret, ends_on=("fight-end",)))
    shield = _held_shield(stats.sheet)
    if shield and table.state.fight and _SHIELDLESS not in stats.own_words:
        lost = Effect(_SHIELDLESS, modifiers=(Modifier("ac", -shield, "shield"),))
        impose(table, who, replace(lost, secret=cause.secret, ends_on=("fight-end",)))


def take_up(table: Table, who: CreatureId, weapon: Attack, command: MakeAttack) -> None:
    """Has one who dropped its weapon get one in hand, which leaves time for a single attack."""
    if _DROPPED not in table.stats(who).own_words or not _is_held(weapon):
        return
    if command.full or any(each in command.tactics for each in ("opportunity", "charge", "coup")):
        table.object_to(
            f"{table[who].name} dropped its weapon, and picking it up leaves only a single attack. "
            f"If it has one in hand: uncond {_DROPPED}."
        )
    elif hindrance(table.stats(who), "full-attack"):
        table.object_to(
            f"{table[who].name} dropped its weapon, and picking it up takes its one action. "
            f"Once it has: uncond {_DROPPED}."
        )
    else:
        table.tell("picks-up", who, text=weapon.name)
    end_effects(table, who, lambda effect: effect.name == _DROPPED)
