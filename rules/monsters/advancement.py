"""A monster with more Hit Dice than its stat block has, and the growth that comes with them."""

from typing import Any

import msgspec
from msgspec.structs import replace

from rules.dice import parse_dice
from rules.limits import MAX_LEVEL
from rules.model.ability import Ability, Attack
from rules.model.base import PHYSICAL_SCORES, SIZES, Score
from rules.model.keywords import SUPERNATURAL
from rules.model.sheet import Sheet
from rules.monsters.bodies import natural_armor, with_ac_part
from rules.monsters.ratings import raised_rating, rating_with_classes
from rules.parts.attacks import as_its_own
from rules.parts.figures import follow
from rules.parts.hit_dice import bare_hit_dice, original_type
from rules.refusal import Refusal
from rules.srd.defences import WEAPON_TYPES
from rules.srd.forms import reach_at
from rules.srd.natures import MEDIUM, grapple_size_modifier, size_of
from rules.srd.weapons import resized

# By the size that is reached, from Fine.
_GAINS: dict[Score, tuple[int, ...]] = {
    "str": (0, 0, 2, 4, 4, 8, 8, 8, 8),
    "dex": (0, -2, -2, -2, -2, -2, -2, 0, 0),
    "con": (0, 0, 0, 0, 2, 4, 4, 4, 4),
}
_NATURAL_ARMOR: tuple[int, ...] = (0, 0, 0, 0, 0, 2, 3, 4, 5)

_DICE_A_RATING = {
    **dict.fromkeys(("dragon", "outsider"), 2),
    **dict.fromkeys(("animal", "magical beast", "monstrous humanoid"), 3),
}
_USUAL_DICE_A_RATING = 4
_OF_THE_WILL = frozenset({"mind-affecting", "fear", "gaze"})  # Such DCs go by Charisma.


def with_hit_dice(sheet: Sheet, hit_dice: int) -> Sheet:
    """Returns the monster advanced to that many Hit Dice of its own."""
    added = hit_dice - sheet.racial_hit_dice
    if added < 0:
        raise Refusal(f"{sheet.name} has {sheet.racial_hit_dice} Hit Dice, and hd= only adds.")
    if sheet.level + added > MAX_LEVEL:
        raise Refusal(f"Level {MAX_LEVEL} is the limit.")
    reached = (SIZES.index(size) for size, least in sheet.advancement.items() if least <= hit_dice)
    size = max((size_of(sheet), *reached))
    grown = with_more_hit_dice(_grown(sheet, size) if size > size_of(sheet) else sheet, added)
    steps = added // _dice_a_rating(sheet)
    rating = raised_rating(sheet.cr, steps + (size > max(MEDIUM, size_of(sheet))))
    return with_abilities_moved(sheet, replace(grown, cr=rating))


def _dice_a_rating(sheet: Sheet) -> int:
    return _DICE_A_RATING.get(original_type(sheet), _USUAL_DICE_A_RATING)


