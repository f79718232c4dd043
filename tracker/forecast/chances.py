"""How far a share of some fights can be trusted, and how it is worded."""

from math import sqrt

_Z = 1.96  # standard errors, for 95% confidence


def interval(count: int, runs: int, errors: float = _Z) -> tuple[float, float]:
    """Returns Wilson's interval, which holds near 0% and 100% too."""
    share, weight = count / runs, errors**2 / runs
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return centre - half, centre + half


def margin(count: int, runs: int) -> int:
    """Returns the points to the far end of the interval."""
    return max(1, round(100 * max(abs(end - count / runs) for end in interval(count, runs))))


def percent(count: float, runs: int) -> str:
    """Words a share, so that only what happened always or never reads as 100% or 0%."""
    rounded = round(100 * count / runs)
    if rounded == 0 and count:
        return "<1%"
    return ">99%" if rounded == 100 and count < runs else f"{rounded}%"


def with_margin(count: int, runs: int) -> str:
    return f"{percent(count, runs)} ±{margin(count, runs)}"
