"""The table at which one command is decided, and the points where a house rule joins in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cache
from typing import Any, Literal, TypeVarTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import D20, Dice
from rules.evolve import TOLD_ONLY, fold
from rules.limits import MAX_EVENTS, MAX_NESTING, MAX_STEPS
from rules.model.ability import Ability, Attack
from rules.model.announced import Announced
from rules.model.base import CreatureId, Save
from rules.model.commands import Cast
from rules.model.creature import Creature
from rules.model.effect import Effect, Moment
from rules.model.events import (
    Cause,
    CauseKind,
    Chose,
    CreatureFact,
    DueTo,
    Event,
    Overruled,
    Remarked,
    Rolled,
    Topic,
    Working,
)
from rules.model.settings import Settings
from rules.model.sheet import Sheet
from rules.model.state import State
from rules.questions import D20_TOTAL_KEYS, ChoiceNeeded, DiceSource, Question, RollNeeded
from rules.refusal import Refusal, TooLong
from rules.resolution import Resolution
from rules.srd.defences import Blow
from rules.srd.strike import Strike
from rules.stacking import Total
from rules.stats import Stats, stats_of

Args = TypeVarTuple("Args")
HealingKind = Literal["magic", "care", "natural"]


class Rank(IntEnum):
    """Which goes first of the deadlines at one moment."""

    RECOVERY = 0
    EFFECT = 1
    HOURLY = 2
    REST = 3


class Deadline(Struct, frozen=True):
    """Something due. Firing it must change the state so that it is no longer due."""

    at: Moment
    rank: Rank
    who: CreatureId
    what: str
    fire: Callable[["Table"], None]
    ending: Effect | None = None  # the effect whose time runs out, if that is what is due


class Unanswered(Exception):
    """Unwinds a decision that needs a die or a choice from the people at the table."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Table:
    """Collects a command's events, and keeps the state that they have led to so far."""

    def __init__(
        self,
        state: State,
        dice_source: DiceSource,
        rules: "Rules",
        ids: Iterable[CreatureId] = (),
        effect_id: Callable[[CreatureId, str], int] | None = None,
        *,
        anyway: bool = False,
        most_steps: int | None = None,
    ) -> None:
        self.state = state
        self.events: list[Event] = []
        self._stats: dict[CreatureId, Stats] = {}  # in the present state
        self._special: tuple[State | None, list[Creature]] = None, []
        self.rules = rules
        self._dice_source = dice_source
        self.cause: DueTo | None = None
        self.underway: list[tuple[CreatureId, str]] = []  # abilities that have set each other off
        self.carried: dict[CreatureId, int] = {}  # how far hit points have moved with the maximum
        self._steps, self.most_steps = 0, most_steps or MAX_STEPS
        self._anyway = anyway
        self._ids, self._effect_id = iter(ids), effect_id

    def __getitem__(self, who: CreatureId) -> Creature:
        try:
            return self.state.creatures[who]
        except KeyError:
            raise Refusal("That creature is no longer in the campaign.") from None

    @property
    def settings(self) -> Settings:
        return self.state.settings

    @property
    def actor(self) -> CreatureId | None:
        """Returns whose attack or ability is being resolved."""
        return self.cause.by if self.cause else None

    @property
    def deed(self) -> str:
        """Returns the name of the weapon or ability that is being resolved."""
        return self.cause.what if self.cause else ""

    @property
    def creatures(self) -> list[Creature]:
        return list(self.state.creatures.values())

    def stats(self, who: CreatureId) -> Stats:
        if who in self._stats:
            return self._stats[who]
        found = self._stats[who] = stats_of(self[who])
        return found

    def under_special_effects(self) -> list[Creature]:
        """Returns those who bear an effect that does more than change their numbers."""
        if self._special[0] is not self.state:
            bearers = [each for each in self.state.creatures.values() if each.effects]
            self._special = self.state, [x for x in bearers if stats_of(x).has_special_effects]
        return self._special[1]

    def is_alive(self, who: CreatureId) -> bool:
        """Returns whether a creature is still in the campaign, and not dead."""
        return who in self.state.creatures and not self.state.creatures[who].death

    def rules_at(self, point: Callable[..., object]) -> "Rules":
        return joining_at(point, self.rules)

    def notify(
        self,
        point: "Callable[[Rule, Table, *Args], None]",
        *args: *Args,
    ) -> None:
        """Tells every rule that joins at one of `Rule`'s points."""
        for listener in _listeners(point, self.rules):
            listener(self, *args)

    def emit(self, event: Event) -> None:
        if len(self.events) >= MAX_EVENTS:
            raise Refusal(
                f"That would cause more than {MAX_EVENTS:,} events. Take it in smaller steps."
            )
        if self.cause and isinstance(event, CreatureFact):
            event = replace(event, due_to=self.cause)
        self.events.append(event)
        if type(event) not in TOLD_ONLY:
            self.state = fold(self.state, (event,))
            self._stats.clear()

    def count_steps(self, steps: int) -> None:
        """Bounds the work that the limit on events doesn't, as it may cause few of them."""
        self._steps += steps
        if self._steps > self.most_steps:
            what = self.underway[0][1].capitalize() if self.underway else "That"
            raise TooLong(
                f"{what} would take more than {self.most_steps:,} dice and outcomes at once."
            )

    @contextmanager
    def setting_off(self, who: CreatureId, ability: Ability) -> Iterator[None]:
        """Wraps an ability that comes by itself, and refuses a chain of them that has no end."""
        if len(self.underway) > MAX_NESTING:
            raise Refusal(f"{self[who].name}'s {ability.name} sets itself off without end.")
        self.underway.append((who, ability.name))
        yield
        self.underway.pop()

    def new_effect_id(self, who: CreatureId, name: str) -> int:
        return self._effect_id(who, name) if self._effect_id else self.state.next_id

    def new_creature_id(self) -> CreatureId:
        return next(self._ids, self.state.next_id)

    def remark(self, text: str) -> None:
        """Passes on words that an ability's author wrote. The rules' own go through `tell`."""
        self.emit(Remarked(text))

    def tell(
        self, topic: Topic, *about: CreatureId, text: str = "", figures: tuple[int, ...] = ()
    ) -> None:
        self.emit(Remarked(text, topic, about, figures))

    def object_to(self, reason: str) -> None:
        """Refuses, unless the GM said anyway."""
        if not self._anyway:
            raise Refusal(f"{reason} To go ahead, add anyway.")
        if Overruled(reason) not in self.events:
            self.emit(Overruled(reason))

    def acting(self, who: CreatureId | None, kind: CauseKind = "attack", what: str = "") -> "_Deed":
        """Records that deed as the cause of all that befalls any creature inside a `with` block."""
        return _Deed(self, None if who is None and not what else DueTo(kind, who, what))

    def after(self, seconds: int) -> Moment:
        """Returns the moment that many seconds on, just before the present place in the order."""
        return Moment(self.state.clock + seconds, self.state.now.place)

    def _ask(self, question: RollNeeded) -> tuple[int, ...] | Announced:
        answer = self._dice_source.roll(question)
        if answer is None:
            raise Unanswered(question)
        return answer

    def _is_player(self, who: CreatureId | None) -> bool:
        return who is not None and self[who].side == "party"

    def throw(
        self,
        who: CreatureId | None,
        key: str,
        dice: Dice,
        purpose: str,
        copies: int = 1,
        *,
        against: int | None = None,
    ) -> tuple[int, ...]:
        """Returns the faces of a roll that the caller will record."""
        player = self._is_player(who)
        faces = self._ask(
            RollNeeded(key, who, dice.bare(), purpose, player, dice.bonus, against, copies)
        )
        assert not isinstance(faces, Announced), "the question has no key for a total"
        return faces

    def throw_d20(
        self, who: CreatureId | None, key: str, purpose: str, bonus: int, against: int | None
    ) -> int | Announced:
        """Returns the face, or what the player announced. The caller will record it."""
        player, total_key = self._is_player(who), D20_TOTAL_KEYS.get(key, "checked")
        answer = self._ask(RollNeeded(key, who, D20, purpose, player, bonus, against, 1, total_key))
        return answer if isinstance(answer, Announced) else answer[0]

    def roll(
        self, who: CreatureId | None, key: str, dice: Dice, purpose: str, copies: int = 1
    ) -> int:
        if not dice.groups:
            return dice.bonus
        faces = self.throw(who, key, dice, purpose, copies)
        return self._record(who, key, dice, purpose, faces)

    def _record(
        self, who: CreatureId | None, key: str, dice: Dice, purpose: str, faces: tuple[int, ...]
    ) -> int:
        self.count_steps(len(faces))
        rolled = sum(faces) + dice.bonus
        gains = dice.gains(rolled)
        self.emit(Rolled(who, key, purpose, str(dice), faces, gains))
        return rolled + sum(amount for _, amount in gains)

    def roll_points(
        self,
        who: CreatureId | None,
        dice: Dice,
        purpose: str,
        copies: int = 1,
        extras: tuple[str, ...] = (),
    ) -> int | Announced:
        """Rolls damage or healing. A player may announce a total, which holds the `extras` too."""
        if who is None and not dice.groups:
            return dice.bonus  # The GM's own figure is a total already.
        asked = "damage", who, dice.bare(), purpose, self._is_player(who), dice.bonus
        answer = self._ask(RollNeeded(*asked, copies=copies, total_key="dealt", extras=extras))
        if isinstance(answer, Announced):
            self.emit(Rolled(who, "damage", purpose, str(dice), (), announced=answer))
            return answer
        if not dice.groups:
            return dice.bonus
        return self._record(who, "damage", dice, purpose, answer)

    def choose(self, who: CreatureId, key: str, options: Iterable[str], purpose: str) -> str:
        # Repeats keep their last position, so that the last listed stays last.
        distinct = tuple(reversed(dict.fromkeys(reversed(list(options)))))
        question = ChoiceNeeded(key, who, distinct, purpose, self._is_player(who))
        option = self._dice_source.choose(question)
        if option is None:
            raise Unanswered(question)
        self.emit(Chose(who, key, option))
        return option


