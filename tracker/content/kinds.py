"""What is known of some creatures besides their stat blocks' figures."""

from msgspec.structs import replace

from rules.model.sheet import Sheet
from tracker.content.stepped import tables_of
from tracker.sheets.abilities import read_ability
from tracker.sheets.keys import read_value
from tracker.sheets.phrases import split_list


def with_advancement(creature: Sheet) -> Sheet:
    """Gives a starter the Hit Dice at which it grows."""
    listed = tables_of("kinds")["advancement"].get(creature.name.lower())
    return replace(creature, advancement=read_value("advancement", listed or ""))


def unarmored_speed(creature: Sheet) -> int:
    return int(tables_of("kinds")["speeds"].get(creature.name.lower(), creature.speed))


def companion_handicap(animal: Sheet) -> int:
    """Returns the levels that come off a druid's, for an animal too strong for a beginner."""
    lists = tables_of("kinds")["companions"].items()
    return next((int(n) for n, names in lists if animal.name.lower() in split_list(names)), 0)


def with_gift(familiar: Sheet) -> Sheet:
    """Adds what a familiar of its kind gives its master."""
    gifts = tables_of("kinds")["familiars"]
    outcomes = "; ".join(gifts[each] for each in ("any", familiar.name.lower()) if each in gifts)
    gift = read_ability(f"gift: on always; tags extraordinary; master: {{{outcomes}}}")
    return replace(familiar, abilities=(*familiar.abilities, gift))
