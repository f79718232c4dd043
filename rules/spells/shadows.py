"""Shadow spells: half-real copies of others, which do little to one who disbelieves."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.castings import is_same_casting
from rules.abilities.effects import begin
from rules.abilities.held_spells import split_once
from rules.abilities.outcomes import resolve
from rules.abilities.tree import deals_damage
from rules.functions import function, has_role
from rules.model.ability import Ability, BeginEffect, Invoke, OnUser, Outcomes
from rules.model.amounts import Scaled
from rules.model.base import CreatureId
from rules.model.events import Unaffected
from rules.model.keywords import INSTANTANEOUS, TAGS
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.checks import save_with
from rules.table import Table

_DISBELIEVING = "disbelieving"


def copy_in(ability: Ability) -> Invoke | None:
    """Returns the place that a shadow spell keeps for the spell that it copies."""
    match ability.outcomes:
        case (Invoke(outcomes=(Invoke() as copy,)),) if has_role(copy, "copy"):
            return copy
    return None


def _highest_level(copy: Invoke) -> int:
    return int((copy.amount or Scaled()).base)


def _wanted(copy: Invoke) -> str:
    return f"a wizard's {' or '.join(copy.words)} spell of up to level {_highest_level(copy)}"


def copying(shadow: Ability, copy: Invoke, spell: Ability, choice: str | None) -> Ability:
    """Returns the copied spell, under the shadow spell's name and levels."""
    level = spell.levels.get("wizard")
    if level is None or level > _highest_level(copy) or set(copy.words).isdisjoint(spell.tags):
        raise Refusal(f"{shadow.name.capitalize()} copies {_wanted(copy)}, and not {spell.name}.")
    (wrapper,), (once, each) = shadow.outcomes, split_once(spell.outcomes, choice)
    outcomes: Outcomes = (replace(wrapper, outcomes=each),) if each else ()
    if once:
        outcomes = (OnUser((replace(wrapper, outcomes=once),), once=True), *outcomes)
    # Its tags start with the school, which the copy doesn't share.
    own = (tag for tag in shadow.tags if tag != INSTANTANEOUS)
    return replace(
        spell,
        name=shadow.name,
        levels=shadow.levels,
        tags=(*own, *spell.tags[1:]),
        resistible=True,
        left_to_gm=f"{shadow.left_to_gm} {spell.left_to_gm}".strip(),
        outcomes=outcomes,
    )


@function(
    "copy NUMBER WORDS", "a spell of {words}, of up to level {amount}", words=TAGS, roles=("copy",)
)
def _ask_for_the_copy(_: Table, use: Resolution, __: CreatureId, call: Invoke) -> None:
    example = "fireball" if "evocation" in call.words else "web"
    name = use.origin.ability.capitalize()
    raise Refusal(f"{name} copies {_wanted(call)}. Name one, as in as={example}.")


@function(
    "shadow NUMBER [WORD]: OUTCOMES",
    "{amount}% real to one who disbelieves",
    words=("insubstantial",),
)
def _shadow(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    percent, origin = fixed_amount(table, use, who, call), use.origin
    if creature := use.creature:
        hp = max(1, creature.sheet.hp * percent // 100)
        use = replace(use, creature=replace(creature, sheet=replace(creature.sheet, hp=hp)))
    if use.willing or who == user_of(table, use) or origin.dc is None:
        resolve(table, use, who, call.outcomes)
        return
    if who not in use.disbelief:
        use.disbelief[who] = _disbelieves(table, use, who, origin.dc)
    if not use.disbelief[who]:
        resolve(table, use, who, call.outcomes)
    elif "insubstantial" in call.words and not deals_damage(call.outcomes):
        table.emit(Unaffected(who, origin.ability, "not-subject"))
    else:
        resolve(table, use.at_strength(percent), who, call.outcomes)


def _disbelieves(table: Table, use: Resolution, who: CreatureId, dc: int) -> bool:
    """Rolls the save. One who sees through a spell that is used again needs no other."""
    origin = use.origin
    known = (each for each in table[who].effects if _DISBELIEVING in each.traits)
    if any(is_same_casting(each.origin, origin) for each in known):
        return True
    will = table.stats(who).save("will", ("spell", "illusion", *origin.alignment))
    passed = save_with(table, who, "will", will, dc, origin.ability)
    if passed and use.held:
        begin(table, use, who, BeginEffect("disbelief", traits=(_DISBELIEVING,)))
    return passed
