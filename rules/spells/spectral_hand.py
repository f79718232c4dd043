"""The spectral hand, a creature made of its caster's hit points."""

from rules import roster
from rules.abilities.amounts import roll_amount, roll_span
from rules.abilities.castings import ANCHOR
from rules.functions import function
from rules.model.ability import Cure, Invoke, OnUser
from rules.model.amounts import Scaled
from rules.model.base import CreatureId, modifier_of
from rules.model.effect import Effect
from rules.model.keywords import SUMMONED
from rules.model.sheet import Sheet
from rules.model.state import Recruit
from rules.resolution import Resolution
from rules.srd.effects import begin_effect
from rules.srd.hit_points import lose_hp
from rules.table import Table

_LEAST_AC = 22


@function("lend-hand AMOUNT", "lends {amount} hp to a hand, and gets them back if it survives")
def _lend_hand(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    caster = table.stats(who)
    hp = max(1, roll_amount(table, use, who, call.amount or Scaled(), "the hand's hit points"))
    lose_hp(table, who, hp, "effect", source=use.origin.ability)
    if not table.is_alive(who):
        return
    fort, ref, will = (
        None if each is None else each.value
        for each in (caster.save("fort"), caster.save("ref"), caster.save("will"))
    )
    wits = max(10, caster.score("int") or 0)
    sheet = Sheet(
        "Spectral Hand",
        hp=hp,
        type="construct",
        subtypes=("incorporeal",),
        scores={"dex": wits},
        ac=_LEAST_AC + modifier_of(wits),
        fort=fort,
        ref=ref,
        will=will,
        traits=("incorporeal", "improved-evasion"),
    )
    recruit = Recruit(
        sheet, "foe" if table[who].side == "foe" else "ally", hidden=table[who].hidden
    )
    (hand,) = roster.enlist(table, recruit, summoned=True, seated=False)
    stay = Effect(
        use.origin.ability,
        origin=use.origin,
        traits=(SUMMONED, ANCHOR),
        zone=True,  # So the points go back however the spell ends, if the hand is still whole.
        then=(OnUser((Cure(Scaled(str(hp))),)),),
    )
    begin_effect(table, hand, stay, roll_span(table, use, who, use.duration))
