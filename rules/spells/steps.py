"""Steps that change how the outcomes after their colon resolve: a chance, a bonus, a DC."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, roll_amount, roll_span
from rules.abilities.effects import with_modifiers
from rules.abilities.gate import is_immune, spell_resistance_stops
from rules.abilities.outcomes import resolve
from rules.model.ability import Invoke
from rules.model.amounts import Modifier, Scaled, Span
from rules.model.base import ROUND, SCORES, CreatureId
from rules.model.events import EffectChanged, Unaffected
from rules.resolution import Resolution
from rules.srd.actions import hindrance
from rules.srd.checks import chance
from rules.srd.effects import end_effect
from rules.srd.natures import alignment_of
from rules.table import Function, Rule, Table

_AXES = ({"lawful", "chaotic"}, {"good", "evil"})


def _chance(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    percent = min(100, fixed_amount(table, use, who, call))
    if chance(table, who, "chance", percent, f"the chance of {use.origin.ability or 'it'}"):
        resolve(table, use, who, call.outcomes)


def _saving(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    bonus = use.save_bonus + fixed_amount(table, use, who, call)
    resolve(table, replace(use, save_bonus=bonus), who, call.outcomes)


def _with_dc(use: Resolution, dc: int) -> Resolution:
    return replace(use, origin=replace(use.origin, dc=max(0, dc)))


def _at_dc(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if use.origin.by is not None and not use.dc_given:
        use = _with_dc(use, fixed_amount(table, use, who, call))
    resolve(table, use, who, call.outcomes)


def _outmatch(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if use.origin.dc is not None:
        use = _with_dc(use, use.origin.dc + use.origin.level - table[who].sheet.level)
    resolve(table, use, who, call.outcomes)


def _outclassing(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if use.origin.level > fixed_amount(table, use, who, call) * table[who].sheet.level:
        use = replace(use, origin=replace(use.origin, dc=None), unknown_dc=None)
    resolve(table, use, who, call.outcomes)


def _past_resistance(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if not spell_resistance_stops(table, use, who):
        resolve(table, use, who, call.outcomes)


def _tagged(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if is_immune(table.stats(who), call.words):
        table.emit(Unaffected(who, " and ".join(call.words), "immune"))
    else:
        origin = replace(use.origin, tags=(*use.origin.tags, *call.words))
        resolve(table, replace(use, origin=origin), who, call.outcomes)


def _budget(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    first = id(call) not in use.rolled
    if first:
        use.rolled[id(call)] = roll_amount(table, use, who, call.amount or Scaled(), "its limit")
    cost = max(0, table[who].hp) if "hp" in call.words else table[who].sheet.level
    if cost > use.rolled[id(call)] and not (first and "first" in call.words):
        table.emit(Unaffected(who, use.origin.ability, "pool"))
        return
    use.rolled[id(call)] -= cost
    resolve(table, use, who, call.outcomes)


def _per_hit_die(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    seconds = (roll_span(table, use, who, call.lasts) or ROUND) * table[who].sheet.level
    resolve(table, replace(use, duration=Span.of(seconds)), who, call.outcomes)


def _per_alignment_step(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    differing = set(alignment_of(table[who].sheet)).symmetric_difference(use.origin.alignment)
    if steps := sum(not axis.isdisjoint(differing) for axis in _AXES):
        resolve(table, replace(use, copies=steps), who, call.outcomes)
    else:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))


def _shieldless(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    held = table[who].sheet.ac_parts.get("shield", 0)
    resolve(table, use, who, with_modifiers(call.outcomes, Modifier("ac", -held, "shield")))


def _down_to(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    floor, target = fixed_amount(table, use, who, call), table.stats(who)
    penalties = (
        Modifier(score, min(0, floor - (target.points_left(score) or 0)))
        for score in SCORES
        if score in call.words
    )
    resolve(table, use, who, with_modifiers(call.outcomes, *penalties))


def _prolong(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    """Concentration lasts only in a fight, while the caster can act and the spell stands."""
    spell = use.origin.ability, who
    timed = [
        (bearer.id, replace(each, ends=replace(each.ends, clock=each.ends.clock + ROUND)))
        for bearer in table.creatures
        for each in bearer.effects
        if each.ends and (each.origin.ability, each.origin.by) == spell
    ]
    if timed and table.state.fight and not hindrance(table.stats(who), "cast"):
        for bearer, effect in timed:
            table.emit(EffectChanged(bearer, effect))
    elif use.effect:
        end_effect(table, who, use.effect)


class Steps(Rule):
    functions = {
        "prolong": Function(_prolong, "The caster concentrates, and the spell gains a round."),
        "chance": Function(_chance, "that often in a hundred", ("amount", "outcomes")),
        "saving": Function(_saving, "with that bonus on the saves", ("amount", "outcomes")),
        "at-dc": Function(_at_dc, "at that DC, unless one is given", ("amount", "outcomes")),
        "outmatch": Function(
            _outmatch, "at the DC + caster level - the target's Hit Dice", ("outcomes",)
        ),
        "outclassing": Function(
            _outclassing,
            "with no save if the caster level is over that many times the target's Hit Dice",
            ("amount", "outcomes"),
        ),
        "past-sr": Function(_past_resistance, "if it beats spell resistance", ("outcomes",)),
        "tagged": Function(_tagged, "as a threat of those kinds", ("words", "outcomes")),
        "budget": Function(
            _budget,
            "while that many hd or hp last, in the order named; with first, one always fits",
            ("amount", "words", "outcomes"),
            words=("hd", "hp", "first"),
        ),
        "per-hd": Function(
            _per_hit_die, "lasting that long for each Hit Die of the target", ("lasts", "outcomes")
        ),
        "per-alignment-step": Function(
            _per_alignment_step,
            "with its dice once for each way in which the alignments differ",
            ("outcomes",),
        ),
        "down-to": Function(
            _down_to,
            "and those scores fall to that number",
            ("amount", "words", "outcomes"),
            words=SCORES,
        ),
        "shieldless": Function(_shieldless, "and the target's shield is no help", ("outcomes",)),
    }
