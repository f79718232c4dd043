"""A creature's own abilities, and the limits on using them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.abilities.amounts import roll_span
from rules.abilities.items import restock
from rules.abilities.kinds import is_for_itself
from rules.kept import kept
from rules.model.ability import ITEM, SPEND, Ability, Invoke, Limit, Trigger
from rules.model.amounts import Scaled
from rules.model.base import DAY, ROUND, CreatureId
from rules.model.creature import Creature, Spared, Spent
from rules.model.effect import Moment, Origin
from rules.model.events import SparedChanged, UsesChanged
from rules.model.keywords import SPELL_LIKE
from rules.model.sheet import Sheet
from rules.model.state import State
from rules.resolution import Resolution
from rules.scaling import size_on
from rules.srd.casters import situation_with
from rules.srd.natures import alignment_of
from rules.stats import Stats, stats_of
from rules.table import Rule, Rules, Table, joining_at

_PERIODS = {"day": DAY, "week": 7 * DAY}


def abilities_of(creature: Creature, rules: Rules) -> Mapping[str, Ability]:
    """Returns all that a creature can do, by lower-case name.

    The sheet's own abilities replace those that a rule gives, unless the sheet only names them.
    """
    return _abilities(stats_of(creature), rules)


@kept
def _abilities(stats: Stats, rules: Rules) -> Mapping[str, Ability]:
    creature, sheet = stats.creature, stats.sheet
    by_rules = (a for rule in joining_at(Rule.abilities, rules) for a in rule.abilities(sheet))
    # A later one replaces an earlier one of its name, and keeps that one's place in the order.
    found = (
        *sheet.abilities,
        *stats.held.abilities,
        *by_rules,
        *(ability for ability in sheet.abilities if ability.outcomes or ability.casts),
        *(ability for effect in creature.effects for ability in effect.abilities),
    )
    named = {ability.name.lower(): ability for ability in found}
    return {name: _worked_out(stats, ability) for name, ability in named.items()}


def _worked_out(user: Stats, ability: Ability) -> Ability:
    """Returns the ability with the DC and the uses that its sums now come to."""
    sheet, limit = user.sheet, ability.limit
    if ability.metamagic and ability in user.held.abilities:
        return _with_metamagic(ability, sheet)
    if not (ability.dc_sum or (limit and limit.uses_sum)):
        return ability
    level, situation = ability.level or sheet.level, situation_with(ability)

    def in_force(amount: Scaled) -> int:
        return size_on(sheet, amount, level - user.lost_levels, user.modifier_in(amount))

    if ability.dc_sum:
        ability = replace(ability, dc=in_force(ability.dc_sum) + user.total("dc", situation))
    if limit and (amount := limit.uses_sum):
        # Points are a sum, which negative levels lower. Uses a day come from a table.
        uses = in_force(amount) if counts_points(ability) else size_on(sheet, amount, level)
        uses += user.total("uses", situation)
        ability = replace(ability, limit=replace(limit, uses=max(0, uses)))
    return ability


def _with_metamagic(ability: Ability, sheet: Sheet) -> Ability:
    """Gives a feat's stronger form of a spell-like ability the plain one's figures and uses."""
    plain = next((each for each in sheet.abilities if each.casts == ability.casts), ability)
    limit = ability.limit
    if plain.limit and plain.limit.uses and limit and limit.uses:
        fewer = min(limit.uses, plain.limit.uses)
        limit = replace(plain.limit, uses=fewer, shared_with=_account(plain))
    return replace(plain, name=ability.name, metamagic=ability.metamagic, limit=limit)


def triggered_by(table: Table, who: CreatureId, trigger: Trigger) -> Sequence[Ability]:
    return _by_trigger(table.stats(who), table.rules).get(trigger, ())


def waits_for(table: Table, who: CreatureId, trigger: Trigger) -> bool:
    """Tells whether any of a creature's abilities or reminders has that trigger."""
    return trigger in _by_trigger(table.stats(who), table.rules)


@kept
def _by_trigger(stats: Stats, rules: Rules) -> Mapping[str, list[Ability]]:
    found: dict[str, list[Ability]] = {trigger: [] for trigger in stats.held.reminders}
    for ability in _abilities(stats, rules).values():
        found.setdefault(ability.trigger, []).append(ability)
    return found


def own_use(user: Stats, ability: Ability) -> Resolution:
    """Starts the use of a creature's own ability, at its printed level or else its Hit Dice."""
    lost = 0 if ITEM in ability.tags else user.lost_levels
    level = max(1, (ability.level or user.sheet.level) - lost)
    by, alignment = user.creature.id, alignment_of(user.sheet)
    as_spell = min(ability.levels.values(), default=None) if SPELL_LIKE in ability.tags else None
    origin = Origin(ability.name, by, level, ability.dc, as_spell, ability.tags, alignment)
    return Resolution(
        replace(origin, metamagic=ability.metamagic),
        ability.duration,
        immunity=ability.immunity,
        area=ability.area,
        unknown_dc=f"{ability.name.capitalize()} has a save with no DC. Add dc=N to the ability.",
    )


def remind(table: Table, ability: Ability) -> None:
    """Tells the GM of an ability that has no outcomes."""
    if ability.trigger == "always":
        table.tell("always-on", text=ability.name)
    else:
        table.tell("by-hand", text=ability.text)


def _has_come(state: State, moment: Moment) -> bool:
    return moment <= state.now if state.fight else moment.clock <= state.clock


