"""What bardic music needs beyond data: the Perform check, and a song that goes on."""

from msgspec.structs import replace

from rules.abilities.amounts import dice_for, user_of
from rules.abilities.castings import ANCHOR, parts_of
from rules.abilities.filters import on_one_side
from rules.abilities.outcomes import is_by_sound, resolve
from rules.abilities.tree import first_save
from rules.abilities.uses import abilities_of
from rules.functions import function
from rules.model.ability import BeginEffect, Invoke
from rules.model.amounts import Scaled
from rules.model.base import ROUND, CreatureId, modifier_of
from rules.model.effect import Effect
from rules.model.events import EffectChanged
from rules.model.predicates import Predicate
from rules.model.sheet import plain_name
from rules.refusal import Refusal, did_you_mean
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.actions import hindrance
from rules.srd.checks import chance
from rules.srd.effects import TEMP_HP, begin_effect, begin_with_temp_hp, end_effect, end_effects
from rules.table import Table

_SINGING, _COUNTERSUNG = "singing", "countersung"
_COUNTERSONG_LASTS = 10 * ROUND
_DEAF_FAILURE = 20  # per cent
_ECHO = 5 * ROUND  # how long a song lasts once it has stopped


@function("music: OUTCOMES", "by music")
def _music(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Silence stops a song, and a deaf bard may get it wrong. Either is settled once for all."""
    if (bard := user_of(table, use)) is not None and "music" not in use.rolled:
        stats = table.stats(bard)
        if "silenced" in stats.traits:
            table.object_to(f"{stats.creature.name} is silenced, and can make no music.")
        is_deaf = "deafened" in stats.conditions
        use.rolled["music"] = not is_deaf or chance(
            table, bard, "chance", 100 - _DEAF_FAILURE, "to play while deaf"
        )
    if use.rolled.get("music", True):
        resolve(table, use, who, call.outcomes)


@function("one-skill: OUTCOMES", "for the skill named with as=", roles=("choice",))
def _one_skill(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Narrows the bonuses inside to one skill. If none is named, the GM must keep to one."""
    if not use.choice:
        resolve(table, use, who, call.outcomes)
        table.tell("name-the-skill", who)
        return
    skill = plain_name(use.choice)
    if skill not in skills.SKILLS and skill.partition(" ")[0] not in skills.WITH_FIELDS:
        raise Refusal(f"There is no skill '{skill[:40]}'.{did_you_mean(skill, skills.SKILLS)}")
    for effect in (each for each in call.outcomes if isinstance(each, BeginEffect)):
        narrowed = tuple(
            replace(each, modifier=replace(each.modifier, when=Predicate((skill,))))
            for each in effect.modifiers
        )
        resolve(table, use, who, (replace(effect, modifiers=narrowed),))


@function("perform: OUTCOMES", "with a Perform check as the DC")
def perform(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Rolls one Perform check, which is the DC for all the targets."""
    if (bard := user_of(table, use)) is not None and "perform" not in use.rolled:
        use.rolled["perform"] = _perform_check(table, bard)
    dc = use.rolled.get("perform", use.origin.dc)
    resolve(table, replace(use, origin=replace(use.origin, dc=dc)), who, call.outcomes)


def _perform_check(table: Table, bard: CreatureId) -> int:
    stats = table.stats(bard)
    known = map(plain_name, (*stats.sheet.checks, *stats.sheet.skills))
    arts = ["perform", *(each for each in known if each.partition(" ")[0] == "perform")]
    best = max((skills.roller(stats, art) for art in arts), key=lambda each: each.bonus.value)
    return max(0, skills.roll(table, best))


@function("countersong", "each round, a Perform check may stand for a save against sound")
def _countersong(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The bard's own effect repeats this call, and those of the hearers hold the latest check."""
    if (bard := user_of(table, use)) is None:
        raise Refusal("It takes someone to sing. Add by=NAME.")
    if use.effect:
        result = _perform_check(table, bard)
        for hearer, heard in parts_of(table, use.origin):
            if _COUNTERSUNG in heard.traits:
                renewed = replace(heard, origin=replace(heard.origin, dc=result))
                table.emit(EffectChanged(hearer, renewed))
                _sing_free(table, hearer, result)
        return
    if "perform" not in use.rolled:
        use.rolled["perform"] = _perform_check(table, bard)
        stop_singing(table, bard)
        singing = Effect(_SINGING, origin=use.origin, conditions=(_SINGING,), traits=(ANCHOR,))
        singing = replace(singing, repeats=(call,), ends_on=("fight-end", "user-down"))
        begin_effect(table, bard, singing, _COUNTERSONG_LASTS)
    origin = replace(use.origin, dc=use.rolled["perform"])
    heard = Effect(origin.ability, origin=origin, traits=(_COUNTERSUNG,), ends_on=("user-down",))
    begin_effect(table, who, heard)
    _sing_free(table, who, use.rolled["perform"])


def _sing_free(table: Table, who: CreatureId, result: int) -> None:
    """Ends what a sound has done to the hearer, if it allows a save that this result passes."""

    def yields(effect: Effect) -> bool:
        origin, user = effect.origin, table.state.creatures.get(effect.origin.by or 0)
        if not is_by_sound(origin.tags) or (user and on_one_side(user, table[who])):
            return False
        own = abilities_of(user, table.rules).get(origin.ability.lower()) if user else None
        save = first_save(own) if own else None
        dc = (save.dc if save else None) or origin.dc
        return dc is not None and dc <= result

    end_effects(table, who, yields)


@function("sing", "kept up in a fight")
def sing(table: Table, use: Resolution, _: CreatureId, __: Invoke) -> None:
    """Has the bard keep a song up during a fight, in place of any earlier one."""
    bard, song = user_of(table, use), use.origin.ability
    if bard is None or not table.state.fight:
        return
    if all((each.name, each.source) != (_SINGING, song) for each in table[bard].effects):
        stop_singing(table, bard)
        singing = Effect(_SINGING, source=song, conditions=(_SINGING,), ends_on=("fight-end",))
        begin_effect(table, bard, singing)


def stop_singing(table: Table, bard: CreatureId) -> None:
    end_effects(table, bard, lambda effect: effect.name == _SINGING)


def sing_on(table: Table, bard: CreatureId) -> None:
    """Keeps a song up as the bard's turn starts, so that its 5 rounds start anew."""
    for singing in (each for each in table[bard].effects if each.name == _SINGING):
        if hindrance(table.stats(bard)) or "silenced" in table.stats(bard).traits:
            end_effect(table, bard, singing)
            return
        for hearer in table.creatures:
            if not table.stats(hearer.id).own_words.isdisjoint(("deafened", "silenced")):
                continue
            for effect in hearer.effects:
                if (effect.origin.by, effect.origin.ability) == (bard, singing.source):
                    table.emit(EffectChanged(hearer.id, replace(effect, ends=table.after(_ECHO))))


@function("bonus-hit-dice AMOUNT", "{amount} bonus Hit Dice")
def bonus_hit_dice(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    dice = dice_for(table, use, who, call.amount or Scaled())
    count = sum(number for number, _ in dice.groups)
    dice = dice.plus(count * modifier_of(table.stats(who).score("con")))
    points = max(count, table.roll(who, "damage", dice, "temporary hp"))
    pool = Effect(TEMP_HP, source=use.origin.ability, origin=use.origin, temp_hp=points)
    begin_with_temp_hp(table, who, pool, _ECHO)
