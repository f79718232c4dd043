"""Spells that their caster holds and uses again, and what an ability does only once."""

from msgspec.structs import replace

from rules.abilities.amounts import roll_amount, roll_span, user_of
from rules.model import ability as a
from rules.model.ability import ITEM
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.keywords import HELD_CHARGE
from rules.resolution import Resolution
from rules.srd.casters import penetration_of
from rules.srd.effects import begin_effect, effect_with_trait, end_effects, spend_points
from rules.stats import stats_of
from rules.table import Table


def hold(table: Table, use: Resolution, ability: a.Ability) -> Resolution:
    """Gives the user an effect that holds a spell, by which it can be used again."""
    by = user_of(table, use)
    if not ability.again or use.held or by is None or is_charge(table, use, ability):
        return use
    charges = roll_amount(table, use, by, ability.charges, "uses") if ability.charges else None
    if "fixed-choice" in ability.tags and use.choice:
        ability = replace(ability, outcomes=_as_chosen(ability.outcomes, use.choice))
    held = Effect(
        ability.name,
        origin=use.origin,
        abilities=(replace(ability, limit=None, levels={}, xp_cost=0),),
        points=None if charges is None else max(1, charges),
    )
    effect_id = begin_effect(table, by, held, roll_span(table, use, by, use.duration))
    return replace(use, held=next(each for each in table[by].effects if each.id == effect_id))


def hold_charge(table: Table, use: Resolution, ability: a.Ability) -> None:
    """Lets the caster of a touch spell that missed its one target try again."""
    by = user_of(table, use)
    is_a_spell = ability.levels and not (ability.again or ability.shots)
    if by is None or not is_a_spell or use.targets_named != 1 or table[by].sheet.trap:
        return
    end_charge(table, by)
    outcomes = _as_chosen(ability.outcomes, use.choice) if use.choice else ability.outcomes
    held = replace(ability, outcomes=outcomes, again=True, limit=None, levels={}, xp_cost=0)
    charge = Effect(ability.name, origin=use.origin, abilities=(held,), traits=(HELD_CHARGE,))
    begin_effect(table, by, charge)
    table.tell("holds-charge", by, text=ability.name)


def is_charge(table: Table, use: Resolution, ability: a.Ability) -> bool:
    by = user_of(table, use) if ability.again else None
    charge = None if by is None else effect_with_trait(table[by], HELD_CHARGE)
    return charge is not None and charge.name == ability.name


def end_charge(table: Table, who: CreatureId) -> None:
    if who in table.state.creatures and effect_with_trait(table[who], HELD_CHARGE):
        end_effects(table, who, lambda effect: HELD_CHARGE in effect.traits)


def _as_chosen(outcomes: a.Outcomes, choice: str) -> a.Outcomes:
    chosen = (
        each.options.get(choice, (each,)) if isinstance(each, a.Choice) else (each,)
        for each in outcomes
    )
    return tuple(each for option in chosen for each in option)


def as_granted(user: Creature, ability: a.Ability, use: Resolution) -> Resolution:
    """Returns the use as the effect that grants it has it: a held spell works as it was cast."""
    for effect in reversed(user.effects):
        if ability in effect.abilities and ability.again:
            penetration = (
                () if ITEM in effect.origin.tags else penetration_of(stats_of(user), ability)
            )
            origin = effect.origin
            if HELD_CHARGE in effect.traits:  # It has yet to take effect, and its time to start.
                return replace(use, origin=origin, penetration=penetration)
            return replace(use, origin=origin, held=effect, again=True, penetration=penetration)
        if ability in effect.abilities and effect.points and not (effect.absorbs or effect.dr):
            return replace(use, held=effect)
    return use


def held_now(table: Table, use: Resolution) -> Effect | None:
    """Returns the effect that holds the spell, with what this use has changed in it."""
    if use.held is None or (by := user_of(table, use)) is None:
        return None
    return next((each for each in table[by].effects if each.id == use.held.id), None)


def is_held(effect: Effect) -> bool:
    return any(ability.again for ability in effect.abilities)


def spend_charge(table: Table, use: Resolution) -> None:
    if not use.held or any(each.again and not each.charges for each in use.held.abilities):
        return  # Any points that it has are no charges.
    if (by := user_of(table, use)) is not None:
        spend_points(table, by, use.held.id, 1)


def split_once(outcomes: a.Outcomes, choice: str | None) -> tuple[a.Outcomes, a.Outcomes]:
    """Splits outcomes into those that happen once, and those that happen to each target."""
    once: list[a.Outcome] = []
    rest: list[a.Outcome] = []
    for outcome in outcomes:
        option = outcome.options.get(choice or a.USUAL) if isinstance(outcome, a.Choice) else None
        match option or (outcome,):
            case (a.OnUser(inner, once=True),):
                once += inner
            case _:
                rest.append(outcome)
    return tuple(once), tuple(rest)


def only_marks(outcomes: a.Outcomes) -> bool:
    """Returns whether they are only a name and a time, which the user can bear as well as any."""
    return all(each == a.BeginEffect() or isinstance(each, a.Remind) for each in outcomes)


def needs_targets(ability: a.Ability, choice: str | None = None) -> bool:
    is_placed = ability.again or ("placed" in ability.tags and not ability.harmless)
    return not (is_placed or only_marks(split_once(ability.outcomes, choice)[1]))
