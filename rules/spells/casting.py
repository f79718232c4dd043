"""Casting: from a slot, with power points, or from neither."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.abilities.commands import require_someone_alive
from rules.abilities.targets import require_few_enough, resolve_on
from rules.model.base import MENTAL_SCORES
from rules.model.commands import Cast, NameSpells
from rules.model.creature import Creature, Slot
from rules.model.events import PowerPointsChanged, SpellCast
from rules.refusal import Refusal, did_you_mean
from rules.srd.actions import require_able, strenuous_act
from rules.srd.casters import applied_use, highest_unlocked, spell_level
from rules.srd.hit_points import break_rest
from rules.srd.levels import change_sheet
from rules.srd.slots import change_slots, known_powers, power_cost, power_points
from rules.stats import Stats
from rules.table import Rule, Table


def cast(table: Table, command: Cast) -> None:
    who, magic = command.who, table[command.who].sheet.magic
    if magic is None:
        name = table[who].name
        raise Refusal(
            f"{name} has no magic. Use set {name} slots=3/2 or magic=dynamic, or apply the spell."
        )
    if magic != "dynamic" and (command.dc is not None or command.forms or command.dc_change):
        raise Refusal("dc=, forms= and mod= are for spell drain. A save's DC is save_dc=N.")
    require_able(table, who, "cast")
    command = replace(command, level=_level_of(table[who], command))
    if magic in ("prepared", "spontaneous") and not _keeps_slot(table, command):
        table.remark(f"{table[who].name} reaches for {_spell_label(command)}, and it is gone.")
        return
    with strenuous_act(table, who, "cast"):
        break_rest(table, who)
        if magic == "psionic":
            _spend_points(table, command)
        elif magic == "dynamic":
            _require_unlocked(table.stats(who), command.level)
        else:
            slot = _spend_slot(table, command)
            command = replace(command, spell=command.spell or slot.spell, level=slot.level)
        _through_rules(table, command, table.rules, works=True)


def _through_rules(table: Table, command: Cast, rules: Sequence[Rule], *, works: bool) -> None:
    """Each rule may act before the spell and after it, and may spoil it."""
    if rules:
        rules[0].casting(
            table,
            command,
            lambda too: _through_rules(table, command, rules[1:], works=works and too),
        )
        return
    table.emit(SpellCast(command.who, _spell_label(command), works))
    if works and (then := command.then) and then.targets:
        use = applied_use(table, then, command.level)
        require_few_enough(table, use, then.ability, then.targets)
        require_someone_alive(table, then.ability, then.targets)
        resolve_on(table, use, then.ability, then.targets, aimed=True)


def _level_of(caster: Creature, command: Cast) -> int | None:
    """As typed, else as the sheet lists the spell, else as the caster's class does."""
    sheet, wanted = caster.sheet, (command.spell or "").casefold()
    if command.level is not None or sheet.magic == "psionic":
        return command.level
    known = {name.casefold(): level for level, names in sheet.prepared.items() for name in names}
    if wanted in known:
        return known[wanted] if sheet.magic == "spontaneous" else None
    if sheet.magic == "spontaneous" and (known or not command.then):
        raise Refusal(f"Which level is it?{did_you_mean(wanted, known) or ' Add level=N.'}")
    return spell_level(sheet, command.then.ability) if command.then else None


def _spell_label(command: Cast) -> str:
    return command.spell or (
        "a spell" if command.level is None else f"a level {command.level} spell"
    )


def _require_unlocked(caster: Stats, level: int | None) -> None:
    if level is not None and caster.sheet.casting and level > highest_unlocked(caster):
        score = caster.sheet.casting
        raise Refusal(
            f"Level {level} spells are locked: they need {score.title()} {10 + level}, "
            f"and {caster.creature.name} has {caster.score(score)}."
        )


def _require_casting_ability(table: Table, caster: Creature) -> None:
    """A lowered score may lock spells, so it now matters which one the caster needs."""
    stats, sheet = table.stats(caster.id), caster.sheet
    lowered = any((stats.score(each) or 0) < (sheet.score(each) or 0) for each in MENTAL_SCORES)
    if lowered and sheet.casting is None:
        table.object_to(
            f"Which ability does {caster.name} cast with? A lowered score may lock spells. "
            f"Use set {caster.name} casting=int int=16, with the right one."
        )


