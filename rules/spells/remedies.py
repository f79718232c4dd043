"""Lesser remedies: poison held off, paralysis shaken off, and bruises gone."""

from msgspec.structs import replace

from rules.abilities.amounts import user_of
from rules.abilities.effects import is_named_by
from rules.abilities.tree import first_save
from rules.abilities.uses import abilities_of
from rules.functions import function
from rules.model.ability import Ability, Invoke, SavingThrow
from rules.model.base import MINUTE, CreatureId
from rules.model.effect import Effect, Moment
from rules.model.events import Died, EffectChanged, Unaffected
from rules.model.keywords import SUPERNATURAL
from rules.model.sheet import Sheet
from rules.resolution import Resolution
from rules.srd.checks import save_with
from rules.srd.effects import begin_effect, end_effect, end_effects
from rules.table import Rule, Table

_DELAYS = "delays-poison"
_AT_REST = Effect("at rest", secret=True, suppresses=("curse", "disease"))
_BONUS_FOR_TWO, _BONUS_FOR_MORE = 4, 2


@function("free WORDS", "frees one who is {words}, or gives several a new save")
def _free(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """One target is freed. Each of several gets a new save."""
    alone = use.targets_named <= 1
    bonus = _BONUS_FOR_TWO if use.targets_named == 2 else _BONUS_FOR_MORE
    for effect in table[who].effects:
        if is_named_by(effect, call.words) and (alone or _saves_again(table, who, effect, bonus)):
            end_effect(table, who, effect)


def _saves_again(table: Table, who: CreatureId, effect: Effect, bonus: int) -> bool:
    """Rolls the save of the ability that caused the effect again.

    A spell's is Fortitude for necromancy, and otherwise Will.
    """
    origin = effect.origin
    user = table.state.creatures.get(origin.by or 0)
    cause = abilities_of(user, table.rules).get(origin.ability.lower()) if user else None
    usual = SavingThrow("fort" if "necromancy" in origin.tags else "will")
    save = (cause and first_save(cause)) or usual
    if (dc := origin.dc if save.dc is None else save.dc) is None:
        table.tell("no-dc", who, text=effect.name, figures=(bonus,))
        return False
    total = table.stats(who).save(save.kind, origin.tags)
    total = None if total is None else total.plus("resistance", bonus)
    return save_with(table, who, save.kind, total, dc, effect.name)


def _outlasts_death(effect: Effect) -> bool:
    tags = effect.origin.tags
    is_magic_disease = "disease" in tags and SUPERNATURAL in tags
    return effect.ends is None and ("curse" in tags or is_magic_disease)


def wake_afflictions(table: Table, who: CreatureId) -> None:
    if not table[who].death:
        end_effects(table, who, lambda effect: effect.name == _AT_REST.name)


class Remedies(Rule):
    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        """A curse or a magical disease lies dormant in a corpse that may be raised."""
        body, whole = table[who], effect.dormant or effect
        if not (body.death and body.side != "foe" and _outlasts_death(whole)):
            return
        if any(isinstance(each, Died) and each.who == who for each in table.events):
            if all(each.name != _AT_REST.name for each in body.effects):
                begin_effect(table, who, _AT_REST)
            begin_effect(table, who, whole)

    def renewed(self, table: Table, who: CreatureId, before: Sheet | None) -> None:
        wake_afflictions(table, who)

    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        """A dose that is in the blood keeps the time that it had left, for after a delay."""
        for dose in table[who].effects if _DELAYS in effect.traits else ():
            if "poisoned" in dose.conditions and dose.ends and effect.ends:
                left = max(1, min(MINUTE, dose.ends.clock - table.state.clock))
                ends = Moment(effect.ends.clock + left, dose.ends.place)
                table.emit(EffectChanged(who, replace(dose, ends=ends)))

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        """A new dose waits for the delay's end. A cloud or a stench has blown away by then."""
        if "poison" not in ability.tags:
            return False
        by = user_of(table, use) if use.origin.spell_level is None else None
        if by is not None and "venomless" in table.stats(by).traits:
            table.emit(Unaffected(by, "attack with poison", "unable"))
            return True
        if ability.area or ability.trigger == "exposure":
            return False
        ends = [each.ends for each in table[who].effects if _DELAYS in each.traits and each.ends]
        if ends:
            due = Moment(max(ends).clock + 1, max(ends).place)
            waiting = Effect("delayed poison", origin=use.origin, ends=due, then=ability.outcomes)
            begin_effect(table, who, waiting)
        return bool(ends)
