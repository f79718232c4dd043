"""Sorts a command's events into passages, and within each into one account for each creature."""

from collections.abc import Iterable

from msgspec import Struct

from rules.evolve import evolve
from rules.model import events as e
from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from tracker.views.lines import Line
from tracker.views.log.narrator import lines_of

# What happens to a creature. Each passage tells what they come to.
ACCOUNTED = (
    *(e.Added, e.Removed, e.HpChanged, e.NonlethalChanged, e.StabilityChanged, e.Died, e.Revived),
    *(e.EffectBegan, e.EffectChanged, e.EffectEnded, e.AbilityChanged, e.LevelChanged),
    *(e.SlotsChanged, e.PowerPointsChanged, e.RestChanged, e.FallChanged, e.RisingChanged),
    *(e.Unaffected, e.ChecklistChanged, e.SheetChanged, e.Relabelled, e.Stocked, e.Compelled),
)
# These shape a passage.
FRAMING = (
    *(e.SpellCast, e.AbilityUsed, e.SpellDismissed, e.TurnBegan, e.RoundBegan, e.SkipBegan),
    *(e.Attacked, e.Thwarted, e.Manoeuvred, e.Rolled, e.TurningRolled, e.Seated),
)
# Their full wording is brief already.
TOLD_WHOLE = (
    *(e.Resumed, e.SettingChanged, e.CalendarSet, e.Noted, e.Remarked, e.Overruled),
    *(e.EncounterSet, e.FightBegan, e.FightEnded, e.Awarded, e.Opposed),
)
# Bookkeeping, which is left to the full wording and the sheet.
LEFT_OUT = (e.ClockAdvanced, e.Chose, e.UsesChanged, e.SparedChanged, e.Defeated)

_CHECK_KEYS = ("check", "control")

Action = e.SpellCast | e.AbilityUsed | e.SpellDismissed


class Swing(Struct):
    attack: e.Attacked | e.Thwarted
    wounds: list[e.HpChanged | e.NonlethalChanged] = []
    dealt: int = 0


class Change(Struct, frozen=True):
    event: e.CreatureFact
    was: Creature
    before: State
    after: State


class Deed(Struct, frozen=True):
    manoeuvre: e.Manoeuvred
    checks: list[e.Rolled]


class Account(Struct):
    """What befell one creature in one passage."""

    was: Creature
    now: Creature
    swings: list[Swing] = []
    deeds: list[Deed] = []
    saves: list[e.Rolled] = []
    checks: list[e.Rolled] = []
    changes: list[Change] = []  # but for the wounds that the swings have


class Passage:
    """An action and what it did, the start of a turn, or a whole stretch of time."""

    def __init__(self, state: State, opening: e.Event | None = None) -> None:
        self.opening = opening
        self.before = self.after = state
        self.entries: list[Account | Line] = []
        self.accounts: dict[CreatureId, Account] = {}
        self.seated: list[e.Seated] = []
        self.open_checks: list[e.Rolled] = []  # those with no DC, until a contest claims them
        self._swing: Swing | None = None

    def take(self, event: e.Event, before: State, after: State) -> None:
        self.after = after
        match event:
            case e.Attacked(target=target) | e.Thwarted(target=target):
                self._swing = Swing(event)
                self._account(target, before).swings.append(self._swing)
            case e.Manoeuvred(who=who, target=target):
                self._swing = None
                if (about := who if target is None else target) is not None:
                    self._account(about, before).deeds.append(Deed(event, self.open_checks))
                self.open_checks = []
            case e.Rolled():
                self._take_roll(event, before)
            case e.TurningRolled():
                self.open_checks = []
                self.entries += lines_of(event, before, after)
            case e.Seated(cause="initiative"):
                self.seated.append(event)
            case e.CreatureFact() if isinstance(event, ACCOUNTED):
                self._take_change(event, before, after)
            case _ if isinstance(event, (*TOLD_WHOLE, e.Seated)):
                told = lines_of(event, before, after)
                self.entries += [line for line in told if line not in self.entries]

    def _take_roll(self, roll: e.Rolled, state: State) -> None:
        if roll.who is None or roll.who not in state.creatures:
            return
        if roll.key == "save":
            self._account(roll.who, state).saves.append(roll)
        elif roll.key in _CHECK_KEYS and roll.passed is None:
            self.open_checks.append(roll)
        elif roll.key in _CHECK_KEYS:
            self._account(roll.who, state).checks.append(roll)

    def _take_change(self, event: e.CreatureFact, before: State, after: State) -> None:
        account = self._account(event.who, after if isinstance(event, e.Added) else before)
        was, swing = account.now, self._swing
        account.now = after.creatures.get(event.who, was)
        if (
            isinstance(event, e.HpChanged | e.NonlethalChanged)
            and event.cause == "damage"
            and swing
            and (swing.attack.who, swing.attack.target) == (event.by, event.who)
        ):
            swing.wounds.append(event)
            swing.dealt += (
                event.amount if isinstance(event, e.HpChanged) else event.total - was.nonlethal
            )
        else:
            account.changes.append(Change(event, was, before, after))

    def _account(self, who: CreatureId, state: State) -> Account:
        if who not in self.accounts:
            self.accounts[who] = Account(state.creatures[who], state.creatures[who])
            self.entries.append(self.accounts[who])
        return self.accounts[who]


def passages_of(state: State, events: Iterable[e.Event], *, whole: bool = False) -> list[Passage]:
    """With `whole`, there is only one."""
    passages = [Passage(state)]
    for event in events:
        after = evolve(state, event)
        if not whole and _opens(event, passages[-1]):
            passages.append(Passage(state, event))
        passages[-1].take(event, state, after)
        state = after
    return passages


def _opens(event: e.Event, current: Passage) -> bool:
    if isinstance(current.opening, e.SkipBegan):
        return False
    return isinstance(event, Action | e.TurnBegan | e.RoundBegan | e.SkipBegan)
