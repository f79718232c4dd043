"""The players' view in plain words, for `show --players` and the live view alike."""

from tracker.players.view import Member, PlayerView, SeenCreature
from tracker.views.lines import counted, round_name

_HOLDING = {"delay": "delaying", "ready": "ready"}


def heading(view: PlayerView) -> str:
    return view.date if view.round is None else f"{round_name(view.round)} - {view.date}"


def turn_lines(view: PlayerView) -> list[str]:
    named = (("Now: ", view.turn), ("Next:", view.next))
    return [f"{label} {name}" for label, name in named if name]


def health_text(figure: SeenCreature) -> str:
    if not isinstance(figure, Member):
        return figure.health
    temporary = f"+{figure.temp_hp}" if figure.temp_hp else ""
    return f"{figure.hp}/{figure.max_hp}{temporary}"


def remarks(figure: SeenCreature) -> str:
    if not isinstance(figure, Member):
        return ", ".join(
            ("ally", *figure.conditions) if figure.side == "ally" else figure.conditions
        )
    levels = counted(figure.negative_levels, "negative level")
    found = [levels if each == "energy drained" else each for each in figure.conditions]
    if figure.nonlethal:
        found.append(f"{figure.nonlethal} nonlethal")
    if figure.holding:
        found.append(_HOLDING[figure.holding])
    return ", ".join([*found, *figure.effects])


def overview(view: PlayerView) -> list[str]:
    name_width = max(map(len, view.creatures), default=0)
    health_width = max((len(health_text(each)) for each in view.creatures.values()), default=0)
    rows = (
        f"{'>' if name == view.turn else ' '} {name:<{name_width}}  "
        f"{health_text(figure):<{health_width}}  {remarks(figure)}"
        for name, figure in view.creatures.items()
    )
    return [heading(view), *turn_lines(view), *map(str.rstrip, rows)]
