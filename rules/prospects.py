"""What a spell, an ability or a contest is about to do, and the chances of those in it."""

from fractions import Fraction
from functools import partial
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.commands import intended_own_use
from rules.abilities.filters import fits
from rules.abilities.gate import is_willing
from rules.abilities.rehearsal import LuckyDice, rehearse
from rules.abilities.spell_uses import applied_use
from rules.abilities.tree import first_save
from rules.decide import Decided, decide
from rules.model.ability import Ability, Branch, Outcome, Outcomes, SavingThrow
from rules.model.base import CreatureId
from rules.model.commands import Apply, Cast, Check, Escape, Manoeuvre, Targets, Turn, Use
from rules.model.events import Defence, Event, TurningRolled, Unaffected
from rules.model.state import State
from rules.questions import RollNeeded
from rules.resolution import Resolution
from rules.rulebook import RULES
from rules.spells.casting import intended_use
from rules.srd.checks import beats
from rules.srd.turning import hit_dice_of, most_hit_dice
from rules.table import Table


class Chances(Struct, frozen=True):
    """One target's chances. Each is None where that roll isn't made."""

    hit: Fraction | None = None
    resists: Fraction | None = None
    saves: Fraction | None = None
    unaffected: Defence | None = None


class Prospect(Struct, frozen=True):
    ability: Ability  # as far as it concerns these targets
    use: Resolution
    targets: Targets
    chances: dict[CreatureId, Chances]  # of the first targets


def prospect(state: State, command: Cast | Apply | Use, most_targets: int) -> Prospect | None:
    """Rehearses a command to learn its figures. Returns None for a spell that we don't know."""
    table = Table(state, LuckyDice(), RULES)
    if isinstance(command, Cast):
        if command.then is None:
            return None
        ability, (use, targets) = command.then.ability, intended_use(table, command, command.then)
    elif isinstance(command, Use):
        (use, ability), targets = intended_own_use(table, command), command.targets
    else:
        ability, use, targets = command.ability, applied_use(table, command), command.targets
    aimed = not isinstance(command, Apply)
    # Whom a pool of Hit Dice reaches shows only with all the targets together.
    pooled = rehearse(table, use, ability, targets, aimed=False).events if ability.pool else []
    chances = {
        who: _chances(table, use, ability, who, pooled, aimed=aimed)
        for who in targets[:most_targets]
    }
    if targets:
        willing = all(is_willing(table, use, who, ability) for who in targets)
        outcomes = _as_they_apply(table, use, targets, ability.outcomes, willing=willing)
        aim = ability.aim if aimed and not willing else None
        ability = replace(ability, outcomes=outcomes, aim=aim)
    return Prospect(ability, use, targets, chances)


def _as_they_apply(
    table: Table, use: Resolution, targets: Targets, outcomes: Outcomes, *, willing: bool
) -> Outcomes:
    """Leaves out the saves that all targets forgo, and the branches that none takes."""
    narrowed = partial(_as_they_apply, table, use, targets, willing=willing)
    kept: list[Outcome] = []
    for outcome in outcomes:
        if isinstance(outcome, Branch):
            verdicts = {fits(table, use, who, outcome.only) for who in targets}
            if len(verdicts) == 1:
                kept += narrowed(outcome.then if verdicts.pop() else outcome.otherwise)
                continue
        if not isinstance(outcome, SavingThrow):
            kept.append(outcome)
        elif willing:
            kept += narrowed(outcome.on_fail)
        else:
            kept.append(replace(outcome, on_fail=narrowed(outcome.on_fail)))
    return tuple(kept)


