"""What a spell makes that can be struck and broken: a wall, or a giant hand."""

from msgspec.structs import replace

from rules import roster
from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.castings import end_parts, parts_of
from rules.abilities.held_spells import is_held
from rules.abilities.outcomes import resolve
from rules.abilities.tree import deals_damage, walk
from rules.functions import function
from rules.model.ability import Ability, BeginEffect, Invoke, SavingThrow
from rules.model.base import SAVES, CreatureId
from rules.model.effect import Effect, Origin
from rules.model.keywords import OBJECT, SUMMONED
from rules.model.sheet import Sheet
from rules.model.state import Recruit
from rules.resolution import Resolution
from rules.spells.wind import TIME_TO_REFORM
from rules.srd.effects import begin_effect
from rules.table import Table

_REACH_AN_OBJECT = frozenset({"dispelling", "disintegrating", "disjunction", "earth"})


@function(
    "object [NUMBER] [WORD] [ac AC] [: OUTCOMES]",
    "makes a thing that can be struck",
    words=("halved",),
)
def _object(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Lists it, with no turn of its own. With no number it has its maker's hp and saves."""
    maker = table.stats(user_of(table, use) or who)
    is_made = any(OBJECT in part.traits for _, part in parts_of(table, use.origin))
    if is_made or not (call.amount or use.origin.by):
        return
    hp = fixed_amount(table, use, who, call) if call.amount else maker.max_hp
    sheet = Sheet(
        use.origin.ability.capitalize() or "Object",
        hp=max(1, hp // 2 if call.words else hp),
        size="large",
        type="construct",
        scores={"con": None, "int": None},
        ac=call.armor_class or 0,
        touch=call.armor_class or 0,
        speed=0,
        traits=(OBJECT,),
    )
    saves = {save: None if call.amount else maker.save(save) for save in SAVES}
    sheet = replace(sheet, **{save: total and total.value for save, total in saves.items()})
    recruit = Recruit(sheet, "foe" if maker.creature.side == "foe" else "ally")
    (made,) = roster.enlist(table, recruit, summoned=True, seated=False)
    stay = BeginEffect(traits=(SUMMONED, OBJECT), forbids=("attack", "cast"))
    resolve(table, replace(use, first_target=made), made, (stay, *call.outcomes))


def passes_objects_by(ability: Ability) -> bool:
    """Magic that deals no damage does nothing to a wall or a hand, unless it works on objects."""
    is_harmful = deals_damage(ability.outcomes) or not _REACH_AN_OBJECT.isdisjoint(ability.tags)
    saves = (each for each in walk(ability.outcomes) if isinstance(each, SavingThrow))
    return bool(ability.name) and not (is_harmful or any(save.objects for save in saves))


def break_up(table: Table, stay: Effect) -> None:
    """A broken wall frees those that it shut in. A permanent one mends itself in time."""
    parts = parts_of(table, stay.origin)
    end_parts(table, [part for part in parts if "enclosed" in part[1].traits])
    if any(is_held(part) for _, part in parts):
        _leave_gap(table, stay.origin)


@function("reform", "a permanent one is whole again in ten minutes")
def _reform(table: Table, use: Resolution, _: CreatureId, __: Invoke) -> None:
    _leave_gap(table, use.origin)


def _leave_gap(table: Table, origin: Origin) -> None:
    if "permanent" in origin.tags and origin.by is not None and origin.by in table.state.creatures:
        begin_effect(table, origin.by, Effect(f"gap in the {origin.ability}"), TIME_TO_REFORM)
