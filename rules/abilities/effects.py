"""The outcomes that begin and end effects."""

from msgspec.structs import replace

from rules.abilities.amounts import dice_for, roll_amount, roll_span, user_of
from rules.abilities.castings import ANCHOR
from rules.abilities.tree import resists_condition, resists_effect
from rules.model.ability import BeginEffect, EndEffects, Outcomes, Qualities
from rules.model.amounts import FOR_GOOD, Modifier, Scaled, ScaledModifier
from rules.model.base import ROUND, CreatureId
from rules.model.effect import Effect, Moment
from rules.model.events import Unaffected
from rules.model.keywords import SUPERNATURAL
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd import effects
from rules.srd.hit_points import change_nonlethal
from rules.srd.order import moment_after
from rules.table import Table


def begin(table: Table, use: Resolution, who: CreatureId, outcome: BeginEffect) -> None:
    target, name = table.stats(who), _name_of(use, outcome)
    effects.require_no_reserved_name(table, name, *outcome.conditions)
    if "dead" in outcome.conditions:
        raise Refusal("An effect can't make a creature dead for a time. Use cond NAME dead.")
    if resists_effect(target, use.origin, outcome):
        table.emit(Unaffected(who, name, "immune"))
        return
    effect = effect_from(table, use, who, outcome)
    held = tuple(x for x in outcome.conditions if not resists_condition(target, use.origin, x))
    effect = replace(effect, conditions=held)
    # One who is named again in a zone that it hasn't left is still in it only once.
    if not (effect.zone and any(_is_twin(effect, each) for each in table[who].effects)):
        effects.begin_with_temp_hp(table, who, effect)


def _is_twin(new: Effect, old: Effect) -> bool:
    return new.origin.casting != 0 and replace(new, id=old.id) == old


def effect_from(table: Table, use: Resolution, who: CreatureId, outcome: BeginEffect) -> Effect:
    """Returns the effect with its amounts rolled and its end fixed, ready to begin."""

    rolls: dict[Scaled, int] = {}  # One roll serves all of `-1d6 int/wis/cha`.

    def rolled(amount: Scaled, purpose: str) -> int:
        if amount not in rolls:
            rolls[amount] = roll_amount(table, use, who, amount, purpose)
        return rolls[amount]

    def sized(each: ScaledModifier) -> Modifier:
        size = rolled(each.size, f"the change to {each.modifier.stat}")
        if each.at_most_doubles:
            size = min(size, table.stats(who).sheet.speed)
        return replace(each.modifier, amount=each.modifier.amount * size)

    pool = dice_for(table, use, who, outcome.temp_hp or Scaled())
    by, origin = user_of(table, use), use.origin
    if outcome.lasts == FOR_GOOD:
        origin = replace(origin, spell_level=None)  # No magic keeps it up, so none can end it.
        if "blinded" in outcome.conditions:  # It outlasts the cure of a disease that caused it.
            origin = replace(origin, tags=tuple(tag for tag in origin.tags if tag != "disease"))
    qualities = {field: getattr(outcome, field) for field in Qualities.__struct_fields__}
    is_newcomer = use.again and "emanation" in origin.tags
    if ANCHOR in outcome.traits and (is_newcomer or use.first_target not in (who, None)):
        qualities["traits"] = tuple(each for each in outcome.traits if each != ANCHOR)
    if use.origin.spell_level is not None or SUPERNATURAL in origin.tags:
        qualities["abilities"] = tuple(
            replace(each, level=each.level or origin.level, dc=each.dc or origin.dc)
            for each in outcome.abilities
        )
    return Effect(
        _name_of(use, outcome),
        source=None if by is None else table[by].name,
        origin=origin,
        modifiers=tuple(map(sized, outcome.modifiers)),
        resist={kind: rolled(amount, "resistance") for kind, amount in outcome.resist.items()},
        temp_hp=max(0, table.roll(who, "damage", pool, "temporary hp")),
        points=rolled(outcome.points, origin.ability) if outcome.points else None,
        ends=_end_of(table, use, who, outcome),
        next_repeat=table.after(outcome.every) if outcome.every else None,
        **qualities,
    )


def _name_of(use: Resolution, outcome: BeginEffect) -> str:
    """Returns a new effect's name: its own, its lone condition's, or else its ability's."""
    if outcome.name:
        return outcome.name
    kept_up = use.origin.spell_level is not None and outcome.lasts != FOR_GOOD
    alone = len(outcome.conditions) == 1 and not (outcome.modifiers or outcome.traits)
    if outcome.conditions and (not use.origin.ability or (alone and not kept_up)):
        return outcome.conditions[0]
    return use.origin.ability or "effect"


def _end_of(table: Table, use: Resolution, who: CreatureId, outcome: BeginEffect) -> Moment | None:
    keeper = use.held or (use.effect if use.effect and use.effect.zone else None)
    if keeper and outcome.lasts is None:
        return keeper.ends
    timed = use if outcome.lasts else replace(use, measure=None)
    is_shared = not (outcome.lasts or use.effect) and use.origin.spell_level is not None
    rolled = use.rolled if is_shared else {}  # A spell has one duration for all its targets.
    span = outcome.lasts or use.duration
    if not (seconds := rolled.get(span) or roll_span(table, timed, who, span)):
        return None
    rolled[span] = seconds
    seconds = max(1, seconds * use.halves // 2 // ROUND) * ROUND
    ends, fight = table.after(seconds), table.state.fight
    repeater = use.origin.by if outcome.on_users_turn else who
    if outcome.repeats and not (outcome.every or outcome.zone) and fight and fight.turn == repeater:
        # This turn has started, so the last repeat is at the very place it would end before.
        return moment_after(table.state, ends)
    return ends


def with_modifiers(outcomes: Outcomes, *modifiers: Modifier) -> Outcomes:
    """Returns the outcomes with these modifiers added to each effect among them."""
    added = tuple(ScaledModifier(each, Scaled("1")) for each in modifiers if each.amount)
    return tuple(
        replace(each, modifiers=each.modifiers + added) if isinstance(each, BeginEffect) else each
        for each in outcomes
    )


def is_named_by(effect: Effect, words: tuple[str, ...]) -> bool:
    names = {effect.name.lower(), effect.origin.ability.lower(), *effect.conditions}
    return not names.union(effect.origin.tags).isdisjoint(words)


def end(table: Table, _: Resolution, who: CreatureId, outcome: EndEffects) -> None:
    def yields(effect: Effect) -> bool:
        """Tells whether it ends. A cure for a condition leaves a curse that causes it."""
        names = {"curse", effect.name.lower(), effect.origin.ability.lower()} - {*effect.conditions}
        holds = "curse" in effect.origin.tags and names.isdisjoint(outcome.words)
        return is_named_by(effect, outcome.words) and not holds

    effects.end_effects(table, who, yields)
    if "nonlethal" in outcome.words:
        change_nonlethal(table, who, -table[who].nonlethal, "healing")
