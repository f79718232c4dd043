"""Spells that change a body: its shape, its size or its skill at arms."""

from typing import Literal

from msgspec.structs import replace

from rules.abilities.amounts import roll_amount
from rules.abilities.effects import effect_from, with_modifiers
from rules.abilities.outcomes import resolve
from rules.abilities.tree import calls_in
from rules.functions import function
from rules.model.ability import Ability, Action, Attack, BeginEffect, Invoke, UseAbility
from rules.model.amounts import Modifier, Scaled
from rules.model.base import MENTAL_SCORES, SIZES, CreatureId
from rules.model.events import EffectChanged
from rules.model.keywords import EXTRAORDINARY
from rules.model.sheet import Form, Sheet
from rules.parts.hit_dice import original_type
from rules.resolution import Resolution
from rules.spells.summoning import any_creature, chosen_creature
from rules.srd.effects import begin_effect, end_effects
from rules.srd.hit_points import healing_room, restore_hp
from rules.srd.natures import size_modifier, size_of
from rules.srd.totals import with_attacks
from rules.table import Table

_SMALL = SIZES.index("small")
_NOT_MAGIC = frozenset({EXTRAORDINARY, "poison"})


def take_form(
    table: Table,
    use: Resolution,
    who: CreatureId,
    call: Invoke,
    takes: Literal["looks", "body", "all"],
    forbids: tuple[Action, ...] = (),
) -> None:
    def comes_along(ability: Ability) -> bool:
        if takes == "body":
            is_bodily = _NOT_MAGIC.intersection(ability.tags) or calls_in(
                ability.outcomes, "bodily"
            )
            return bool(is_bodily) and ability.trigger != "always"
        return takes == "all" and not ability.casts

    body = chosen_creature(use).sheet
    gained = tuple(filter(comes_along, body.abilities))
    lost = {UseAbility(each.name) for each in body.abilities if each not in gained}

    def without_lost(attack: Attack) -> Attack:
        riders = (r for r in attack.riders if not (isinstance(r, UseAbility) and r in lost))
        return replace(attack, riders=tuple(riders))

    form = Form(replace(with_attacks(body, without_lost), abilities=(), notes=()), takes)
    effect = effect_from(table, use, who, BeginEffect(lasts=call.lasts, forbids=forbids))
    end_effects(table, who, lambda each: each.form is not None)
    begin_effect(table, who, replace(effect, form=form, abilities=gained, source=body.name))


def require_hit_dice(table: Table, use: Resolution, most: int) -> None:
    body = chosen_creature(use).sheet
    if body.level > most:
        table.object_to(f"{body.name} has {body.level} Hit Dice, and the form may have {most}.")


