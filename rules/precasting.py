"""The spells that a creature has running as it arrives."""

from msgspec.structs import replace

from rules.abilities.commands import apply
from rules.model.base import CreatureId
from rules.model.commands import Apply, Cast
from rules.model.state import Running
from rules.spells.slot_choice import payments
from rules.srd.slots import change_slots
from rules.table import Table


def cast_ahead(table: Table, who: CreatureId, running: Running) -> None:
    """Starts a spell that runs as a fight opens: from a slot if one can pay, or as a potion."""
    spell = Apply(running.spell, (who,), who, choice=running.choice)
    ways = payments(table[who], Cast(who, running.spell.name, then=spell))
    if payment := next((each for each in ways if each.positions and not each.gives_up), None):
        position = payment.positions[0]
        change_slots(
            table, who, {position: replace(table[who].slots[position], spent=True)}, "cast"
        )
    own = (each for each in table[who].sheet.abilities if each.casts == running.spell.name)
    if innate := next(own, None):
        spell = replace(spell, caster_level=innate.level)
    apply(table, spell if payment or innate else replace(spell, by=None))
