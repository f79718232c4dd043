"""Creatures that magic brings into the fight: summoned, called or animated."""

from functools import partial

from msgspec.structs import replace

from rules import roster
from rules.abilities.amounts import roll_amount, roll_span, user_of
from rules.abilities.moments import react
from rules.dice import parse_dice
from rules.limits import MAX_CREATURES
from rules.model.ability import Invoke
from rules.model.amounts import FOR_GOOD, Scaled
from rules.model.base import SIZES, CreatureId, Side
from rules.model.commands import Remove
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.keywords import SUMMONED
from rules.model.predicates import Situation
from rules.model.sheet import Conjured, Sheet
from rules.model.state import Recruit
from rules.refusal import Refusal
from rules.resolution import Occasion, Resolution
from rules.scaling import dice_at
from rules.spells.summon_lists import LISTS
from rules.srd.effects import begin_effect
from rules.srd.initiative import seat_behind
from rules.srd.natures import size_of
from rules.table import Function, Rule, Table

_BY_LISTS_BELOW = ("1", "1d3", "1d4+1")
_VERMIN_COUNTS = {"centipede": 3, "spider": 2, "scorpion": 1}
_VERMIN_LEVELS = {"medium": 1, "large": 10, "huge": 14, "gargantuan": 18, "colossal": 20}
_VERMIN = {
    f"{size} monstrous {kind}": (count, level)
    for kind, count in _VERMIN_COUNTS.items()
    for size, level in _VERMIN_LEVELS.items()
}
_STEED_FEET_A_LEVEL, _STEED_TOP_SPEED = 20, 240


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
) -> None:
    """Adds creatures on the user's side, or with no user the target's, to act right after it."""
    master = table[user_of(table, use) or who]
    if master.summoned:
        table.object_to(f"{master.name} is summoned, and can't bring another creature.")
    side: Side = "foe" if master.side == "foe" else "ally"
    recruit = Recruit(sheet, side, max(1, min(count, MAX_CREATURES)), hidden=master.hidden)
    newcomers = roster.enlist(table, recruit, summoned=summoned, seated=False)
    seat_behind(table, master.id, newcomers)
    lasts = call.lasts or use.duration
    seconds = roll_span(table, use, who, lasts)
    stay = Effect(
        use.origin.ability or SUMMONED,
        source=master.name,
        origin=replace(use.origin, by=master.id),
        traits=(SUMMONED,) if summoned else (),
    )
    if summoned or lasts not in (None, FOR_GOOD):
        for each in newcomers:
            begin_effect(table, each, stay, seconds)
    for each in newcomers:
        react(table, master.id, "summon", Occasion(Situation.of(using=use.origin.tags)), each)


def _count(table: Table, use: Resolution, who: CreatureId, amount: Scaled | None) -> int:
    return roll_amount(table, use, who, amount or Scaled("1"), "number of creatures")


def _one_named_by(table: Table, use: Resolution, call: Invoke) -> Sheet:
    creature = chosen_creature(use, list(call.words))
    if call.words and creature.name not in call.words:
        table.object_to(f"That brings {' or '.join(call.words)}, and no {creature.name}.")
    return creature.sheet


def _summon(
    table: Table, use: Resolution, who: CreatureId, call: Invoke, *, summoned: bool = True
) -> None:
    sheet = _one_named_by(table, use, call)
    _bring(table, use, who, call, sheet, _count(table, use, who, call.amount), summoned=summoned)


