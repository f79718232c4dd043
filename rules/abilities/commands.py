"""The commands that hand an ability to the resolver: apply, use, and the GM's own word."""

from msgspec.structs import replace

from rules.abilities import held_spells, uses
from rules.abilities.amounts import roll_span
from rules.abilities.filters import on_one_side
from rules.abilities.items import POTION, item_spell
from rules.abilities.kinds import as_changed, is_for_itself
from rules.abilities.rehearsal import require_complete
from rules.abilities.spell_uses import applied_use, spell_use
from rules.abilities.targets import require_few_enough, resolve_on
from rules.abilities.tree import makes_an_attack
from rules.dice import parse_dice
from rules.model import commands as c
from rules.model.ability import ITEM, Ability, DealDamage, Outcomes, SavingThrow
from rules.model.base import CreatureId
from rules.model.effect import Effect, Origin
from rules.model.events import AbilityUsed, SpellCast
from rules.model.keywords import FREE_ACTION, NO_ACTION, SPELL_LIKE, SUPERNATURAL
from rules.model.sheet import Sheet
from rules.refusal import Refusal, did_you_mean
from rules.resolution import Resolution
from rules.srd import effects
from rules.srd.actions import strenuous_act
from rules.srd.concentration import begin_casting, keeps_concentration, require_air
from rules.srd.healing import require_alive
from rules.srd.hit_points import kill, stabilise
from rules.srd.natures import alignment_of
from rules.srd.single_actions import take_action
from rules.srd.weapons import every_attack
from rules.table import Table

_OWN_MOMENTS = ("incoming", "felling", "drop", "failed-save")


def apply(table: Table, command: c.Apply) -> None:
    """Resolves an ability that has reached its targets: no slot is spent, no attack rolled."""
    ability, targets = command.ability, command.targets
    use = applied_use(table, command)
    if ability.name:
        level = use.origin.level if ability.levels else None
        table.emit(AbilityUsed(ability.name, targets, command.by, level, applied=True))
    require_someone_alive(table, ability, targets)
    require_complete(table, use, ability, targets)
    resolve_on(table, use, ability, targets, aimed=False)


def require_someone_alive(table: Table, ability: Ability, targets: c.Targets) -> None:
    """Refuses healing whose targets are all dead."""
    heals = "healing" in ability.tags and not ability.affects
    if heals and targets and all(table[who].death for who in targets):
        require_alive(table, targets[0])


def use_ability(table: Table, command: c.Use) -> None:
    who, ability = command.who, _own_ability(table, command)
    if ability.trigger in ("smite", "charge", "sneak"):
        raise Refusal(
            f"{ability.name.capitalize()} is part of an attack. Try attack TARGET {ability.trigger}"
        )
    if ability.trigger in _OWN_MOMENTS:
        raise Refusal(f"{ability.name.capitalize()} comes by itself when its moment does.")
    if ability.trigger == "death":
        ability = uses.once_only(ability)
    if reason := uses.bar_to_use(table.state, table[who], ability):
        table.object_to(reason)
    if ability.trigger == "death":
        if not table[who].death:
            table.object_to(f"{table[who].name}'s {ability.name} comes only with its death.")
        _use(table, command, ability)
        return
    if ability.trigger in ("wound", "damage", "spell", "zero-hp"):
        if command.targets not in ((), (who,)):
            raise Refusal(f"{table[who].name}'s {ability.name} acts only on itself. Leave out on=.")
        command = replace(command, targets=(who,))
    if NO_ACTION in ability.tags and not (ability.casts or _is_like_a_spell(ability)):
        _use(table, command, ability)
        return
    if ability.trigger in ("exposure", "always"):  # These take no action.
        if table[who].death:
            table.object_to(f"{table[who].name} is dead.")
        _use(table, command, ability)
        return
    is_a_casting = (ability.casts and POTION not in ability.tags) or _is_like_a_spell(ability)
    with strenuous_act(table, who, "cast" if is_a_casting else "use"):
        if _takes_an_action(command.spell or ability, ability):
            take_action(table, who)
        _use(table, command, ability)


