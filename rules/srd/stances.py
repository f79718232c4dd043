"""Ways of fighting that last until the creature's next turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.features.unarmed import is_a_flurry
from rules.model.amounts import Modifier
from rules.model.base import ROUND, CreatureId
from rules.model.commands import ChooseFoe, Defend
from rules.model.creature import Spent
from rules.model.effect import Effect, Link, Moment, Origin
from rules.model.events import UsesChanged
from rules.model.predicates import IsOneOf, Predicate, Situation
from rules.model.tactics import Swing, Tactics
from rules.refusal import Refusal
from rules.srd import skills
from rules.srd.actions import require_able, strenuous_act
from rules.srd.attack_words import require_allowed
from rules.srd.effects import begin_effect, end_effects, impose
from rules.srd.weapons import situation_of
from rules.stats import Stats
from rules.table import Table

CHARGING, POWER_ATTACK, EXPERTISE = "charging", "power attack", "combat expertise"
WITH_A_LIMB = "one-limb grab"
DEFENSIVE, TOTAL_DEFENCE = "fighting defensively", "total defence"
_CANNOT_CHARGE = ("fatigued", "exhausted", "entangled", "blinded", "checked", "hampered")
_CANNOT_RUN = ("disabled", "grappling", "helpless", "nauseated", "prone", "staggered")
_CANNOT_MOVE_AND_ACT = ("disabled", "grappling", "staggered")
_MOVING_ATTACKS = frozenset({"spring", "on-the-run", "flyby"})
_RUNNING_PACE, _RUNNING_DC, _ROUNDS_RUN = 4, 10, "rounds run"
_HARDSHIP = Situation.of("hardship", against=("hardship",))
_HOVERING = "hovering"
_TWO_WEAPONS, _BOTH_HANDS = "two-weapons", ("two-handed", "bow", "mechanical")
_DIVING = Modifier("multiplier", 1, when=Predicate(("diving",), tests=(IsOneOf(("dive",)),)))
_MOST_EXPERTISE = 5
_TUMBLERS_RANKS = 5


def take_stances(table: Table, who: CreatureId, tactics: Tactics) -> None:
    if "opportunity" in tactics and _begins_a_stance(table.stats(who), tactics):
        table.object_to(f"{table[who].name} can choose how to fight only on its own turn.")
    if not _MOVING_ATTACKS.isdisjoint(tactics.words):
        _require_free_to_move(table, who, _CANNOT_MOVE_AND_ACT, "move and attack")
        table.tell("moves-around", who)
    if "charge" in tactics or "flyby" in tactics:
        _stop_hovering(table, who)
    if "charge" in tactics:
        attacker = table.stats(who)
        for condition in _CANNOT_CHARGE:
            if condition in attacker.conditions:
                table.object_to(f"{attacker.creature.name} is {condition} and can't charge.")
        changes = (Modifier("ac", -2), *[_DIVING] * ("dive" in tactics))
        _begin(table, who, Effect(CHARGING, conditions=(CHARGING,), modifiers=changes))
    if ("dive" in tactics or "flyby" in tactics) and "flying" not in table.stats(who).own_words:
        impose(table, who, Effect("flying"))
    if "limb" in tactics:
        _begin(table, who, Effect(WITH_A_LIMB))
    if points := tactics.power_attack:
        _require_within_reason(table, who, "pa", points)
        _begin(table, who, Effect(POWER_ATTACK, modifiers=(Modifier("melee", -points),)))
    if points := tactics.expertise:
        _require_within_reason(table, who, "expertise", points)
        if "raging" in table.stats(who).traits:
            table.object_to(f"{table[who].name} is in a rage, which allows no Combat Expertise.")
        if points > _MOST_EXPERTISE:
            table.object_to(f"Combat Expertise takes at most {_MOST_EXPERTISE}.")
        _begin(table, who, _guard(EXPERTISE, points, points))
    if "defensive" in tactics:
        guard = _guard(DEFENSIVE, 4, 3 if _tumbles(table, who) else 2)
        _begin(table, who, replace(guard, conditions=(DEFENSIVE,)))


def _begins_a_stance(stats: Stats, tactics: Tactics) -> bool:
    return bool(
        (tactics.power_attack and tactics.power_attack != power_attack_of(stats))
        or (tactics.expertise and EXPERTISE not in stats.own_words)
        or ("defensive" in tactics and DEFENSIVE not in stats.own_words)
    )


def _require_free_to_move(table: Table, who: CreatureId, bars: Sequence[str], deed: str) -> None:
    """Objects if a condition bars the deed, or an effect leaves only one action a turn."""
    stats = table.stats(who)
    for condition in (each for each in bars if each in stats.conditions):
        table.object_to(f"{stats.creature.name} is {condition} and can't {deed}.")
    for effect in stats.creature.effects:
        if "full-attack" in effect.forbids or (deed == "run" and "cannot-run" in effect.traits):
            table.object_to(f"{stats.creature.name} can't {deed} because of {effect.name}.")


def _stop_hovering(table: Table, who: CreatureId) -> None:
    if _HOVERING in table.stats(who).own_words:
        end_effects(table, who, lambda effect: effect.name == _HOVERING)


def defend(table: Table, command: Defend) -> None:
    for who in command.targets:
        with strenuous_act(table, who):
            end_effects(table, who, lambda effect: effect.name in (EXPERTISE, DEFENSIVE))
            dodge = Modifier("ac", 6 if _tumbles(table, who) else 4, "dodge")
            _begin(table, who, Effect(TOTAL_DEFENCE, modifiers=(dodge,), forbids=("attack",)))


def run(table: Table, who: CreatureId) -> None:
    """Tells how far it runs. Without the feat, it has no Dex bonus to AC until its next turn."""
    runner = table.stats(who)
    require_able(table, who)
    _require_free_to_move(table, who, (*_CANNOT_CHARGE, *_CANNOT_RUN), "run")
    if not _has_the_breath(table, who):
        begin_effect(table, who, Effect("out of breath", traits=("cannot-run",)), 10 * ROUND)
        return
    _stop_hovering(table, who)
    is_trained = runner.has("runs-well")
    pace = _RUNNING_PACE + is_trained - ("heavy-armor" in runner.own_words)
    if "flying" not in runner.own_words:
        table.tell("runs", who, figures=(pace * runner.speed().value,))
    else:
        feet = pace * table.stats(who).fly_speed().value
        table.tell("runs" if feet else "runs-aloft", who, figures=(feet or pace,))
    _begin(table, who, Effect("running", conditions=("running", *["off guard"] * (not is_trained))))


def _has_the_breath(table: Table, who: CreatureId) -> bool:
    """Counts the rounds run in a row. Each one past its Con takes a harder check."""
    runner = table.stats(who)
    if (stamina := runner.score("con")) is None:
        return True
    spent = table[who].spent.get(_ROUNDS_RUN)
    goes_on = spent and spent.uses_back and spent.uses_back.clock > table.state.clock
    rounds = spent.uses if spent and goes_on else 0
    table.emit(UsesChanged(who, _ROUNDS_RUN, Spent(rounds + 1, table.after(2 * ROUND))))
    if rounds < stamina:
        return True
    dc = _RUNNING_DC + rounds - stamina
    return skills.roll(table, skills.roller(runner, "con", around=_HARDSHIP), dc) >= dc


def take_weapon_stances(table: Table, who: CreatureId, planned: Sequence[Swing]) -> None:
    """Notes what its weapons do to its guard: a second one, a flurry, or a swung shield."""
    stats = table.stats(who)
    shield = stats.sheet.ac_parts.get("shield")
    if shield and not stats.has("keeps-shield") and any(map(_is_a_bash, planned)):
        _begin(table, who, Effect("shield bash", modifiers=(Modifier("ac", -shield, "shield"),)))
    if is_a_flurry(planned[0].attack) and (penalty := stats.total("flurry_bonus")):
        lasting = Modifier("attack", penalty, when=Predicate(tests=(IsOneOf(("opportunity",)),)))
        _begin(table, who, Effect("flurry", modifiers=(lasting,)))
    if "off-hand" in planned[-1].words and planned[0].attack.grip not in ("natural", "unarmed"):
        if _TWO_WEAPONS not in stats.own_words and stats.all_modifiers("ac"):
            begin_effect(table, who, Effect(_TWO_WEAPONS, ends_on=("fight-end",)))
    elif _TWO_WEAPONS in stats.own_words and planned[0].attack.grip in _BOTH_HANDS:
        end_effects(table, who, lambda effect: effect.name == _TWO_WEAPONS)


def _is_a_bash(swing: Swing) -> bool:
    return not situation_of(swing.attack).using.isdisjoint(("light shield", "heavy shield"))


def choose_foe(table: Table, command: ChooseFoe) -> None:
    """Names the one foe that a creature guards against, in place of any earlier one."""
    who, foe = command.who, table[command.foe]
    if foe.id == who or foe.death:
        raise Refusal(f"{table[who].name} can dodge only another, living creature.")
    require_allowed(table, table.stats(who), "dodge")
    require_able(table, who)
    end_effects(table, who, lambda effect: bool(effect.link and effect.link.role == "watching"))
    watch = Effect("dodging", source=foe.name, origin=Origin(by=who), ends_on=("fight-end",))
    begin_effect(table, who, replace(watch, link=Link("watching", foe.id)))
    table.tell("dodges", who, text=foe.name)


def power_attack_of(attacker: Stats) -> int:
    """Returns the points that Power Attack has taken from the creature's melee attacks."""
    stances = (each for each in attacker.creature.effects if each.name == POWER_ATTACK)
    return -sum(
        each.amount for stance in stances for each in stance.modifiers if each.stat == "melee"
    )


def _guard(name: str, penalty: int, dodge: int) -> Effect:
    return Effect(name, modifiers=(Modifier("attack", -penalty), Modifier("ac", dodge, "dodge")))


def _tumbles(table: Table, who: CreatureId) -> bool:
    return table[who].sheet.skills.get("tumble", 0) >= _TUMBLERS_RANKS


def _require_within_reason(table: Table, who: CreatureId, word: str, points: int) -> None:
    """Objects to a stance that lacks its feat or base attack, if the sheet gives those."""
    stats = table.stats(who)
    require_allowed(table, stats, word, trusting=True)
    if stats.sheet.bab and points > stats.base_attack:
        table.object_to(
            f"{word}= takes at most {table[who].name}'s base attack, {stats.base_attack}."
        )


def _begin(table: Table, who: CreatureId, stance: Effect) -> None:
    """Begins a stance, in place of an earlier one of its name."""
    end_effects(table, who, lambda effect: effect.name == stance.name)
    # One of a group acts before its own place has come, and that is its turn of this round.
    seat, ends = table[who].seat, table.after(ROUND)
    if table.state.fight and seat:
        ends = Moment(ends.clock, seat.place)
    begin_effect(table, who, replace(stance, ends=ends, ends_on=("fight-end",)))
