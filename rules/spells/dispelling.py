"""Dispel magic and its kin: the spells that end other spells."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, is_commanded, user_of
from rules.abilities.castings import end_parts, parts_of
from rules.abilities.effects import is_named_by
from rules.abilities.filters import on_one_side
from rules.abilities.held_spells import is_held
from rules.abilities.outcomes import resolve
from rules.dice import D4
from rules.functions import function
from rules.hazards.scenes import require_seen
from rules.model.ability import Ability, Invoke
from rules.model.base import ROUND, CreatureId
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.events import Unaffected
from rules.model.gear import Gear
from rules.model.keywords import INSTANTANEOUS, SPELL_LIKE, SUMMONED, TAGS
from rules.refusal import Refusal, did_you_mean
from rules.resolution import Resolution
from rules.spells.barriers import globes_against, is_globe
from rules.srd.casters import caster_level
from rules.srd.checks import chance, roll_d20, save_with
from rules.srd.effects import begin_effect, end_effect
from rules.srd.natures import ALIGNMENTS
from rules.stacking import Term, total_of
from rules.table import Table

_BASE_DC, _CURSED_ITEM_DC = 11, 25
_CURSES = frozenset({"curse", "mark-of-justice"})
_HIGHEST_BREAKABLE = 5  # of the spells that dispel magic can't end
_AREA_WAYS = ("area", "own", "edge")
_WAYS = (*_AREA_WAYS, "targeted")
Casting = list[Effect]  # what one casting of a spell left on one creature


def is_kept_up(effect: Effect) -> bool:
    """Returns whether a spell sustains it. A poison or a negative level runs on by itself."""
    by_itself = effect.name == NEGATIVE_LEVEL or "poisoned" in effect.conditions
    tags = effect.origin.tags
    is_spell_like = SPELL_LIKE in tags and INSTANTANEOUS not in tags
    is_a_spell = effect.origin.spell_level is not None or is_spell_like
    return is_a_spell and not by_itself


def is_dispellable(effect: Effect) -> bool:
    """Tells whether dispelling can end it. What an instantaneous spell leaves is no magic."""
    return is_kept_up(effect) and {"undispellable", INSTANTANEOUS}.isdisjoint(effect.origin.tags)


def _castings(effects: Iterable[Effect]) -> list[Casting]:
    """Groups effects by casting, whatever tags its parts have of their own."""
    groups = groupby(effects, lambda each: (replace(each.origin, tags=()), each.began))
    return [list(same) for _, same in groups]


def _check(table: Table, use: Resolution, bonus: int, what: str, level: int) -> bool:
    purpose, total = f"dispel check against {what}", total_of("caster level", bonus)
    return roll_d20(table, user_of(table, use), "check", purpose, total, _BASE_DC + level).passed


def _ends_on_a_check(
    table: Table, use: Resolution, who: CreatureId, casting: Casting, bonus: int
) -> bool:
    if not _beats(table, use, who, casting[0], bonus):
        return False
    if use.choice == "edge" and any(each.zone for each in casting):
        end_parts(table, [(who, each) for each in casting if not is_held(each)])
    else:
        _end(table, who, casting)
    return True


def _beats(table: Table, use: Resolution, who: CreatureId, effect: Effect, bonus: int) -> bool:
    what = f"{table[who].name}'s {effect.origin.ability or effect.name}"
    if "sealed" in effect.origin.tags and use.origin.level <= effect.origin.level:
        table.emit(Unaffected(who, effect.name, "higher-caster"))  # as permanency has it
        return False
    return _check(table, use, bonus, what, effect.origin.level)


def _end(table: Table, who: CreatureId, casting: Casting) -> None:
    """Ends the spell for all who bear it. One who fell to a held spell is only freed."""
    parts = parts_of(table, casting[0].origin) if casting[0].origin.casting else []
    if any(map(_lies_elsewhere, casting)):
        parts = parts_of(table, casting[0].origin)
    elif any(is_held(each) for _, each in parts) and not any(each.zone for each in casting):
        parts = [part for part in parts if part[1].zone and any(map(is_held, casting))]
    end_parts(table, [(who, effect) for effect in casting])
    if any(map(is_dispellable, casting)):
        end_parts(table, [part for part in parts if is_dispellable(part[1])])


def _castings_to_end(
    table: Table, use: Resolution, who: CreatureId, effects: Iterable[Effect]
) -> list[Casting]:
    """Groups the effects by casting, and logs it if there is nothing to end."""
    if not (castings := _castings(effects)):
        table.emit(Unaffected(who, use.origin.ability, "nothing-to-end"))
    return castings


def _chosen(table: Table, who: CreatureId, effects: list[Effect], name: str) -> list[Effect]:
    if found := [each for each in effects if name in (each.origin.ability, each.name.lower())]:
        return found
    names = list(dict.fromkeys(each.origin.ability for each in effects))
    advice = did_you_mean(name, names) or (f" It has {', '.join(names)}." if names else "")
    raise Refusal(f"{table[who].name} has no {name} that this can end.{advice}")


def _lies_elsewhere(effect: Effect) -> bool:
    """Returns whether it is a wall or a zone, which its caster bears but isn't in."""
    return any(each.again and each.area for each in effect.abilities)


