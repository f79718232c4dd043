"""What of a creature is left to the GM. One that has nothing left is complete."""

from collections.abc import Iterator

from rules.abilities.tree import calls_in, leaves_to_gm
from rules.features.held import held_by
from rules.model.ability import Ability
from rules.model.sheet import Sheet
from tracker.content.catalogue import our_catalogue
from tracker.content.coverage import is_complete
from tracker.content.equipping import equipped

# What this tells the GM is of spell components, which aren't played.
_REMIND_OF_NO_FIGHT = ("eschew materials",)


def left_to_gm(sheet: Sheet) -> list[str]:
    """Names each ability, spell-like ability and feat that doesn't wholly run."""
    return list(dict.fromkeys(_left(equipped(sheet))))


def _left(sheet: Sheet) -> Iterator[str]:
    yield from (each.name for each in sheet.abilities if not runs_whole(each))
    for feature in held_by(sheet).features:
        # A choice that a level asks for is made before any fight.
        reminds = any(each.trigger != "level" for each in feature.reminders)
        reminds = reminds and feature.name not in _REMIND_OF_NO_FIGHT
        if feature.unknown or reminds or not all(map(runs_whole, feature.abilities)):
            yield feature.name


def runs_whole(ability: Ability) -> bool:
    if ability.casts and not ability.outcomes:
        spell = our_catalogue("spells").find(ability.casts)
        return spell is not None and is_complete(spell)
    if not ability.outcomes:
        # The sheet's figures hold the first, the second lists the spells that pass an immunity to
        # magic, and other abilities spend the last one's uses.
        return ability.trigger in ("always", "spell") or ability.limit is not None
    is_by_hand = any(call.function == "by-hand" for call in calls_in(ability.outcomes))
    return not (is_by_hand or leaves_to_gm(ability))
