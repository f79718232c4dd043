"""The palette, the hint and the footer lead to all that can be done."""

PARTY = (
    'pc Brom 40 20 class=barbarian6 bab=6 attacks="greataxe +9 1d12+4"',
    "pc Jo 30 10 class=cleric5 cha=14 align=NG",
    "give Jo potion of jump",
    "add ghoul",
    "init ghoul 5",
    "start",
)


async def test_the_palette_has_attack_words_features_and_items(sit):
    wanted = {
        "flank": "attack flank ",
        "attack pa": "attack pa=",
        "rage": "use rage ",
        "jump": "use Jo potion of jump ",
        "turn jo": "turn Jo ",
        "bull": "bullrush ",
        "xp": "xp ",
        "award": "award ",
    }
    async with sit(*PARTY) as gm:
        for search, line in wanted.items():
            await gm.press("ctrl+p")
            await gm.type(f"{search}\n")
            assert gm.line == line
            await gm.press("ctrl+c")


async def test_the_palette_previews_its_entry(sit):
    async with sit(*PARTY) as gm:
        await gm.press("ctrl+p")
        await gm.type("rage")
        assert "+4 Str" in gm.hint
        assert "rage" not in gm.saved["Brom"].effects


async def test_the_footer_lists_the_options_of_the_verb_being_typed(sit):
    async with sit(*PARTY) as gm:
        await gm.type("at g")
        assert "options: crit pa= flank charge cover smite" in " ".join(gm.hint.split())


async def test_the_likely_commands_leave_the_keys_in_sight(sit):
    spells = ("prepare Jo 3 searing light", "prepare Jo 2 cure moderate wounds,bull's strength")
    async with sit(*PARTY, *spells, "next") as gm:
        assert "tab: cast searing light" in gm.hint
        assert "undo" in gm.hint
