"""Steps that change how the outcomes after their colon resolve: a chance, a bonus, a DC."""

from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from rules.abilities.amounts import dice_for, fixed_amount, roll_amount, user_of
from rules.abilities.effects import with_modifiers
from rules.abilities.gate import is_immune, spell_resistance_stops
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.amounts import Modifier, Scaled, Span
from rules.model.base import SCORES, CreatureId
from rules.model.events import Unaffected
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.checks import chance
from rules.srd.natures import MEDIUM, alignment_of
from rules.stats import Stats
from rules.table import Table

_AXES = ({"lawful", "chaotic"}, {"good", "evil"})
_FIGURES: dict[str, Callable[[Stats], int]] = {
    "hd": lambda target: target.sheet.level,
    "con": lambda target: target.score("con") or 0,
    "hp": lambda target: target.creature.hp,
    "ac": lambda target: target.armor_class(unready=True).value,  # without Dex and dodge bonuses
}


@function("chance NUMBER: OUTCOMES", "on {amount} or less on d%")
def _chance(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    percent = min(100, fixed_amount(table, use, who, call))
    if chance(table, who, "chance", percent, f"the chance of {use.origin.ability or 'it'}"):
        resolve(table, use, who, call.outcomes)


@function("saving NUMBER: OUTCOMES", "with {bonus} on the save")
def _saving(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    bonus = use.save_bonus + fixed_amount(table, use, who, call)
    resolve(table, replace(use, save_bonus=bonus), who, call.outcomes)


def save_modifiers(call: Invoke) -> dict[str, int]:
    """Returns what each circumstance of `saving-as` adds, from words such as `stranger +10`."""
    pairs = (word.rpartition(" ") for word in call.words)
    try:
        return {name: int(bonus) for name, _, bonus in pairs}
    except ValueError:
        raise Refusal("saving-as takes words with bonuses, as in: stranger +10.") from None


@function("saving-as WORDS: OUTCOMES", "with as= for {words} on the save")
def _saving_as(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The choice may hold several words. Those that are no circumstance are passed on."""
    modifiers, said = save_modifiers(call), (use.choice or "").split(",")
    bonus = use.save_bonus + sum(modifiers.get(word, 0) for word in said)
    rest = ",".join(word for word in said if word not in modifiers)
    resolve(table, replace(use, save_bonus=bonus, choice=rest or None), who, call.outcomes)


@function("outscoring NUMBER WORD: OUTCOMES", "if its {scores} is {amount} higher", words=SCORES)
def _outscoring(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    score = next(each for each in SCORES if each in call.words)
    own = table.stats(user_of(table, use) or who).score(score) or 0
    if (table.stats(who).score(score) or 0) >= own + fixed_amount(table, use, who, call):
        resolve(table, use, who, call.outcomes)


def _are_of_one_kind(one: Sheet, other: Sheet) -> bool:
    """A creature that was added under a name of its own is known by its figures."""
    figures = attrgetter("type", "size", "speed", "scores")
    return one.name == other.name or figures(one) == figures(other)


@function("alike: OUTCOMES", "if it is of the first target's kind")
def _alike(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if _are_of_one_kind(table[who].sheet, table[use.first_target or who].sheet):
        resolve(table, use, who, call.outcomes)
    else:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))


def _with_dc(use: Resolution, dc: int) -> Resolution:
    return replace(use, origin=replace(use.origin, dc=max(0, dc)))


@function("at-dc NUMBER: OUTCOMES", "at DC {amount}")
def _at_dc(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if use.origin.by is not None and not use.dc_given:
        use = _with_dc(use, fixed_amount(table, use, who, call))
    resolve(table, use, who, call.outcomes)


@function("outmatch: OUTCOMES", "at the DC + caster level - its HD")
def _outmatch(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if use.origin.dc is not None:
        use = _with_dc(use, use.origin.dc + use.origin.level - table[who].sheet.level)
    resolve(table, use, who, call.outcomes)


@function("outclassing NUMBER: OUTCOMES", "no save if the caster level is over {amount} × its HD")
def _outclassing(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if use.origin.level > fixed_amount(table, use, who, call) * table[who].sheet.level:
        use = replace(use, origin=replace(use.origin, dc=None), unknown_dc=None)
    resolve(table, use, who, call.outcomes)


@function("past-sr: OUTCOMES", "past spell resistance", roles=("resistible",))
def _past_resistance(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if not spell_resistance_stops(table, use, who):
        resolve(table, use, who, call.outcomes)


@function("wounding: OUTCOMES", "the first of these, and the rest if that wounds")
def _wounding(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    before = table[who].nonlethal_to_spare
    resolve(table, use, who, call.outcomes[:1])
    if table.is_alive(who) and table[who].nonlethal_to_spare < before:
        resolve(table, use, who, call.outcomes[1:])


@function("slain: OUTCOMES", "the first of these, and the rest if that kills")
def _slain(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    resolve(table, use, who, call.outcomes[:1])
    if who in table.state.creatures and table[who].death:
        resolve(table, use, who, call.outcomes[1:])


@function("tagged WORDS: OUTCOMES", "as {words}")
def _tagged(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if is_immune(table.stats(who), call.words):
        table.emit(Unaffected(who, " and ".join(call.words), "immune"))
    else:
        origin = replace(use.origin, tags=(*use.origin.tags, *call.words))
        resolve(table, replace(use, origin=origin), who, call.outcomes)


def _cost_of(target: Stats, measure: tuple[str, ...], *, is_user: bool) -> int:
    """Returns what a target takes of a budget. Each size above Medium doubles its bulk."""
    if "hp" in measure:
        return max(0, target.creature.hp)
    if "companions" in measure:
        return 0 if is_user else 1
    if "bulk" in measure or "passengers" in measure:
        return 0 if is_user and "passengers" in measure else 1 << max(0, target.size - MEDIUM)
    return target.sheet.level


@function(
    "budget AMOUNT [WORDS]: OUTCOMES",
    "up to {amount} {measure} in all",
    words=("hd", "hp", "bulk", "passengers", "companions", "first"),
)
def _budget(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    first = id(call) not in use.rolled
    if first:
        use.rolled[id(call)] = roll_amount(table, use, who, call.amount or Scaled(), "its limit")
    cost = _cost_of(table.stats(who), call.words, is_user=who == use.origin.by)
    if cost > use.rolled[id(call)] and not (first and "first" in call.words):
        table.emit(Unaffected(who, use.origin.ability, "pool"))
        if "first" in call.words:  # Its targets are chosen until one is too much.
            use.rolled[id(call)] = -1
        return
    use.rolled[id(call)] -= cost
    resolve(table, use, who, call.outcomes)


@function(
    "per WORD [for TIME]: OUTCOMES",
    "with its {words} as the level{for_time}",
    words=_FIGURES,
    roles=("measured",),
)
def _per_figure(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The amounts inside go by a figure of the target, and so are worked out for each."""
    measure = _FIGURES[call.words[0]](table.stats(who))
    own = replace(use, measure=measure, rolled={})
    if call.lasts:
        length = Scaled(str(dice_for(table, own, who, call.lasts.length)))
        own = replace(own, duration=Span(length, call.lasts.unit))
    resolve(table, own, who, call.outcomes)


@function("per-alignment-step: OUTCOMES", "for each way in which its alignment differs")
def _per_alignment_step(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    differing = set(alignment_of(table[who].sheet)).symmetric_difference(use.origin.alignment)
    if steps := sum(not axis.isdisjoint(differing) for axis in _AXES):
        resolve(table, replace(use, copies=steps), who, call.outcomes)
    else:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))


@function("shieldless: OUTCOMES", "no shield bonus")
def _shieldless(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    held = sum(table[who].sheet.ac_parts.get(each, 0) for each in ("shield", "shield enhancement"))
    resolve(table, use, who, with_modifiers(call.outcomes, Modifier("ac", -held, "shield")))


@function("down-to NUMBER WORDS: OUTCOMES", "{scores} down to {amount}", words=SCORES)
def _down_to(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    floor, target = fixed_amount(table, use, who, call), table.stats(who)
    penalties = (
        Modifier(score, min(0, floor - (target.points_left(score) or 0)))
        for score in SCORES
        if score in call.words
    )
    resolve(table, use, who, with_modifiers(call.outcomes, *penalties))
