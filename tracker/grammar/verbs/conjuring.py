"""The creature or the weapon that an ability needs named: `creature=wolf`, `weapon=bite`."""

from rules.abilities.tree import calls_in, summons_natures_ally
from rules.model.ability import Ability, Invoke
from rules.model.amounts import Scaled
from rules.model.sheet import Conjured
from rules.refusal import Refusal
from rules.rulebook import FUNCTIONS
from rules.scaling import dice_at
from tracker.content.bodies import member_of, with_inborn
from tracker.content.peoples import race_names
from tracker.content.summon_lists import as_listed, summon_list
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.system.text import either


def _calls(ability: Ability) -> list[Invoke]:
    return [each for each in calls_in(ability.outcomes) if each.function in FUNCTIONS]


def _list_levels(ability: Ability) -> dict[str, int]:
    lists = (summon_list(call.words[0]) for call in calls_in(ability.outcomes, "listed"))
    return {name: level for levels in lists for name, level in levels.items()}


def creatures_offered(ability: Ability) -> list[str] | None:
    """Returns the creatures that it lists, or None if it takes no creature at all."""
    offers = [
        offer(call) for call in _calls(ability) if (offer := FUNCTIONS[call.function].creatures)
    ]
    names = (name for offer in (*offers, _list_levels(ability)) for name in offer)
    return list(dict.fromkeys(names)) if offers else None


def read_creature(args: Arguments, ability: Ability, choice: str | None) -> Conjured | None:
    """Reads creature=, from the ability's own list if it is there, else from the library."""
    offered, typed = creatures_offered(ability), args.option("creature")
    if typed and offered is None:
        raise Refusal(f"{ability.name.capitalize()} takes no creature, so leave out creature=.")
    listed = offered or []
    typed = typed or (choice if choice in listed else None)
    found = _fitting(typed, listed) if typed else listed
    if typed and len(found) > 1:
        raise Refusal(f"'{typed}' could be {either(found)}.")
    if not (name := found[0] if len(found) == 1 else typed):
        _require_no_list(ability)
        return None
    sources = args.context.sources
    if level := _list_levels(ability).get(name.lower()):
        return as_listed(
            name.lower(),
            level,
            lambda kind: sources.equipped(sources.creature(kind)),
            natural=summons_natures_ally(ability),
        )
    if not calls_in(ability.outcomes, "shape"):
        return Conjured(name.lower(), sources.equipped(sources.creature(name)))
    is_a_people = name.lower() in race_names() and not sources.has_creature(name)
    body = member_of(name.lower()) if is_a_people else sources.creature(name)
    return Conjured(name.lower(), with_inborn(sources.equipped(body)))


def _require_no_list(ability: Ability) -> None:
    """Asks for a listed summoning's creature, with the best that it allows."""
    for call in calls_in(ability.outcomes, "listed"):
        highest, levels = dice_at(call.amount or Scaled(), 1).bonus, summon_list(call.words[0])
        if best := ", ".join(name for name in levels if levels[name] == highest):
            raise Refusal(f"Which creature? Add creature=NAME. Some that it allows: {best}.")


def _fitting(typed: str, listed: list[str]) -> list[str]:
    """Returns the listed names that fit. With no plain wolf, `wolf` is the fiendish one."""
    words = values.words_of(typed)
    whole = [name for name in listed if values.words_of(name) == words]
    by_kind = [name for name in listed if values.words_of(name)[1:] == words]
    in_part = [name for name in listed if set(words) <= set(values.words_of(name))]
    return whole or by_kind or values.matches(typed, listed) or in_part


def read_weapon(args: Arguments, ability: Ability) -> str | None:
    typed = args.option("weapon")
    if typed and not calls_in(ability.outcomes, "weapon"):
        raise Refusal(f"{ability.name.capitalize()} goes on no weapon, so leave out weapon=.")
    return typed or None
