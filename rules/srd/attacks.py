"""Single and full attacks: the roll, threats, miss chance and what a hit brings."""

from msgspec.structs import replace

from rules.dice import parse_dice
from rules.model.commands import MakeAttack
from rules.model.creature import Creature, CreatureId
from rules.model.events import Attacked
from rules.model.sheet import Attack, Damage, Sheet
from rules.refusal import Refusal
from rules.srd import abilities
from rules.srd.actions import strenuous_act
from rules.srd.checks import chance, roll_d20
from rules.srd.damage import Blow, deal, roll_blows
from rules.srd.effects import end_effects
from rules.srd.totals import class_level, every_attack
from rules.stats import Stats
from rules.table import Table

SNEAK = "sneak"
_UNSEEN_MISS_CHANCE = _INCORPOREAL_MISS_CHANCE = 50
# Kinds of damage, against the incorporeal.
_ALWAYS_TOUCH = {"force", "positive", "negative", "ghost-touch"}
_MAY_TOUCH = {"magic", "epic", "spell"}


def strike(table: Table, command: MakeAttack) -> None:
    if table[command.target].death:
        raise Refusal(f"{table[command.target].name} is already dead.")
    with strenuous_act(table, command.who):
        name = table[command.who].name
        if "helpless" in table.stats(command.who).conditions:
            raise Refusal(f"{name} is helpless and can't attack.")
        swings = _swings(table[command.who], command)
        for made, (attack, bonus) in enumerate(swings):
            if table[command.target].death:
                table.remark(f"{len(swings) - made} of {name}'s attacks are left.")
                break
            _swing(table, command, attack, bonus)
            end_effects(table, command.who, lambda effect: effect.ends_with_attack)
        hits = (
            each for each in table.events if isinstance(each, Attacked) and each.outcome != "miss"
        )
        if sum("claw" in hit.weapon for hit in hits) > 1:
            _recall_note(table, command.who, "rend")


def plain_attack(sheet: Sheet, rolled_damage: int | None) -> Attack:
    """For a sheet with no attacks. Its weapon is unknown, so only typed damage can be dealt."""
    strength = sheet.modifier("str")
    bonuses = tuple(bab + strength for bab in range(sheet.bab, max(0, sheet.bab - 20), -5))
    attack = Attack("attack", bonuses or (sheet.bab + strength,))
    if rolled_damage is None:
        return replace(attack, rider="its weapon's damage, which isn't on the sheet: use dmg")
    return replace(attack, damage=(Damage(str(rolled_damage + strength)),))


def sneak_attack(attacker: Creature) -> Damage:
    if not (levels := class_level(attacker.sheet, "rogue")):
        raise Refusal(f"{attacker.name} has no rogue levels. Give the dice: extra=2d6:{SNEAK}.")
    return Damage(f"{(levels + 1) // 2}d6", (SNEAK,))


def routine_for(attacker: Creature, command: MakeAttack) -> tuple[Attack, ...]:
    sheet = attacker.sheet
    if command.routine:
        return tuple(_as_its_own(sheet, attack) for attack in command.routine)
    singles: list[tuple[Attack, ...]] = [(attack,) for attack in sheet.attacks]
    routines = [*sheet.full_attacks, *singles]
    if not command.full:
        routines = singles + [(attack,) for routine in sheet.full_attacks for attack in routine]
    if not routines:
        raise Refusal(
            f"{attacker.name} has no attacks on the sheet. Type one after the target: +5 1d8+3."
        )
    wanted = (command.weapon or "").casefold()
    for routine in routines:
        if any(wanted in attack.name.casefold() for attack in routine):
            return routine
    names = dict.fromkeys(attack.name for routine in routines for attack in routine)
    raise Refusal(f"{attacker.name} has no {command.weapon}, only {', '.join(names)}.")


def _as_its_own(sheet: Sheet, typed: Attack) -> Attack:
    """A typed melee attack drains if the creature has no melee attack that doesn't."""
    all_drain = all(attack.drains or attack.ranged for attack in every_attack(sheet))
    return replace(typed, drains=True) if sheet.drain and all_drain and not typed.ranged else typed


def _swings(attacker: Creature, command: MakeAttack) -> list[tuple[Attack, int]]:
    routine = routine_for(attacker, command)
    first = (routine[0], routine[0].bonuses[0])
    if not command.full:
        return [first]
    hasted = any(effect.extra_attack for effect in attacker.effects)
    return [first] * hasted + [
        (attack, bonus)
        for attack in routine
        for bonus in attack.bonuses
        for _ in range(attack.count)
    ]


