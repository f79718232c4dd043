"""Casting: from a slot, with power points, or from neither."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from rules.abilities.commands import require_someone_alive, usual_targets
from rules.abilities.gate import defence_against, is_willing
from rules.abilities.held_spells import needs_targets
from rules.abilities.rehearsal import require_complete
from rules.abilities.spell_uses import applied_use
from rules.abilities.targets import require_few_enough, resolve_on
from rules.gear.casting import spend_rod, without_rod
from rules.model.ability import Ability
from rules.model.base import MENTAL_SCORES, CreatureId
from rules.model.commands import Apply, Cast, Targets
from rules.model.creature import Creature
from rules.model.events import PowerPointsChanged, SpellCast
from rules.model.keywords import FREE_ACTION, PERSONAL
from rules.model.metamagic import with_adjectives
from rules.refusal import Refusal, did_you_mean
from rules.resolution import Resolution
from rules.spells.counterspells import can_counter
from rules.spells.requirements import (
    require_enough_xp,
    require_fitting_alignment,
    require_fitting_body,
    require_fitting_metamagic,
    require_on_list,
)
from rules.spells.slot_choice import (
    Payment,
    by_the_paying_class,
    own_level,
    payments,
    require_known,
    why_unpaid,
)
from rules.srd.actions import require_able, strenuous_act
from rules.srd.bonds import is_bound_to
from rules.srd.casters import caster_level, locking_score
from rules.srd.concentration import begin_casting, keeps_concentration
from rules.srd.hit_points import break_rest
from rules.srd.levels import add_xp
from rules.srd.single_actions import take_action
from rules.srd.slots import change_slots, known_powers, power_cost, power_points
from rules.table import Rule, Table

_FROM_SLOTS = ("prepared", "spontaneous")


def cast(table: Table, command: Cast) -> None:
    who, magic = command.who, table[command.who].sheet.magic
    if magic is None:
        name = table[who].name
        raise Refusal(
            f"{name} has no magic. Use set {name} slots=3/2 or magic=KIND, or apply the spell."
        )
    require_able(table, who, "cast")
    command, lent = without_rod(table, command)
    command = by_the_paying_class(table[who], command)
    payment = _checked_payment(table, command)
    _require_fitting_targets(table, command, payment)
    if command.counters and not can_counter(table, command, command.counters, payment.level):
        return
    if payment.positions:
        table.notify(Rule.reaching_for_spells, who)
        # A roll that takes the very spell stands: a refusal would take the roll back.
        if (kept := next(payments(table[who], command), None)) is None:
            table.tell("spell-gone", who, text=_label(command))
            return
        payment = kept
    if lent:
        spend_rod(table, who, lent, payment.level)
        payment = replace(payment, metamagic=(*payment.metamagic, lent))
    with strenuous_act(table, who, "cast"):
        break_rest(table, who)
        if magic == "psionic":
            _spend_power_points(table, command)
        elif payment.positions:
            command = _spend_slot(table, command, payment)
        command = replace(command, level=payment.level, metamagic=payment.metamagic)
        finish = partial(_finish, table, command, payment)
        is_swift = command.ability is not None and FREE_ACTION in command.ability.tags
        quickened = is_swift or "quicken" in command.metamagic
        if not quickened:
            take_action(table, who)
            _tell_casting_time(table, command)
        begin_casting(
            table,
            who,
            command.ability,
            command.distraction,
            quickened=quickened,
            metamagic=command.metamagic,
        )
        if command.metamagic and (magic == "spontaneous" or payment.gives_up) and table.state.fight:
            table.tell("slow-casting")
        holds = keeps_concentration(table, who, command.distraction, command.level)
        _through_rules(table, command, table.rules_at(Rule.casting), finish, holds)


def _tell_casting_time(table: Table, command: Cast) -> None:
    """Says in a fight that a long casting ends now, and objects to one that outlasts a fight."""
    spell = command.ability
    if not (table.state.fight and spell and spell.casting_time) or command.counters:
        return
    if "round" not in spell.casting_time:
        table.object_to(f"{spell.name.capitalize()} takes {spell.casting_time} to cast.")
    table.tell("casting-time", text=spell.casting_time)


def intended_use(table: Table, command: Cast, spell: Apply) -> tuple[Resolution, Targets]:
    """Returns the spell as it would be resolved now, and whom it would reach."""
    command = by_the_paying_class(table[command.who], replace(command, then=spell))
    return _use_of(table, command.then or spell, _payment(table[command.who], command))


def _use_of(table: Table, spell: Apply, payment: Payment) -> tuple[Resolution, Targets]:
    """Returns the use and its targets. With none, a personal or harmless spell has its own."""
    use, ability = applied_use(table, spell, payment.level), spell.ability
    use = replace(use, origin=replace(use.origin, metamagic=payment.metamagic))
    if spell.targets or spell.by is None or not _is_for_its_caster(table, use, spell.by, ability):
        return use, spell.targets
    return use, usual_targets(table, spell.by, replace(ability, harmless=True))


def _is_for_its_caster(table: Table, use: Resolution, who: CreatureId, spell: Ability) -> bool:
    if defence_against(table, use, who, spell) == "not-subject":
        return False
    return spell.harmless or PERSONAL in spell.tags or is_willing(table, use, who, spell)


def _through_rules(
    table: Table, command: Cast, rules: Sequence[Rule], finish: Callable[[bool], None], works: bool
) -> None:
    """Passes the casting through each rule, which may act before and after it, or spoil it."""
    if not rules:
        finish(works)
        return
    rules[0].casting(
        table, command, lambda too: _through_rules(table, command, rules[1:], finish, works and too)
    )


def _finish(table: Table, command: Cast, payment: Payment, works: bool) -> None:
    table.emit(SpellCast(command.who, _label(command), works))
    if command.ability and command.ability.xp_cost and table[command.who].sheet.xp is not None:
        add_xp(table, command.who, -command.ability.xp_cost)
    if works and command.counters:
        table.tell("countered", command.who, text=command.counters.name)
    elif works and (spell := command.then):
        use, targets = _use_of(table, spell, payment)
        if targets or not needs_targets(spell.ability, spell.choice):
            resolve_on(table, use, spell.ability, targets, aimed=True)
        else:
            table.tell("no-target")


def _label(command: Cast) -> str:
    if command.spell:
        return with_adjectives(command.spell, command.metamagic)
    return "a spell" if command.level is None else f"a level {command.level} spell"


def _payment(caster: Creature, command: Cast) -> Payment:
    if caster.sheet.magic == "psionic":
        return Payment(command.level)
    unpaid = Payment(own_level(caster.sheet, command), command.metamagic)
    return next(payments(caster, command), unpaid) if caster.sheet.magic in _FROM_SLOTS else unpaid


def _checked_payment(table: Table, command: Cast) -> Payment:
    caster = table[command.who]
    payment = _payment(caster, command)
    require_fitting_metamagic(table, command, payment)
    require_fitting_body(table, replace(command, metamagic=payment.metamagic))
    require_fitting_alignment(table, command)
    require_enough_xp(table, command)
    if caster.sheet.magic in _FROM_SLOTS:
        if not payment.by_name:
            require_on_list(table, command)
        require_known(caster.sheet, command)
        if not payment.positions and payment.level is None:
            raise Refusal(why_unpaid(caster, command))
        if not payment.positions:
            table.object_to(why_unpaid(caster, command))
        _require_casting_ability(table, caster)
    if caster.sheet.magic != "psionic":
        _require_unlocked(table, caster.id, payment.level, command.ability)
    return payment


def _require_fitting_targets(table: Table, command: Cast, payment: Payment) -> None:
    """Checks the targets before any roll, so that a slip is refused even if the spell fails."""
    if not (spell := command.then) or command.counters:
        return
    (use, targets), ability = _use_of(table, spell, payment), spell.ability
    caster = table[command.who]
    others = (table[who].sheet for who in targets if who != caster.id)
    if PERSONAL in ability.tags and not all(is_bound_to(each, caster.name) for each in others):
        table.object_to(f"{ability.name.capitalize()} works only on its caster.")
    if targets or not needs_targets(ability, spell.choice):
        require_few_enough(table, use, ability, targets)
        require_someone_alive(table, ability, targets)
        require_complete(table, use, ability, targets)


def _require_unlocked(
    table: Table, who: CreatureId, level: int | None, spell: Ability | None
) -> None:
    caster = table.stats(who)
    if level is not None and (score := locking_score(caster, level, spell)):
        table.object_to(
            f"Level {level} spells are locked: they need {score.title()} {10 + level}, "
            f"and {caster.creature.name} has {caster.score(score) or 'none'}."
        )


def _require_casting_ability(table: Table, caster: Creature) -> None:
    """Objects if a mental score is lowered and the sheet doesn't say which one it casts by."""
    stats, sheet = table.stats(caster.id), caster.sheet
    lowered = any((stats.score(each) or 0) < (sheet.score(each) or 0) for each in MENTAL_SCORES)
    if lowered and sheet.casting is None:
        table.object_to(
            f"Which ability does {caster.name} cast with? A lowered score may lock spells. "
            f"Use set {caster.name} casting=int int=16, with the right one."
        )


