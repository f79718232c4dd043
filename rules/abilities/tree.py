"""Questions about an ability's tree of outcomes that need no dice."""

from collections.abc import Iterable, Iterator

from rules.functions import Role, has_role
from rules.model import ability as a
from rules.model.effect import Origin
from rules.model.predicates import IsOneOf
from rules.model.tactics import Swing
from rules.scaling import dice_at
from rules.srd.conditions import CONDITIONS
from rules.srd.defences import Blow, Defences
from rules.srd.scores import immunities_to_harm
from rules.stats import Stats

NATURES_LIST = "nature"  # of the creatures that a druid summons
STRIKE_AGAIN = (a.Invoke("strike", words=("again",)),)


def walk(outcomes: a.Outcomes) -> Iterator[a.Outcome]:
    """Yields every outcome, at any depth, each before those inside it."""
    for outcome in outcomes:
        yield outcome
        yield from walk(_inside(outcome))


def calls_in(outcomes: a.Outcomes, role: Role | None = None) -> list[a.Invoke]:
    """Returns every call of a function, or of those with a role, at any depth."""
    calls = (each for each in walk(outcomes) if isinstance(each, a.Invoke))
    return [call for call in calls if role is None or has_role(call, role)]


def leaves_to_gm(ability: a.Ability) -> list[str]:
    """Returns every line that tells the GM to run a part of it, now or later."""
    found = [ability.left_to_gm] if ability.left_to_gm else []
    for each in walk(ability.outcomes):
        if isinstance(each, a.Remind) and not each.informs:
            found.append(each.text)
        elif isinstance(each, a.BeginEffect):
            found += (reminder.text for reminder in each.reminders)
            found += (text for granted in each.abilities for text in leaves_to_gm(granted))
    return list(dict.fromkeys(found))


def awaiting_the_gm(abilities: Iterable[a.Ability]) -> list[str]:
    """Names those that the GM runs from their words, and that no moment of a fight brings up."""
    return [
        each.name
        for each in abilities
        if each.trigger == "use"
        and not (each.casts or each.limit or a.ITEM in each.tags)
        and (not each.outcomes or any(x.function == "by-hand" for x in calls_in(each.outcomes)))
    ]


def summons_natures_ally(spell: a.Ability) -> bool:
    return any(NATURES_LIST in call.words for call in calls_in(spell.outcomes, "listed"))


def makes_an_attack(ability: a.Ability) -> bool:
    """Tells whether it makes an attack to which flanking and cover apply."""
    return bool(ability.aim or calls_in(ability.outcomes, "attack"))


def is_follow_up(ability: a.Ability) -> bool:
    """Tells whether it is one more swing of the weapon that has just dropped a foe."""
    return ability.trigger == "drop" and ability.outcomes == STRIKE_AGAIN


def _inside(outcome: a.Outcome) -> a.Outcomes:
    match outcome:
        case a.SavingThrow():
            return outcome.on_fail + outcome.on_pass
        case a.Branch():
            return outcome.then + outcome.otherwise
        case a.Choice():
            return tuple(each for option in outcome.options.values() for each in option)
        case a.BeginEffect():
            return outcome.repeats + outcome.then
        case a.OnUser() | a.Invoke():
            return outcome.outcomes
    return ()


def deals_damage(outcomes: a.Outcomes) -> bool:
    return any(isinstance(each, a.DealDamage | a.Cure) for each in walk(outcomes))


def first_save(ability: a.Ability) -> a.SavingThrow | None:
    return next((each for each in walk(ability.outcomes) if isinstance(each, a.SavingThrow)), None)


def allows_reflex(ability: a.Ability) -> bool:
    saves = (each for each in walk(ability.outcomes) if isinstance(each, a.SavingThrow))
    return any(save.kind == "ref" for save in saves)


def swings_of(call: a.Invoke) -> list[Swing]:
    """Returns each attack that a function names, with its bonus."""
    return [
        Swing(each, bonus)
        for each in call.attacks
        for bonus in each.bonuses
        for _ in range(each.count)
    ]


def rakes_of(abilities: Iterable[a.Ability]) -> list[Swing]:
    """Returns the attacks that a pounce adds."""
    rakes = (call for ability in abilities for call in calls_in(ability.outcomes, "rake"))
    return [each for rake in rakes for each in swings_of(rake)]


def options_of(ability: a.Ability) -> list[str]:
    choices = (each for each in walk(ability.outcomes) if isinstance(each, a.Choice))
    return list(dict.fromkeys(name for choice in choices for name in choice.options))


def resists_condition(target: Stats, origin: Origin, name: str) -> bool:
    threats = set(CONDITIONS[name].resisted_by if name in CONDITIONS else ())
    if "poison" in origin.tags:
        threats.discard("magic-sleep")
    return target.immune_to(*threats)


def resists_effect(target: Stats, origin: Origin, effect: a.BeginEffect) -> bool:
    """Returns whether the effect is nothing but conditions that the target is immune to."""
    only_conditions = effect.conditions and not (effect.modifiers or effect.temp_hp or effect.then)
    resisted = (resists_condition(target, origin, each) for each in effect.conditions)
    return bool(only_conditions) and all(resisted)


def threats_in(outcomes: a.Outcomes) -> Iterator[str]:
    """Yields what a save against these outcomes is against, for bonuses such as bless's."""
    for outcome in outcomes:
        if isinstance(outcome, a.DealDamage):
            yield from (kind for part in outcome.parts for kind in part.kinds)
        elif isinstance(outcome, a.BeginEffect):
            known = (CONDITIONS[name] for name in outcome.conditions if name in CONDITIONS)
            yield from (threat for condition in known for threat in condition.resisted_by[:1])


def can_change(target: Stats, origin: Origin, outcome: a.Outcome) -> bool:
    """Returns False if no roll could matter, so that a long wait needn't go round by round."""
    match outcome:
        case a.DealDamage(parts):
            worst = ((dice_at(part.amount, origin.level), part.kinds) for part in parts)
            blows = (Blow(max(0, dice.highest + dice.bonus), kinds) for dice, kinds in worst)
            return any(Defences(target).filter(blow)[0] for blow in blows)
        case a.HarmScore(score, drain=drain):
            immune = target.immune_to(*immunities_to_harm(score, drain=drain))
            return bool(target.points_left(score)) and not immune
        case a.Branch((IsOneOf(("fighting",), negated=False),), otherwise=()):
            return target.creature.seat is not None
        case a.SavingThrow():
            can_end = outcome.passes_to_end and (outcome.dc, origin.dc) != (None, None)
            return bool(can_end) or any(can_change(target, origin, o) for o in _inside(outcome))
    return True
