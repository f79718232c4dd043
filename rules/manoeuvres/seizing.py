"""What monsters and spells do with a hold: grab, squeeze, attach, swallow and engulf."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.abilities.amounts import user_of
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.manoeuvres import contests, holds, severing
from rules.model.ability import Invoke
from rules.model.base import CreatureId
from rules.model.effect import Effect, Link
from rules.model.events import Attacked, EffectEnded, Manoeuvred, Unaffected
from rules.model.keywords import OUT_OF_THE_FIGHT
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.defences import Blow
from rules.srd.effects import begin_effect, end_effect, end_effects, spend_points
from rules.srd.links import GRAPPLING, HELD, WITH_ONE_LIMB, link_to, links_of
from rules.srd.stances import WITH_A_LIMB
from rules.srd.weapons import every_attack
from rules.table import Rule, Table

_BEYOND_HOLDING = frozenset({"gaseous", "incorporeal", "ethereal", OUT_OF_THE_FIGHT})


def _holder(table: Table, use: Resolution, call: Invoke, *, has_bonus: bool) -> CreatureId | None:
    """Returns who holds, or None for a spell's own limbs, which hold on without the caster."""
    of_spell = use.origin.spell_level is not None or user_of(table, use) is None
    if of_spell and has_bonus:
        return None
    return contests.required_user(table, use, call)


def _hold_on(
    table: Table, use: Resolution, who: CreatureId, holder: CreatureId | None
) -> tuple[Effect, Link] | None:
    for effect, link in links_of(table[who], *HELD):
        if link.other == holder and (holder or effect.origin.ability == use.origin.ability):
            return effect, link
    return None


def _weapon_that_hit(table: Table, holder: CreatureId | None, who: CreatureId) -> str | None:
    hits = (each for each in reversed(table.events) if isinstance(each, Attacked))
    return next((each.weapon for each in hits if (each.who, each.target) == (holder, who)), None)


def _hits_like_the_last(table: Table, holder: CreatureId | None, who: CreatureId) -> int:
    swings = (each for each in table.events if isinstance(each, Attacked))
    last = holder, who, _weapon_that_hit(table, holder, who)
    return sum((x.who, x.target, x.weapon) == last and x.outcome != "miss" for x in swings)


