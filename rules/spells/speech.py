"""A spell's words and gestures, which silence or a hold forbids. Silence stops sound, too."""

from collections.abc import Callable

from rules.abilities.amounts import is_commanded, user_of
from rules.abilities.gate import passes_defences
from rules.abilities.outcomes import resolve
from rules.abilities.tree import calls_in
from rules.model.ability import Ability
from rules.model.base import CreatureId
from rules.model.commands import Cast
from rules.model.events import Unaffected
from rules.model.keywords import GESTURES, WORDLESS
from rules.resolution import Resolution
from rules.srd.casters import casting_class
from rules.srd.checks import chance
from rules.srd.classes import class_table
from rules.table import Rule, Table

_DEAF_CASTERS_CHANCE = 80
_NEED_SOUND = frozenset({"sonic", "hearing", "language-dependent"})
_HANDS_BOUND = ("paralyzed", "grappling", "pinned")


def require_a_voice(table: Table, who: CreatureId, what: str) -> None:
    for trait in sorted(table.stats(who).traits & {"silenced", "mute"}):
        table.object_to(f"{table[who].name} is {trait}, and that {what} needs words.")


class Speech(Rule):
    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        """No sound reaches the silenced or leaves them. A spell's own sound is made elsewhere."""
        if _NEED_SOUND.isdisjoint(ability.tags):
            return False
        is_its_voice = use.origin.spell_level is None or "language-dependent" in ability.tags
        by = user_of(table, use) if is_its_voice else None
        is_mute = by is not None and "silenced" in table.stats(by).traits
        if is_mute and by is not None and is_commanded(use):
            table.object_to(f"{table[by].name} is silenced, and its {ability.name} needs sound.")
            is_mute = False
        if unheard := is_mute or "silenced" in table.stats(who).traits:
            table.emit(Unaffected(who, ability.name, "unhearing"))
            banishes = tuple(calls_in(ability.outcomes, "unheard"))
            if banishes and passes_defences(table, use, who, ability):
                resolve(table, use, who, banishes)
        return unheard

    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        """A spell that we don't know is taken to have words, as nearly all do."""
        caster = table.stats(command.who)
        name, tags = caster.creature.name, command.ability.tags if command.ability else ()
        if GESTURES in tags and "still" not in command.metamagic:
            for condition in _HANDS_BOUND:
                is_free = condition == "grappling" and "casts-in-grapple" in caster.traits
                if condition in caster.conditions and not is_free:
                    table.object_to(f"{name} is {condition}, and that spell needs gestures.")
        career = command.ability and class_table(casting_class(caster.sheet, command.ability))
        if "no-arcane-spells" in caster.traits and not (career and career.source == "divine"):
            table.object_to(f"{name} can cast no arcane spells.")
        sings = career and career.sings
        if (
            (WORDLESS in tags and not sings)
            or "silent" in command.metamagic
            or caster.sheet.magic == "psionic"
        ):
            finish(True)
            return
        if "paralyzed" in caster.conditions:
            table.object_to(f"{name} is paralyzed, and that spell needs words.")
        require_a_voice(table, command.who, "spell")
        purpose = "to speak the spell while deafened"
        finish(
            "deafened" not in caster.conditions
            or chance(table, command.who, "miss", _DEAF_CASTERS_CHANCE, purpose)
        )
