"""The worked examples in the rule pages are played, and their last column is checked."""

import re

import pytest

from tests.support import ROOT

PAGES = (
    "standard-rules",
    "near-death",
    "energy-drain",
    "spell-drain",
    "spells",
    "characters",
    "spell-rulings",
)


def steps_of(page):
    example = (ROOT / "docs" / f"{page}.md").read_text().partition("## Worked example")[2]
    for row in re.findall(r"^\| `.*", example, re.MULTILINE):
        commands, _, afterwards = row.strip("|").split("|")
        yield re.findall("`(.+?)`", commands), afterwards.strip()


def holds(creature, claim):
    """`hp 3`, `slots 2/1`, `dying` or `not dying`."""
    field, _, value = claim.partition(" ")
    if field not in vars(creature):
        return (claim.removeprefix("not ") in creature.conditions) != (field == "not")
    found = getattr(creature, field)
    return value == ("/".join(map(str, found)) if isinstance(found, list) else str(found))


@pytest.mark.parametrize("page", PAGES)
def test_the_worked_example(table, page):
    steps = list(steps_of(page))
    assert len(steps) > 2
    for commands, afterwards in steps:
        assert "Not needed" not in table.play(*commands)
        for name, claims in re.findall(r"(\w+): ([^;]+)", afterwards):
            for claim in claims.split(", "):
                assert holds(table[name], claim), (commands, claim, table[name])
