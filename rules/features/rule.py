"""The class features that need code, as functions of the notation."""

from rules.abilities.amounts import user_of
from rules.features import music
from rules.features.points import pay_in_points
from rules.model.ability import SPEND, Invoke
from rules.model.base import CreatureId
from rules.model.commands import MakeAttack
from rules.resolution import Resolution
from rules.srd.attacks import make_attack
from rules.table import Function, Rule, Table


def _flurry(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    if (monk := user_of(table, use)) is not None:
        make_attack(
            table, MakeAttack((monk,), (who,), weapon="flurry", full=True, tactics=use.tactics)
        )


def _once_a_fight(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    name = use.origin.ability
    if use.origin.by == who and any(
        name in (effect.name, effect.source) for effect in table[who].effects
    ):
        table.object_to(f"{table[who].name}'s {name} comes only once a fight.")


class ClassFeatures(Rule):
    functions = {
        SPEND: Function(
            pay_in_points,
            "spends the uses that a wound needs, or that are typed, and takes them as the level",
            ("outcomes",),
        ),
        "once-a-fight": Function(
            _once_a_fight, "refuses while the ability, or what it leaves, is on the target"
        ),
        "flurry": Function(_flurry, "a monk's flurry of blows"),
        "perform": Function(music.perform, "the user's Perform check is the DC", ("outcomes",)),
        "sing": Function(music.sing, "in a fight, the user keeps the ability's effects up"),
        "bonus-hit-dice": Function(
            music.bonus_hit_dice, "temporary hp, with Con for each die, for 5 rounds", ("amount",)
        ),
    }

    def turn_started(self, table: Table, who: CreatureId) -> None:
        music.sing_on(table, who)

    def reaching_for_spells(self, table: Table, who: CreatureId) -> None:
        music.stop_singing(table, who)
