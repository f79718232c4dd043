"""Wind, by its strength and a creature's size, and the fog that it disperses."""

from msgspec.structs import replace

from rules.abilities.castings import parts_of
from rules.abilities.outcomes import resolve
from rules.dice import parse_dice
from rules.functions import function
from rules.model.ability import (
    BeginEffect,
    DamagePart,
    DealDamage,
    Invoke,
    Outcomes,
    SavingThrow,
)
from rules.model.amounts import FOR_GOOD, Modifier, Scaled, ScaledModifier, Span
from rules.model.base import MINUTE, ROUND, SIZES, CreatureId
from rules.model.effect import Effect
from rules.model.events import EffectChanged
from rules.model.predicates import versus
from rules.resolution import Resolution
from rules.srd.effects import begin_effect
from rules.table import Table

_IMPOSSIBLE = -100  # on a check that can only fail
# For each strength: its DC, its penalties to shots and to Listen, what it does to missiles, and
# the largest sizes that it blows away, knocks down and checks.
_WINDS: dict[str, tuple[int, int, int, tuple[str, ...], tuple[str | None, ...]]] = {
    "moderate": (0, 0, 0, (), (None, None, None)),
    "strong": (10, -2, -2, (), (None, "tiny", None)),
    "severe": (15, -4, -4, (), ("tiny", "small", "medium")),
    "gust": (15, -4, -4, (), ("tiny", "small", "medium")),
    "windstorm": (18, -4, -8, ("in-gale",), ("small", "medium", "huge")),
    "hurricane": (20, -8, _IMPOSSIBLE, ("in-gale",), ("medium", "large", "huge")),
    "tornado": (30, 0, _IMPOSSIBLE, ("stops-missiles",), ("large", "huge", "colossal")),
}
_ROUNDS_IN_A_BREEZE, TIME_TO_REFORM = 4, 10 * MINUTE
_THINNING = "thinning fog"
# An air walker drifts 5 ft. a round for each whole 5 mph, at the least speed of each strength.
_FEET_ON_AIR = {
    "strong": 20,
    "severe": 30,
    "gust": 50,
    "windstorm": 50,
    "hurricane": 75,
    "tornado": 175,
}


def _nonlethal(dice: str) -> DealDamage:
    return DealDamage((DamagePart(Scaled(dice), ("nonlethal",)),))


@function("wind WORD [: OUTCOMES]", "a round of {words} wind", words=_WINDS)
def _wind(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The outcomes take the place of being blown away. Only a gust takes a flyer at its size."""
    strength, stats = call.words[0], table.stats(who)
    dc, shots, listen, traits, limits = _WINDS[strength]
    _disperse_fog(table, who, strength)
    if not dc or stats.incorporeal:
        return
    penalties = (Modifier("ranged", shots), Modifier("skills", listen, when=versus("listen")))
    modifiers = tuple(ScaledModifier(each, Scaled("1")) for each in penalties if each.amount)
    name = use.origin.ability if strength == "gust" else "in the wind"
    resolve(table, use, who, (BeginEffect(name, Span.of(ROUND), modifiers, traits=traits),))
    flies = "flying" in stats.own_words
    if "air-walking" in stats.traits and strength in _FEET_ON_AIR:
        table.tell("carried-by-wind", who, figures=(_FEET_ON_AIR[strength],))
    size = stats.size - (flies and strength != "gust")
    for limit, result in zip(limits, _results(flies, call.outcomes), strict=True):
        if limit and size <= SIZES.index(limit):
            save = SavingThrow("fort", use.origin.dc or dc, result, objects=True)
            resolve(table, use, who, (save,))
            return


def _results(flies: bool, swept_up: Outcomes) -> tuple[Outcomes, ...]:
    """Returns what it is to be blown away, knocked down and checked."""
    checked = BeginEffect("checked", Span.of(ROUND), conditions=("checked",))
    prone = BeginEffect(lasts=FOR_GOOD, conditions=("prone",))
    if not flies:
        return swept_up or (prone, Invoke("roll-away")), (prone,), (checked,)
    far, near = Invoke("blow-back", Scaled("2d6")), Invoke("blow-back", Scaled("1d6"))
    a_little = replace(near, words=("fives",))
    return swept_up or (far, _nonlethal("2d6")), (near,), (checked, a_little)


def _disperse_fog(table: Table, who: CreatureId, strength: str) -> None:
    """Cuts short the whole of each fog that the creature is in."""
    seconds = ROUND * (_ROUNDS_IN_A_BREEZE if strength == "moderate" else 1)
    gone = table.after(seconds)
    yielding = {"fog"} if strength in ("moderate", "strong") else {"fog", "thick-fog"}
    for fog in table[who].effects:
        if fog.zone and not yielding.isdisjoint(fog.origin.tags):
            for bearer, part in parts_of(table, fog.origin):
                if "permanent" in part.origin.tags:
                    _part_for_a_while(table, bearer, part.origin.ability, seconds)
                elif (part.zone or part.abilities) and (part.ends is None or part.ends > gone):
                    table.emit(EffectChanged(bearer, replace(part, ends=gone)))


def _part_for_a_while(table: Table, who: CreatureId, spell: str, seconds: int) -> None:
    """Suppresses a permanent fog after that time, until it has formed again."""
    clear = BeginEffect("clear air", Span.of(TIME_TO_REFORM), suppresses=(spell,))
    if all(each.name not in (_THINNING, clear.name) for each in table[who].effects):
        begin_effect(table, who, Effect(_THINNING, then=(clear,)), seconds)


@function("blow-back AMOUNT [WORD]", "blown back {amount} {words} of feet", words=("tens", "fives"))
def _blow_back(table: Table, _: Resolution, who: CreatureId, call: Invoke) -> None:
    dice = parse_dice((call.amount or Scaled()).base)
    unit = next(iter(call.words), "tens")
    table.roll(None, "check", dice, f"{unit} of feet that {table[who].name} is blown back")
