"""Single and full attacks: their damage, and what a hit brings."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities import triggers
from rules.dice import Dice, parse_dice
from rules.model.ability import Attack
from rules.model.amounts import Damage
from rules.model.base import CreatureId
from rules.model.commands import MakeAttack
from rules.refusal import Refusal
from rules.srd.actions import strenuous_act
from rules.srd.attack_roll import concealment, roll_attack
from rules.srd.damage import deal, telling_kinds
from rules.srd.defences import Blow
from rules.srd.effects import end_effects_on, unaffected
from rules.srd.natures import size_of
from rules.srd.routines import swings
from rules.srd.totals import class_level
from rules.srd.weapons import resized
from rules.stats import Stats
from rules.table import Table

SNEAK = "sneak"


def make_attack(table: Table, command: MakeAttack) -> None:
    who, target = command.who, command.target
    if table[target].death:
        raise Refusal(f"{table[target].name} is already dead.")
    if command.sneak:
        command = replace(command, extra=(*command.extra, _sneak_dice(table.stats(who))))
    with strenuous_act(table, who, "full-attack" if command.full else "attack"), table.acting(who):
        planned = swings(table.stats(who), command, table.rules)
        hits = []
        for made, (attack, bonus) in enumerate(planned):
            if table[who].death or target not in table.state.creatures:
                return
            if table[target].death:
                table.remark(f"{len(planned) - made} of {table[who].name}'s attacks are left.")
                return
            if _swing(table, command, attack, bonus):
                hits.append(attack)
            end_effects_on(table, who, "attacking")
        triggers.after_all_swings(table, who, target, hits)


def _sneak_dice(attacker: Stats) -> Damage:
    if not (levels := class_level(attacker.sheet, "rogue")):
        name = attacker.creature.name
        raise Refusal(f"{name} has no rogue levels. Give the dice: extra=2d6:{SNEAK}.")
    return Damage(f"{(levels + 1) // 2}d6", (SNEAK,))


def _swing(table: Table, command: MakeAttack, attack: Attack, base: int) -> bool:
    who, target = command.who, command.target
    bonus = table.stats(who).attack(base, ranged=attack.ranged).plus("circumstances", command.bonus)
    result = roll_attack(table, who, target, attack, bonus, command.miss_chance)
    if result == "miss":
        return False
    times = attack.multiplier if result == "critical" else 1
    blows = list(_roll_damage(table, who, attack, times, _extra_dice(table, command)))
    wounded = deal(table, target, blows, by=who, touch=attack.touch) > 0 if blows else True
    hit = replace(attack, riders=(*attack.riders, *command.riders))
    triggers.after_hit(table, who, target, hit, critical=result == "critical", wounded=wounded)
    return True


def _extra_dice(table: Table, command: MakeAttack) -> tuple[Damage, ...]:
    """A sneak attack needs a vital spot, and a clear sight of it."""
    others = tuple(part for part in command.extra if SNEAK not in part.kinds)
    sneaks = tuple(Damage(part.amount) for part in command.extra if SNEAK in part.kinds)
    if not sneaks or unaffected(table, command.target, "sneak attacks", "critical-hits"):
        return others
    if concealment(table.stats(command.who), table.stats(command.target), command.miss_chance):
        table.remark("There is no sneak attack through concealment.")
        return others
    return others + sneaks


def weapon_dice(attacker: Stats, attack: Attack) -> Dice:
    """The first part of an attack's damage, with all that is in force."""
    main = attack.damage[0]
    dice = parse_dice(main.amount)
    if not Blow(0, main.kinds).from_weapon:
        return dice
    growth = attacker.size - size_of(attacker.sheet)
    # What leaves the hand takes its own size again, but a small bow shoots weakly.
    if not attack.ranged or (growth < 0 and attack.grip in ("bow", "mechanical")):
        dice = resized(dice, growth)
    return dice.plus(attacker.damage(attack).value)


def _roll_damage(
    table: Table, who: CreatureId, attack: Attack, times: int, extra: tuple[Damage, ...]
) -> Iterator[Blow]:
    def rolled(dice: Dice, kinds: tuple[str, ...], copies: int) -> int:
        purpose = " ".join((*telling_kinds(kinds), "damage"))
        return table.roll(who, "damage", dice.times(copies), purpose, copies)

    kinds = attack.damage[0].kinds if attack.damage else ()
    if attack.damage:
        yield Blow(max(times, rolled(weapon_dice(table.stats(who), attack), kinds, times)), kinds)
    for part in (*attack.damage[1:], *extra):
        # Extra damage of no kind is the weapon's. A critical hit multiplies it if it is flat.
        dice, own_kinds = parse_dice(part.amount), part.kinds or kinds
        copies = 1 if dice.groups or part.kinds else times
        yield Blow(max(0, rolled(dice, own_kinds, copies)), own_kinds)
