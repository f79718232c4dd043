"""The class features that need code, as functions of the notation."""

from rules.abilities.amounts import user_of
from rules.abilities.moments import remind
from rules.features import masters, music
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import DAY, CreatureId
from rules.model.commands import MakeAttack
from rules.model.effect import Effect
from rules.model.predicates import ANY_TIME
from rules.model.sheet import Sheet
from rules.resolution import Resolution
from rules.srd.attacks import make_attack
from rules.srd.effects import begin_effect, end_effects
from rules.table import Rule, Table

_DECLARING = (masters,)
_IN_METAL = "clad in metal"


@function("flurry", "a flurry of blows", roles=("attack",))
def _flurry(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    if (monk := user_of(table, use)) is not None:
        make_attack(
            table, MakeAttack((monk,), (who,), weapon="flurry", full=True, tactics=use.tactics)
        )


@function("once-a-fight", "once a fight")
def _once_a_fight(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    name = use.origin.ability
    if use.origin.by == who and any(
        name in (effect.name, effect.source) for effect in table[who].effects
    ):
        table.object_to(f"{table[who].name}'s {name} comes only once a fight.")


def _follow_metal(table: Table, who: CreatureId) -> None:
    """Marks a druid who wears metal, whose magic stays away for a day after it comes off."""
    if not table[who].sheet.class_level("druid"):
        return
    words = table.stats(who).own_words
    if "metal-armor" in words and _IN_METAL not in words:
        begin_effect(table, who, Effect(_IN_METAL))
    elif "metal-armor" not in words and _IN_METAL in words:
        end_effects(table, who, lambda effect: effect.name == _IN_METAL)
        begin_effect(table, who, Effect("lately in metal", forbids=("cast",)), DAY)


class ClassFeatures(Rule):
    def renewed(self, table: Table, who: CreatureId, before: Sheet | None) -> None:
        """Tells of the choices that a character's levels still ask for."""
        _follow_metal(table, who)
        if table[who].side == "party" and not (
            before and before.classes == table[who].sheet.classes
        ):
            remind(table, who, "level", ANY_TIME)

    def sheet_changed(self, table: Table, who: CreatureId) -> None:
        _follow_metal(table, who)

    def turn_started(self, table: Table, who: CreatureId) -> None:
        music.sing_on(table, who)

    def reaching_for_spells(self, table: Table, who: CreatureId) -> None:
        music.stop_singing(table, who)