def _swing(table: Table, command: MakeAttack, attack: Attack, base: int) -> None:
    who, target = command.who, command.target
    attacker, defender = table.stats(who), table.stats(target)
    bonus = attacker.attack(base, ranged=attack.ranged).plus("circumstances", command.bonus)
    armor_class = defender.armor_class(
        touch=attack.touch,
        unready="invisible" in attacker.conditions,
        against=["ranged" if attack.ranged else "melee"],
    ).value
    purpose = f"{attack.name} at {defender.creature.name}"
    face, hit = roll_d20(table, who, "attack", purpose, bonus, armor_class, naturals=True)
    if not hit or _slips_away(table, command, attack, attacker, defender):
        table.emit(Attacked(who, target, attack.name, "miss"))
        return
    critical = False
    if face >= attack.threat and not defender.immune_to("critical-hits"):
        purpose = "to confirm the threat"
        _, critical = roll_d20(table, who, "confirm", purpose, bonus, armor_class, naturals=True)
    table.emit(Attacked(who, target, attack.name, "critical" if critical else "hit"))
    _land(table, command, attack, critical)


def _slips_away(
    table: Table, command: MakeAttack, attack: Attack, attacker: Stats, defender: Stats
) -> bool:
    unseen = "blinded" in attacker.conditions or "invisible" in defender.conditions
    concealment = max(
        command.miss_chance,
        _UNSEEN_MISS_CHANCE if unseen else 0,
        *(effect.miss_chance for effect in defender.creature.effects),
    )
    if concealment and not _gets_past(table, command.who, concealment, "to beat concealment"):
        return True
    kinds = {kind for part in attack.damage for kind in part.kinds}
    if not _incorporeal(defender) or _incorporeal(attacker) or kinds & _ALWAYS_TOUCH:
        return False
    if not kinds & _MAY_TOUCH:
        table.remark(f"{defender.creature.name} is incorporeal, and only magic can touch it.")
        return True
    return not _gets_past(table, command.who, _INCORPOREAL_MISS_CHANCE, "to touch the incorporeal")


def _gets_past(table: Table, who: CreatureId, miss_chance: int, purpose: str) -> bool:
    return chance(table, who, "miss", 100 - miss_chance, purpose)


def _incorporeal(stats: Stats) -> bool:
    return "incorporeal" in (*stats.sheet.traits, *stats.sheet.subtypes, *stats.conditions)


def _land(table: Table, command: MakeAttack, attack: Attack, critical: bool) -> None:
    who, target = command.who, command.target
    times = attack.multiplier if critical else 1
    blows = _roll_damage(table, who, attack, times, _extra_dice(table, command))
    # Damage reduction that stops all of a hit also stops the poison on it.
    wounded = deal(table, target, blows, by=who) if blows else True
    for rule in table.house_rules:
        rule.hit(table, who, target, attack, critical)
    for harm in attack.harms:
        abilities.harm(table, target, harm, times)
    if attack.poisons and wounded:
        if poison := table[who].sheet.poison:
            abilities.inject(table, target, poison)
        else:
            table.remark(
                f"The {attack.name} is poisonous, but the sheet has no poison. Use poison."
            )
    if attack.rider:
        table.remark(f"The hit also brings {attack.rider}.")
        _recall_note(table, who, attack.rider)


def _recall_note(table: Table, who: CreatureId, subject: str) -> None:
    """The sheet's note on it has the numbers that the GM now needs."""
    for note in table[who].sheet.notes:
        if note.casefold().startswith(subject.casefold()):
            table.remark(note)


def _extra_dice(table: Table, command: MakeAttack) -> tuple[Damage, ...]:
    """What has no vital spots to hit takes no sneak attack."""
    others = tuple(part for part in command.extra if SNEAK not in part.kinds)
    sneaks = tuple(Damage(part.amount) for part in command.extra if SNEAK in part.kinds)
    if sneaks and table.stats(command.target).immune_to("critical-hits"):
        table.remark(f"{table[command.target].name} is immune to sneak attacks.")
        return others
    return others + sneaks


def _roll_damage(
    table: Table, who: CreatureId, attack: Attack, times: int, extra: tuple[Damage, ...]
) -> list[Blow]:
    if not attack.damage:
        return roll_blows(table, who, extra)
    main, *others = attack.damage
    dice = parse_dice(main.amount)
    if Blow(0, main.kinds).from_weapon:
        dice = dice.plus(table.stats(who).damage(ranged=attack.ranged).value)
    # Extra dice of no kind, such as a sneak attack's, are the weapon's.
    added = [part if part.kinds else replace(part, kinds=main.kinds) for part in (*others, *extra)]
    first, *rest = roll_blows(table, who, [replace(main, amount=str(dice.times(times))), *added])
    return [replace(first, amount=max(times, first.amount)), *rest]
