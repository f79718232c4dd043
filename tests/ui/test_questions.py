import re

PLAYERS_ROLL = (
    "setting dice players",
    "pc Brom 40 5",
    "add Orc 5 20 from=orc",
    "start",
    "dmg Brom 43",
)
WIZARD = ("pc Mira 30 level=5 int=16 slots=0/0/0/2", "prepare Mira 3 fireball,haste")
BLOCK = """Bog Lurker
Medium Undead
Hit Dice: 3d12 (19 hp)
Initiative: +2
Armor Class: 14, touch 12, flat-footed 12
Abilities: Str 13, Dex 14, Con -, Int 6, Wis 10, Cha 12
"""


async def test_the_partys_dice_are_asked_for(sit):
    async with sit(*PLAYERS_ROLL) as gm:
        await gm.press("enter")
        assert "Brom rolls d% to stabilise" in gm.screen
        await gm.type("101\n")
        assert "Give 1 to 100" in gm.hint
        await gm.type("7\n")
        assert "stable" in gm.saved["Brom"].conditions


async def test_enter_rolls_for_them(sit):
    async with sit(*PLAYERS_ROLL) as gm:
        await gm.press("enter", "enter")
        assert gm.saved.now.turn == "Brom"
        assert "Brom bleeds" in gm.screen


async def test_foes_dice_are_not_asked_for(sit):
    async with sit(*PLAYERS_ROLL) as gm:
        await gm.type("save orc will 10\n")
        assert "Orc fails Will" in gm.screen
        assert "not saved yet" not in gm.screen


async def test_cancelling_saves_nothing(sit, table):
    async with sit(*PLAYERS_ROLL) as gm:
        before = table.path.read_bytes()
        await gm.press("enter", "ctrl+c", "enter")
        await gm.type("cancel\n")
        assert "Nothing was saved" in gm.hint
        assert table.path.read_bytes() == before


async def test_several_answers_can_be_typed_at_once(sit):
    async with sit(*WIZARD, "setting dice players", "dmg Mira 35") as gm:
        await gm.type("heal mira 9\n5 6\n")
        assert gm.saved["Mira"].prepared == ["haste"]


async def test_the_player_chooses_which_spell_is_lost(sit):
    async with sit(*WIZARD) as gm:
        await gm.type("drain mira dc=14\n")
        assert "Mira chooses which level 3 spell is lost" in gm.screen
        await gm.type("fire\n")
        assert gm.saved["Mira"].prepared == ["haste"]


async def test_a_skip_asks_first_if_someone_is_dying_and_stops_for_dice(sit):
    async with sit(*PLAYERS_ROLL, "end") as gm:
        await gm.type("wait 2h\n\n")
        assert "Brom will bleed" in gm.screen
        assert gm.saved.now.clock == 0
        await gm.type("y\n50\n3\n")
        assert "Brom rolls d% to wake" in gm.screen
        await gm.type("*\n")
        assert gm.saved.now.clock == 7200


async def test_a_correction_is_shown_before_it_is_accepted(sit):
    async with sit("pc Brom 20", "dmg Brom 18", "dmg Brom 5", "care Brom check=3") as gm:
        await gm.type("amend 2 dmg brom 8\n")
        assert "Brom: hp -3 → 7" in gm.screen
        assert "No longer applies: #4 care Brom check=3" in gm.screen
        await gm.type("n\n")
        assert (gm.saved["Brom"].hp, gm.line) == (-3, "")
        await gm.press("up", "enter", "ctrl+c")
        assert gm.line == "amend 2 dmg brom 8"
        await gm.type("\ny\n")
        assert gm.saved["Brom"].hp == 7
        await gm.press("ctrl+z")
        assert "-3/20" in gm.row("Brom")


async def test_a_pasted_block_is_shown_and_added_with_a_count(sit):
    async with sit() as gm:
        await gm.paste(BLOCK)
        assert "hp 19 (3d12)" in gm.screen
        assert re.search("Defaults stand in for .*fort, ref, will", gm.screen)
        assert not gm.saved.now.creatures
        await gm.type("3\n")
        assert gm.saved["Bog Lurker 3"].con is None


async def test_a_pasted_block_can_go_to_the_library(sit):
    async with sit() as gm:
        await gm.paste(BLOCK)
        await gm.type("library\nadd bog\n")
        assert list(gm.saved.now.creatures) == ["Bog Lurker"]


async def test_a_paste_that_is_no_stat_block_adds_nothing(sit):
    async with sit() as gm:
        await gm.paste("Dear all,\nthe game is on Friday.\n")
        assert "stat block" in gm.hint
        assert (gm.line, gm.saved.now.creatures) == ("", {})


async def test_pasted_commands_wait_for_a_yes(sit):
    async with sit() as gm:
        await gm.paste("pc Ann 9\r\npc Bob 8\r\n")
        assert not gm.saved.now.creatures
        await gm.type("y\n")
        assert list(gm.saved.now.creatures) == ["Ann", "Bob"]
