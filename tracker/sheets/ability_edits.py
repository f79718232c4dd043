"""Adding, changing and removing a sheet's abilities by name."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.model.ability import Ability, Outcomes
from rules.refusal import Refusal, did_you_mean

_BLANK = Ability("")


def with_edits(own: tuple[Ability, ...], edits: Mapping[str, Ability | None]) -> dict[str, Ability]:
    """None removes the ability of that name."""
    abilities = {each.name: each for each in own}
    for name, new in edits.items():
        if new is not None:
            abilities[name] = _changed(abilities[name], new) if name in abilities else new
        elif name in abilities:
            del abilities[name]
        elif own:
            advice = did_you_mean(name, abilities) or f" It has {', '.join(abilities)}."
            raise Refusal(f"There is no ability '{name}' to remove.{advice}")
    return abilities


def _changed(old: Ability, new: Ability) -> Ability:
    """Keys with no outcomes, as in `breath: dc 15`, change only those keys."""
    given = {
        field: getattr(new, field)
        for field in Ability.__struct_fields__
        if field != "name" and getattr(new, field) != getattr(_BLANK, field)
    }
    if new.outcomes or new.casts or not given:
        return new
    if old.limit and new.limit:
        counted = old.limit if new.limit.uses is None else new.limit
        given["limit"] = replace(counted, recharge=new.limit.recharge or old.limit.recharge)
    if new.dc is not None:
        tree = _without_dcs(msgspec.to_builtins(old.outcomes))
        given["outcomes"] = msgspec.convert(tree, Outcomes)
    if "trigger" in given:
        given["weapons"] = new.weapons
    return replace(old, **given)


def _without_dcs(tree: Any) -> Any:
    """A save with no DC of its own has the ability's."""
    if isinstance(tree, dict):
        is_save = tree.get("does") == "save"
        return {
            key: _without_dcs(each) for key, each in tree.items() if not (is_save and key == "dc")
        }
    return [*map(_without_dcs, tree)] if isinstance(tree, list | tuple) else tree
