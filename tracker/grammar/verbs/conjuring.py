"""The creature or the weapon that an ability needs named: `creature=wolf`, `weapon=bite`."""

from rules.abilities.tree import calls_in
from rules.model.ability import Ability, Invoke
from rules.model.sheet import Conjured
from rules.refusal import Refusal
from rules.rulebook import FUNCTIONS
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.system.text import either


def _calls(ability: Ability) -> list[Invoke]:
    return [each for each in calls_in(ability.outcomes) if each.function in FUNCTIONS]


def creatures_offered(ability: Ability) -> list[str] | None:
    """Returns the creatures that it lists, or None if it takes no creature at all."""
    offers = [
        offer(call) for call in _calls(ability) if (offer := FUNCTIONS[call.function].creatures)
    ]
    return list(dict.fromkeys(name for offer in offers for name in offer)) if offers else None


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
        return None
    sources = args.context.sources
    return Conjured(name.lower(), sources.equipped(sources.creature(name)))


def _fitting(typed: str, listed: list[str]) -> list[str]:
    """Returns the listed names that fit. With no plain wolf, `wolf` is the fiendish one."""
    words = values.words_of(typed)
    whole = [name for name in listed if values.words_of(name) == words]
    by_kind = [name for name in listed if values.words_of(name)[1:] == words]
    return whole or by_kind or values.matches(typed, listed)


def read_weapon(args: Arguments, ability: Ability) -> str | None:
    typed = args.option("weapon")
    if typed and not any(FUNCTIONS[call.function].on_weapon for call in _calls(ability)):
        raise Refusal(f"{ability.name.capitalize()} goes on no weapon, so leave out weapon=.")
    return typed or None
