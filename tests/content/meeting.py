"""Staging a fight with one of the SRD's creatures, read from its page unless it is a starter."""

import pytest

from tests.support import SHARED, roundkeeper
from tracker.content.starters import starter_tables

ANN = 'pc Ann hp=200 level=10 bab=10 con=18 attacks="longsword +30 1d8 or dagger +30 1d4"'
BO = "pc Bo hp=100 class=wizard5"


def meet(table, creature, heading=None):
    """Adds Ann, Bo and the creature, which is called Foe."""
    if creature.title() not in starter_tables():
        if not SHARED.is_dir():
            pytest.skip("no shared folder beside the checkout")
        title = f"## {heading or creature.title()}\n"
        pages = (SHARED / "srd" / "monsters").glob("*.md")
        page = next(each for each in pages if title in each.read_text(encoding="utf-8"))
        assert roundkeeper("library", "add", page).returncode == 0
    table.play(ANN, BO, f'add Foe from="{creature}"')


def effects_on(table, name):
    return [each.name for each in table.creature(name).effects]
