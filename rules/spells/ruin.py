"""Harm to gear: a weapon that is dropped or destroyed, and armor that is eaten away."""

from collections.abc import Sequence

from rules.abilities.amounts import roll_amount, user_of
from rules.functions import function
from rules.model.ability import Attack, Invoke
from rules.model.amounts import Modifier
from rules.model.base import CreatureId
from rules.model.effect import Effect
from rules.model.events import Attacked, EffectBegan, Unaffected
from rules.model.keywords import DISARMED
from rules.model.predicates import ANY_TIME
from rules.monsters.corrosion import has_metal
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.spells.metal import offset_searing
from rules.srd.defences import Blow
from rules.srd.effects import begin_effect, end_effect, impose
from rules.srd.hands import drop_what_is_held
from rules.srd.opportunities import provoke_target
from rules.srd.weapons import every_attack, is_called, situation_of
from rules.stacking import Total
from rules.table import Rule, Table

_RUINED = "ruined"
_GEAR = ("weapon", "armor", "shield")


@function(
    "ruin [AMOUNT] WORDS",
    "ruins {amount} {gear}",
    words=(*_GEAR, "nonmagical", "metal"),
    roles=("weapon",),
)
def _ruin(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    parts, magic = [each for each in _GEAR if each in call.words], "nonmagical" not in call.words
    if "metal" in call.words and not any(
        has_metal(table, who, each, magic=magic) for each in parts
    ):
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))
        return
    if "weapon" in call.words:
        if use.touch and (by := user_of(table, use)) is not None:
            provoke_target(table, by, who, ANY_TIME)
        _ruin_weapon(table, use, who, call.words)
    for part in ("armor", "shield"):
        if part in call.words:
            _ruin_armor(table, use, who, part, call)


def _ruin_of(table: Table, who: CreatureId, weapon: Attack) -> Effect | None:
    ruins = (each for each in table[who].effects if _RUINED in each.traits)
    return next((each for each in ruins if each.source == weapon.name), None)


def _weapon_in_hand(table: Table, use: Resolution, who: CreatureId) -> Attack | None:
    """Returns the weapon named, or else the one that has just struck, or else the first."""
    made = [
        each
        for each in every_attack(table.stats(who).sheet)
        if each.grip not in ("natural", "unarmed") and not _ruin_of(table, who, each)
    ]
    blows = (each for each in reversed(table.events) if isinstance(each, Attacked))
    struck = next((each.weapon for each in blows if each.who == who), "")
    weapon = next((each for each in made if is_called(each, use.weapon or struck)), None)
    if weapon is None and use.weapon:
        raise Refusal(f"{table[who].name} holds no {use.weapon}.")
    return weapon


def _ruin_weapon(table: Table, use: Resolution, who: CreatureId, only: Sequence[str]) -> None:
    weapon = _weapon_in_hand(table, use, who)
    if (
        weapon is None
        or ("nonmagical" in only and weapon.enhancement)
        or ("metal" in only and not situation_of(weapon).using.isdisjoint(("metal-free", "bow")))
    ):
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))
    else:
        begin_effect(table, who, Effect("ruined weapon", source=weapon.name, traits=(_RUINED,)))


@function("drop", "drops its weapon", roles=("weapon",))
def _drop(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    if weapon := _weapon_in_hand(table, use, who):
        impose(table, who, Effect(DISARMED, source=weapon.name, ends_on=("fight-end",)))
    else:
        table.emit(Unaffected(who, "weapon", "no-score"))


@function("repair", "repairs one damaged piece of gear", roles=("weapon",))
def _repair(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    sheet = table[who].sheet
    pieces = (*(each.name for each in sheet.gear), *(each.name for each in every_attack(sheet)))
    names = {f"damaged {each}" for each in pieces if (use.weapon or "").casefold() in each}
    if wear := next((each for each in table[who].effects if each.name in names), None):
        end_effect(table, who, wear)
    else:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))


def _ruin_armor(table: Table, use: Resolution, who: CreatureId, part: str, call: Invoke) -> None:
    """Takes armor's bonus away. With no parts listed, that is all that a touch ignores."""
    sheet, name = table[who].sheet, f"ruined {part}"
    unlisted = sheet.ac - sheet.touch_ac if part == "armor" and not sheet.ac_parts else 0
    earlier = (each for each in table[who].effects if each.name == name)
    whole = sheet.ac_parts.get(part, unlisted) + sheet.ac_parts.get(f"{part} enhancement", 0)
    left = whole + sum(each.modifiers[0].amount for each in earlier)
    lost = min(left, roll_amount(table, use, who, call.amount, name)) if call.amount else left
    if lost > 0:
        begin_effect(
            table, who, Effect(name, stacks=True, modifiers=(Modifier("ac", -lost, part),))
        )
    else:
        table.emit(Unaffected(who, part, "no-score"))


class Ruin(Rule):
    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        drop_what_is_held(table, who, effect)

    def meets_blows(self, table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
        if table[who].effects:
            offset_searing(table, who, blows)
        return blows

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        """The swings that are left of a full attack are lost, and a new one is refused."""
        if (ruin := _ruin_of(table, who, attack)) is None:
            return False
        began = (each.effect for each in table.events if isinstance(each, EffectBegan))
        if ruin in began or table.underway:
            table.emit(Unaffected(who, f"attack with the {attack.name}", "unable"))
            return True
        table.object_to(f"{table[who].name}'s {attack.name} is ruined.")
        return False