def _takes_an_action(used: Ability, own: Ability) -> bool:
    """Tells whether it surely does: a spell, an area or an attack. Many others come free."""
    is_free = FREE_ACTION in (*used.tags, *own.tags) or "quicken" in own.metamagic
    is_deed = own.casts or own.levels or own.area or own.aim or makes_an_attack(own)
    return own.trigger == "use" and bool(is_deed) and not is_free


def _is_like_a_spell(ability: Ability) -> bool:
    """Tells whether it is cast as a spell of some level is, though it copies none."""
    return SPELL_LIKE in ability.tags and bool(ability.levels)


def _own_ability(table: Table, command: c.Use) -> Ability:
    user = table[command.who]
    own = uses.abilities_of(user, table.rules)
    if (ability := own.get(command.name.lower())) is None:
        raise Refusal(f"{user.name} has no {command.name}.{did_you_mean(command.name, own)}")
    if command.spell and ability.again:  # It is cast anew, and the one that is held stays.
        return next((each for each in user.sheet.abilities if each.name == ability.name), ability)
    return ability


def intended_own_use(table: Table, command: c.Use) -> tuple[Resolution, Ability]:
    """Returns the use, and the ability to resolve: the spell, where one is stood for."""
    user, ability = table.stats(command.who), _own_ability(table, command)
    use = held_spells.as_granted(user.creature, ability, uses.own_use(user, ability))
    use = replace(use, creature=command.creature, weapon=command.weapon, tactics=command.tactics)
    if command.spell and ITEM in ability.tags:
        use, ability = item_spell(user, ability, command.spell, use)
    elif command.spell:
        ability = (
            as_changed(command.spell, ability) if SPELL_LIKE in ability.tags else command.spell
        )
        use = spell_use(user, ability, use)
    return replace(use, choice=command.choice, amount=command.amount), ability


def _use(table: Table, command: c.Use, ability: Ability) -> None:
    who, (use, resolved) = command.who, intended_own_use(table, command)
    potion = POTION in ability.tags
    if is_for_itself(resolved):
        command = replace(command, targets=command.targets or (who,))
    needs_targets = held_spells.needs_targets(resolved, command.choice)
    if use.held and resolved.again:
        needs_targets = bool(held_spells.split_once(resolved.outcomes, command.choice)[1])
    if needs_targets and not (command.targets or resolved.harmless or potion):
        if ability.casts or ITEM not in ability.tags or ability.level:
            raise Refusal(f"Whom does {ability.name} reach? Add on=TARGETS.")
        resolved = replace(resolved, outcomes=())  # A flask may be thrown at a door.
    targets = command.targets or ((who,) if potion else usual_targets(table, who, resolved))
    require_few_enough(table, use, resolved, targets)
    if is_for_itself(resolved) and set(targets) - {who}:
        table.object_to(f"{table[who].name}'s {ability.name} works only on itself.")
    if not command.spell:
        require_air(table, who, resolved)
    level = use.origin.level if command.spell else None
    require_complete(table, use, resolved, targets)
    table.emit(AbilityUsed(ability.name, command.targets, who, level))
    if "summoning" in ability.tags and table[who].summoned:
        table.object_to(f"{table[who].name} is summoned, and can't bring another creature.")
    if (ability.casts and (ITEM not in ability.tags or potion)) or _is_like_a_spell(ability):
        quickened = "quicken" in ability.metamagic
        begin_casting(table, who, command.spell, command.distraction, quickened=quickened)
        if command.spell and not potion:
            held_spells.end_charge(table, who)
            is_slow = resolved.casting_time and SPELL_LIKE in ability.tags and not quickened
            if is_slow and table.state.fight:
                table.tell("casting-time", text=resolved.casting_time)
    if not keeps_concentration(table, who, command.distraction, _effort(table, who, use, ability)):
        table.emit(SpellCast(who, resolved.name, works=False))
    elif resolved.outcomes:
        resolve_on(table, use, resolved, targets, aimed=not potion)
    elif ability.casts and not command.spell:
        table.tell("unknown-spell", text=ability.casts)
    elif ability.text or ITEM not in ability.tags or ability.casts:
        uses.remind(table, ability)
    if who in table.state.creatures and not uses.counts_points(ability):
        uses.spend(table, who, ability)


