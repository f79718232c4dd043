"""One casting or use is one thing, however many creatures bear a part of it."""

from msgspec.structs import replace

from rules.model.ability import Invoke
from rules.model.base import CreatureId
from rules.model.effect import Effect, Origin
from rules.model.events import EffectChanged
from rules.model.keywords import NO_ACTION
from rules.resolution import Resolution
from rules.srd.effects import begin_effect, end_effect, end_effects
from rules.table import Table

ANCHOR = "anchor"
CONCENTRATING = "concentrating"
# The tags of a spell that ends with its caster's concentration, and of one that then runs on.
CONCENTRATION, CONCENTRATION_PLUS = "concentration", "concentration-plus"

Part = tuple[CreatureId, Effect]


def numbered(table: Table, use: Resolution) -> Resolution:
    """Gives a new casting a number that none of its user's running ones has."""
    origin = use.origin
    taken = (
        effect.origin.casting
        for bearer in table.state.creatures.values()
        for effect in bearer.effects
        if effect.origin.ability == origin.ability and effect.origin.by == origin.by
    )
    return replace(use, origin=replace(origin, casting=max(taken, default=0) + 1))


def is_same_casting(one: Origin, other: Origin) -> bool:
    return (one.ability, one.by, one.casting) == (other.ability, other.by, other.casting)


def parts_of(table: Table, origin: Origin) -> list[Part]:
    return [
        (bearer.id, effect)
        for bearer in table.creatures
        for effect in bearer.effects
        if is_same_casting(effect.origin, origin)
    ]


def end_parts(table: Table, parts: list[Part]) -> None:
    for who, effect in parts:
        if who in table.state.creatures:
            end_effect(table, who, effect)


def release(table: Table, who: CreatureId, effect: Effect) -> None:
    """Ends an effect that its user no longer keeps up: now, or once it has lingered."""
    if not effect.lingers:
        end_effect(table, who, effect)
        return
    ends = min(filter(None, (effect.ends, table.after(effect.lingers))))
    table.emit(EffectChanged(who, replace(effect, ends=ends, ends_on=(), lingers=0)))


def is_directing(use: Resolution) -> bool:
    """Tells whether the use is no new act: it takes no action, or is part of concentrating."""
    if NO_ACTION in use.origin.tags and (use.again or use.origin.spell_level is None):
        return True
    tags = use.held.origin.tags if use.held else ()
    return CONCENTRATION in tags or CONCENTRATION_PLUS in tags


def begin_concentrating(table: Table, origin: Origin) -> None:
    """Marks the caster of a spell that needs concentration, for as long as it keeps that up."""
    runs_on = CONCENTRATION_PLUS in origin.tags
    if not (CONCENTRATION in origin.tags or (runs_on and table.state.fight)):
        return
    if origin.by is None or not table.is_alive(origin.by) or not parts_of(table, origin):
        return
    mark = Effect(
        CONCENTRATING,
        source=origin.ability,
        origin=replace(origin, spell_level=None, tags=()),
        conditions=(CONCENTRATING,),
        traits=() if runs_on else (ANCHOR,),
        repeats=(Invoke("prolong"),) if runs_on else (),
        ends_on=("attacking", "fight-end"),
    )
    begin_effect(table, origin.by, mark)


def stop_concentrating(table: Table, who: CreatureId) -> None:
    end_effects(table, who, lambda effect: CONCENTRATING in effect.conditions)