class _Deed(Struct):
    """Swaps a table's cause for its own, and back. Every hit has several, so it is no generator."""

    table: Table
    cause: DueTo | None

    def __enter__(self) -> None:
        self.table.cause, self.cause = self.cause, self.table.cause

    def __exit__(self, *_: object) -> None:
        self.table.cause = self.cause


class Rule:
    """The points at which a house rule joins the standard rules. Each does nothing here."""

    commands: Mapping[type, Callable[[Table, Any], None]] = {}  # those that it adds or takes over
    conditions: Mapping[str, str] = {}  # those that it alone gives, and the verb that leads to each

    def abilities(self, sheet: Sheet) -> Iterable[Ability]:
        """Returns what a sheet's figures let it do, unless it has an ability of the same name."""
        return ()

    def renewed(self, table: Table, who: CreatureId, before: Sheet | None) -> None:
        """A creature joined or came back to life, or the GM changed its sheet from `before`."""

    def turn_started(self, table: Table, who: CreatureId) -> None:
        """A creature's turn of a fight started, and its upkeep is done. It comes once a round."""

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        """Returns whether an ability ends here, before immunities and spell resistance."""
        return False

    def meets_blows(self, table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
        """Returns the parts of a hit that go on to meet the creature's defences."""
        return blows

    def wounded(self, table: Table, who: CreatureId) -> None:
        """A hit's damage got through, lethal or not."""

    def hp_fell(self, table: Table, who: CreatureId, before: int) -> None:
        """A creature lost hit points, and lives."""

    def rallied(self, table: Table, who: CreatureId, cause: Cause | None) -> None:
        """A creature regained hit points, or it woke, which has no cause."""

    def nonlethal_gone(self, table: Table, who: CreatureId) -> None:
        """The last of a creature's nonlethal damage healed."""

    def escapes_destruction(self, table: Table, who: CreatureId) -> bool:
        """Returns whether a creature whose hit points are spent lives on."""
        return False

    def died(self, table: Table, who: CreatureId) -> None:
        """A creature died. `table.actor` is its killer, if anyone."""

    def limit_healing(
        self, creature: Creature, amount: int, kind: HealingKind
    ) -> tuple[int, Working]:
        """Returns what an amount of healing is worth, and the arithmetic."""
        return amount, ()

    def healing_cap(self, creature: Creature) -> int | None:
        """Returns the hit points that healing can't pass."""
        return None

    def made_whole(self, table: Table, who: CreatureId, points: int) -> int:
        """The heal spell is about to cure that many points. Returns how many it should."""
        return points

    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        """A creature casts. `finish` must be called once, with whether the spell works."""
        finish(True)

    def reaching_for_spells(self, table: Table, who: CreatureId) -> None:
        """A creature is about to cast, or to get its slots back."""

    def awaits_rest(self, creature: Creature) -> bool:
        """Returns whether a night's rest would change anything that the rule keeps."""
        return False

    def rest_ending(self, table: Table, who: CreatureId) -> None:
        """A creature's rest is about to be broken."""

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        """Returns whether an attack ends here, before its roll.

        Asked only if either `Stats.has_special_effects`.
        """
        return False

    def diverts(self, table: Table, strike: Strike, bonus: Total) -> bool:
        """Returns whether an attack that nothing has stopped is spent on a decoy."""
        return False

    def stops_hit(self, table: Table, strike: Strike, total: int) -> bool:
        """Returns whether an attack that would hit, with that total, is turned aside."""
        return False

    def save_failed(
        self, table: Table, use: Resolution, who: CreatureId, save: Save, dc: int
    ) -> None:
        """A save against an ability failed, and what it brings has happened."""

    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        """An effect began."""

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        """An effect ended, by its time, by magic or by its bearer's death."""

    def sheet_changed(self, table: Table, who: CreatureId) -> None:
        """A creature's sheet or level changed."""

    def campaign_changed(self, table: Table) -> None:
        """A setting or the calendar changed."""

    def settling(self, table: Table) -> None:
        """A command is done, so that a creature can safely leave."""

    def deadlines(self, state: State, creatures: Iterable[Creature]) -> Iterable[Deadline]:
        """Returns what will fall due for those creatures."""
        return ()


Rules = tuple[Rule, ...]


class Rulebook(Rules):
    """Rules that are a key of many kept answers, and so are hashed by identity."""

    __hash__ = object.__hash__


@cache
def joining_at(point: Callable[..., object], rules: Rules) -> Rules:
    """Returns the rules that override one of `Rule`'s points, so that no other is asked."""
    return tuple(rule for rule in rules if getattr(type(rule), point.__name__) is not point)


@cache
def _listeners(point: Callable[..., object], rules: Rules) -> list[Callable[..., object]]:
    return [getattr(rule, point.__name__) for rule in joining_at(point, rules)]