@function(
    "grab [NUMBER] [WORD] [: OUTCOMES]",
    "grapple{at_bonus}",
    words=("apart", "by-hits"),
    roles=("bodily",),
)
def _grab(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """One who grabs `apart` isn't grappling itself, and `by-hits` adds 2 for each hit so far."""
    bonus = contests.printed_bonus(table, use, who, call)
    holder = _holder(table, use, call, has_bonus=bonus is not None)
    begun = _hold_on(table, use, who, holder) or (
        holder and holds.are_grappling(table, holder, who)
    )
    if (begun and not call.outcomes) or holder == who:
        return
    if contests.is_beyond(table, who, "grappling"):
        return
    actor, is_apart = holds.grappler(table, holder, bonus), "apart" in call.words
    if holder and not (begun or is_apart) and WITH_A_LIMB in table.stats(holder).own_words:
        actor, is_apart = actor.plus("one limb", WITH_ONE_LIMB), True
        bonus = actor.bonus.value
    elif holder and bonus is None:
        actor = holds.grappler_against(table, holder, who)
    if "by-hits" in call.words:
        actor = actor.plus("hits", 2 * _hits_like_the_last(table, holder, who))
    won = holds.overpowers(table, actor, who)
    table.emit(Manoeuvred(holder, who, "hurt" if begun else "grapple", won, use.origin.ability))
    if not won:
        return
    if not begun:
        link = Link("held", holder, bonus, _weapon_that_hit(table, holder, who))
        held = (
            holds.link_effect(table, link, use.origin)
            if holder is None
            else holds.link_effect(table, link)
        )
        holds.take_hold(table, who, held, None if is_apart else "holding")
    _after_a_win(table, use, who, holder, call)


@function("seize", "holds with no check", roles=("bodily",))
def _seize(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = contests.required_user(table, use, call)
    if not (holds.are_grappling(table, by, who) or contests.is_beyond(table, who, "grappling")):
        table.emit(Manoeuvred(by, who, "grapple", True, use.origin.ability))
        link = Link("held", by, weapon=_weapon_that_hit(table, by, who))
        holds.take_hold(table, who, holds.link_effect(table, link))


@function("in-coils: OUTCOMES", "on one alone, or on several who are two sizes smaller")
def _in_coils(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = contests.required_user(table, use, call)
    held = {who, *(each.id for each in table.creatures if link_to(each, by, *HELD))}
    if len(held) == 1 or all(table.stats(x).size <= table.stats(by).size - 2 for x in held):
        resolve(table, use, who, call.outcomes)
    else:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))


@function("squeeze [: OUTCOMES]", "on a won grapple check")
def _squeeze(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    holder = _holder(table, use, call, has_bonus=True)  # The hold has kept its bonus.
    if hold := _hold_on(table, use, who, holder):
        won = holds.overpowers(table, holds.grappler(table, holder, hold[1].bonus), who)
        table.emit(Manoeuvred(holder, who, "hurt", won, use.origin.ability))
        if won:
            _after_a_win(table, replace(use, rolled={}), who, holder, call)


def _after_a_win(
    table: Table, use: Resolution, who: CreatureId, holder: CreatureId | None, call: Invoke
) -> None:
    if holder is not None:
        holds.follow_up(table, holder, who, "grapple")
    if table.is_alive(who):
        resolve(table, replace(use, critical=False, copies=1, touch=False), who, call.outcomes)


@function("keep-pin", "a grapple check keeps the pin")
def _keep_pin(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = contests.required_user(table, use, call)
    if not (pin := link_to(table[who], by, "pinned")):
        return
    won = contests.can_react(table.stats(by))
    if won:
        won = holds.overpowers(table, holds.grappler_against(table, by, who), who)
        table.emit(Manoeuvred(by, who, "pin", won))
    if won:
        holds.pin_down(table, by, who)
    else:
        end_effect(table, who, pin[0])


@function("held-damage", "the damage of the weapon that holds")
def _held_damage(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A hold that no weapon began is made with the first on the sheet."""
    by = contests.required_user(table, use, call)
    hold = link_to(table[who], by, *HELD)
    weapons = every_attack(table[by].sheet)
    holding = [each for each in weapons if hold and each.name == hold[1].weapon]
    if weapons:
        holds.hurt_with(table, by, who, (holding or weapons)[0])


@function("attach [NUMBER] [: OUTCOMES]", "latches on{each_turn}", roles=("bodily",))
def _attach(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The hold repeats this same call, which then feeds."""
    if use.effect and use.effect.link:
        _drink(table, use, who, use.effect, call)
        return
    by = contests.required_user(table, use, call)
    standing = link_to(table[who], by, *HELD)
    if (standing and standing[0].repeats) or contests.is_beyond(table, who, "grappling"):
        return
    table.emit(Manoeuvred(by, who, "attach", True))
    held = replace(
        holds.link_effect(table, Link("held", by), use.origin),
        repeats=(call,) if call.outcomes else (),
        on_users_turn=True,
        points=contests.printed_bonus(table, use, who, call),
    )
    if standing:
        holds.renew(table, who, standing[0], held)
    else:
        holds.take_hold(table, who, held, "attached")


def _drink(table: Table, use: Resolution, who: CreatureId, hold: Effect, call: Invoke) -> None:
    def points_lost() -> int:
        return sum((*table[who].ability_damage.values(), *table[who].ability_drain.values()))

    before = points_lost()
    resolve(table, use, who, call.outcomes)
    if table.is_alive(who) and points_lost() > before:
        spend_points(table, who, hold.id, points_lost() - before)
    is_sated = hold.points is not None and points_lost() - before >= hold.points
    if is_sated and (by := user_of(table, use)) is not None:
        begin_effect(table, by, Effect("sated", forbids=("attack",), ends_on=("fight-end",)))


@function(
    "swallow [NUMBER] [ac AC] [: OUTCOMES]",
    "swallows ({amount} damage cuts out), and each turn",
    roles=("swallow", "bodily"),
)
def _swallow(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = contests.required_user(table, use, call)
    if link_to(table[who], by, "swallowed"):
        raise Refusal(f"{table[by].name} has already swallowed {table[who].name}.")
    hold = link_to(table[who], by, "held")
    if hold is None:
        table.object_to(f"{table[by].name} must first have {table[who].name} in its mouth.")
    elif table.state.fight and hold[1].since == table.state.now:
        table.object_to(f"{table[by].name} can swallow {table[who].name} only on its next turn.")
    won = holds.overpowers(table, holds.grappler_against(table, by, who), who)
    table.emit(Manoeuvred(by, who, "swallow", won))
    if not won:
        return
    jaws = (each.name for each in every_attack(table[by].sheet) if each.weapon == "bite")
    bite = next(jaws, hold[1].weapon if hold else None)
    link = Link("swallowed", by, weapon=bite, armor_class=call.armor_class)
    _take_in(table, use, who, by, link, call)
    _held_damage(table, use, who, call)


@function("engulf [: OUTCOMES]", "engulfs, and each turn")
def _engulf(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = contests.required_user(table, use, call)
    if not link_to(table[who], by, "engulfed") and not contests.is_beyond(table, who, "grappling"):
        table.emit(Manoeuvred(by, who, "engulf", True))
        _take_in(table, use, who, by, Link("engulfed", by), call)
        resolve(table, use, who, call.outcomes)


@function("crush: OUTCOMES", "pins, and each turn", roles=("bodily",))
def _crush(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The pin repeats this same call, which hurts, and then takes a grapple check to keep."""
    by = contests.required_user(table, use, call)
    if use.effect and use.effect.link:
        resolve(table, use, who, call.outcomes)
        if table.is_alive(who):
            won = holds.overpowers(table, holds.grappler(table, by), who)
            table.emit(Manoeuvred(by, who, "pin", won))
            if not won:
                holds.separate(table, who, by)
            elif not link_to(table[by], who, "holding"):  # A pin that is kept up is a grapple.
                begin_effect(table, by, holds.link_effect(table, Link("holding", who)))
    elif not link_to(table[who], by, "pinned") and not contests.is_beyond(table, who, "grappling"):
        if not holds.are_grappling(table, by, who):
            holds.take_hold(table, who, holds.link_effect(table, Link("held", by)), None)
        pin = holds.link_effect(table, Link("pinned", by), use.origin)
        begin_effect(table, who, replace(pin, repeats=(call,), on_users_turn=True))


def _take_in(
    table: Table, use: Resolution, who: CreatureId, by: CreatureId, link: Link, call: Invoke
) -> None:
    """Puts the target inside. It is then grappling, and the one outside is not."""
    inside = replace(
        holds.link_effect(table, link, use.origin),
        repeats=call.outcomes,
        on_users_turn=True,
        points=contests.printed_bonus(table, use, who, call),
    )
    outside = [
        (bearer, effect)
        for bearer, other in ((who, by), (by, who))
        for effect, old in links_of(table[bearer], "pinned", *GRAPPLING)
        if old.other == other
    ]
    holds.take_hold(table, who, inside, None)
    # The hold changes its form and doesn't end, so no rule is told of these.
    for bearer, effect in outside:
        table.emit(EffectEnded(bearer, effect.id))


@function("teleport", "is out of any hold")
def _teleport(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    holds.break_free(table, who)
    end_effects(table, who, lambda effect: "tethered" in effect.traits)


class Seizing(Rule):
    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if effect.link:
            if effect.link.role in GRAPPLING and effect.link.other is not None:
                holds.separate(table, who, effect.link.other)
        elif effect.repeats and not table[who].death:
            # A spell's hold goes with the spell.
            for hold, link in links_of(table[who], "held"):
                if link.other is None and hold.origin.ability == effect.origin.ability:
                    end_effect(table, who, hold)

    def meets_blows(self, table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
        severing.burn_bonds(table, who, blows)
        return blows

    def hp_fell(self, table: Table, who: CreatureId, before: int) -> None:
        cutter = table.state.creatures.get(table.actor or 0)
        if cutter and (inside := link_to(cutter, who, "swallowed")):
            spend_points(table, cutter.id, inside[0].id, before - table[who].hp)

    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        changed = effect.form and table.stats(who).incorporeal
        if changed or not _BEYOND_HOLDING.isdisjoint((*effect.conditions, *effect.traits)):
            holds.break_free(table, who)
        elif effect.conditions:
            self.wounded(table, who)

    def wounded(self, table: Table, who: CreatureId) -> None:
        if holds.is_limp(table, who):
            holds.drop_slack_holds(table)

    def settling(self, table: Table) -> None:
        holds.drop_slack_holds(table)