def _summon_hale(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    sheet = _one_named_by(table, use, call)
    dice = parse_dice(sheet.hit_dice or "0")
    sheet = replace(sheet, hp=max(sheet.hp, dice.highest + dice.bonus))
    _bring(table, use, who, call, sheet, _count(table, use, who, call.amount))


def _list_of(call: Invoke) -> dict[str, int]:
    if len(call.words) != 1 or call.words[0] not in LISTS:
        raise Refusal(f"summon-listed takes a level and one of the lists: {', '.join(LISTS)}.")
    return LISTS[call.words[0]]


def _summon_listed(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    levels = _list_of(call)
    highest = dice_at(call.amount or Scaled("1"), use.origin.level).bonus
    creature = chosen_creature(use, [name for name, level in levels.items() if level == highest])
    level = levels.get(creature.name)
    if level is None:
        table.object_to(f"There is no {creature.name} on the lists of {use.origin.ability}.")
    elif level > highest:
        table.object_to(f"The {creature.name} is on list {level}, and this spell's is {highest}.")
    below = max(0, min(highest - (level or highest), len(_BY_LISTS_BELOW) - 1))
    count = _count(table, use, who, Scaled(_BY_LISTS_BELOW[below]))
    _bring(table, use, who, call, creature.sheet, count)


def _call_planar(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    sheet = chosen_creature(use).sheet
    most = roll_amount(table, use, who, call.amount or Scaled(), "Hit Dice")
    if sheet.type not in ("elemental", "outsider") or sheet.level > most:
        table.object_to(f"That calls an elemental or an outsider of at most {most} Hit Dice.")
    _bring(table, use, who, call, sheet, 1, summoned=False)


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


def _counted_size(call: Invoke) -> int:
    if len(call.words) != 1 or call.words[0] not in SIZES:
        raise Refusal("animate takes a number and a size, as in: animate 1/level small.")
    return SIZES.index(call.words[0])


def _animate(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Each size above the one that is counted takes twice the share."""
    sheet = chosen_creature(use, _animated_objects(call)).sheet
    larger = max(0, size_of(sheet) - _counted_size(call))
    count = _count(table, use, who, call.amount) // 2**larger
    if not count:
        table.object_to(f"Caster level {use.origin.level} can't animate something that large.")
    _bring(table, use, who, call, sheet, count)


def _grow_vermin(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    within = [name for name, (_, level) in _VERMIN.items() if level <= use.origin.level]
    creature = chosen_creature(use, within)
    if creature.name not in within:
        table.object_to(f"At caster level {use.origin.level} it makes: {', '.join(within)}.")
    _bring(table, use, who, call, creature.sheet, _VERMIN.get(creature.name, (1, 1))[0])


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


_of_named_creatures = partial(
    Function, takes=("amount", "words", "lasts"), creatures=lambda call: call.words
)


class Summoning(Rule):
    functions = {
        "summon": _of_named_creatures(
            _summon, "That many of one of those creatures, which leave at 0 hp or with the spell."
        ),
        "summon-hale": _of_named_creatures(
            _summon_hale, "As summon, with the most hit points that their dice allow."
        ),
        "call": _of_named_creatures(
            partial(_summon, summoned=False), "As summon, but they stay, and can die."
        ),
        "summon-listed": Function(
            _summon_listed,
            "One of that level on the monster or nature list, or several of a lower.",
            ("amount", "words", "lasts"),
            creatures=_list_of,
            require=_list_of,
        ),
        "call-planar": Function(
            _call_planar,
            "Calls an elemental or outsider of at most that many Hit Dice.",
            ("amount",),
            creatures=any_creature,
        ),
        "animate": Function(
            _animate,
            "That many animated objects of that size, or fewer of a larger.",
            ("amount", "words"),
            creatures=_animated_objects,
            require=_counted_size,
        ),
        "animate-dead": Function(
            _animate_dead,
            "An undead for each target, up to that many Hit Dice in all.",
            ("amount",),
            creatures=any_creature,
        ),
        "grow-vermin": Function(
            _grow_vermin, "Monstrous vermin, of a size by level.", creatures=lambda _: _VERMIN
        ),
        "steed": Function(_steed, "A phantom steed."),
    }

    def settling(self, table: Table) -> None:
        while gone := tuple(
            each.id for each in table.creatures if each.summoned and _must_leave(each)
        ):
            roster.remove(table, Remove(gone))
