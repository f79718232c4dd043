"""The extra attack that dropping a foe can earn."""

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.moments import react
from rules.abilities.tree import is_follow_up
from rules.model.ability import Ability
from rules.model.base import ROUND, CreatureId
from rules.model.effect import Effect, Origin
from rules.model.events import AbilityUsed
from rules.model.keywords import OUT_OF_THE_FIGHT
from rules.model.tactics import Swing, Tactics
from rules.resolution import Occasion
from rules.srd.effects import begin_effect, end_effect
from rules.srd.order import moment_after
from rules.srd.weapons import situation_of
from rules.table import Table


def is_down(table: Table, who: CreatureId) -> bool:
    if not table.is_alive(who):
        return True
    stats = table.stats(who)
    return "unconscious" in stats.conditions or OUT_OF_THE_FIGHT in stats.traits


def earned_by(table: Table, who: CreatureId, swing: Swing, tactics: Tactics) -> Ability | None:
    """Returns the ability that allows another swing, now that this one has dropped a foe."""
    if not (table.is_alive(who) and (waiting := uses.triggered_by(table, who, "drop"))):
        return None
    situation = situation_of(swing.attack).plus(*swing.words, *tactics.words)
    react(table, who, "drop", Occasion(situation))
    for ability in filter(is_follow_up, waiting):
        is_ready = not uses.bar_to_use(table.state, table[who], ability)
        if is_ready and table.stats(who).holds(ability.when, situation):
            return ability
    return None


def offer(table: Table, who: CreatureId, ability: Ability, swing: Swing, tactics: Tactics) -> None:
    """Keeps the extra attack open until the creature attacks again or the turn passes."""
    state = table.state
    ends = moment_after(state, state.now)
    words = (*swing.words, "charge") if "charge" in tactics else swing.words
    opening = Effect(
        ability.name,
        origin=Origin(ability.name, who),
        ends=ends if state.fight else table.after(ROUND),
        ends_on=("attacking", "fight-end"),
        follow_up=replace(swing, words=words),
    )
    begin_effect(table, who, opening)


def take(table: Table, who: CreatureId, ability: Ability) -> None:
    table.emit(AbilityUsed(ability.name, (), who))
    uses.spend(table, who, ability)


def take_offer(table: Table, who: CreatureId) -> Swing | None:
    """Returns the swing that was kept open. With none, only the GM's word allows one."""
    name, own = table[who].name, uses.triggered_by(table, who, "drop")
    for opening in (each for each in table[who].effects if each.follow_up):
        end_effect(table, who, opening)
        for ability in (each for each in own if each.name == opening.name):
            take(table, who, ability)
        return opening.follow_up
    if not (feat := next(filter(is_follow_up, own), None)):
        table.object_to(f"{name} has no feat that gives an attack for dropping a foe.")
    else:
        reason = uses.bar_to_use(table.state, table[who], feat)
        table.object_to(reason or f"{name} hasn't just dropped a foe in melee.")
    return None
