"""Healing and the Heal skill."""

from typing import Literal

from msgspec.structs import replace

from rules.limits import MAX_BONUS
from rules.model import commands as c
from tracker.grammar.arguments import Arguments
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_name

VERBS = Verbs()
_HEALER = "[TARGETS] [by=HEALER] [bonus=N] [anyway]"


@VERBS.add(
    "heal [TARGETS] AMOUNT", "Heal by magic. Short: Brom +5.", "heal Brom 1d8+3", aliases=("h",)
)
def _heal(args: Arguments) -> c.Heal:
    return c.Heal(args.targets_before_amount(), args.amount())


@VERBS.add(
    "temp [TARGETS] AMOUNT [DURATION] [source=NAME]",
    "Give temporary hit points.",
    "temp Brom 8 10m source=aid",
)
def _temp(args: Arguments) -> c.GrantTempHp:
    targets, amount, lasts = args.targets_before_amount(), args.amount(), args.lasting()
    source = args.option("source")
    return c.GrantTempHp(targets, amount, lasts, read_name(source) if source else None)


@VERBS.add(
    f"aid {_HEALER}",
    "Give first aid: a DC 15 Heal check stabilises the dying. It also wakes a sleeper.",
    "aid Brom by=Mira",
)
def _aid(args: Arguments) -> c.Treat:
    return _treat(args, "aid")


@VERBS.add(
    f"care {_HEALER}",
    "Make the one Heal check that shortens the rest after near death.",
    "care Brom bonus=7",
)
def _care(args: Arguments) -> c.Treat:
    return _treat(args, "care")


@VERBS.add(
    f"tend {_HEALER}",
    "Give long-term care: a DC 15 Heal check doubles the next rest's healing.",
    "tend party bonus=7",
)
def _tend(args: Arguments) -> c.Treat:
    return _treat(args, "tend")


def _treat(args: Arguments, treatment: Literal["aid", "care", "tend"]) -> c.Treat:
    healer = c.Healer(args.option_creature("by"), args.option_number("bonus", -MAX_BONUS))
    targets = args.targets()
    if healer.by is None and len(targets) == 1 and args.names_someone():
        # `aid Mira Brom`: who acts comes first, as in attack.
        return c.Treat(args.targets(), treatment, replace(healer, by=targets[0]))
    return c.Treat(targets, treatment, healer)
