"""The encounters that are planned."""

from collections.abc import Iterator
from fractions import Fraction

from rules.model.state import Recruit, State
from rules.srd.experience import encounter_level
from tracker.views.lines import Line, listed


def plan_lines(state: State) -> Iterator[Line]:
    for name, recruits in state.encounters.items():
        ratings = [Fraction(x.sheet.cr) for x in recruits if x.sheet.cr for _ in range(x.count)]
        level = f", encounter level {encounter_level(ratings) or 'under 1'}" if ratings else ""
        yield Line(f"{name}{level}", "heading")
        yield from (Line(f"  {_described(each)}") for each in recruits)
    if state.encounters:
        yield Line("To put one on the field, type bring NAME.", "quiet")
    else:
        yield Line("Nothing is planned. Try plan crypt wight x2", "quiet")


def _described(recruit: Recruit) -> str:
    sheet = recruit.sheet
    figures = [f"CR {sheet.cr}"] if sheet.cr else []
    if sheet.trap:
        dcs = {"Search": sheet.trap.search, "Disable Device": sheet.trap.disable}
        figures += [f"{skill} DC {dc}" for skill, dc in dcs.items() if dc]
    else:
        figures += [f"{sheet.hp} hp", f"AC {sheet.ac}", *(["hidden"] if recruit.hidden else [])]
    if recruit.running:
        figures.append(f"with {listed(each.spell.name for each in recruit.running)} running")
    return f"{sheet.name}{f' x{recruit.count}' if recruit.count > 1 else ''}: {', '.join(figures)}"
