"""What gear does to its owner's own spells: armor spoils them, and rods and pearls help."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.amounts import fixed_amount
from rules.functions import function
from rules.gear.worn import armor_worn
from rules.model.ability import Ability, Invoke
from rules.model.base import CreatureId
from rules.model.commands import Cast
from rules.model.feature import Feature
from rules.model.keywords import GESTURES
from rules.model.metamagic import EXTRA_LEVELS, Metamagic, metamagic_in
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.scaling import dice_at
from rules.srd.casters import casting_class, casting_classes, listed_level
from rules.srd.checks import chance
from rules.srd.classes import CLASSES, class_table
from rules.srd.slots import change_slots
from rules.stats import Stats
from rules.table import Rule, Table

_LENDS = "lends"


def spell_failure(caster: Stats, spell: Ability | None) -> int:
    """Returns the chance in 100 that armor spoils a spell. One that we don't know has gestures."""
    sheet = caster.sheet
    own = casting_class(sheet, spell) if spell else None
    classes = [own] if own else list(casting_classes(sheet))
    is_arcane = classes and all(class_table(each).source == "arcane" for each in classes)
    if not is_arcane or (spell and GESTURES not in spell.tags):
        return 0
    at_ease = set(classes) <= {
        each.of for each in caster.held.features if _is_for_light_armor(each)
    }
    worn = (armor for _, armor in armor_worn(sheet) if not (at_ease and armor.weight == "light"))
    return min(100, sum(armor.spell_failure for armor in worn))


def is_foreign(sheet: Sheet, spell: Ability) -> bool:
    """Tells whether the spell is on none of its class lists. It is False unless we know them."""
    classes = {*(each.name for each in sheet.classes), *casting_classes(sheet)}
    is_known = classes and classes <= set(CLASSES) and spell.levels
    if not is_known or sheet.casts_from_any_list or (sheet.magic and not casting_classes(sheet)):
        return False
    if "wizard" in spell.levels and sheet.has_trait("wizards-devices"):
        return False
    if not set(sheet.barred).isdisjoint(spell.tags):
        return all(class_table(each).studies for each in classes.intersection(spell.levels))
    return classes.isdisjoint(spell.levels) and listed_level(sheet, spell) is None


def _is_for_light_armor(feature: Feature) -> bool:
    modifiers = feature.gives.modifiers if feature.gives else ()
    return any(each.modifier.stat == "casts-in-light-armor" for each in modifiers)


class SpellFailure(Rule):
    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        caster = table.stats(command.who)
        is_at_risk = caster.sheet.gear and "still" not in command.metamagic
        percent = spell_failure(caster, command.ability) if is_at_risk else 0
        finish(
            not (
                percent
                and chance(table, command.who, "chance", percent, "that armor spoils the spell")
            )
        )


@function(
    f"{_LENDS} NUMBER WORD", "lends {words} to a spell of up to level {amount}", words=EXTRA_LEVELS
)
def _lends(_: Table, use: Resolution, __: CreatureId, call: Invoke) -> None:
    raise Refusal(f"The {use.origin.ability} joins a spell. Add meta={call.words[0]} to a cast.")


def _rods(table: Table, who: CreatureId, feat: Metamagic) -> list[tuple[int, Ability]]:
    """Returns the ready rods of a feat, each with its highest spell level, the least first."""
    found = (
        (dice_at(call.amount, 1).bonus, rod)
        for rod in uses.triggered_by(table, who, "use")
        for call in rod.outcomes
        if isinstance(call, Invoke)
        and (call.function, call.words) == (_LENDS, (feat,))
        and call.amount
    )
    return sorted(found, key=lambda each: each[0])


def without_rod(table: Table, command: Cast) -> tuple[Cast, Metamagic | None]:
    """Takes out the one feat that the caster lacks and a rod lends, which needs no higher slot."""
    caster = table.stats(command.who)
    named = (slot.spell for slot in caster.creature.slots if slot.ready and slot.spell)
    prepared = {feat for name in named for feat in metamagic_in(name, command.spell or "") or ()}
    for feat in command.metamagic if caster.sheet.gear else ():
        if feat not in (*caster.words_of("allows"), *prepared) and _rods(table, command.who, feat):
            rest = tuple(each for each in command.metamagic if each != feat)
            return replace(command, metamagic=rest), feat
    return command, None


def spend_rod(table: Table, who: CreatureId, feat: Metamagic, level: int | None) -> None:
    rods = _rods(table, who, feat)
    strong = [rod for highest, rod in rods if (level or 0) <= highest]
    ready = [rod for rod in strong if not uses.bar_to_use(table.state, table[who], rod)]
    if not strong:
        table.object_to(f"The {rods[-1][1].name} serves spells of up to level {rods[-1][0]}.")
    elif not ready:
        table.object_to(uses.bar_to_use(table.state, table[who], strong[0]) or "")
    uses.spend(table, who, (ready or strong or [rods[-1][1]])[0])


@function(
    "recall NUMBER [WORDS]",
    "brings back a cast spell of level {amount}",
    words=("or-lower",),
    roles=("spells",),
)
def _recall(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    caster, highest = table[who], fixed_amount(table, use, who, call)
    if caster.sheet.magic != "prepared":
        table.object_to(f"{caster.name} doesn't prepare spells.")
    spent = {
        position: slot
        for position, slot in enumerate(caster.slots)
        if slot.spent and (slot.level == highest or (call.words and slot.level < highest))
    }
    named = {
        p: s for p, s in spent.items() if metamagic_in(s.spell or "", use.choice or "") is not None
    }
    fitting = (named or {p: s for p, s in spent.items() if not s.spell}) if use.choice else spent
    if not fitting:
        what = use.choice or "spell"
        raise Refusal(f"{caster.name} has cast no {what} of level {highest} to bring back.")
    by_label = {slot.label: position for position, slot in fitting.items()}
    label = (
        next(iter(by_label))
        if len(by_label) == 1
        else table.choose(who, "spell", by_label, "which spell comes back")
    )
    change_slots(
        table, who, {by_label[label]: replace(fitting[by_label[label]], spent=False)}, "returned"
    )