def _chances(
    table: Table,
    use: Resolution,
    ability: Ability,
    who: CreatureId,
    pooled: list[Event],
    *,
    aimed: bool,
) -> Chances:
    played = rehearse(table, use, ability, (who,), aimed=aimed)
    rolls = {roll.key: roll for roll in reversed(played.rolls)}  # the first of each kind
    # A save against massive damage is none of the ability's.
    save = rolls.get("save") if first_save(ability) else None
    defences = [
        event.because
        for event in (*pooled, *played.events)
        if isinstance(event, Unaffected) and event.who == who
    ]
    if defences and (save is None or defences[0] == "pool"):
        return Chances(unaffected=defences[0])
    overcomes = _chance(rolls.get("sr"), naturals=False)
    return Chances(
        _chance(rolls.get("attack"), naturals=True),
        None if overcomes is None else 1 - overcomes,
        _chance(save, naturals=True),
    )


def _chance(roll: RollNeeded | None, *, naturals: bool) -> Fraction | None:
    if roll is None or (target := roll.against) is None:
        return None
    faces = range(1, 21)
    if naturals:
        return Fraction(sum(beats(face, roll.bonus, target) for face in faces), 20)
    return Fraction(sum(face + roll.bonus >= target for face in faces), 20)


class Contest(Struct, frozen=True):
    """The checks of a manoeuvre or of a group, before any is rolled."""

    touch: Fraction | None  # the chance of the touch attack that comes first, if one does
    actors: list[tuple[RollNeeded, Fraction | None]]  # each with its chance to win or to pass
    rivals: list[RollNeeded]  # Of those who oppose a group's check, the best.


class _NoTies(LuckyDice):
    """Dice on which the first check wins, so that no tie or counter adds rolls of its own."""

    def roll(self, question: RollNeeded) -> tuple[int, ...]:
        is_later = question.key == "check" and any(each.key == "check" for each in self.asked)
        faces = super().roll(question)
        return (1,) if is_later else faces


def contest(state: State, command: Manoeuvre | Escape | Check) -> Contest:
    dice = _NoTies()
    decide(state, command, dice)
    checks: dict[CreatureId | None, RollNeeded] = {}
    for roll in (each for each in dice.asked if each.key == "check"):
        checks.setdefault(roll.who, roll)
    acting = command.targets if isinstance(command, Check) else (command.who,)
    rivals = [roll for who, roll in checks.items() if who not in acting]
    if isinstance(command, Check) and rivals:
        rivals = [max(rivals, key=lambda roll: roll.bonus)]
    actors = [
        (roll, _chance_to_beat(roll, rivals) if rivals else _chance(roll, naturals=False))
        for who, roll in checks.items()
        if who in acting
    ]
    touch = next((each for each in dice.asked if each.key == "attack"), None)
    return Contest(_chance(touch, naturals=True), actors, rivals)


def _chance_to_beat(actor: RollNeeded, rivals: list[RollNeeded]) -> Fraction:
    """Returns the chance that one roll of the actor's beats every rival's."""

    def against(rival: RollNeeded, face: int) -> Fraction:
        lead = actor.bonus - rival.bonus
        # A tie goes to the higher modifier, and between equals to a new roll.
        tie = Fraction(1, 2) if lead == 0 else Fraction(lead > 0)
        matching = face + lead
        return (min(20, max(0, matching - 1)) + (tie if 1 <= matching <= 20 else 0)) / Fraction(20)

    return sum(prod(against(each, face) for each in rivals) for face in range(1, 21)) / Fraction(20)


def turning_chances(state: State, command: Turn) -> dict[CreatureId, Fraction]:
    """Returns, for each of the undead, the chance that the check reaches its Hit Dice."""
    dice = LuckyDice()
    outcome = decide(state, command, dice)
    events = outcome.events if isinstance(outcome, Decided) else ()
    best = next((each.most_hit_dice for each in events if isinstance(each, TurningRolled)), None)
    if best is None or command.way in ("bolster", "dispel"):
        return {}
    bonus = next(each.bonus for each in dice.asked if each.key == "check")
    level = best - most_hit_dice(0, 20 + bonus)
    reached = [most_hit_dice(level, face + bonus) for face in range(1, 21)]
    undead = (state.creatures[who] for who in command.targets)
    return {
        each.id: Fraction(sum(hit_dice_of(each) <= most for most in reached), 20)
        for each in undead
        if each.sheet.type == "undead"
    }
