"""The players' view in plain words, for `show --players` and the live view alike."""

from tracker.players.view import Member, PlayerView, SeenCreature
from tracker.views.lines import counted, round_name

_HOLDING = {"delay": "delaying", "ready": "ready"}


def heading(view: PlayerView) -> str:
    return view.date if view.round is None else f"{round_name(view.round)} - {view.date}"


def turn_lines(view: PlayerView) -> list[str]:
    named = (("Now: ", view.turn), ("Next:", view.next))
    return [f"{label} {name}" for label, name in named if name]


def health_text(seen: SeenCreature) -> str:
    if not isinstance(seen, Member):
        return seen.health
    temporary = f"+{seen.temp_hp}" if seen.temp_hp else ""
    return f"{seen.hp}/{seen.max_hp}{temporary}"


def remarks(seen: SeenCreature) -> str:
    if not isinstance(seen, Member):
        return ", ".join(("ally", *seen.conditions) if seen.side == "ally" else seen.conditions)
    levels = counted(seen.negative_levels, "negative level")
    found = [levels if each == "energy drained" else each for each in seen.conditions]
    if seen.nonlethal:
        found.append(f"{seen.nonlethal} nonlethal")
    if seen.holding:
        found.append(_HOLDING[seen.holding])
    return ", ".join([*found, *seen.effects])


def overview(view: PlayerView) -> list[str]:
    name_width = max(map(len, view.creatures), default=0)
    health_width = max((len(health_text(each)) for each in view.creatures.values()), default=0)
    rows = (
        f"{'>' if name == view.turn else ' '} {name:<{name_width}}  "
        f"{health_text(seen):<{health_width}}  {remarks(seen)}"
        for name, seen in view.creatures.items()
    )
    return [heading(view), *turn_lines(view), *map(str.rstrip, rows)]