def _effort(table: Table, who: CreatureId, use: Resolution, ability: Ability) -> int | None:
    """Returns the level that a Concentration check goes by, or None if a grapple asks for none."""
    user = table.stats(who)
    strains = "casts-in-grapple" in user.traits and "grappling" in user.conditions
    if strains and ability.trigger == "use" and SUPERNATURAL in ability.tags:
        return 0
    return use.origin.spell_level


def usual_targets(table: Table, who: CreatureId, ability: Ability) -> c.Targets:
    """Returns whom a harmless ability reaches with nobody named: its user, or their side."""
    if not ability.harmless or "placed" in ability.tags:
        return ()
    if not ability.area or "emanation" in ability.tags:
        return (who,)
    living = (each for each in table.creatures if not each.death)
    return tuple(each.id for each in living if on_one_side(each, table[who]))


def hurt(table: Table, command: c.Hurt) -> None:
    """Deals the GM's own damage. With a save for half, it counts as an area."""
    outcomes, origin = command.outcomes, Origin()
    if command.by is not None:
        sheet = table[command.by].sheet
        origin = Origin(by=command.by, alignment=alignment_of(sheet))
        outcomes = outcomes if command.save else _with_weapon_kinds(outcomes, sheet)
    if command.save:
        outcomes = (SavingThrow(*command.save, outcomes, halves=True, objects=True),)
    use = Resolution(
        origin, area=command.save is not None, lessened="halved" if command.halved else None
    )
    resolve_on(table, use, Ability("", outcomes), command.targets, aimed=False)


def _with_weapon_kinds(outcomes: Outcomes, dealer: Sheet) -> Outcomes:
    """Gives damage of no kind the kinds of the dealer's weapon, if it has only one."""
    kinds = {attack.damage[0].kinds for attack in every_attack(dealer) if attack.damage}
    match outcomes:
        case (DealDamage((first, *others)) as hit, *rest) if len(kinds) == 1 and not first.kinds:
            return (replace(hit, parts=(replace(first, kinds=kinds.pop()), *others)), *rest)
    return outcomes


def roll_saves(table: Table, command: c.RollSaves) -> None:
    save = SavingThrow(command.save, command.dc, command.on_fail, objects=True)
    ability = Ability("", (save,), tags=command.against)
    resolve_on(
        table, Resolution(Origin(tags=command.against)), ability, command.targets, aimed=False
    )


def impose_conditions(table: Table, command: c.Impose) -> None:
    effects.require_no_reserved_name(table, *command.conditions)
    for who in command.targets:
        seconds = roll_span(table, Resolution(), who, command.lasts)
        for name in command.conditions:
            _impose(table, who, Effect(name, secret=command.secret), seconds)
        for name in command.hazards:
            table.tell("only-a-label", who, text=name)


def _impose(table: Table, who: CreatureId, effect: Effect, seconds: int | None) -> None:
    if effect.secret and effect.name in ("stable", "dead"):
        raise Refusal(f"Being {effect.name} can't be kept secret. Use hide.")
    if effect.name == "stable":
        if table[who].hp >= 0:
            table.tell("not-below-0", who)
        stabilise(table, who, tended=True)
    elif effect.name != "dead":
        effects.impose(table, who, effect, seconds)
    elif not effects.unaffected(table, who, "death"):
        kill(table, who, "the GM's word")


def grant_temp_hp(table: Table, command: c.GrantTempHp) -> None:
    amount = table.roll(None, "damage", parse_dice(command.amount), "temporary hp")
    for who in command.targets:
        if amount <= 0:
            table.tell("no-temp-hp", who)
        elif not effects.unaffected(table, who, effects.TEMP_HP):
            pool = Effect(effects.TEMP_HP, source=command.source, temp_hp=amount)
            seconds = roll_span(table, Resolution(), who, command.lasts)
            effects.begin_with_temp_hp(table, who, pool, seconds)
