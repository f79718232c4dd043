"""Aiding another against one foe."""

from rules.manoeuvres.weapon_contests import weapon_in_hand
from rules.model.base import ROUND
from rules.model.commands import Manoeuvre
from rules.model.effect import Effect, Link, Moment, Origin, Role
from rules.model.events import Manoeuvred
from rules.refusal import Refusal
from rules.srd.checks import roll_d20
from rules.srd.effects import begin_effect, end_effects
from rules.srd.strike import strike_at
from rules.table import Table

_ARMOR_CLASS, _HELP = 10, 2


def assist(table: Table, command: Manoeuvre) -> None:
    """Rolls to aid another. The bonus lasts until it is used, or until the helper's next turn."""
    who, ally, foe = command.who, command.ally, command.target
    if ally is None or ally in (who, foe) or table[ally].death:
        raise Refusal("It takes a helper, a living ally and a foe. Try assist Ann Brom g1")
    weapon = weapon_in_hand(table.stats(who), command.weapon)
    if weapon.ranged:
        table.object_to(f"Helping needs a melee attack, and the {weapon.name} is ranged.")
    bonus = strike_at(table.stats(who), table.stats(foe), weapon).bonus(weapon.bonuses[0])
    bonus, purpose = bonus.plus("circumstances", command.bonus), f"to help {table[ally].name}"
    won = roll_d20(table, who, "attack", purpose, bonus, _ARMOR_CLASS, naturals=True).passed
    table.emit(Manoeuvred(who, foe, command.kind, won, table[ally].name))
    if not won:
        return
    role: Role = "assisted" if command.kind == "assist" else "guarded"
    origin, seat, ends = Origin("aid another", who), table[who].seat, table.after(ROUND)
    end_effects(table, ally, lambda effect: effect.origin == origin)
    aid = Effect(
        role,
        source=table[who].name,
        origin=origin,
        conditions=(role,),
        ends=Moment(ends.clock, seat.place) if table.state.fight and seat else ends,
        ends_on=("used", "fight-end"),
        link=Link(role, foe, _HELP),
    )
    begin_effect(table, ally, aid)
