"""Command → events, a question, or a refusal."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from rules import agenda, campaign, roster
from rules.abilities import commands as abilities
from rules.manoeuvres import grappling, moves
from rules.manoeuvres.commands import manoeuvre
from rules.model import commands as c
from rules.model import events as e
from rules.model.base import CreatureId
from rules.model.events import Event
from rules.model.state import State
from rules.questions import Asking, DiceSource
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.spells import casting, dismissal, preparation
from rules.srd import (
    actions,
    attacks,
    effects,
    experience,
    group_checks,
    healing,
    initiative,
    levels,
    stances,
    turning,
    turns,
)
from rules.table import Rule, Table, Unanswered


class Decided(Struct, frozen=True):
    events: tuple[Event, ...]
    state: State
    is_uneventful: bool = False  # a miss or a passed turn, which leaves nothing to settle


def decide(
    state: State,
    command: c.Command,
    dice_source: DiceSource,
    ids: Iterable[CreatureId] = (),
    *,
    most_steps: int | None = None,
    effect_id: Callable[[CreatureId, str], int] | None = None,
) -> Decided | Asking | Refusal:
    """Works out the events that a command causes, and leaves `state` as it was.

    `ids` are for the creatures that it adds, when later commands already know them by those.
    `effect_id` does the same for a new effect, given its bearer and its name.
    `most_steps` lowers the limit on its dice and outcomes.
    """
    table = Table(
        state, dice_source, RULES, ids, effect_id, anyway=command.anyway, most_steps=most_steps
    )
    try:
        _COMMANDS[type(command)](table, command)
        if not (is_uneventful := _UNEVENTFUL.issuperset(map(type, table.events))):
            table.notify(Rule.settling)
    except Unanswered as unanswered:
        return Asking(unanswered.question, tuple(table.events))
    except Refusal as refusal:
        return refusal
    return Decided(tuple(table.events), table.state, is_uneventful)


_UNEVENTFUL = frozenset({e.Rolled, e.Attacked, e.TurnBegan, e.RoundBegan})
_COMMANDS: dict[type, Callable[[Table, Any], None]] = {
    c.Add: roster.add,
    c.Renew: roster.renew,
    c.Remove: roster.remove,
    c.Override: roster.override,
    c.Rename: roster.rename,
    c.Conceal: roster.conceal,
    c.Disguise: roster.disguise,
    c.PrepareEncounter: roster.prepare_encounter,
    c.BringEncounter: roster.bring_encounter,
    c.SetInitiative: initiative.set_initiative,
    c.Move: initiative.move,
    c.Start: turns.start,
    c.Next: turns.next_turn,
    c.Hold: turns.hold,
    c.Act: turns.act,
    c.End: turns.end,
    c.Skip: agenda.skip,
    c.Hurt: abilities.hurt,
    c.Heal: healing.heal,
    c.Treat: healing.treat,
    c.Exert: actions.exert,
    c.GrantTempHp: abilities.grant_temp_hp,
    c.Impose: abilities.impose_conditions,
    c.Lift: effects.lift,
    c.MakeAttack: attacks.make_attack,
    c.Defend: stances.defend,
    c.ChooseFoe: stances.choose_foe,
    c.Manoeuvre: manoeuvre,
    c.Escape: grappling.escape,
    c.Release: grappling.release,
    c.Stand: moves.stand,
    c.Check: group_checks.check,
    c.Turn: turning.turn,
    c.RollSaves: abilities.roll_saves,
    c.Apply: abilities.apply,
    c.Use: abilities.use_ability,
    c.Cast: casting.cast,
    c.Dismiss: dismissal.dismiss,
    c.NameSpells: preparation.name_spells,
    c.GainXp: levels.gain_xp,
    c.Award: experience.award,
    c.GainLevel: levels.gain_level,
    c.ClearChecklist: levels.clear_checklist,
    c.Roll: campaign.roll,
    c.Note: campaign.note,
    c.SetCalendar: campaign.set_calendar,
    c.ChangeSetting: campaign.change_setting,
    **{kind: carry_out for rule in RULES for kind, carry_out in rule.commands.items()},
}
