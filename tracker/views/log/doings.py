"""Lines about a creature's attacks, its place in the order, its sheet and its name."""

from collections.abc import Iterator

from rules.model import events as e
from rules.model.creature import Creature
from rules.model.state import State
from rules.sightings import without_number
from tracker.views.lines import Line, name_of
from tracker.views.public_names import public_names

_OUTCOMES = {"miss": "misses", "hit": "hits", "critical": "scores a critical hit on"}
_LEVEL_CHANGES = {
    "gained": "gains a level",
    "lost": "loses a level",
    "restored": "has a level restored",
}
_SEATINGS = {
    "initiative": "has initiative {}",
    "moved": "moves to initiative {}",
    "delay": "delays. Type act when the time comes",
    "ready": "readies an action. Type act to set it off",
    "acted": "takes the readied action, and moves to initiative {}",
    "unaware": "is surprised",
    "alert": "is on guard",
}
_SIDES = {"party": "one of the party", "ally": "an ally", "foe": "a foe"}
_THWARTED = {
    "sanctuary": "Sanctuary stops {name} from attacking {target}.",
    "barrier": "{name} recoils from the ward around {target}.",
    "deflection": "{target} turns {name}'s attack aside.",
    "image": "{name} finds only an image of {target}.",
}
_BEHAVIOURS = {
    "attacks": "attacks {}",
    "normal": "acts normally this turn",
    "babbles": "does nothing but babble",
    "flees": "flees from {}",
    "attacks-nearest": "attacks the nearest creature",
}


def lines(event: e.CreatureFact, was: Creature, now: Creature, state: State) -> Iterator[Line]:
    name = now.name
    match event:
        case e.Attacked(target=target, weapon=weapon, outcome=outcome):
            yield Line(f"{name} {_OUTCOMES[outcome]} {name_of(state, target)} ({weapon}).")
        case e.Thwarted(target=target, by=by):
            yield Line(_THWARTED[by].format(name=name, target=name_of(state, target)))
        case e.Compelled(behaviour=behaviour, other=other):
            whom = "the one who confused it" if other is None else name_of(state, other)
            is_confused = any("confused" in each.conditions for each in now.effects)
            why = "is confused, and " if is_confused else ""
            yield Line(f"{name} {why}{_BEHAVIOURS[behaviour].format(whom)}.", "warning")
        case e.Seated(seat=seat, cause=cause) if cause in _SEATINGS:
            yield Line(f"{name} {_SEATINGS[cause].format(seat.initiative)}.")
        case e.SheetChanged(summary=summary) if summary:
            yield Line(f"{name}: {summary}.")
        case e.LevelChanged(cause=cause, summary=summary, sheet=sheet):
            standing = f"now level {sheet.level}, {sheet.xp or 0:,} XP"
            text = f"{name} {_LEVEL_CHANGES[cause]}: {standing} ({summary})."
            yield Line(text, "danger" if cause == "lost" else "good")
        case e.ChecklistChanged(items=()):
            yield Line(f"{name}'s checklist is clear.", "quiet")
        case e.ChecklistChanged(items=items):
            for item in items[len(was.checklist) :]:
                yield Line(f"For {name}'s player: {item}.", "warning")
        case e.Relabelled():
            yield Line(_relabelled(was, now, state))


def _relabelled(was: Creature, now: Creature, state: State) -> str:
    if now.name != was.name:
        return f"{was.name} is now called {now.name}."
    if now.side != was.side:
        return f"{now.name} is now {_SIDES[now.side]}."
    if now.hidden and now.public_name == was.public_name:
        return f"{now.name} is hidden from the players."
    if now.hidden or not (seen_as := public_names(state).get(now.id)):
        name = now.public_name or without_number(now.name)
        return f"When the players see {now.name}, they will know it as {name}."
    if seen_as == now.name:
        return f"The players can see {now.name}."
    return f"The players see {now.name} as {seen_as}."