def _spend_slot(table: Table, command: Cast, payment: Payment) -> Cast:
    """Spends a slot. Returns the command, which names the slot's spell if it named none."""
    who, slots, position = command.who, table[command.who].slots, payment.positions[0]
    if payment.gives_up:
        # Of one spell's slots, the last in this order is the lowest.
        held = {slots[each].label: each for each in payment.positions}
        labels = [slots[each].label for each in payment.positions]
        if command.spell:
            position = held[table.choose(who, "lose", labels, "which spell to give up")]
        elif len(held) > 1:
            position = held[table.choose(who, "spell", labels, "which spell is cast")]
    change_slots(table, who, {position: replace(slots[position], spent=True)}, "cast")
    return replace(command, spell=command.spell or slots[position].spell)


def _spend_power_points(table: Table, command: Cast) -> None:
    caster, wanted = table[command.who], (command.spell or "").casefold()
    known = {power.name.casefold(): power.level for power in known_powers(caster)}
    if wanted not in known and any(
        wanted == name.casefold() for names in caster.sheet.powers.values() for name in names
    ):
        raise Refusal(f"A negative level holds back {caster.name}'s {command.spell}.")
    level = known.get(wanted, command.level)
    if level is None:
        raise Refusal(f"Which power?{did_you_mean(wanted, known) or ' Name one, or add level=N.'}")
    _require_unlocked(table, command.who, level, None)
    least, left = power_cost(level), power_points(caster) or 0
    cost, most = command.points or least, caster_level(table.stats(command.who))
    if cost < least:
        raise Refusal(f"That costs at least {least} power points.")
    if cost > max(least, most):
        table.object_to(f"{caster.name} can spend at most {most} points on a power, one a level.")
    if cost > left:
        raise Refusal(f"That costs {cost} power points, and {caster.name} has {left}.")
    table.emit(PowerPointsChanged(command.who, caster.pp_spent + cost))
