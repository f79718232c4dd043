"""The charges of a piece of gear, which are counted down on the sheet."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.model.ability import Ability
from rules.model.gear import Gear
from rules.refusal import Refusal


def powers_of(piece: Gear) -> Iterator[Ability]:
    return (ability for feature in piece.features for ability in feature.abilities)


def account_of(ability: Ability) -> str | None:
    """Returns the name under which a power's charges are counted, if it has any."""
    limit = ability.limit
    has_charges = limit and limit.per == "ever" and limit.uses is not None
    return (limit.shared_with or ability.name) if limit and has_charges else None


def charges_of(piece: Gear) -> dict[str, int]:
    """Returns what is left in each account. A necklace has one for each size of sphere."""
    return {
        account: each.limit.uses or 0
        for each in powers_of(piece)
        if each.limit and (account := account_of(each))
    }


def with_charges(piece: Gear, counts: Sequence[int]) -> Gear:
    accounts = charges_of(piece)
    if not accounts:
        raise Refusal(f"{piece.name.capitalize()} has no charges.")
    if len(counts) != len(accounts):
        raise Refusal(
            f"{piece.name.capitalize()} has several counts. In gear=, write (1/2 charges)."
        )
    return recharged(piece, dict(zip(accounts, counts, strict=True)))


def recharged(piece: Gear, counts: Mapping[str, int]) -> Gear:
    """Returns the piece with these charges in the accounts that are named."""

    def counted(ability: Ability) -> Ability:
        account = account_of(ability)
        if not ability.limit or account is None or account not in counts:
            return ability
        return replace(ability, limit=replace(ability.limit, uses=counts[account]))

    features = tuple(
        replace(each, abilities=tuple(map(counted, each.abilities))) for each in piece.features
    )
    return replace(
        piece, features=features, attuned=piece.attuned and recharged(piece.attuned, counts)
    )