def most_hit_dice(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> int:
    return roll_amount(table, use, who, call.amount or Scaled(step="1"), "Hit Dice")


def _require_kind(table: Table, body: Sheet, types: list[str]) -> None:
    if types and body.type not in types:
        table.object_to(f"{body.name} is of the {body.type} type, not {' or '.join(types)}.")
    is_lycanthrope = body.type in ("humanoid", "giant") and "shapechanger" in body.subtypes
    if is_lycanthrope or original_type(body) != body.type:
        table.object_to(f"{body.name} has a template, and no form may have one.")


def _rest_a_night(table: Table, who: CreatureId) -> None:
    if healing_room(table, who):
        restore_hp(table, who, table[who].sheet.level, "healing", "natural")


@function(
    "polymorph [AMOUNT] [WORDS] [for TIME]",
    "the body of a creature of up to {amount} HD{for_time}",
    creatures=any_creature,
)
def _polymorph(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    own, body = table[who].sheet, chosen_creature(use).sheet
    _require_kind(table, body, [own.type if word == "own" else word for word in call.words])
    require_hit_dice(table, use, min(own.level, most_hit_dice(table, use, who, call)))
    if "incorporeal" in body.subtypes:
        table.object_to(f"{body.name} has no body to take.")
    take_form(table, use, who, call, "body")
    _rest_a_night(table, who)


@function(
    "alter-self [AMOUNT] [for TIME]",
    "the looks and hide of a like creature of up to {amount} HD",
    creatures=any_creature,
)
def _alter_self(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    own, body = table[who].sheet, chosen_creature(use).sheet
    _require_kind(table, body, [own.type])
    require_hit_dice(table, use, most_hit_dice(table, use, who, call))
    if abs(size_of(body) - size_of(own)) > 1:
        table.object_to(f"{body.name} is more than one size from {table[who].name}.")
    take_form(table, use, who, call, "looks")


@function(
    "shapechange [AMOUNT] [for TIME]",
    "the whole form of any creature of up to {amount} HD",
    creatures=any_creature,
)
def _shapechange(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Only the first change of one casting heals."""
    require_hit_dice(table, use, most_hit_dice(table, use, who, call))
    changed = any(each.form for each in table[who].effects)
    take_form(table, use, who, call, "all")
    if not changed:
        _rest_a_night(table, who)


@function("beast-form [for TIME]", "the body of a small animal", creatures=any_creature)
def _beast_form(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    body = chosen_creature(use).sheet
    _require_kind(table, body, ["animal"])
    require_hit_dice(table, use, 1)
    if size_of(body) > _SMALL:
        table.object_to(f"{body.name} is larger than Small.")
    take_form(table, use, who, call, "body")


@function("wild-shape WORDS", "a shape that is {words}", creatures=any_creature)
def _wild_shape(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Changes a druid's shape. The words are the types and sizes that the druid has learned."""
    if use.creature is None:
        end_effects(table, who, lambda each: each.form is not None)
        resolve(table, use, who, (BeginEffect(),))
        table.tell("no-form")
    else:
        body = use.creature.sheet
        _require_kind(table, body, [word for word in call.words if word not in SIZES])
        require_hit_dice(table, use, use.origin.level)
        if (size := SIZES[size_of(body)]) not in call.words:
            table.object_to(f"{table[who].name} can't yet take a {size.title()} shape.")
        if body.type == "elemental":
            take_form(table, use, who, call, "all")
        else:
            casts = table.stats(who).has("casts-in-shape")
            take_form(table, use, who, call, "body", () if casts else ("cast",))
    _rest_a_night(table, who)


@function("take-mind WORDS", "the form's {scores}", words=MENTAL_SCORES)
def _take_mind(table: Table, _: Resolution, who: CreatureId, call: Invoke) -> None:
    own, scores = table[who].sheet, [each for each in MENTAL_SCORES if each in call.words]
    for effect in table[who].effects:
        if form := effect.form:
            changes = {
                each: (form.body.score(each) or 0) - (own.score(each) or 0) for each in scores
            }
            modifiers = tuple(Modifier(each, change) for each, change in changes.items() if change)
            table.emit(EffectChanged(who, replace(effect, modifiers=modifiers)))


@function("full-bab: OUTCOMES", "base attack equals level")
def _full_base_attack(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    sheet = table[who].sheet
    # The type keeps two such spells from adding up.
    raised = Modifier("bab", max(0, sheet.level - sheet.bab), "enhancement")
    resolve(table, use, who, with_modifiers(call.outcomes, raised))


@function("resizing: OUTCOMES", "with the new size's attack and AC")
def _resizing(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    effects = (each for each in call.outcomes if isinstance(each, BeginEffect))
    changes = (each.modifier for effect in effects for each in effect.modifiers)
    old = size_of(table.stats(who).sheet)
    new = old + sum(each.amount for each in changes if each.stat == "size")
    change = size_modifier(max(0, min(new, len(SIZES) - 1))) - size_modifier(old)
    for_size = Modifier("attack", change, "size"), Modifier("ac", change, "size")
    resolve(table, use, who, with_modifiers(call.outcomes, *for_size))
