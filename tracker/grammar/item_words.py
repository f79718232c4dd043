"""The words that `use` takes for an item: which of its powers, a choice, and `until full`."""

from collections.abc import Mapping

from rules.abilities.tree import calls_in, options_of
from rules.functions import function_of
from rules.gear.worn import in_use
from rules.model.ability import ITEM, Ability
from rules.model.creature import Creature
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.ability_names import abilities_called
from tracker.grammar.arguments import Arguments
from tracker.grammar.tokens import Token


def take_until_full(args: Arguments) -> bool:
    words = [token.text.lower() for token in args.left]
    for place in range(len(words) - 1):
        if words[place : place + 2] == ["until", "full"]:
            del args.left[place : place + 2]
            return True
    return False


def settle_item_words(args: Arguments, owner: Creature, own: Mapping[str, Ability]) -> None:
    """Turns `staff shield` into that power's whole name, and `pearl shield` into a choice."""
    if not (owner.sheet.gear and args.left):
        return
    powers = {
        name: each
        for name, each in own.items()
        if ITEM in each.tags and each.trigger in ("use", "exposure")
    }
    words, start = [token.text for token in args.left], args.left[0].start
    for size in range(len(words), 0, -1):
        head, tail = " ".join(words[:size]), " ".join(words[size:])
        called = abilities_called(head, own)
        if not called or not all(ITEM in own[name].tags for name in called):
            if called:
                return
            continue
        found = [name for name in called if name in powers] or called
        # Of shield and shield of faith, the one that was typed to its end is meant.
        exact = [
            name
            for name in found
            if ": " in name and head.lower().endswith(name.rpartition(": ")[2])
        ]
        if len(found := exact if len(exact) == 1 else found) != 1:
            return
        name = Token((found[0],), None, True, start)
        if not tail or not (key := _key_of_choice(args, own[found[0]], tail)):
            args.left[:size] = [name]
        elif key not in args.options:
            args.left[:], args.options[key] = (
                [name],
                Token((tail,), key, True, args.left[size].start),
            )
        return
    _explain_idle_gear(owner, words)


def _key_of_choice(args: Arguments, power: Ability, typed: str) -> str | None:
    """Returns the key that the words after a power's name stand for, if they are a choice."""
    spells = args.context.sources.spells
    used = (
        spells.ability(power.casts) if power.casts and power.casts in set(spells.names()) else power
    )
    if args.names.is_exact(typed):
        return None
    if options_of(used) or calls_in(used.outcomes, "spells") or calls_in(used.outcomes, "choice"):
        return "as" if not options_of(used) or values.matches(typed, options_of(used)) else None
    return (
        "creature" if any(function_of(each).creatures for each in calls_in(used.outcomes)) else None
    )


def _explain_idle_gear(owner: Creature, words: list[str]) -> None:
    working = {each.name for each in in_use(owner.sheet)}
    typed = values.words_of(words[0])
    for piece in owner.sheet.gear:
        if all(typed) and len(words[0]) > 2 and values.start_words_of(typed, piece.name):
            if piece.stowed:
                raise Refusal(f"{owner.name}'s {piece.name} is stowed. Use wear first.")
            if piece.melded:
                raise Refusal(f"{owner.name}'s {piece.name} has melded into this shape.")
            if piece.dormant:
                raise Refusal(f"{owner.name}'s {piece.name} has no magic in an antimagic field.")
            if piece.name in working:
                raise Refusal(
                    f"{owner.name}'s {piece.name} has no power to use. See info {piece.name}"
                )
