"""A caster ends one of its own spells."""

from rules.model.base import CreatureId
from rules.model.commands import Dismiss
from rules.model.effect import Effect
from rules.model.events import SpellDismissed
from rules.model.keywords import INSTANTANEOUS
from rules.model.state import State
from rules.refusal import Refusal
from rules.srd.actions import strenuous_act
from rules.srd.effects import end_effects
from rules.table import Table


def _is_spell_of(effect: Effect, by: CreatureId) -> bool:
    return effect.origin.by == by and effect.origin.spell_level is not None


def running_spells(state: State, caster: CreatureId) -> dict[str, list[CreatureId]]:
    """Returns a caster's spells that are still on someone, each with its bearers."""
    running: dict[str, list[CreatureId]] = {}
    for bearer in state.creatures.values():
        own = (each.origin.ability for each in bearer.effects if _is_spell_of(each, caster))
        for spell in dict.fromkeys(own):
            running.setdefault(spell, []).append(bearer.id)
    return running


def _parts_one_casting(table: Table, command: Dismiss) -> bool:
    """Tells whether it would leave some bearers under a casting that must end for all."""
    borne = [
        (bearer.id in command.targets, each.origin)
        for bearer in table.creatures
        for each in bearer.effects
        if _is_spell_of(each, command.who) and each.origin.ability == command.spell
    ]
    ended = [origin for is_named, origin in borne if is_named and "dismissed-whole" in origin.tags]
    return any(origin in ended for is_named, origin in borne if not is_named)


def dismiss(table: Table, command: Dismiss) -> None:
    who, spell = command.who, command.spell
    running = running_spells(table.state, who)
    if not (bearers := running.get(spell)):
        only = f", only {', '.join(running)}" if running else ""
        raise Refusal(
            f"{table[who].name} has no {spell} running{only}. For any other effect, use uncond."
        )
    for target in command.targets:
        if target not in bearers:
            raise Refusal(f"{table[who].name}'s {spell} isn't on {table[target].name}.")
    own = (each for each in table[bearers[0]].effects if _is_spell_of(each, who))
    tags = {tag for each in own if each.origin.ability == spell for tag in each.origin.tags}
    if INSTANTANEOUS in tags:
        table.object_to(f"What {spell} leaves behind is no magic, and can't be dismissed.")
    elif "undismissable" in tags:
        table.tell("undismissable", who, text=spell)  # The GM may be ending it for another reason.
    if command.targets and _parts_one_casting(table, command):
        table.object_to(f"{spell.capitalize()} can be dismissed only for all who bear it.")
    with strenuous_act(table, who):
        table.emit(SpellDismissed(who, spell))
        for bearer in command.targets or bearers:
            if bearer in table.state.creatures:
                end_effects(
                    table,
                    bearer,
                    lambda each: _is_spell_of(each, who) and each.origin.ability == spell,
                )