def _account(ability: Ability) -> str:
    """Returns the name under which the uses are counted, which several abilities may share."""
    return ((ability.limit and ability.limit.shared_with) or ability.name).lower()


def _spent(state: State, creature: Creature, ability: Ability) -> Spent:
    spent = creature.spent.get(_account(ability), Spent())
    if spent.uses_back and _has_come(state, spent.uses_back):
        spent = Spent(recharged=spent.recharged)
    if spent.recharged and _has_come(state, spent.recharged):
        spent = replace(spent, recharged=None)
    return spent


def counts_points(ability: Ability) -> bool:
    """Returns whether one use takes several of its uses, which its outcomes spend."""
    return any(isinstance(each, Invoke) and each.function == SPEND for each in ability.outcomes)


def uses_left(state: State, creature: Creature, ability: Ability) -> int | None:
    """Returns how many uses remain, or None if they aren't counted."""
    if ability.limit is None or ability.limit.uses is None:
        return None
    return max(0, ability.limit.uses - _spent(state, creature, ability).uses)


def once_only(ability: Ability) -> Ability:
    """Limits death throes to one use, so that it is known whether they are still to come."""
    return replace(ability, limit=Limit(1, "ever"))


def throes_to_come(state: State, creature: Creature) -> list[Ability]:
    throes = (each for each in creature.sheet.abilities if each.trigger == "death")
    return [
        each
        for each in throes
        if uses_left(state, creature, once_only(each)) and not is_for_itself(each)
    ]


def recharged_at(state: State, creature: Creature, ability: Ability) -> Moment | None:
    """Returns when the ability is ready again, or None if it isn't recharging."""
    return _spent(state, creature, ability).recharged if ability.limit else None


def is_running(creature: Creature, ability: Ability) -> bool:
    """Returns whether the creature is still under its own last use of it, as in a rage."""
    origins = (effect.origin for effect in creature.effects)
    return any((each.ability, each.by) == (ability.name, creature.id) for each in origins)


def bar_to_use(state: State, creature: Creature, ability: Ability) -> str | None:
    left = uses_left(state, creature, ability)
    if left == 0:
        return f"{creature.name} has no uses of {ability.name} left."
    if left and ability.limit and left < ability.limit.cost:
        return f"{creature.name}'s {ability.name} takes {ability.limit.cost} charges, of {left}."
    if recharged_at(state, creature, ability):
        return f"{creature.name}'s {ability.name} isn't ready yet."
    return None


def spend(table: Table, who: CreatureId, ability: Ability, count: int = 1) -> None:
    if not (limit := ability.limit):
        return
    creature, count = table[who], count * limit.cost
    if ITEM in ability.tags and limit.per == "ever" and limit.uses is not None:
        restock(table, who, ability, -count)
        return
    spent = _spent(table.state, creature, ability)
    if limit.uses is not None:
        spent = replace(spent, uses=min(limit.uses, spent.uses + count))
        # The party's daily uses come back with rest. Nobody rests the foes.
        timed = limit.per == "week" or (limit.per == "day" and creature.side == "foe")
        if limit.per in ("round", "turn"):
            spent = replace(spent, uses_back=_next_start(table.state, creature, limit.per))
        elif timed and not spent.uses_back:
            spent = replace(spent, uses_back=table.after(_PERIODS[limit.per]))
    use = own_use(table.stats(who), ability)
    if seconds := roll_span(table, use, who, limit.recharge, f"time to recharge {ability.name}"):
        spent = replace(spent, recharged=table.after(seconds))
    table.emit(UsesChanged(who, _account(ability), spent))


def _next_start(state: State, creature: Creature, of: str) -> Moment:
    """Returns when the next round starts, or the creature's own next turn."""
    if of == "round" or not (state.fight and creature.seat):
        return Moment(state.clock + ROUND)
    has_acted = creature.seat.acted == state.fight.round or creature.seat.place <= state.now.place
    return Moment(state.clock + (ROUND if has_acted else 0), creature.seat.place)


def refresh_after_fight(table: Table, who: CreatureId) -> None:
    """Gives back what is counted by the round, since the next fight may start at once."""
    for account, spent in table[who].spent.items():
        if spent.uses_back and spent.uses_back.clock <= table.state.clock + ROUND:
            table.emit(UsesChanged(who, account))


def daily_uses_spent(creature: Creature, rules: Rules) -> list[str]:
    abilities = abilities_of(creature, rules).values() if creature.spent else ()
    daily = (_account(each) for each in abilities if each.limit and each.limit.per == "day")
    return [account for account in dict.fromkeys(daily) if account in creature.spent]


def refresh_uses(table: Table, who: CreatureId) -> None:
    """Gives back the daily uses, after a night's rest."""
    for account in daily_uses_spent(table[who], table.rules):
        table.emit(UsesChanged(who, account))


def is_spared(table: Table, use: Resolution, who: CreatureId) -> bool:
    source = (use.origin.by, use.origin.ability)
    return any(
        (each.by, each.ability) == source and each.until > table.state.clock
        for each in table[who].spared
    )


def spare(table: Table, use: Resolution, who: CreatureId, *, saved: bool) -> None:
    """Remembers for a day that this user's ability has no more hold on the target."""
    by, clock = use.origin.by, table.state.clock
    due = use.immunity == "always" or (saved and use.immunity == "on-save")
    if due and by is not None and who in table.state.creatures and not is_spared(table, use, who):
        standing = (each for each in table[who].spared if each.until > clock)
        table.emit(SparedChanged(who, (*standing, Spared(by, use.origin.ability, clock + DAY))))
