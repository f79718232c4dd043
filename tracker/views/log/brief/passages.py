"""Sorts a command's events into passages, and within each into one account for each creature."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct

from rules.dice import D20
from rules.evolve import evolve
from rules.model import events as e
from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from tracker.views.lines import Line
from tracker.views.log.narrator import lines_of
from tracker.views.log.rolls import check_text, totals_texts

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
    *(e.EncounterSet, e.FightBegan, e.FightEnded, e.Awarded, e.Opposed, e.SceneSet),
)
# Bookkeeping, which is left to the full wording and the sheet.
LEFT_OUT = (
    *(e.ClockAdvanced, e.Chose, e.UsesChanged, e.SparedChanged, e.Defeated, e.Overcame),
    e.Unseated,
)

Action = e.SpellCast | e.AbilityUsed | e.SpellDismissed
Wound = e.HpChanged | e.NonlethalChanged
Kind = TypeVar("Kind", bound=e.CreatureFact)


class Swing(Struct):
    """One attack, and the wounds that it dealt."""

    attack: e.Attacked | e.Thwarted
    wounds: list[Wound] = []
    dealt: int = 0
    foiled: e.Rolled | None = None  # the miss chance that turned a hit into a miss


class Change(Struct, frozen=True):
    """One event that befell a creature, with things as they stood before and after."""

    event: e.CreatureFact
    was: Creature
    before: State
    after: State


class Deed(Struct, frozen=True):
    """One manoeuvre, and the opposed checks that decided it."""

    manoeuvre: e.Manoeuvred
    own: list[e.Rolled]  # the actor's: one, and another for each tie
    opposing: list[e.Rolled]


class Account(Struct):
    """What befell one creature in one passage."""

    was: Creature
    now: Creature
    swings: list[Swing] = []
    deeds: list[Deed] = []
    saves: list[e.Rolled] = []
    wounded_before_saving: bool = False
    changes: list[Change] = []  # but for the wounds that the swings have

    def events(self, kind: type[Kind]) -> list[Kind]:
        return [each.event for each in self.changes if isinstance(each.event, kind)]


class Passage:
    """An action and what it did, the start of a turn, or a whole stretch of time."""

    def __init__(self, state: State, opening: e.Event | None = None) -> None:
        self.opening = opening
        self.before = self.after = state
        self.entries: list[Account | Line] = []
        self.accounts: dict[CreatureId, Account] = {}
        self.seated: list[e.Seated] = []
        self.turns_hit_dice: int | None = None
        # Checks with no DC and failed miss chances, until a contest or an attack accounts for them.
        self.open_rolls: list[e.Rolled] = []

    @property
    def is_skip(self) -> bool:
        return isinstance(self.opening, e.SkipBegan)

    @property
    def action(self) -> str:
        """Returns the name of the spell or the ability that opens it, if one does."""
        match self.opening:
            case e.SpellCast(spell=name) | e.AbilityUsed(ability=name):
                return name
        return ""

    def take(self, event: e.Event, before: State, after: State) -> None:
        self.after = after
        foiled = next((each for each in self.open_rolls if each.key == "miss"), None)
        if isinstance(event, e.Attacked | e.Thwarted | e.Unaffected):
            self.open_rolls = [each for each in self.open_rolls if each.key != "miss"]
        match event:
            case e.Attacked(target=target) | e.Thwarted(target=target):
                self._close_if_wounded(target)
                self._account(target, before).swings.append(Swing(event, foiled=foiled))
            case e.Remarked(topic="provokes-anyone"):
                pass  # Most spells and shots would bring it. The preview says it, in good time.
            case e.Remarked(topic="left-to-gm") if self._is_told_each_turn(event):
                pass
            case e.Manoeuvred(who=who, target=target):
                checks, self.open_rolls = self.open_rolls, []
                own = [each for each in checks if each.who == who]
                deed = Deed(event, own, [each for each in checks if each.who != who])
                if (about := who if target is None else target) is not None:
                    self._account(about, before).deeds.append(deed)
            case e.Rolled():
                self._take_roll(event, before)
            case e.TurningRolled(most_hit_dice=most):
                self.turns_hit_dice, self.open_rolls = most, []
            case e.Seated(cause="initiative"):
                self.seated.append(event)
            case e.Added(sheet=sheet) if sheet.trap:
                pass  # A trap is told of when it is sprung.
            case e.Removed(who=who) if before.creatures[who].sheet.trap:
                pass
            case e.CreatureFact() if isinstance(event, ACCOUNTED):
                self._take_change(event, before, after)
            case _ if isinstance(event, (*TOLD_WHOLE, e.Seated)):
                if isinstance(event, e.Opposed):
                    self.entries += map(Line, totals_texts(self.open_rolls, after))
                    self.open_rolls = []
                told = lines_of(event, before, after)
                self.entries += [line for line in told if line not in self.entries]

    def _is_told_each_turn(self, reminder: e.Remarked) -> bool:
        """Tells whether it repeats what a creature always can do, which its card says too."""
        fight, creature = self.after.fight, self.after.current
        if not (isinstance(self.opening, e.TurnBegan) and fight and creature and fight.round > 1):
            return False
        return reminder.about == (creature.id,)

    def _take_roll(self, roll: e.Rolled, state: State) -> None:
        if roll.key in ("save", "control") and roll.who in state.creatures and roll.who is not None:
            account = self._account(roll.who, state)
            if not account.saves and account.events(e.HpChanged):
                account.wounded_before_saving = True
            account.saves.append(roll)
        elif self.is_skip:
            return
        elif roll.key == "miss" and roll.passed is False:
            self.open_rolls.append(roll)
        elif roll.key == "check" and roll.dice == str(D20):
            if roll.passed is None:
                self.open_rolls.append(roll)
            else:
                self.entries.append(Line(check_text(roll, state)))

    def _take_change(self, event: e.CreatureFact, before: State, after: State) -> None:
        account = self._account(event.who, after if isinstance(event, e.Added) else before)
        was, is_a_hit = account.now, event.due_to and event.due_to.kind == "hit"
        account.now = after.creatures.get(event.who, was)
        if is_a_hit and account.swings and isinstance(event, Wound) and event.cause == "damage":
            swing = account.swings[-1]
            swing.wounds.append(event)
            swing.dealt += (
                event.amount if isinstance(event, e.HpChanged) else event.total - was.nonlethal
            )
        else:
            account.changes.append(Change(event, was, before, after))

    def leave_out(self, is_no_news: Callable[[Account], bool]) -> None:
        self.accounts = {who: x for who, x in self.accounts.items() if not is_no_news(x)}
        self.entries = [x for x in self.entries if isinstance(x, Line) or not is_no_news(x)]

    def _close_if_wounded(self, who: CreatureId) -> None:
        """Starts a new account, so that a fall is told before the spikes that follow it."""
        account = self.accounts.get(who)
        if self.action and account and not account.swings and account.events(e.HpChanged):
            del self.accounts[who]

    def _account(self, who: CreatureId, state: State) -> Account:
        if who not in self.accounts:
            self.accounts[who] = Account(state.creatures[who], state.creatures[who])
            self.entries.append(self.accounts[who])
        return self.accounts[who]


def passages_of(state: State, events: Iterable[e.Event], *, whole: bool = False) -> list[Passage]:
    """Sorts the events into passages, or with `whole` into a single one."""
    passages = [Passage(state)]
    for event in events:
        after = evolve(state, event)
        if not whole and _opens(event, passages[-1]):
            passages.append(Passage(state, event))
        passages[-1].take(event, state, after)
        state = after
    return passages


def _opens(event: e.Event, current: Passage) -> bool:
    if current.is_skip:
        return False
    match event, current.opening:
        case e.AbilityUsed(applied=False), e.AbilityUsed(applied=False) as first:
            # The charges of one wand, spent one after another, are told as one use.
            return (event.by, event.ability) != (first.by, first.ability)
    return isinstance(event, Action | e.TurnBegan | e.RoundBegan | e.SkipBegan)
