"""Heat metal and chill metal."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.abilities.outcomes import resolve
from rules.dice import parse_dice
from rules.functions import function
from rules.model.ability import DamagePart, DealDamage, Invoke
from rules.model.amounts import Scaled
from rules.model.base import ROUND, CreatureId
from rules.model.events import EffectChanged
from rules.monsters.corrosion import has_metal
from rules.resolution import Resolution
from rules.srd.defences import Blow, Defences
from rules.table import Table

_SEAR = "sear"
_DICE = {2: 1, 3: 2, 4: 2, 5: 2, 6: 1}  # by the round of the spell
_OPPOSITE = {"fire": "cold", "cold": "fire"}


@function(f"{_SEAR} WORDS", "this round's {words} damage", words=(*_OPPOSITE, "laden", "light"))
def _sear(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Deals a round's damage, less the opposite energy that the effect's points have counted."""
    kind, effect = call.words[0], use.effect
    count = _DICE.get((table.state.clock - effect.began) // ROUND + 1, 0) if effect else 0
    is_wet = "underwater" in table[who].scene
    if effect is None or (is_wet and kind == "cold"):
        return
    is_laden = "laden" in call.words or (
        "light" not in call.words and has_metal(table, who, "armor")
    )
    amount = (
        table.roll(None, "damage", parse_dice(f"{count}d4"), f"{kind} damage")
        if is_laden and count
        else count
    )
    amount = (amount // 2 if is_wet else amount) - (effect.points or 0)
    cancels = {_OPPOSITE[kind]: amount} if amount > 0 else {}
    table.emit(EffectChanged(who, replace(effect, points=None, resist=cancels)))
    if amount > 0:
        resolve(table, use, who, (DealDamage((DamagePart(Scaled(str(amount)), (kind,)),)),))


def offset_searing(table: Table, who: CreatureId, blows: Sequence[Blow]) -> None:
    """Keeps count of the damage that will cancel the metal's next."""
    for effect in table[who].effects:
        for call in effect.repeats:
            if isinstance(call, Invoke) and call.function == _SEAR:
                defences, kind = Defences(table.stats(who)), _OPPOSITE.get(call.words[0])
                if taken := sum(defences.filter(each)[0] for each in blows if kind in each.kinds):
                    points = (effect.points or 0) + taken
                    table.emit(EffectChanged(who, replace(effect, points=points)))
