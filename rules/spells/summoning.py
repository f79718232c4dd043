"""Creatures that magic brings into the fight: summoned, called or animated."""

from msgspec.structs import replace

from rules import roster
from rules.abilities.amounts import fixed_amount, roll_amount, roll_span, user_of
from rules.abilities.moments import react
from rules.abilities.outcomes import resolve
from rules.abilities.tree import NATURES_LIST
from rules.dice import parse_dice
from rules.functions import function
from rules.limits import MAX_CREATURES
from rules.model.ability import BeginEffect, Invoke
from rules.model.amounts import FOR_GOOD, Scaled
from rules.model.base import SIZES, CreatureId, Side
from rules.model.commands import Remove
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import SpellCast
from rules.model.keywords import OBJECT, OUT_OF_THE_FIGHT, SUMMONED
from rules.model.predicates import Situation
from rules.model.sheet import Conjured, Sheet
from rules.model.state import Recruit
from rules.refusal import Refusal
from rules.resolution import Occasion, Resolution
from rules.spells.objects import break_up
from rules.srd.effects import begin_effect
from rules.srd.initiative import seat_behind
from rules.srd.levels import add_xp, require_xp
from rules.srd.natures import size_of
from rules.table import Rule, Table

_BY_LISTS_BELOW = ("1", "1d3", "1d4+1")
_VERMIN_COUNTS = {"centipede": 3, "spider": 2, "scorpion": 1}
_VERMIN_LEVELS = {"medium": 1, "large": 10, "huge": 14, "gargantuan": 18, "colossal": 20}
_VERMIN = {
    f"{size} monstrous {kind}": (count, level)
    for kind, count in _VERMIN_COUNTS.items()
    for size, level in _VERMIN_LEVELS.items()
}
_STEED_FEET_A_LEVEL, _STEED_TOP_SPEED = 20, 240
_HOW_MANY = {"two": 2, "three": 3}
_GONE_HOME = BeginEffect(
    "gone home", FOR_GOOD, traits=(OUT_OF_THE_FIGHT,), forbids=("attack", "cast", "use")
)


def any_creature(_: Invoke) -> tuple[str, ...]:
    """Stands for a function that reads `creature=`, and has no list to suggest."""
    return ()


def chosen_creature(use: Resolution, options: list[str] | None = None) -> Conjured:
    if use.creature is None:
        among = f" Some that it allows: {', '.join(options)}." if options else ""
        raise Refusal(f"Which creature? Add creature=NAME.{among}")
    return use.creature


def _bring(
    table: Table,
    use: Resolution,
    who: CreatureId,
    call: Invoke,
    sheet: Sheet,
    count: int,
    *,
    summoned: bool = True,
    obeys: bool = True,
) -> None:
    """Adds creatures on the user's side, or with no user the target's, to act right after it."""
    master = table[user_of(table, use) or who]
    if master.summoned:
        table.object_to(f"{master.name} is summoned, and can't bring another creature.")
    side: Side = "foe" if (master.side == "foe") == obeys else "ally"
    unseen = master.hidden and not master.sheet.trap
    recruit = Recruit(sheet, side, max(1, min(count, MAX_CREATURES)), hidden=unseen)
    newcomers = roster.enlist(table, recruit, summoned=summoned, seated=False)
    seat_behind(table, master.id, newcomers)
    lasts = call.lasts or use.duration
    seconds = roll_span(table, use, who, lasts)
    stay = Effect(
        use.origin.ability or SUMMONED,
        source=master.name,
        origin=replace(use.origin, by=master.id),
        traits=(SUMMONED,) if summoned else (),
        then=(_GONE_HOME,) if "calling" in use.origin.tags else (),
    )
    if summoned or lasts not in (None, FOR_GOOD):
        for each in newcomers:
            begin_effect(table, each, stay, seconds)
    for each in newcomers:
        resolve(table, use, each, call.outcomes)
        react(table, master.id, "summon", Occasion(Situation.of(using=use.origin.tags)), each)


