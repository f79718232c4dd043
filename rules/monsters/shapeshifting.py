"""Creatures that change their own form: lycanthropes, vampires, metallic dragons and their like."""

from rules.functions import function
from rules.model.ability import Ability, Invoke
from rules.model.base import SIZES, CreatureId
from rules.model.creature import Creature
from rules.model.keywords import NO_ACTION, SPELL_LIKE
from rules.model.sheet import Conjured, Sheet, plain_name
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.spells import shapes
from rules.spells.summoning import any_creature
from rules.srd.effects import end_effects
from rules.srd.forms import lost_kinds
from rules.table import Table


def _chosen_body(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> Sheet | None:
    """Returns the form to take. With none named, or its own, the creature changes back."""
    creature = table[who]
    if use.creature is None or _is_its_own(creature, use.creature):
        if not shapes.form_of(creature):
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


def _is_its_own(creature: Creature, form: Conjured) -> bool:
    return form.sheet.name == creature.sheet.name


def is_changing_back(creature: Creature, ability: Ability, form: Conjured | None) -> bool:
    """Tells whether it uses the ability that gave its present form to leave that form."""
    taken = shapes.form_of(creature)
    is_the_same = taken and taken.origin.ability == ability.name and taken.origin.by == creature.id
    return bool(is_the_same) and (form is None or _is_its_own(creature, form))


def require_usable_in_form(table: Table, who: CreatureId, ability: Ability) -> None:
    """Refuses what a cloud can't do, and what a spell's form has taken away."""
    user, taken = table[who], shapes.form_of(table[who])
    given = any(ability in each.abilities for each in user.effects)
    needs_no_body = given or SPELL_LIKE in ability.tags or NO_ACTION in ability.tags
    if "gaseous" in table.stats(who).conditions and not needs_no_body:
        table.object_to(f"{user.name} is gaseous and can't use {ability.name}.")
    by_spell = taken and taken.origin.spell_level is not None
    lost = lost_kinds(taken.form) if taken and taken.form and by_spell and not given else ()
    if not set(lost).isdisjoint(ability.tags):
        table.object_to(f"{user.name} has lost its {ability.name} in this form.")


def _is_allowed(form: Conjured, words: tuple[str, ...]) -> bool:
    """Tells whether a form fits the words: a largest size or two bounds, creatures or types."""
    sizes = [SIZES.index(word) for word in words if word in SIZES]
    kinds = {word for word in words if word not in SIZES}
    size, body = SIZES.index(form.sheet.size or "medium"), form.sheet
    fits = not sizes or (min(sizes) if sizes[1:] else 0) <= size <= max(sizes)
    return fits and (not kinds or not kinds.isdisjoint((body.type, plain_name(body.name))))


@function(
    "alternate-form [AMOUNT] [WORDS] [for TIME]",
    "takes another body ({creatures})",
    roles=("shape",),
    creatures=any_creature,
)
def _alternate_form(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if _chosen_body(table, use, who, call):
        shapes.take_form(table, use, who, call, "body", innate=True)


@function(
    "change-shape [WORDS] [for TIME]",
    "takes another shape ({creatures})",
    roles=("shape",),
    creatures=any_creature,
)
def _change_shape(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if _chosen_body(table, use, who, call):
        shapes.take_form(table, use, who, call, "looks", innate=True)


@function("own-form WORDS", "becomes {words}", creatures=lambda call: call.words)
def _own_form(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if body := _chosen_body(table, use, who, call):
        # One with more levels than the printed form keeps its own figures, and takes the body.
        is_printed = body.level == table[who].sheet.level
        shapes.take_form(table, use, who, call, "self" if is_printed else "all", innate=True)
