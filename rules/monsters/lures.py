"""Songs and trills, which hold their hearers until the sound stops or a new save frees them."""

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.amounts import user_of
from rules.abilities.castings import release
from rules.abilities.effects import is_named_by
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import CreatureId
from rules.model.effect import Effect
from rules.model.events import EffectChanged, Unaffected
from rules.resolution import Resolution
from rules.srd.checks import save_with
from rules.srd.effects import end_effect, end_effects
from rules.table import Table


def save_again(table: Table, who: CreatureId, lure: Effect) -> None:
    """Rolls a new save. A pass frees with no aftermath, and spares from that user for a day."""
    origin = lure.origin
    will = table.stats(who).save("will", origin.tags)
    if origin.dc is not None and save_with(table, who, "will", will, origin.dc, origin.ability):
        if lure.then:
            table.emit(EffectChanged(who, replace(lure, then=())))
        end_effects(
            table, who, lambda x: (x.origin.ability, x.origin.by) == (origin.ability, origin.by)
        )
        uses.spare(table, Resolution(origin, immunity="on-save"), who, saved=True)


@function("save-again WORDS", "a new Will save against {words}")
def _save_again(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    own = (each for each in table[who].effects if each.origin.by == user_of(table, use))
    if lure := next((each for each in own if is_named_by(each, call.words)), None):
        save_again(table, who, lure)
    else:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))


@function("cease WORDS", "stops its {words}")
def _cease(table: Table, use: Resolution, _: CreatureId, call: Invoke) -> None:
    """With the word `now`, nothing lingers."""
    stop = end_effect if "now" in call.words else release
    for bearer in table.creatures:
        for effect in bearer.effects:
            is_kept_up = effect.origin.by == user_of(table, use) and effect.ends_on
            if is_kept_up and is_named_by(effect, call.words):
                stop(table, bearer.id, effect)