def _count(table: Table, use: Resolution, who: CreatureId, amount: Scaled | None) -> int:
    return roll_amount(table, use, who, amount or Scaled("1"), "number of creatures")


def _one_named_by(table: Table, use: Resolution, call: Invoke) -> Sheet:
    creature = chosen_creature(use, list(call.words))
    if call.words and creature.name not in call.words:
        table.object_to(f"That brings {' or '.join(call.words)}, and no {creature.name}.")
    return creature.sheet


def _named(call: Invoke) -> tuple[str, ...]:
    return call.words


@function(
    "summon [AMOUNT] [WORDS] [for TIME] [: OUTCOMES]",
    "summons {amount} × {creatures}",
    creatures=_named,
)
def _summon(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    sheet = _one_named_by(table, use, call)
    _bring(table, use, who, call, sheet, _count(table, use, who, call.amount))


@function("call [AMOUNT] [WORDS] [for TIME]", "calls {amount} × {creatures}", creatures=_named)
def _call(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The called stay, and can die."""
    sheet = _one_named_by(table, use, call)
    _bring(table, use, who, call, sheet, _count(table, use, who, call.amount), summoned=False)


@function(
    "summon-hale [AMOUNT] [WORDS] [for TIME]",
    "summons {amount} × {creatures}, at full hp",
    creatures=_named,
)
def _summon_hale(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    sheet = _one_named_by(table, use, call)
    dice = parse_dice(sheet.hit_dice or "0")
    sheet = replace(sheet, hp=max(sheet.hp, dice.highest + dice.bonus))
    _bring(table, use, who, call, sheet, _count(table, use, who, call.amount))


@function(
    "summon-listed NUMBER WORD [for TIME]",
    "summons from {words} list {amount}",
    words=("monster", NATURES_LIST),
    roles=("listed",),
    creatures=any_creature,
)
def _summon_listed(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The command says on which level's list its creature stands, as the lists are content."""
    creature, highest = chosen_creature(use), fixed_amount(table, use, who, call)
    if (level := creature.list_level) is None:
        table.object_to(f"There is no {creature.name} on the lists of {use.origin.ability}.")
    elif level > highest:
        table.object_to(f"The {creature.name} is on list {level}, and this spell's is {highest}.")
    below = max(0, min(highest - (level or highest), len(_BY_LISTS_BELOW) - 1))
    count = _count(table, use, who, Scaled(_BY_LISTS_BELOW[below]))
    if creature.footnote and "in-water" not in table.stats(who).own_words:
        table.object_to(creature.footnote)
    lives_in_water = creature.footnote or _lives_in_water(creature.sheet)
    if "underwater" in table.state.scene and not lives_in_water:
        table.object_to(f"The {creature.name} can't be summoned under water.")
    _bring(table, use, who, call, creature.sheet, count)


def _lives_in_water(sheet: Sheet) -> bool:
    if sheet.type == "elemental":  # It needs no breath.
        return "fire" not in sheet.subtypes
    return sheet.has_trait("swims") or not {"aquatic", "water"}.isdisjoint(sheet.subtypes)


@function(
    "call-planar AMOUNT [WORD] [: OUTCOMES]",
    "calls {words} elementals or outsiders of up to {amount} HD in all",
    words=_HOW_MANY,
    creatures=any_creature,
)
def _call_planar(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    sheet = chosen_creature(use).sheet
    most = roll_amount(table, use, who, call.amount or Scaled(), "Hit Dice")
    count = _HOW_MANY[call.words[0]] if call.words else 1
    if sheet.type not in ("elemental", "outsider") or count * sheet.level > most:
        table.object_to(f"That calls elementals or outsiders of at most {most} Hit Dice in all.")
    _bring(table, use, who, call, sheet, count, summoned=False)


@function(
    "call-through [WORD]",
    "calls {words} from another plane",
    words=("several",),
    creatures=any_creature,
)
def _call_through(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Several have the caster level in Hit Dice. One of over twice that is beyond control."""
    sheet, level = chosen_creature(use).sheet, use.origin.level
    if sheet.type not in ("elemental", "outsider") and "extraplanar" not in sheet.subtypes:
        table.object_to(f"The {sheet.name.lower()} is of no other plane.")
    count = level // sheet.level if call.words else 1
    if call.words and count < 2:
        table.object_to(f"Several may have at most {level} Hit Dice in all.")
    obeys = sheet.level <= 2 * level
    _bring(table, use, who, call, sheet, count, summoned=False, obeys=obeys)


@function("pay-xp NUMBER", "costs a caster {amount} XP")
def _pay_xp(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """For a spell that costs XP in only one of its uses."""
    by, cost = user_of(table, use), fixed_amount(table, use, who, call)
    if by is None or table[by].sheet.xp is None:
        return
    if any(isinstance(each, SpellCast) and each.who == by for each in table.events):
        require_xp(table, by, cost)
        add_xp(table, by, -cost)


@function(
    "animate-dead AMOUNT [: OUTCOMES]",
    "raises undead of up to {amount} HD in all",
    creatures=any_creature,
)
def _animate_dead(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Adds one undead for each corpse that is named."""
    sheet, count = chosen_creature(use).sheet, max(1, use.targets_named)
    most = roll_amount(table, use, who, call.amount or Scaled(), "Hit Dice")
    if sheet.type != "undead":
        table.object_to(f"That makes skeletons and zombies, and no {sheet.name.lower()}.")
    if count * sheet.level > most:
        table.object_to(f"That is {count * sheet.level} Hit Dice, and the spell makes {most}.")
    _bring(table, use, who, call, sheet, count, summoned=False)


def _animated_objects(_: Invoke) -> list[str]:
    return [f"{size} animated object" for size in SIZES[SIZES.index("tiny") :]]


@function(
    "animate [AMOUNT] WORD",
    "animates {amount} {words} objects, or fewer larger ones",
    words=SIZES,
    creatures=_animated_objects,
)
def _animate(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Each size above the one that is counted takes twice the share."""
    sheet = chosen_creature(use, _animated_objects(call)).sheet
    larger = max(0, size_of(sheet) - SIZES.index(call.words[0]))
    count = _count(table, use, who, call.amount) // 2**larger
    if not count:
        table.object_to(f"Caster level {use.origin.level} can't animate something that large.")
    _bring(table, use, who, call, sheet, count)


@function("grow-vermin", "makes monstrous vermin", creatures=lambda _: _VERMIN)
def _grow_vermin(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    within = [name for name, (_, level) in _VERMIN.items() if level <= use.origin.level]
    creature = chosen_creature(use, within)
    if creature.name not in within:
        table.object_to(f"At caster level {use.origin.level} it makes: {', '.join(within)}.")
    _bring(table, use, who, call, creature.sheet, _VERMIN.get(creature.name, (1, 1))[0])


@function("steed", "makes a phantom steed")
def _steed(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    level = use.origin.level
    sheet = Sheet(
        "Phantom Steed",
        hp=7 + level,
        size="large",
        scores={"dex": 20},
        ac=18,
        touch=14,
        speed=min(_STEED_FEET_A_LEVEL * level, _STEED_TOP_SPEED),
        type="magical beast",
    )
    _bring(table, use, who, call, sheet, 1)


def _must_leave(creature: Creature) -> bool:
    kept = any(SUMMONED in effect.traits for effect in creature.effects)
    return creature.hp <= 0 or not kept


class Summoning(Rule):
    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if OBJECT in effect.traits:
            break_up(table, effect)

    def settling(self, table: Table) -> None:
        while gone := tuple(
            each.id for each in table.creatures if each.summoned and _must_leave(each)
        ):
            roster.remove(table, Remove(gone))
