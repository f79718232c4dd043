"""The form that `pc` alone and `edit NAME` open."""

import pytest

# Each line is one field. An empty one is passed over.
FIGHTER = """pc
Brom
dw
fi3
16 12 16 10 10 6

full pl, heavy steel sh, dwarven war, javelin
power, cleave, weapon foc dw, improved bull

"""
ROGUE = """pc
Vex
halfl
ro3
10 18 12 12 10 10

studded, mw rapier, shortbow, potion of cure light
weapon fin, dodge

"""
CLERIC = """pc
Kai
hu
cl3
14 8 14 10 16 12

breastp, heavy steel sh, heavy mace
combat c, extra t, tough
heal, prot
guid, light, bless, shield of f, sanct, hold p, spir

"""
WIZARD = """pc
Mira
elf
wi3
8 16 12 17 10 10

quarterst, light cross, scroll of web
improved ini, spell foc evo


daze, ray of fr, magic mis x2, mage ar, web, scor

"""


async def test_a_party_of_four_takes_at_most_600_keys(sit):
    async with sit() as seat:
        await seat.type(FIGHTER + ROGUE + CLERIC + WIZARD)
        assert "New character" not in seat.screen
        saved = seat.saved
    assert seat.keys_pressed <= 600
    brom, vex, kai, mira = (saved[name] for name in ("Brom", "Vex", "Kai", "Mira"))
    assert (brom.hp, brom.ac, brom.fort, brom.speed) == (30, 21, 6, 20)
    assert "weapon focus (dwarven waraxe)" in brom.feats
    assert (vex.hp, vex.ac, vex.ref) == (16, 18, 8)
    assert saved.creature("Vex").sheet.attacks[0].bonuses == (8,)
    assert (kai.hp, kai.ac, kai.slots, len(kai.prepared)) == (26, 16, [4, 4, 3], 7)
    assert (mira.hp, mira.init, mira.prepared.count("magic missile")) == (12, 7, 2)
    assert len(saved.session.journal.history.entries) == 4


async def test_the_figures_follow_each_key_and_nothing_is_saved_meanwhile(sit):
    async with sit() as seat:
        await seat.type("pc\nBrom\ndwarf\nfighter 3\n\n\nchainm")
        assert "hp 24 · AC 15, touch 10" in seat.screen
        await seat.type("ail, tower")
        assert "AC 19" in seat.screen
        assert not seat.saved.state.creatures


async def test_tab_goes_through_what_a_word_may_be(sit):
    async with sit() as seat:
        await seat.type("pc\nAnn\nhalf\n")
        assert "could be half-elf, half-orc or halfling" in seat.hint
        await seat.press("tab", "tab")
        assert seat.line == "half-orc"


async def test_a_missing_prerequisite_is_pointed_out_and_allowed(sit):
    async with sit() as seat:
        await seat.type("pc\nOdo\nhuman\nwizard 1\n\n\nlongsword\ncleave")
        assert "Cleave needs" in seat.screen
        assert "Not proficient with the longsword" in seat.screen
        await seat.press("ctrl+g")
        assert seat.saved["Odo"].feats == ["cleave"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("dwraf\n", "Did you mean dwarf?"),
        ("\nfigther 2\n", "Did you mean fighter?"),
        ("\nfighter 2\n16 12\n", "give six scores"),
        ("\nfighter 2\n\n\nlongswrod\n", "longsword"),
        ("\nfighter 2\n\n\n\nweapon focus\n", "needs its choice"),
    ],
)
async def test_an_unknown_word_stays_in_its_field(sit, typed, said):
    async with sit() as seat:
        await seat.type(f"pc\nAnn\n{typed}")
        assert said in seat.hint
        assert seat.line == typed.split("\n")[-2]


async def test_edit_makes_one_command_of_what_was_changed(sit):
    async with sit('pc Brom dwarf fighter 3 16/12/16/10/10/6 ac=25 gear="full plate"') as seat:
        await seat.type("edit Brom\n\n\n\n\n, heavy steel sh")
        assert "AC 27" in seat.screen
        await seat.press("ctrl+g")
        entries = seat.saved.session.journal.history.entries
        assert entries[1].text == 'set Brom gear="full plate, heavy steel shield"'
        assert seat.saved["Brom"].ac == 27


async def test_what_was_typed_outlives_a_refusal_and_one_escape(sit):
    async with sit("pc Brom 30") as seat:
        await seat.type("pc\nBrom\ndwarf\nfighter 3")
        await seat.press("ctrl+g")
        assert "Brom is here already" in seat.hint
        await seat.press("escape")
        assert "fighter 3" in seat.screen
        await seat.press("escape")
        assert "New character" not in seat.screen
