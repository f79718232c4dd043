"""Changing how many of one creature a planned encounter holds."""

from msgspec.structs import replace

from rules.model.state import Recruit


def with_count(planned: tuple[Recruit, ...], recruit: Recruit, count: int) -> tuple[Recruit, ...]:
    """Returns the plan with that many of the recruit, in place of any of its name."""
    others = tuple(each for each in planned if each.sheet.name != recruit.sheet.name)
    return (*others, replace(recruit, count=count)) if count else others