def _keeps_slot(table: Table, command: Cast) -> bool:
    """A roll that takes the very spell stands: a refusal would take the roll back."""
    caster = table[command.who]
    if not (fitting := _fitting_slots(caster, command)):
        raise Refusal(_no_slot(caster, command))
    _require_unlocked(table.stats(caster.id), caster.slots[fitting[0]].level)
    _require_casting_ability(table, caster)
    for rule in table.rules:
        rule.reaching_for_spells(table, caster.id)
    return bool(_fitting_slots(table[caster.id], command))


def _fitting_slots(caster: Creature, command: Cast) -> list[int]:
    """Positions: of the spell itself, else of unnamed slots, else of any of its level."""
    ready = {
        position: (slot.spell or "").casefold()
        for position, slot in enumerate(caster.slots)
        if slot.ready and command.level in (None, slot.level)
    }
    wanted = (command.spell or "").casefold()
    named = [position for position, spell in ready.items() if wanted and spell == wanted]
    if named or command.level is None:
        return named
    unnamed = [position for position, spell in ready.items() if not spell]
    return unnamed or ([] if wanted else list(ready))


def _spend_slot(table: Table, command: Cast) -> Slot:
    who, slots = command.who, table[command.who].slots
    fitting = _fitting_slots(table[who], command)
    position, labels = fitting[0], [slots[each].label for each in fitting]
    if len(set(labels)) > 1 and not command.spell:
        position = fitting[labels.index(table.choose(who, "spell", labels, "which spell is cast"))]
    _require_unlocked(table.stats(who), slots[position].level)
    change_slots(table, who, {position: replace(slots[position], spent=True)}, "cast")
    return slots[position]


def _no_slot(caster: Creature, command: Cast) -> str:
    held = [slot.spell for slot in caster.slots if slot.ready and slot.spell]
    if command.spell and any(slot.spell == command.spell for slot in caster.slots):
        return f"{caster.name} has no {command.spell} left."
    if command.level is None:
        advice = did_you_mean(command.spell or "", held) or " Add level=N to spend a slot."
        if not command.spell:
            return f"Which spell?{advice}"
        return f"{caster.name} has no {command.spell} prepared.{advice}"
    for_it = f" for {command.spell}" if command.spell else ""
    return f"{caster.name} has no level {command.level} slot left{for_it}."


def _spend_points(table: Table, command: Cast) -> None:
    caster, wanted = table[command.who], (command.spell or "").casefold()
    known = {power.name.casefold(): power.level for power in known_powers(caster)}
    if wanted not in known and any(
        wanted == name.casefold() for names in caster.sheet.powers.values() for name in names
    ):
        raise Refusal(f"A negative level holds back {caster.name}'s {command.spell}.")
    level = known.get(wanted, command.level)
    if level is None:
        raise Refusal(f"Which power?{did_you_mean(wanted, known) or ' Name one, or add level=N.'}")
    _require_unlocked(table.stats(command.who), level)
    cost, left = power_cost(level), power_points(caster) or 0
    if cost > left:
        raise Refusal(f"That costs {cost} power points, and {caster.name} has {left}.")
    table.emit(PowerPointsChanged(command.who, caster.pp_spent + cost))


def name_spells(table: Table, command: NameSpells) -> None:
    creature, level, names = table[command.who], command.level, command.names
    sheet = creature.sheet
    slots = sheet.slots[level] if level < len(sheet.slots) else 0
    if command.powers:
        sheet = replace(
            sheet, magic=sheet.magic or "psionic", powers={**sheet.powers, level: names}
        )
    elif len(names) > slots and sheet.magic != "spontaneous":
        raise Refusal(
            f"{creature.name} has {slots} level {level} slots, not {len(names)}. "
            "To change that, use set NAME slots=4/3/2."
        )
    else:
        sheet = replace(sheet, prepared={**sheet.prepared, level: names})
    verb = "knows" if command.powers or sheet.magic == "spontaneous" else "prepares"
    change_sheet(
        table, command.who, sheet, f"{verb} at level {level}: {', '.join(names) or 'nothing'}"
    )
