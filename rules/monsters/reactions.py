"""What a creature does when a spell or a blow meets it: golems mend, oozes split, badgers rage."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules import roster
from rules.abilities import uses, wounds
from rules.abilities.amounts import fixed_amount, roll_amount, roll_span, user_of
from rules.abilities.filters import fits
from rules.abilities.gate import passes_defences
from rules.abilities.outcomes import resolve
from rules.abilities.tree import walk
from rules.functions import function
from rules.model.ability import Ability, Attack, DealDamage, EndEffects, Invoke, Trigger
from rules.model.amounts import Modifier
from rules.model.base import CreatureId, Side
from rules.model.effect import Effect, Origin
from rules.model.events import AbilityUsed, HpChanged, Relabelled, Unaffected
from rules.model.keywords import EXTRAORDINARY
from rules.model.state import Recruit
from rules.monsters.lures import save_again
from rules.resolution import Resolution
from rules.sightings import without_number
from rules.srd.damage import deal
from rules.srd.defences import WEAPON_TYPES, Blow
from rules.srd.effects import begin_effect, end_effects, feed_temp_hp
from rules.srd.hit_points import healing_room, kill, restore_hp
from rules.srd.hives import alert_hive
from rules.srd.levels import change_sheet
from rules.stacking import Total
from rules.table import Rule, Table

_DAMAGE_TURNED_ASIDE = "damage turned aside"  # a key of `Resolution.rolled`
_REFLECTED = "reflected"  # another
_SLOW = Effect(
    "slow",
    modifiers=(
        *(Modifier(stat, -1) for stat in ("attack", "ac", "ref")),
        Modifier("speed", operation="halve"),
    ),
    forbids=("full-attack",),
)


def _reactions(table: Table, who: CreatureId, trigger: Trigger) -> list[Ability]:
    """Returns a creature's reactions of one trigger.

    It has none to its own doing, or one could set itself off without end.
    """
    creature = table[who]
    if creature.death or table.actor == who:
        return []
    granted = (ability for effect in creature.effects for ability in effect.abilities)
    return [each for each in (*creature.sheet.abilities, *granted) if each.trigger == trigger]


def _answers(reaction: Ability, kinds: Collection[str]) -> bool:
    """Tells whether a reaction names these kinds. For a bite, it must name all three types."""
    held = {*kinds, "magic"} if "spell" in kinds else set(kinds)
    named = [set(cause.split()) for cause in reaction.weapons]
    if not held.intersection(WEAPON_TYPES) <= set().union(*named):
        return False
    return not named or any(needed <= held for needed in named)


def _answers_only_as_magic(reaction: Ability, kinds: Collection[str]) -> bool:
    return _answers(reaction, (*kinds, "magic")) and not _answers(reaction, kinds)


def _words_for(ability: Ability) -> set[str]:
    """Returns its name and tags, with `area` if it fills one and `ray` if it is shot."""
    shapes = {"area": ability.area, "ray": ability.aim and ability.aim.ranged}
    return {ability.name.lower(), *ability.tags, *filter(shapes.get, shapes)}


def _react(table: Table, who: CreatureId, reaction: Ability, damage: int = 0) -> Resolution:
    use = replace(uses.own_use(table.stats(who), reaction), rolled={_DAMAGE_TURNED_ASIDE: damage})
    is_ready = not uses.bar_to_use(table.state, table[who], reaction)
    if is_ready and fits(table, use, who, reaction.affects):
        uses.spend(table, who, reaction)
        with table.setting_off(who, reaction):
            resolve(table, use, who, reaction.outcomes)
        if not reaction.outcomes:
            uses.remind(table, reaction)
    return use


@function("mend [AMOUNT]", "heals 1 hp for each {amount} of the damage")
def _mend(table: Table, use: Resolution, who: CreatureId, outcome: Invoke) -> None:
    ratio = roll_amount(table, use, who, outcome.amount, "mending") if outcome.amount else 1
    points = use.rolled.get(_DAMAGE_TURNED_ASIDE, 0) // max(1, ratio)
    if healed := min(points, healing_room(table, who)):
        restore_hp(table, who, healed, "healing", "magic")
    feed_temp_hp(table, who, points - healed, use.origin.ability)


@function("reflect", "it goes back at its user")
def _reflect(_: Table, use: Resolution, __: CreatureId, ___: Invoke) -> None:
    use.rolled[_REFLECTED] = True


@function("finish-off NUMBER", "dies, with {amount} nonlethal damage")
def _finish_off(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """This kills even the unslayable."""
    if table[who].nonlethal < (needed := fixed_amount(table, use, who, call)):
        table.object_to(f"{table[who].name} dies only once it has {needed} nonlethal damage.")
    kill(table, who, use.origin.ability)


@function("slowed [for TIME]", "slowed{for_time}")
def _slowed(table: Table, use: Resolution, who: CreatureId, outcome: Invoke) -> None:
    seconds = roll_span(table, use, who, outcome.lasts or use.duration)
    ends = (each.ends for each in table[who].effects if each.name == _SLOW.name)
    if seconds and any(each and each.clock > table.state.clock + seconds for each in ends):
        return  # A longer one stands.
    end_effects(table, who, lambda effect: effect.name == _SLOW.name)
    origin = Origin(use.origin.ability, use.origin.by, tags=("hindering",))
    begin_effect(table, who, replace(_SLOW, source=origin.ability, origin=origin), seconds)


@function("split", "splits in two")
def _split(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    parent = table[who]
    half = max(1, parent.hp // 2)
    table.emit(AbilityUsed(use.origin.ability, (), who))
    table.emit(HpChanged(who, half, "effect", parent.hp - half, source=use.origin.ability))
    own = max(1, half - table.stats(who).hp_shift)
    change_sheet(table, who, replace(parent.sheet, hp=own), f"maximum hp now {half}")
    initiative = parent.seat.initiative if parent.seat else None
    side: Side = "ally" if parent.side == "party" else parent.side
    sheet = replace(parent.sheet, name=without_number(parent.name), hp=half)
    # It stays hidden until it has its parent's public name.
    unseen = parent.hidden or parent.public_name is not None
    (twin,) = roster.enlist(table, Recruit(sheet, side, initiative=initiative, hidden=unseen))
    if parent.public_name:
        table.emit(Relabelled(twin, table[twin].name, side, parent.hidden, parent.public_name))


@function("next-turn: OUTCOMES", "on its next turn")
def _next_turn(table: Table, use: Resolution, who: CreatureId, outcome: Invoke) -> None:
    name = f"coming {use.origin.ability or 'effect'}"
    steps = (EndEffects((name,)), *outcome.outcomes)
    if all(effect.name != name for effect in table[who].effects):
        begin_effect(table, who, Effect(name, origin=use.origin, secret=True, repeats=steps))


def _hurt_what_infests(table: Table, who: CreatureId, blows: Sequence[Blow]) -> None:
    """Deals half of a hit to what infests the creature, unless that struck the blow."""
    for effect in table[who].effects:
        inside = effect.origin.by
        if "infested" in effect.traits and inside not in (None, who, table.actor):
            assert inside is not None
            deal(table, inside, blows, lessened="halved", by=table.actor)


class Reactions(Rule):
    def turn_started(self, table: Table, who: CreatureId) -> None:
        alert_hive(table, who)

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        """The attack has found its target as it was, so the save comes too late for this one."""
        for effect in table[target].effects:
            if "roused-by-attack" in effect.traits:
                save_again(table, target, effect)
        return False

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        for reaction in _reactions(table, who, "spell"):
            if "alongside" in reaction.tags:
                if not _words_for(ability).isdisjoint(reaction.weapons):
                    origin = replace(use.origin, ability=reaction.name, tags=reaction.tags)
                    resolve(table, Resolution(origin), who, reaction.outcomes)
            elif reaction.outcomes and ability.name.lower() in reaction.weapons:
                is_reflected = _REFLECTED in _react(table, who, reaction).rolled
                by = user_of(table, use)
                if is_reflected and by is not None and passes_defences(table, use, by, ability):
                    resolve(table, use, by, ability.outcomes)
                return True
        if not ability.name or use.willing or EXTRAORDINARY in ability.tags:
            return False
        for reaction in _reactions(table, who, "damage"):
            hits = (each for each in walk(ability.outcomes) if isinstance(each, DealDamage))
            for part in (part for hit in hits for part in hit.parts):
                # Any other reaction waits for the blow, after the save.
                if _answers_only_as_magic(reaction, part.kinds):
                    damage = wounds.roll_once(table, use, who, part, "damage")
                    table.emit(Unaffected(who, ability.name, "immune"))
                    _react(table, who, reaction, damage)
                    return True
        return False

    def meets_blows(self, table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
        _hurt_what_infests(table, who, blows)
        for reaction in _reactions(table, who, "damage"):
            # The flames of a magic weapon are magic too.
            magic = ("magic",) * any("magic" in blow.kinds for blow in blows)
            if answered := [blow for blow in blows if _answers(reaction, blow.kinds + magic)]:
                table.emit(Unaffected(who, " ".join((*answered[0].kinds, "damage")), "immune"))
                _react(table, who, reaction, sum(blow.amount for blow in answered))
                blows = [blow for blow in blows if blow not in answered]
        return blows

    def wounded(self, table: Table, who: CreatureId) -> None:
        for reaction in _reactions(table, who, "wound"):
            _react(table, who, reaction)
