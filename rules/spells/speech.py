"""A spell's spoken words, which silence forbids and deafness may garble."""

from collections.abc import Callable

from rules.model.commands import Cast
from rules.srd.checks import chance
from rules.table import Rule, Table

_DEAF_CASTERS_CHANCE = 80


class Speech(Rule):
    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        """A spell that we don't know is taken to have words, as nearly all do."""
        caster = table.stats(command.who)
        wordless = command.then is not None and "wordless" in command.then.ability.tags
        if wordless or "silent" in command.metamagic or caster.sheet.magic == "psionic":
            finish(True)
            return
        if "silenced" in caster.traits:
            table.object_to(f"{caster.creature.name} is silenced, and that spell needs words.")
        purpose = "to speak the spell while deafened"
        finish(
            "deafened" not in caster.conditions
            or chance(table, command.who, "miss", _DEAF_CASTERS_CHANCE, purpose)
        )