@function("in-sight", "on one who is in sight")
def _in_sight(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    """For a spell that needs its target seen in only some of its uses."""
    if is_commanded(use) and use.origin.spell_level is not None:
        require_seen(table, use, who, Ability(use.origin.ability))


@function("dispel [NUMBER] [WORDS]", "dispel checks at {bonus}", roles=("choice",))
def _dispel(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Dispels on one target. The choice is `area`, `targeted`, `counter`, a spell or an item.

    `own` is an area dispel in which the caster's own spells end with no check, and `edge`
    one that overlaps a zone, which ends only for those named.
    """
    bonus, target = fixed_amount(table, use, who, call), table[who]
    choice = use.choice or ("area" if use.targets_named > 1 else "targeted")
    if choice == "targeted":
        _in_sight(table, use, who, call)
    if choice == "counter":
        if not target.sheet.magic and any(each.casts for each in target.sheet.abilities):
            table.object_to(f"{target.name} has spell-like abilities, which can't be countered.")
        _check(table, use, bonus, f"{target.name}'s spell", caster_level(table.stats(who)))
        return
    if item := _item_named(target, use.choice):
        if _check(table, use, bonus, f"{target.name}'s {item.name}", item.caster_level):
            seconds = table.roll(None, "duration", D4, "rounds") * ROUND
            begin_effect(table, who, Effect("dispelled item", suppresses=(item.name,)), seconds)
        return
    spells = [e for e in target.effects if is_dispellable(e) or is_named_by(e, call.words)]
    if choice in _WAYS:
        spells = [each for each in spells if not _lies_elsewhere(each)]
    spells = globes_against(target, use.origin) or spells
    if choice in _AREA_WAYS:
        stays = [each for each in spells if SUMMONED in each.traits]  # It has a check of its own.
        others = [each for each in spells if not is_globe(each) and each not in stays]
        if others or not stays:
            _dispel_strongest(table, use, who, others, bonus)
        if stays and who in table.state.creatures:
            _dispel_strongest(table, use, who, stays, bonus)
    elif choice == "targeted":
        _dispel_each(table, use, who, spells, bonus)
    else:
        _dispel_each(table, use, who, _chosen(table, who, spells, choice), bonus)


def _item_named(owner: Creature, typed: str | None) -> Gear | None:
    """Finds a magic item by a part of its name, unless the words are a way or a running spell."""
    spells = {each.origin.ability for each in owner.effects}
    if typed is None or typed in (*_WAYS, *spells):
        return None
    magic = (each for each in owner.sheet.gear if each.caster_level)
    return next((each for each in magic if typed in each.name), None)


def _dispel_strongest(
    table: Table, use: Resolution, who: CreatureId, spells: list[Effect], bonus: int
) -> None:
    """Checks against each spell, from the highest caster level down, until one ends."""
    castings = _castings_to_end(table, use, who, spells)
    for casting in sorted(castings, key=lambda casting: -casting[0].origin.level):
        if use.choice == "own" and _is_its_own(use, casting):
            _end(table, who, casting)
            return
        if _ends_on_a_check(table, use, who, casting, bonus):
            return


def _is_its_own(use: Resolution, casting: Casting) -> bool:
    return use.origin.by is not None and casting[0].origin.by == use.origin.by


def _dispel_each(
    table: Table, use: Resolution, who: CreatureId, spells: list[Effect], bonus: int
) -> None:
    """Checks against every spell. The caster's own end with no check."""
    for casting in _castings_to_end(table, use, who, spells):
        if _is_its_own(use, casting):
            _end(table, who, casting)
        elif who in table.state.creatures:
            _ends_on_a_check(table, use, who, casting, bonus)


def _is_a_gift(table: Table, who: CreatureId, effect: Effect) -> bool:
    giver = table.state.creatures.get(effect.origin.by or 0)
    if giver is not None:
        is_forced = "dominated" in effect.traits or not _CURSES.isdisjoint(effect.origin.tags)
        return on_one_side(giver, table[who]) and not is_forced
    return not effect.form and any(each.amount > 0 for each in effect.modifiers)


def _is_breakable(effect: Effect) -> bool:
    level = effect.origin.spell_level
    low = level is not None and level <= _HIGHEST_BREAKABLE
    return low or "undispellable" not in effect.origin.tags


@function(
    "unbind [NUMBER] WORDS",
    "checks at {bonus} to end curses, enchantments and transmutations",
    roles=("choice",),
)
def _unbind(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The choice names a cursed item, which then does nothing to this owner."""
    bonus = fixed_amount(table, use, who, call)
    if use.choice:
        if not (item := _item_named(table[who], use.choice)):
            raise Refusal(f"{table[who].name} has no magic item called {use.choice}.")
        if _check(table, use, bonus, item.name, _CURSED_ITEM_DC - _BASE_DC):
            begin_effect(table, who, Effect("freed from an item", suppresses=(item.name,)))
        return
    burdens = (
        each
        for each in table[who].effects
        if is_named_by(each, call.words)
        and _is_breakable(each)
        and not _is_a_gift(table, who, each)
    )
    for casting in _castings_to_end(table, use, who, burdens):
        if _beats(table, use, who, casting[0], bonus):
            end_parts(table, [(who, effect) for effect in casting])


@function("overrule [NUMBER] WORDS", "ends a weaker caster's {words}")
def _overrule(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    highest = use.origin.level - fixed_amount(table, use, who, call)
    for effect in [each for each in table[who].effects if is_named_by(each, call.words)]:
        if effect.origin.level <= highest:
            end_effect(table, who, effect)
        else:
            table.emit(Unaffected(who, effect.name, "higher-caster"))


@function("undo WORDS", "ends one {words} spell", words=ALIGNMENTS, roles=("choice",))
def _undo(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Ends one spell of that alignment: the one chosen, or else the latest."""

    def is_opposed(effect: Effect) -> bool:
        origin = effect.origin
        casters = origin.alignment if "enchantment" in origin.tags else ()
        return not set(call.words).isdisjoint((*origin.tags, *casters))

    spells = [each for each in table[who].effects if is_dispellable(each) and is_opposed(each)]
    if not spells:
        raise Refusal(f"{table[who].name} bears no {' or '.join(call.words)} spell to undo.")
    if use.choice:
        spells = _chosen(table, who, spells, use.choice)
    _end(table, who, _castings(spells)[-1])


@function("loathing NUMBER: OUTCOMES", "with {amount} things that it loathes")
def _loathing(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Each thing adds 2 to the DC, and 1 to the check against spell resistance."""
    count, dc = fixed_amount(table, use, who, call), use.origin.dc
    origin = replace(use.origin, dc=dc and dc + 2 * count)
    penetration = (*use.penetration, Term("loathed things", count))
    resolve(table, replace(use, origin=origin, penetration=penetration), who, call.outcomes)


@function("disjoin", "ends every spell")
def _disjoin(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    if who == use.origin.by:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))
        return
    if "antimagic" in table.stats(who).traits:
        percent, purpose = min(100, use.origin.level), "the chance to break the antimagic field"
        if not chance(table, user_of(table, use), "chance", percent, purpose):
            return
    for casting in _castings_to_end(table, use, who, filter(is_kept_up, table[who].effects)):
        _end(table, who, casting)
        if "antimagic" in casting[0].origin.tags:  # No dispelling would end it for the others.
            end_parts(table, parts_of(table, casting[0].origin))
    for item in table[who].sheet.gear if table.is_alive(who) else ():
        if item.caster_level and not _item_saves(table, use, who, item):
            begin_effect(table, who, Effect("disjoined item", suppresses=(item.name,)))


def _item_saves(table: Table, use: Resolution, who: CreatureId, item: Gear) -> bool:
    """An item saves with its own bonus or its owner's, whichever is higher."""
    own = total_of(item.name, 2 + item.caster_level // 2)
    best = max(own, table.stats(who).save("will") or own, key=lambda each: each.value)
    dc, reason = use.origin.dc, f"the disjunction of the {item.name}"
    return dc is not None and save_with(table, who, "will", best, dc, reason)


@function("counter WORD", "ends {words} spells of up to its level", words=TAGS)
def _counter(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    weaker = (
        each
        for each in filter(is_dispellable, table[who].effects)
        if call.words[0] in each.origin.tags
        and (each.origin.spell_level or 0) <= (use.origin.spell_level or 0)
    )
    for casting in _castings_to_end(table, use, who, weaker):
        _end(table, who, casting)
