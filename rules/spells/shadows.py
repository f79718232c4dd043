"""Disbelief in an illusion, and the spells that copy others: half-real shadows, and wishes."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.castings import end_parts, is_same_casting, parts_of
from rules.abilities.effects import begin
from rules.abilities.held_spells import held_now, split_once
from rules.abilities.outcomes import resolve
from rules.abilities.tree import calls_in, deals_damage
from rules.functions import function
from rules.model.ability import Ability, BeginEffect, Choice, Invoke, OnUser, Outcome, Outcomes
from rules.model.amounts import Scaled
from rules.model.base import CreatureId
from rules.model.events import Unaffected
from rules.model.keywords import FOCUS, GESTURES, INSTANTANEOUS, MATERIAL, OBJECT, TAGS, WORDLESS
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.checks import save_with
from rules.table import Table

_DISBELIEVING, _FOOLED = "disbelieving", "fooled"
_DISBELIEF = BeginEffect("disbelief", traits=(_DISBELIEVING,))
_LIMITED_WISH = 6  # the highest level that it copies


def copy_in(ability: Ability) -> Invoke | None:
    """Returns the place that a spell keeps for the spell that it copies."""
    return next(iter(calls_in(ability.outcomes, "copy")), None)


def _highest_level(copy: Invoke) -> int:
    return int((copy.amount or Scaled()).base)


def _wanted(copy: Invoke) -> str:
    return f"a wizard's {' or '.join(copy.words)} spell of up to level {_highest_level(copy)}"


def copying(shadow: Ability, copy: Invoke, spell: Ability, choice: str | None) -> Ability:
    """Returns the copied spell, under the shadow spell's name and levels."""
    if copy.function == "duplicate":
        return _duplicating(shadow, _highest_level(copy), spell)
    level = spell.levels.get("wizard")
    if level is None or level > _highest_level(copy) or set(copy.words).isdisjoint(spell.tags):
        raise Refusal(f"{shadow.name.capitalize()} copies {_wanted(copy)}, and not {spell.name}.")
    (wrapper,) = shadow.outcomes
    assert isinstance(wrapper, Invoke)
    once, each = split_once(tuple(_shaded(step, wrapper) for step in spell.outcomes), choice)

    def half_real(steps: Outcomes) -> Outcomes:
        """What follows the copy in the entry is for each creature that the spell brings."""
        found = (replace(wrapper, outcomes=steps), *wrapper.outcomes[1:])
        return (Invoke("each-new", outcomes=found),) if found[1:] else found

    outcomes = half_real(each) if each else ()
    if once:
        outcomes = (OnUser(half_real(once), once=True), *outcomes)
    # Its tags start with the school, which the copy doesn't share.
    own = (tag for tag in shadow.tags if tag != INSTANTANEOUS)
    return replace(
        spell,
        name=shadow.name,
        levels=shadow.levels,
        tags=(*own, *spell.tags[1:]),
        resistible=True,
        casting_time=shadow.casting_time,
        left_to_gm=f"{shadow.left_to_gm} {spell.left_to_gm}".strip(),
        outcomes=outcomes,
    )


def _shaded(outcome: Outcome, shadow: Invoke) -> Outcome:
    """Lets others disbelieve the harm that the spell grants, such as a fire shield's flames."""

    def inside(outcomes: Outcomes) -> Outcomes:
        return tuple(_shaded(each, shadow) for each in outcomes)

    def granted(ability: Ability) -> Ability:
        half_real = Invoke("as-granted", outcomes=(replace(shadow, outcomes=ability.outcomes),))
        return (
            replace(ability, outcomes=(half_real,)) if deals_damage(ability.outcomes) else ability
        )

    match outcome:
        case BeginEffect():
            return replace(outcome, abilities=tuple(map(granted, outcome.abilities)))
        case Choice(options):
            return Choice({name: inside(option) for name, option in options.items()})
        case OnUser() | Invoke():
            return replace(outcome, outcomes=inside(outcome.outcomes))
    return outcome


def _duplicating(wish: Ability, highest: int, spell: Ability) -> Ability:
    """Returns the spell itself, at the wish's level and at the higher of the two XP costs."""
    is_arcane = spell.levels.get("wizard", highest + 1) <= highest
    others = highest - (2 if highest > _LIMITED_WISH else 1)
    if not is_arcane and min(spell.levels.values(), default=highest) > others:
        raise Refusal(
            f"{wish.name.capitalize()} copies a wizard's spell of up to level {highest}, "
            f"or another of up to level {others}, and not {spell.name}."
        )
    of_casting = (WORDLESS, GESTURES, MATERIAL, FOCUS, "long-casting")
    spoken = (tag for tag in spell.tags if tag not in of_casting)
    return replace(
        spell,
        levels=wish.levels,
        tags=(*spoken, *(tag for tag in wish.tags if tag == GESTURES)),
        casting_time=wish.casting_time,
        xp_cost=max(wish.xp_cost, spell.xp_cost),
        left_to_gm=f"{wish.left_to_gm} {spell.left_to_gm}".strip(),
    )


@function("duplicate NUMBER", "another spell, of up to level {amount}", roles=("copy",))
def _duplicate(_: Table, __: Resolution, ___: CreatureId, ____: Invoke) -> None:
    """A spell named with as= takes the whole entry's place, so this runs only if none was."""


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
        use.disbelief[who] = _disbelieves(table, use, who)
    if not use.disbelief[who]:
        resolve(table, use, who, call.outcomes)
    elif "insubstantial" in call.words and not deals_damage(call.outcomes):
        table.emit(Unaffected(who, origin.ability, "not-subject"))
    else:
        resolve(table, use.at_strength(percent), who, call.outcomes)


@function("disbelieve [WORD]", "Will to see through it", words=("proved",))
def _disbelieve(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """One who meets an illusion is fooled or sees through it, for as long as it lasts."""
    if who == user_of(table, use):
        return
    if _has_seen_through(table, use, who):
        table.emit(Unaffected(who, use.origin.ability, "saved-before"))
        return
    if use.origin.dc is None and use.unknown_dc and not call.words:
        raise Refusal(use.unknown_dc)
    sees = bool(call.words) or _sees_through(table, use, who)
    mine = (part for part in parts_of(table, use.origin) if part[0] == who)
    end_parts(table, [part for part in mine if _FOOLED in part[1].conditions])
    use = replace(use, held=held_now(table, use) or use.held)  # Its time may just have been set.
    begin(table, use, who, _DISBELIEF if sees else BeginEffect(conditions=(_FOOLED,)))


def _disbelieves(table: Table, use: Resolution, who: CreatureId) -> bool:
    """Rolls to see through a shadow, unless it has seen through this one before."""
    if _has_seen_through(table, use, who):
        return True
    passed = _sees_through(table, use, who)
    if passed and use.held:
        begin(table, use, who, _DISBELIEF)
    return passed


def _has_seen_through(table: Table, use: Resolution, who: CreatureId) -> bool:
    known = (each for each in table[who].effects if _DISBELIEVING in each.traits)
    return any(is_same_casting(each.origin, use.origin) for each in known)


def _sees_through(table: Table, use: Resolution, who: CreatureId) -> bool:
    origin, viewer = use.origin, table.stats(who)
    if OBJECT in viewer.traits or ("true-seeing" in viewer.traits and "hearing" not in origin.tags):
        return True
    will = viewer.save("will", ("spell", "illusion", *origin.alignment))
    will = will and will.plus("circumstances", use.save_bonus)
    return origin.dc is not None and save_with(table, who, "will", will, origin.dc, origin.ability)
