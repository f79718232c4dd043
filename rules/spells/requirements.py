"""What a caster's class lists and the metamagic feats allow."""

from rules.abilities.spell_uses import with_descriptors
from rules.model.amounts import FOR_GOOD
from rules.model.commands import Cast
from rules.model.keywords import FOCUS, GESTURES, INSTANTANEOUS, MATERIAL, WORDLESS
from rules.model.metamagic import extra_levels
from rules.refusal import Refusal
from rules.spells.shapes import form_of
from rules.spells.slot_choice import HIGHEST_LEVEL, Payment
from rules.srd.attack_words import require_allowed
from rules.srd.casters import (
    casting_class,
    casting_classes,
    domain_class,
    is_domain,
    is_off_list,
    is_out_of_reach,
)
from rules.srd.classes import class_table
from rules.srd.forms import can_speak, has_hands
from rules.srd.levels import require_xp
from rules.srd.natures import alignment_of
from rules.table import Table

_OPPOSED = {"good": "evil", "evil": "good", "lawful": "chaotic", "chaotic": "lawful"}


def require_on_list(table: Table, command: Cast) -> None:
    """Objects to a spell that the caster's lists lack, unless the GM has typed its level."""
    caster, spell = table[command.who], command.ability
    if spell is None or command.level is not None:
        return
    title, classes = spell.name.capitalize(), casting_classes(caster.sheet)
    if is_off_list(caster.sheet, spell):
        lists = ", ".join(f"{name} {level}" for name, level in spell.levels.items())
        domain = next(filter(is_domain, spell.levels), None)
        advice = ""
        if domain and domain_class(caster.sheet) and not caster.sheet.domains:
            advice = f" For a domain, use set {caster.name} domains={domain}."
        wanted = " or ".join(classes)
        table.object_to(f"{title} isn't on the {wanted} list, only on these: {lists}.{advice}")
    elif is_out_of_reach(caster.sheet, spell):
        own = casting_class(caster.sheet, spell) or ""
        table.object_to(
            f"{title} is {own} {spell.levels[own]}, "
            f"which {caster.name}'s {classes[own]} {own} levels don't reach."
        )


def require_fitting_metamagic(table: Table, command: Cast, payment: Payment) -> None:
    caster, feats, spell = table[command.who], command.metamagic, command.ability
    if not feats or (payment.by_name and caster.sheet.magic == "prepared"):
        return
    if caster.sheet.magic == "psionic":
        raise Refusal("Metamagic changes spells, and not powers.")
    for feat in feats:
        require_allowed(table, table.stats(caster.id), feat, trusting=True)
    if "heighten" in feats and command.level is None:
        raise Refusal("Heightened to which level? Add level=N.")
    if (needed := (payment.level or 0) + extra_levels(feats)) > HIGHEST_LEVEL:
        raise Refusal(f"That would be level {needed}, and spell levels stop at {HIGHEST_LEVEL}.")
    if "quicken" in feats and (caster.sheet.magic == "spontaneous" or payment.gives_up):
        table.object_to("A spell that is cast spontaneously can't be quickened.")
    if "quicken" in feats and spell and "long-casting" in spell.tags:
        table.object_to(f"{spell.name.capitalize()} takes over a round, and can't be quickened.")
    if "silent" in feats and spell and casting_class(caster.sheet, spell) == "bard":
        table.object_to("A bard's spell can't be made silent.")
    is_untimed = spell and not {INSTANTANEOUS, "concentration"}.isdisjoint(spell.tags)
    if "extend" in feats and spell and (is_untimed or spell.duration == FOR_GOOD):
        table.object_to(f"{spell.name.capitalize()} has no duration to extend.")


def require_fitting_body(table: Table, command: Cast) -> None:
    """Objects if a cloud or a beast has no voice for the words, or no hands for the rest."""
    caster, taken = table.stats(command.who), form_of(table[command.who])
    tags = command.ability.tags if command.ability else ()
    if "gaseous" in caster.conditions:
        speaks = gestures = False
    elif (
        taken
        and taken.form
        and not (caster.has("casts-in-shape") and taken.origin.spell_level is None)
    ):
        body = taken.form.body
        speaks = can_speak(body)
        gestures = has_hands(body) or (speaks and bool(body.magic or body.type == "dragon"))
    else:
        return
    if caster.sheet.magic == "psionic":
        return
    if not (speaks or WORDLESS in tags or "silent" in command.metamagic):
        table.object_to(
            f"{caster.creature.name} can't speak in this form, and that spell needs words."
        )
    needs = {
        "gestures": GESTURES in tags and "still" not in command.metamagic,
        "a material component": MATERIAL in tags and "eschews-materials" not in caster.traits,
        "a focus": FOCUS in tags,
    }
    if not gestures and (need := next(filter(needs.get, needs), None)):
        table.object_to(
            f"{caster.creature.name} has no hands in this form, and that spell needs {need}."
        )


def require_fitting_alignment(table: Table, command: Cast) -> None:
    """Objects to a cleric's or a druid's spell of an opposed alignment."""
    caster, spell = table[command.who], command.then
    if spell is None or not class_table(casting_class(caster.sheet, spell.ability)).keeps_alignment:
        return
    tags = {*with_descriptors(spell).tags, (spell.choice or "").partition("-")[0]}
    for own in alignment_of(caster.sheet):
        if (opposed := _OPPOSED[own]) in tags:
            table.object_to(f"{caster.name} is {own}, and can't cast a spell that is {opposed}.")


def require_enough_xp(table: Table, command: Cast) -> None:
    if command.ability and command.ability.xp_cost:
        require_xp(table, command.who, command.ability.xp_cost)
