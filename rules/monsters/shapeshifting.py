"""Creatures that change their own form: lycanthropes, vampires, metallic dragons and their like."""

from typing import Literal

from msgspec.structs import replace

from rules.functions import function
from rules.model.ability import Invoke
from rules.model.amounts import Modifier
from rules.model.base import SIZES, CreatureId
from rules.model.events import EffectChanged
from rules.model.predicates import Predicate
from rules.model.sheet import Conjured, Form, Sheet, plain_name
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.spells import shapes
from rules.spells.summoning import any_creature
from rules.srd.effects import end_effects
from rules.table import Table

_DISGUISE = Modifier("skills", 10, when=Predicate(using=("disguise",)))


def _chosen_body(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> Sheet | None:
    """Returns the form to take. With none named, or its own, the creature changes back."""
    creature = table[who]
    if use.creature is None or use.creature.sheet.name == creature.sheet.name:
        if not any(each.form for each in creature.effects):
            forms = ", ".join(call.words)
            among = f" It can be: {forms}." if forms else ""
            raise Refusal(f"{creature.name} is in its own form. Add creature=NAME.{among}")
        end_effects(table, who, lambda each: each.form is not None)
        return None
    if not _is_allowed(use.creature, call.words):
        table.object_to(f"{creature.name} can't take the form of {use.creature.sheet.name}.")
    if call.amount:
        most = shapes.most_hit_dice(table, use, who, call)
        shapes.require_hit_dice(table, use, min(most, creature.sheet.level))
    return use.creature.sheet


def _is_allowed(form: Conjured, words: tuple[str, ...]) -> bool:
    """One size is the largest, and two are the bounds. Other words are creatures or types."""
    sizes = [SIZES.index(word) for word in words if word in SIZES]
    kinds = {word for word in words if word not in SIZES}
    size, body = SIZES.index(form.sheet.size or "medium"), form.sheet
    fits = not sizes or (min(sizes) if sizes[1:] else 0) <= size <= max(sizes)
    return fits and (not kinds or not kinds.isdisjoint((body.type, plain_name(body.name))))


def _take(
    table: Table,
    use: Resolution,
    who: CreatureId,
    call: Invoke,
    takes: Literal["looks", "body", "all", "self"],
) -> None:
    """Takes the form as a spell would give it, and then makes it the creature's own."""
    shapes.take_form(table, use, who, call, "all" if takes == "self" else takes)
    for effect in table[who].effects:
        if effect.form:
            form = Form(effect.form.body, takes, innate=True)
            own = replace(effect, form=form, modifiers=(*effect.modifiers, _DISGUISE))
            table.emit(EffectChanged(who, own))


@function(
    "alternate-form [AMOUNT] [WORDS] [for TIME]",
    "takes another body ({creatures})",
    creatures=any_creature,
)
def _alternate_form(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if _chosen_body(table, use, who, call):
        _take(table, use, who, call, "body")


@function(
    "change-shape [WORDS] [for TIME]", "takes another shape ({creatures})", creatures=any_creature
)
def _change_shape(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if _chosen_body(table, use, who, call):
        _take(table, use, who, call, "looks")


@function("own-form WORDS", "becomes {words}", creatures=any_creature)
def _own_form(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if body := _chosen_body(table, use, who, call):
        # One with more levels than the printed form keeps its own figures, and takes the body.
        _take(table, use, who, call, "self" if body.level == table[who].sheet.level else "all")
