"""Each sample trap is sprung, and the dice that it asks for are held against its page."""

import re

import pytest

from rules.dice import parse_dice
from rules.model.events import Rolled
from tests.support import SHARED, needs_shared
from tracker.content.perils import perils

PAGE = SHARED / "srd" / "basic-rules-and-legal" / "traps.md"
CHOICES = {
    "bestow curse trap": "as=str",
    "summon monster vi trap": 'creature="fiendish wolf"',
    "forcecage and summon monster vii trap": 'creature="fiendish wolf" anyway',
}
# Where the page's words aren't the rolls that one victim meets who fails every save.
IN_OTHER_WORDS = {
    "5d6 electricity to each": "half to each",
    "Fortitude save for 10d6": "Fortitude save or death",
    "DC 15 or 20 Reflex": "DC 15 Reflex",  # The second is for a fissure, which comes by chance.
    "1 plus greenblood oil poison": "1 plus poison, DC 13 Fortitude, 1 Con/1d2 Con",
}


def printed_traps():
    if not PAGE.exists():
        return []
    text = PAGE.read_text("utf-8").replace("_", "").replace("–", "-")
    entries = re.findall(r"^\*\*(.+?):?\*\* (CR (\d+);.*)", text, re.M)
    return [pytest.param(name.lower(), cr, line, id=f"{name} {cr}") for name, line, cr in entries]


def our_traps():
    return [each for twins in perils("traps").entries.values() for each in twins]


def sprung(table, name, cr):
    """Returns every roll, with each attack a hit and each save a failure."""
    table.play("pc Ann hp=9000 level=9 con=400 ac=1 fort=-90 ref=-90 will=-90 align=LG")
    hits, fails = ",".join(["15"] * 20), ",".join(["2"] * 40)
    table.play(f'trap Ann "{name}" cr={cr} {CHOICES.get(name, "")} attack={hits} save={fails}')
    table.play(f"wait 2m save={fails}")
    events = (event for entry in table.session.journal.history.entries for event in entry.events)
    return [each for each in events if isinstance(each, Rolled)]


@needs_shared
def test_we_have_just_the_traps_of_the_page():
    printed = sorted(each.values[:2] for each in printed_traps())
    assert sorted((each.name, each.cr) for each in our_traps()) == printed
    assert len(printed) == 105


@needs_shared
@pytest.mark.parametrize(("name", "cr", "line"), printed_traps())
def test_a_trap_rolls_what_its_page_prints(table, name, cr, line):
    rolls = [each for each in sprung(table, name, cr) if each.threat != "massive damage"]
    for passage, meaning in IN_OTHER_WORDS.items():
        line = line.replace(passage, meaning)

    attacks = {sum(n for _, n in each.bonuses) for each in rolls if each.key == "attack"}
    assert attacks == {int(bonus) for bonus in re.findall(r"Atk \+(\d+)", line)}

    saves = {(each.save, each.against) for each in rolls if each.key == "save"}
    printed = {
        (save.lower(), int(dc)) for dc, save in re.findall(r"DC (\d+) (Ref|Fort|Will)", line)
    }
    if "prismatic" in name:  # The beam picks the save.
        assert {dc for _, dc in saves} == {20}
    elif "energy drain" in name:  # The saves come a day later.
        assert {each.coming_save[2] for each in table.creature("Ann").negative_levels} == {23}
    else:
        assert saves == printed

    rolled = {parse_dice(each.dice) for each in rolls if each.key in ("damage", "levels")}
    assert {parse_dice(each) for each in re.findall(r"\d+d\d+(?:\+\d+)?", line)} <= rolled


@needs_shared
@pytest.mark.parametrize(("name", "cr", "line"), printed_traps())
def test_a_trap_has_the_dcs_level_and_critical_hits_of_its_page(name, cr, line):
    (entry,) = (each for each in perils("traps").entries[name] if each.cr == cr)
    trap, keys = entry.sheet.trap, entry.keys
    assert f"Search DC {trap.search}; Disable Device DC {trap.disable}" in line
    assert re.findall(r"(\d+)\w\w-level", line)[:1] == ([str(keys["cl"])] if "cl" in keys else [])
    assert re.findall(r"\d/(x\d|19-20)", line) == re.findall(r"/(x\d|19-20)", keys.get("does", ""))
    delay = re.findall(r"(?:onset delay \(|floods in )(\d)", line)
    assert [f"{rounds}r" for rounds in delay] == ([keys["onset"]] if "onset" in keys else [])
    assert trap.resets == ("automatic reset" in line)


@pytest.mark.parametrize("trap", our_traps(), ids=lambda each: f"{each.name} {each.cr}")
def test_every_trap_does_something_in_a_fight_and_gives_its_xp(table, trap):
    table.play("pc Ann hp=90 level=6 ac=1 fort=-90 ref=-90 will=-90 align=LG", "add Orc", "start")
    before = table.state
    words = f'"{trap.name}" cr={trap.cr} {CHOICES.get(trap.name, "")}'
    table.play(f"trap Ann {words} attack=15,15 save=2,2,2")
    newcomers = [x for x in table.state.creatures.values() if x.summoned and not x.hidden]
    assert table.creature("Ann") != before.party[0] or newcomers
    assert [each.cr for each in table.state.defeats] == [trap.cr]
    assert f"a trap of CR {trap.cr}\n" in table.play("end", f"info {trap.name}")
