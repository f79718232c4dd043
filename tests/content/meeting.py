"""Staging a fight with one of the SRD's creatures, read from its page unless it is a starter."""

from functools import cache

import pytest

from tests.support import SHARED
from tracker.content.starters import starter_tables
from tracker.importers.files import survey_file
from tracker.importers.library import Library
from tracker.importers.names import play_name
from tracker.importers.reading import Reading

ANN = 'pc Ann hp=200 level=10 bab=10 con=18 attacks="longsword +30 1d8 or dagger +30 1d4"'
BO = "pc Bo hp=100 class=wizard5"


@cache
def _sheets_on(page):
    readings = (each for each in survey_file(page) if isinstance(each, Reading))
    return [each.sheet for each in readings]


def shelve(creature, heading=None):
    """Puts the creature in the library, unless it is a starter."""
    if creature.title() not in starter_tables():
        if not SHARED.is_dir():
            pytest.skip("no shared folder beside the checkout")
        title = f"## {heading or creature.title()}\n"
        pages = (SHARED / "srd" / "monsters").glob("*.md")
        page = next(each for each in pages if title in each.read_text(encoding="utf-8"))
        sheets = [each for each in _sheets_on(page) if play_name(each.name).lower() == creature]
        assert list(Library().add_all(sheets))


def meet(table, creature, heading=None):
    """Adds Ann, Bo and the creature, which is called Foe."""
    shelve(creature, heading)
    table.play(ANN, BO, f'add Foe from="{creature}"')


def start_fight(table, creature, heading=None):
    meet(table, creature, heading)
    table.play("init Foe 20 Ann 10 Bo 5", "start")


def effects_on(table, name):
    return [each.name for each in table.creature(name).effects]
