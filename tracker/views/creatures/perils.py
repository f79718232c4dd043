"""A trap or a hazard, as `info` shows it."""

from collections.abc import Iterator

from rules.model.ability import Ability
from rules.model.effect import Origin
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.content.perils import Peril, PerilKind, perils
from tracker.views.abilities.outcomes import in_words
from tracker.views.lines import Line, listed, sentence


def peril_names() -> list[str]:
    return [*perils("traps").entries, *perils("hazards").entries]


def perils_named(name: str) -> list[Peril]:
    return [*perils("traps").entries.get(name, ()), *perils("hazards").entries.get(name, ())]


def peril_lines(peril: Peril) -> Iterator[Line]:
    is_trap, keys = peril.kind == "traps", peril.texts
    rating = f" of CR {peril.cr}" if peril.cr else ""
    yield Line(f"{sentence(peril.name)}, a {'trap' if is_trap else 'hazard'}{rating}", "heading")
    if "summary" in keys:
        yield Line(keys["summary"])
    if is_trap or not peril.is_ours:  # Our hazards' summaries hold their figures, more plainly.
        yield from map(_does, peril.sheet.abilities if is_trap else (peril.hazard,))
    yield from map(Line, peril.notes())


def trap_lines(sheet: Sheet) -> Iterator[Line]:
    """Describes a trap that is set."""
    yield from map(_does, sheet.abilities)
    yield Line(" ".join((*([f"CR {sheet.cr}."] if sheet.cr else []), *sheet.notes)))
    yield Line("To spring it: trap NAMES. To disable it: disarm NAME TRAP.", "quiet")


def _does(ability: Ability) -> Line:
    label = "Poison" if ability.trigger == "hit" else "Does"
    if ability.levels:
        label = f"{sentence(ability.name)}, at caster level {ability.level or 1}"
    does = in_words(ability, Origin(level=ability.level or 1, dc=ability.dc))
    return Line(f"{label}: {does}.", "good")


def peril_summary(name: str) -> str:
    first, *_ = found = perils_named(name)
    ratings = listed((each.cr for each in found if each.cr), "or")
    return first.text("summary") or f"A trap{f' of CR {ratings}' if ratings else ''}."


def peril_list(kind: PerilKind, cr: str | None) -> list[Line]:
    """Lists the hazards, or the traps by their CR."""
    known = perils(kind)
    found = [x for each in known.entries.values() for x in each if cr in (None, x.cr)]
    if not found:
        raise Refusal(" ".join((f"No {kind} have CR {cr}.", *known.problems)))
    if kind == "hazards":
        lines = [Line(f"{'; '.join(each.name for each in found)}.")]
    else:
        ratings = sorted({each.cr or "?" for each in found}, key=lambda text: (len(text), text))
        lines = [
            Line(f"CR {rating}: {'; '.join(x.name for x in found if (x.cr or '?') == rating)}.")
            for rating in ratings
        ]
    return [*lines, *(Line(problem, "warning") for problem in known.problems)]
