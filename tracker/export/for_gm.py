"""What the GM's recap tells: everything, read from the events."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from rules.abilities.filters import on_one_side
from rules.evolve import evolve
from rules.model import events as e
from rules.model.creature import Creature, CreatureId
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State
from rules.stats import Stats
from tracker.export.consequences import consequences
from tracker.export.draft import PartDraft
from tracker.export.model import Consequence, HitPoints, Portrait, status_among
from tracker.views.lines import counted, date
from tracker.views.log import narrate

# Hit points also move with levels, Constitution and overrides, which are neither of these.
_HARMS: tuple[e.Cause, ...] = ("damage", "bleeding", "neglect", "exertion", "cost")
_CURES: tuple[e.Cause, ...] = ("healing", "fast-healing", "rest", "care")

_TIME_PASSES = (e.TurnBegan, e.RoundBegan, e.ClockAdvanced, e.FightEnded, e.Removed)


class _Change(Struct):
    """What has happened to one creature since time last passed."""

    before: Creature
    drains: list[Effect] = []
    levels_lost: int = 0


class GmReporter:
    for_players = False

    def date(self, state: State) -> str:
        return date(state)

    def still_open(self, state: State) -> list[Consequence]:
        return consequences(state)

    def open(self, draft: PartDraft, state: State) -> None:
        for creature in state.creatures.values():
            if not creature.death:
                draft.see(creature.id, _portrait(creature))

    def report(self, draft: PartDraft, state: State, events: Sequence[e.Event]) -> State:
        # One `next` can close a round and open another.
        cuts = [at for at, event in enumerate(events) if at and isinstance(event, e.RoundBegan)]
        for start, stop in pairwise([0, *cuts, len(events)]):
            state = self._report_within_round(draft, state, events[start:stop])
        return state

    def _report_within_round(
        self, draft: PartDraft, state: State, events: Sequence[e.Event]
    ) -> State:
        lines, began = narrate(state, events), draft.when
        # One blow is several events, so its outcome is judged only once they are all in.
        changes: dict[CreatureId, _Change] = {}
        striker = _likely_striker(state, events)
        for event in events:
            if isinstance(event, _TIME_PASSES):
                _settle(draft, state, changes)
            before, state = state, evolve(state, event)
            match event:
                case e.RoundBegan(number):
                    draft.move_to(date(state), number)
                    began = draft.when
                case e.ClockAdvanced() | e.CalendarSet():
                    draft.move_to(date(state), None)
                case e.Resumed():
                    draft.move_to(date(state), None)
                    began = draft.when
                    self.open(draft, state)
                case e.Noted(text, public):
                    draft.note(text, public=public)
                case e.Added(who):
                    draft.see(who, _portrait(state.creatures[who]))
                case e.Removed() | e.Chose() | e.SpellCast() | e.Attacked() | e.Seated():
                    pass
                case e.CreatureFact(who):
                    change = changes.setdefault(who, _Change(before.creatures[who]))
                    _count(draft, before, event, change, striker)
        _settle(draft, state, changes)
        draft.tell(lines, began)
        return state


def _portrait(creature: Creature) -> Portrait:
    stats = Stats(creature)
    destroyed = creature.death and creature.sheet.lifeless
    return Portrait(
        creature.name,
        creature.side,
        HitPoints(creature.hp, stats.max_hp, creature.nonlethal),
        "destroyed" if destroyed else status_among(stats.conditions),
        not {"dead", "unconscious", "petrified"}.isdisjoint(stats.conditions),
        creature.sheet.cr,
    )


def _likely_striker(state: State, events: Sequence[e.Event]) -> CreatureId | None:
    """Returns whose turn it is, if the events are one blow to one of that creature's enemies."""
    struck = {each.who for each in events if isinstance(each, e.HpChanged | e.NonlethalChanged)}
    if not (actor := state.current) or len(struck) != 1:
        return None
    victim = state.creatures.get(struck.pop())
    return actor.id if victim and not on_one_side(actor, victim) else None


def _count(
    draft: PartDraft,
    state: State,
    event: e.CreatureFact,
    change: _Change,
    striker: CreatureId | None,
) -> None:
    """Adds an event to the tallies. `state` is the one before it."""
    creature = state.creatures[event.who]
    tally = draft.tallies.get(creature.id) or draft.see(creature.id, _portrait(creature))
    match event:
        case e.HpChanged(cause=cause, hp=hp) if cause in _CURES and hp > creature.hp:
            tally.healed += hp - creature.hp
        case e.HpChanged(cause=cause, hp=hp) if hp <= creature.hp and cause in _HARMS:
            tally.taken += event.amount
            _credit(draft, state, event, event.amount, striker)
        case e.NonlethalChanged(cause=cause, total=total) if cause in _HARMS:
            amount = max(0, total - creature.nonlethal)
            tally.taken += amount
            tally.nonlethal += amount
            _credit(draft, state, event, amount, striker)
        case e.EffectBegan(effect=effect) if effect.name == NEGATIVE_LEVEL:
            change.drains.append(effect)
        case e.LevelChanged(cause="lost"):
            change.levels_lost += 1


def _credit(
    draft: PartDraft,
    state: State,
    event: e.HpChanged | e.NonlethalChanged,
    amount: int,
    striker: CreatureId | None,
) -> None:
    """Credits damage to whoever is recorded as dealing it, or else a plain blow to the striker."""
    is_a_blow = event.cause == "damage" and not event.source
    dealer = striker if event.by is None and is_a_blow else event.by
    if dealer in state.creatures:
        tally = draft.tallies.get(dealer) or draft.see(dealer, _portrait(state.creatures[dealer]))
        tally.dealt += amount


def _settle(draft: PartDraft, state: State, changes: dict[CreatureId, _Change]) -> None:
    for who, change in changes.items():
        if now := state.creatures.get(who):
            _highlight(draft, change, now)
    changes.clear()


def _highlight(draft: PartDraft, change: _Change, now: Creature) -> None:
    before, name = change.before, now.name
    was_down = draft.tallies[now.id].last.down
    tally = draft.see(now.id, _portrait(now))
    if change.drains:
        levels, source = counted(len(change.drains), "negative level"), change.drains[0].source
        draft.highlight("drain", tally, f"{name} takes {levels}{f' ({source})' if source else ''}.")
    if change.levels_lost:
        lost = counted(change.levels_lost, "level")
        draft.highlight("lost level", tally, f"{name} loses {lost}: now level {now.sheet.level}.")
    if now.death:
        if not before.death:
            draft.highlight("death", tally, f"{name} is {tally.last.status} ({now.death.cause}).")
    elif before.death:
        draft.highlight("revival", tally, f"{name} lives again.")
    elif now.hp < 0 <= before.hp:
        draft.highlight("fall", tally, f"{name} falls to {now.hp} hp.")
    elif tally.last.status == "unconscious" and not was_down:
        draft.highlight("knock-out", tally, f"{name} is knocked out.")