def rated_anew(before: Sheet, after: Sheet) -> Sheet:
    """Moves the CR with a change of class levels or Hit Dice."""
    if before.cr is None:
        return after
    if after.classes != before.classes:
        return replace(after, cr=rating_with_classes(before, after))
    # Whole steps of the total count, so that Hit Dice added one by one add up.
    was, now = (each.racial_hit_dice // _dice_a_rating(before) for each in (before, after))
    return replace(after, cr=raised_rating(before.cr, now - was)) if now != was else after


def with_more_hit_dice(sheet: Sheet, added: int) -> Sheet:
    """Moves only the figures that Hit Dice give."""
    counted = replace(sheet, hit_dice=sheet.hit_dice or str(bare_hit_dice(sheet)))
    moved = follow(counted, replace(counted, level=max(1, sheet.level + added)))
    return replace(moved, hit_dice=sheet.hit_dice and moved.hit_dice)


def _grown(sheet: Sheet, size: int) -> Sheet:
    old = size_of(sheet)
    passed = slice(old + 1, size + 1)
    scores = {
        score: max(1, points + sum(_GAINS[score][passed]))
        for score in PHYSICAL_SCORES
        if (points := sheet.score(score)) is not None
    }
    reach = None if sheet.reach is None else reach_at(sheet, size)
    if "incorporeal" not in sheet.subtypes:
        sheet = with_ac_part(sheet, "natural", natural_armor(sheet) + sum(_NATURAL_ARMOR[passed]))
    return follow(
        sheet, replace(sheet, size=SIZES[size], scores=sheet.scores | scores, reach=reach)
    )


def with_abilities_moved(before: Sheet, after: Sheet) -> Sheet:
    """Moves its special attacks' DCs, blows and checks by its new Hit Dice, scores and size."""
    abilities = (_moved(before, after, each) for each in after.abilities)
    drain_dc = after.drain_dc and after.drain_dc + _base_dc(after, "cha") - _base_dc(before, "cha")
    return replace(after, abilities=tuple(abilities), drain_dc=drain_dc)


def _base_dc(sheet: Sheet, score: Score) -> int:
    return 10 + sheet.racial_hit_dice // 2 + sheet.modifier(score)


def _moved(before: Sheet, after: Sheet, ability: Ability) -> Ability:
    if ability.casts:  # A spell's DC goes by its level.
        sharper = after.modifier("cha") - before.modifier("cha")
        return replace(ability, dc=ability.dc and max(0, ability.dc + sharper))
    usual: tuple[Score, ...] = ("cha",) if _OF_THE_WILL & {*ability.tags} else ("con", "str", "cha")
    scores = [each for each in usual if before.score(each) is not None] or ["cha"]

    def rewritten(node: Any) -> Any:
        if not isinstance(node, dict):
            return [*map(rewritten, node)] if isinstance(node, list | tuple) else node
        if "bonuses" in node:
            return msgspec.to_builtins(_moved_attack(before, after, msgspec.convert(node, Attack)))
        node = {key: rewritten(each) for key, each in node.items()}
        if dc := node.get("dc"):
            # A stat block seldom keeps which score a DC goes by, but the sum shows it.
            score = min(scores, key=lambda each: dc != _base_dc(before, each))
            if node.get("halves") and node["kind"] == "ref" and SUPERNATURAL in ability.tags:
                score = scores[0]  # A breath's DC may hold a racial bonus, which misleads.
            node["dc"] = max(0, dc + _base_dc(after, score) - _base_dc(before, score))
        elif node.get("escape_dc") and node.get("break_dc"):  # A web's go by Constitution.
            stronger = _base_dc(after, "con") - _base_dc(before, "con")
            node |= {key: max(1, node[key] + stronger) for key in ("escape_dc", "break_dc")}
        elif node.get("function") == "trip" and "amount" in node:
            bonus = int(node["amount"].get("base", 0)) + _might(after) - _might(before)
            node["amount"] = {"base": str(bonus)}
        elif "amount" in node and not {*node.get("kinds", ())}.isdisjoint(WEAPON_TYPES):
            node["amount"]["base"] = _moved_blow(before, after, node["amount"].get("base", "0"))
        return node

    return msgspec.convert(rewritten(msgspec.to_builtins(ability)), Ability)


def _might(sheet: Sheet) -> int:
    return sheet.modifier("str") + grapple_size_modifier(size_of(sheet))


def _moved_attack(before: Sheet, after: Sheet, attack: Attack) -> Attack:
    """Moves an attack that an ability makes, such as a rake, as one on the sheet would move."""
    was, now = (
        replace(each, attacks=(attack,), full_attacks=(), gear=()) for each in (before, after)
    )
    moved = follow(was, now, ("bab",)).attacks[0]
    return as_its_own(after, moved) if moved.grip == "natural" else moved


def _moved_blow(before: Sheet, after: Sheet, amount: str) -> str:
    """Returns the damage of a constriction or a rend, with the share of Strength that it had."""
    dice, was, now = parse_dice(amount), before.modifier("str"), after.modifier("str")
    halves = next((each for each in (3, 2, 1) if was > 0 and was * each // 2 == dice.bonus), 0)
    stronger = now * halves // 2 - was * halves // 2
    return str(resized(dice, size_of(after) - size_of(before)).plus(stronger))
