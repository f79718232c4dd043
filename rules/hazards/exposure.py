"""The dangers of a place, and the steps that their entries are written with."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.abilities import commands
from rules.abilities.amounts import fixed_amount
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.limits import MAX_BONUS
from rules.model.ability import DamagePart, DealDamage, Invoke
from rules.model.amounts import Scaled
from rules.model.base import SCORES, CreatureId
from rules.model.commands import Apply, Expose
from rules.model.effect import Effect
from rules.model.events import EffectChanged, Unaffected
from rules.model.keywords import WORN_OUT
from rules.model.predicates import Situation
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.sightings import HAZARD
from rules.srd import skills
from rules.srd.defences import BASIC_ENERGIES, Blow
from rules.srd.effects import effect_with_trait, end_effects, end_effects_on, impose
from rules.srd.experience import note_challenge
from rules.srd.hit_points import lose_hp
from rules.table import Rule, Table

_UNHEALING = frozenset({"weather", "heat", "hunger"})  # Their damage stays while they last.


def expose(table: Table, command: Expose) -> None:
    """Applies a hazard to each target on whom it isn't already at work."""
    name = command.hazard.name
    is_once = "poison" in command.hazard.tags  # Each dose is a new one.
    caught = [
        who
        for who in command.targets
        if not is_once and any(each.origin.ability == name for each in table[who].effects)
    ]
    for who in caught:
        table.emit(Unaffected(who, name, "already"))
    if fresh := tuple(who for who in command.targets if who not in caught):
        tags = command.hazard.tags if is_once else (*command.hazard.tags, HAZARD)
        commands.apply(
            table, Apply(replace(command.hazard, tags=tags), fresh, choice=command.choice)
        )
    if command.cr and any(table[who].side != "foe" for who in fresh):
        note_challenge(table, name, command.cr)


def _standing(table: Table, use: Resolution, who: CreatureId) -> Effect | None:
    """Returns the effect that is repeating, as its earlier outcomes have left it."""
    return next((x for x in table[who].effects if use.effect and x.id == use.effect.id), None)


@function("at-once: OUTCOMES", "starting at once")
def _at_once(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    earlier = {each.id for each in table[who].effects}
    resolve(table, use, who, call.outcomes)
    for effect in [each for each in table[who].effects if each.id not in earlier]:
        resolve(table, Resolution(effect.origin, effect=effect), who, effect.repeats)


@function("harder [NUMBER]", "the DC rises {amount}")
def _harder(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if (effect := _standing(table, use, who)) and effect.origin.dc is not None:
        step = fixed_amount(table, use, who, call) if call.amount else 1
        origin = replace(effect.origin, dc=min(effect.origin.dc + step, MAX_BONUS))
        table.emit(EffectChanged(who, replace(effect, origin=origin)))


@function(
    "failing [NUMBER] WORDS: OUTCOMES",
    "on a failed {scores} check {amount}",
    words=(*SCORES, *skills.SKILLS),
)
def _failing(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    dc = fixed_amount(table, use, who, call) if call.amount else use.origin.dc
    if dc is None:
        raise Refusal(f"{use.origin.ability.capitalize()} has a check with no DC. Give it a dc.")
    around = Situation.of(against=use.origin.tags)
    rollers = (skills.roller(table.stats(who), each, around=around) for each in call.words)
    roller = max(rollers, key=lambda each: each.bonus.value)
    roller = replace(roller, purpose=f"{roller.purpose} against {use.origin.ability}")
    if skills.roll(table, roller, dc) < dc:
        resolve(table, use, who, call.outcomes)


@function("drops-to NUMBER", "drops to {amount} hp")
def _drops_to(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if (loss := table[who].hp - fixed_amount(table, use, who, call)) > 0:
        lose_hp(table, who, loss, "effect", source=use.origin.ability)


@function("wears AMOUNT [WORD]", "{amount} nonlethal and fatigue", words=("cold", "fire"))
def _wears(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Weather goes on to kill one whom it has knocked out."""
    before = table[who]
    is_lethal = "weather" in use.origin.tags and before.nonlethal and before.nonlethal_to_spare < 0
    kinds = (*(call.words or ("spell",)), *(() if is_lethal else ("nonlethal",)))
    part = DamagePart(call.amount or Scaled("1"), kinds)
    resolve(table, replace(use, rolled={}), who, (DealDamage((part,)),))
    if not table.is_alive(who) or (taken := table[who].nonlethal - before.nonlethal) <= 0:
        return
    if (effect := _standing(table, use, who)) and not _UNHEALING.isdisjoint(use.origin.tags):
        table.emit(EffectChanged(who, replace(effect, unhealing=effect.unhealing + taken)))
    if not effect_with_trait(table[who], WORN_OUT):
        impose(table, who, Effect("fatigued", traits=(WORN_OUT,)))


@function("unresisted WORD: OUTCOMES", "with no resistance to {words}", words=BASIC_ENERGIES)
def _unresisted(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    stats = table.stats(who)
    resisted = {*stats.sheet.resist, *(kind for each in stats.sources for kind in each.resist)}
    if stats.immune_to(*call.words) or resisted.intersection(call.words):
        table.emit(Unaffected(who, use.origin.ability, "immune"))
    else:
        resolve(table, use, who, call.outcomes)


class Exposure(Rule):
    commands = {Expose: expose}

    def meets_blows(self, table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
        if table[who].effects:
            for ending in ("fire", "cold"):
                if any(ending in blow.kinds for blow in blows):
                    end_effects_on(table, who, ending)
        return blows

    def nonlethal_gone(self, table: Table, who: CreatureId) -> None:
        end_effects(table, who, lambda effect: WORN_OUT in effect.traits)
