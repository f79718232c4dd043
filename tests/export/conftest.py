import pytest

from tracker.export import WRITERS, recap_of


@pytest.fixture
def recap(table):
    return lambda **options: recap_of(table.session.journal.history, **options)


@pytest.fixture
def exported(recap):
    return lambda file_format, **options: "".join(WRITERS[file_format](recap(**options)))


@pytest.fixture
def fight(table):
    """Brom's turn in round 1, with the Orc and then Mira to come."""
    table.play(
        "pc Brom hp=40 class=fighter6 fort=7",
        "pc Mira hp=18 level=5",
        "add Orc from=- hp=30 cr=1/2",
        "init Brom 20",
        "init Orc 10",
        "init Mira 5",
        "start Ambush",
    )
    return table
