"""What the players will see after the past is changed, that they did not see before.

`before` and `after` are the history without the change and with it. Their first `same` commands
are alike.
"""

from collections import Counter
from collections.abc import Iterator

from rules.evolve import fold
from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from rules.sightings import in_sight, is_told, sighted_as
from tracker.players.public_log import public_log
from tracker.store.history import History
from tracker.views.lines import Line, counted, listed

_MOST_NAMES, _MOST_LOG_LINES = 8, 6

_Sightings = dict[tuple[CreatureId, str], Creature]  # by who it is, and what players call it


def creature_disclosures(before: History, after: History, same: int) -> list[Line]:
    was, now = before.state, after.state
    seen_before, seen_now = _sightings(was), _sightings(now)
    shown = [_called(each) for key, each in seen_now.items() if key not in seen_before]
    awaited = []
    for who, each in now.creatures.items():
        if (earlier := was.creatures.get(who)) is None or earlier == each:
            continue
        if in_sight(now, each):
            shown += _secrets_lost(was, now, each.id)
        elif not each.hidden and _lost_its_cover(earlier, each):
            awaited.append(_called(each))
    known = _all_sightings(before, same) | seen_before | seen_now
    past = [_called(each) for key, each in _all_sightings(after, same).items() if key not in known]
    still_seen = {who for who, _ in seen_now}
    gone = [each.name for each in seen_before.values() if each.id not in still_seen]
    told = (
        (shown, Line(f"Players will now see {_some(shown)}.", "danger")),
        (
            awaited,
            Line(f"Players will now see {_some(awaited)} as soon as a fight begins.", "danger"),
        ),
        (past, Line(f"Players will now see {_some(past)} in their log.", "danger")),
        (gone, Line(f"Players will no longer see {_some(gone)}.")),
    )
    return [line for names, line in told if names]


def log_disclosures(before: History, after: History, same: int) -> list[Line]:
    gained = list(_public_lines(after, same) - _public_lines(before, same))
    if not gained:
        return []
    lines = [Line("The players' log gains:")]
    lines += [Line(f"  {text}", "quiet") for text in gained[:_MOST_LOG_LINES]]
    if more := gained[_MOST_LOG_LINES:]:
        lines.append(Line(f"  and {counted(len(more), 'more line')}", "quiet"))
    return lines


def _public_lines(history: History, first: int) -> Counter[str]:
    return Counter(line.text for lines in public_log(history, first) for line in lines)


def _sightings(state: State) -> _Sightings:
    creatures = state.creatures.values()
    return {(each.id, sighted_as(each)): each for each in creatures if in_sight(state, each)}


def _all_sightings(history: History, first: int) -> _Sightings:
    """Returns all that players saw after any command from `first` on."""
    state, found = history.state_at(min(first, len(history.entries))), _Sightings()
    for entry in history.entries[first:]:
        state = fold(state, entry.events)
        found |= _sightings(state)
    return found


def _lost_its_cover(earlier: Creature, creature: Creature) -> bool:
    return earlier.hidden or earlier.public_name not in (None, creature.public_name)


def _secrets_lost(was: State, now: State, who: CreatureId) -> Iterator[str]:
    earlier, creature = was.creatures[who], now.creatures[who]
    if creature.side == "party" and earlier.side != "party":
        yield f"{creature.name}'s hit points"
    were_told = {effect.name for effect in earlier.effects if is_told(was, effect)}
    were_secret = {effect.name for effect in earlier.effects} - were_told
    for effect in creature.effects:
        if effect.name in were_secret and is_told(now, effect):
            yield f"{effect.name} on {creature.name}"


def _called(creature: Creature) -> str:
    return f"{creature.name} (as {creature.public_name})" if creature.public_name else creature.name


def _some(names: list[str]) -> str:
    if len(names) > _MOST_NAMES:
        return listed([*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"])
    return listed(names)
