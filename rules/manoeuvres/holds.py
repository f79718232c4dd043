"""A hold: the grapple check that wins it, the effects that record it, and its end."""

from msgspec.structs import replace

from rules.abilities.outcomes import set_off
from rules.abilities.uses import triggered_by
from rules.model.ability import Attack, Invoke, Trigger
from rules.model.base import ROUND, CreatureId
from rules.model.effect import Effect, Link, Origin, Role
from rules.model.events import EffectChanged
from rules.srd import skills
from rules.srd.actions import hindrance
from rules.srd.damage import deal
from rules.srd.effects import begin_effect, end_effect, end_effects
from rules.srd.enchantments import as_counted
from rules.srd.links import GRAPPLING, HELD, link_to, links_of
from rules.srd.strike import strike_at
from rules.srd.weapon_damage import HitPart, extra_parts, roll_damage, weapon_dice
from rules.srd.weapons import kinds_of
from rules.stacking import total_of
from rules.table import Table

KEEP_PIN = "keep-pin"


def grappler(table: Table, who: CreatureId | None, fixed: int | None = None) -> skills.Roller:
    """Returns one side of a grapple check. A fixed bonus replaces the creature's own."""
    if who is None or fixed is not None:
        return skills.Roller(who, "grapple check", total_of("sheet", fixed or 0))
    return skills.Roller(who, "grapple check", table.stats(who).grapple())


def resister(table: Table, who: CreatureId) -> skills.Roller:
    """Returns the side of a grapple check that resists a hold, or escapes one."""
    return grappler(table, who).plus("grease", 10 * ("greased" in table.stats(who).traits))


def grappler_against(table: Table, who: CreatureId, target: CreatureId) -> skills.Roller:
    """Returns one side of a grapple check, at the bonus that won its hold on the target."""
    held = link_to(table[target], who, *HELD)
    return grappler(table, who, held[1].bonus if held else None)


def resists(table: Table, who: CreatureId | None) -> bool:
    return who is None or "helpless" not in table.stats(who).conditions


def overpowers(table: Table, actor: skills.Roller, target: CreatureId) -> bool:
    """Returns whether the actor wins an opposed grapple check. The helpless put up none."""
    return not resists(table, target) or skills.opposed(table, actor, resister(table, target))


def are_grappling(table: Table, one: CreatureId, other: CreatureId) -> bool:
    return bool(link_to(table[one], other, *HELD) or link_to(table[other], one, *HELD))


def link_effect(table: Table, link: Link, origin: Origin = Origin()) -> Effect:  # noqa: B008
    """Builds the effect for one end of a link. It ends with the other creature or the fight."""
    condition = "grappling" if link.role in GRAPPLING else link.role
    return Effect(
        link.role if link.role in ("swallowed", "engulfed") else condition,
        conditions=(condition,),
        source=origin.ability if link.other is None else table[link.other].name,
        origin=origin if link.other is None else replace(origin, by=link.other),
        ends_on=("fight-end",) if link.other is None else ("fight-end", "user-gone"),
        link=replace(link, since=table.state.now),
    )


def take_hold(
    table: Table, target: CreatureId, held: Effect, role: Role | None = "holding"
) -> None:
    """Begins a hold on both creatures. With no role, the holder isn't grappling itself."""
    begin_effect(table, target, held)
    if role and held.link and held.link.other is not None:
        begin_effect(table, held.link.other, link_effect(table, Link(role, target)))


def renew(table: Table, who: CreatureId, standing: Effect, hold: Effect) -> None:
    """Puts a hold in the place of the one that stands, so that it doesn't end and begin again."""
    table.emit(EffectChanged(who, replace(hold, id=standing.id, began=standing.began)))


def pin_down(table: Table, who: CreatureId, target: CreatureId) -> None:
    """Pins for a round. One who feeds on a pin tries each turn to keep it up."""
    pin = link_effect(table, Link("pinned", who))
    if triggered_by(table, who, "pin"):
        pin = replace(pin, repeats=(Invoke(KEEP_PIN),), on_users_turn=True)
    else:
        pin = replace(pin, ends=table.after(ROUND))
    standing = link_to(table[target], who, "pinned")
    if standing:
        renew(table, target, standing[0], pin)
    else:
        begin_effect(table, target, pin)
    follow_up(table, who, target, "grapple")
    last_won = standing[1].since if standing and table.state.fight else None
    if last_won is None or last_won.clock < table.state.clock:
        follow_up(table, who, target, "pin")


def separate(table: Table, one: CreatureId, other: CreatureId) -> None:
    """Ends a grapple for both, and with it any pin and all that lasts until release."""
    _let_go(table, one, other)
    _let_go(table, other, one)


def break_free(table: Table, who: CreatureId) -> None:
    """Ends every hold that a creature is in or has, as when it teleports."""
    for bearer in table.creatures:
        for effect, link in links_of(bearer, "pinned", *HELD):
            if who in (bearer.id, link.other):
                end_effect(table, bearer.id, effect)


def drop_slack_holds(table: Table) -> None:
    """Ends the holds and pins of those who can't act. One who is pinned stays in the grapple."""
    bearers = table.under_special_effects()
    links = [(x.id, each, each.link) for x in bearers for each in x.effects if each.link]
    for who, effect, link in links:
        holder = table.state.creatures.get(link.other or 0)
        if holder and link.role in ("pinned", "held") and is_limp(table, holder.id):
            is_pinned = link_to(holder, who, "pinned") and not is_limp(table, who)
            if not is_pinned:
                end_effect(table, who, effect)


def is_limp(table: Table, who: CreatureId) -> bool:
    return not resists(table, who) or hindrance(table.stats(who)) is not None


def _let_go(table: Table, who: CreatureId, other: CreatureId) -> None:
    def ties(effect: Effect) -> bool:
        if effect.link:
            return effect.link.other == other and effect.link.role not in ("feinted", "watching")
        return "release" in effect.ends_on and effect.origin.by in (who, other)

    if table.is_alive(who):
        end_effects(table, who, ties)


def follow_up(table: Table, who: CreatureId, target: CreatureId, trigger: Trigger) -> None:
    """Sets off what a won check brings, such as constricting."""
    for ability in triggered_by(table, who, trigger):
        if table.is_alive(who) and table.is_alive(target):
            set_off(table, who, ability, target)


def hurt_with(table: Table, who: CreatureId, target: CreatureId, weapon: Attack) -> None:
    """Deals a weapon's damage, with no attack roll and nothing riding on it."""
    if not weapon.damage:
        return
    strike = strike_at(table.stats(who), table.stats(target), as_counted(table.stats(who), weapon))
    main = HitPart(weapon_dice(strike.attacker, weapon, strike.situation), kinds_of(strike.attack))
    extras = extra_parts(weapon.damage[1:], main.kinds, 1, ())
    with table.acting(who, "manoeuvre", "grapple"):
        deal(table, target, roll_damage(table, who, target, main, extras), by=who)
