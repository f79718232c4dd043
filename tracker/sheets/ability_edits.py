"""Adding, changing and removing a sheet's abilities by name."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.energy_drain import CREATE_SPAWN, ENERGY_DRAIN
from rules.model.ability import Ability, Outcomes
from rules.model.sheet import Sheet
from rules.refusal import Refusal, did_you_mean
from tracker.sheets.vocabulary import hyphenated

_BLANK = Ability("")


def with_edits(sheet: Sheet, edits: Mapping[str, Ability | None]) -> Sheet:
    """Returns the sheet with abilities added or changed. None removes the one of that name."""
    abilities = {each.name: each for each in sheet.abilities}
    for name, new in edits.items():
        before, sheet = sheet, _with_keys_edited(sheet, name, new)
        if name not in abilities and sheet is not before:
            continue  # The name stood only for other keys.
        if new is None and name not in abilities:
            raise _no_such(name, "remove", abilities)
        if new is None:
            del abilities[name]
        elif name in abilities:
            abilities[name] = _changed(abilities[name], new)
        elif _is_only_a_dc(new):
            raise _no_such(name, "give a DC", abilities)
        else:
            abilities[name] = new
    return replace(sheet, abilities=tuple(abilities.values()))


def _with_keys_edited(sheet: Sheet, name: str, new: Ability | None) -> Sheet:
    """Applies an edit to an ability that other keys stand for: drain, spawn, or a trait."""
    if name == ENERGY_DRAIN and sheet.drain and new and _is_only_a_dc(new):
        return replace(sheet, drain_dc=new.dc)
    if new is not None:
        return sheet
    if name == ENERGY_DRAIN and sheet.drain:
        return replace(sheet, drain=None, drain_dc=None, drain_temp=None)
    if name == CREATE_SPAWN and sheet.spawn:
        return replace(sheet, spawn=None, spawn_time=None)
    if hyphenated(name) in sheet.traits:
        return replace(sheet, traits=tuple(t for t in sheet.traits if t != hyphenated(name)))
    return sheet


def _is_only_a_dc(ability: Ability) -> bool:
    return ability.dc is not None and not (ability.outcomes or ability.casts or ability.text)


def _no_such(name: str, verb: str, known: Collection[str]) -> Refusal:
    advice = did_you_mean(name, known) or f" It has {', '.join(known) or 'none'}."
    return Refusal(f"There is no ability '{name}' to {verb}.{advice}")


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
    """Takes the DC off each save in a tree of outcomes, so that the ability's own counts."""
    if isinstance(tree, dict):
        is_save = tree.get("does") == "save"
        return {
            key: _without_dcs(each) for key, each in tree.items() if not (is_save and key == "dc")
        }
    return [*map(_without_dcs, tree)] if isinstance(tree, list | tuple) else tree
