import zipfile
from contextlib import suppress

import pytest

from rules.refusal import Refusal
from tracker.content.gear import describe_piece
from tracker.importers.files import read_file, read_text
from tracker.sheets.keys import sheet_values

BLOCK = """Zoë\tCR 2\r
Female human fighter 3\r
LG Medium humanoid (human)\r
Init +1; Senses Perception +1\r
--------------------\r
Defense\r
--------------------\r
AC 17, touch 11, flat-footed 16 (+6 armor, +1 Dex)\r
hp 28 (3d10+6)\r
Fort +5, Ref +2, Will +2\r
--------------------\r
Offense\r
--------------------\r
Speed 20 ft.\r
Melee greataxe +6 (1d12+4/×3)\r
\r
Hero Lab and the Hero Lab logo are trademarks. hp 1\r
"""


@pytest.fixture
def portfolio(tmp_path):
    def portfolio(members, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "party.por", "w", method) as file:
            for name, content in members.items():
                file.writestr(name, content)
        return tmp_path / "party.por"

    return portfolio


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_each_character_of_a_portfolio_is_read(portfolio, encoding):
    members = {
        "statblocks_html/1_Zoe.htm": BLOCK,
        "statblocks_text/1_Zoe.txt": BLOCK.encode(encoding),
        "statblocks_text/2_Brom.txt": BLOCK.replace("Zoë", "Brom").encode(encoding),
    }
    zoe, brom = (reading.sheet for reading in read_file(portfolio(members)))
    assert (zoe.name, zoe.hp, zoe.attacks[0].multiplier, brom.name) == ("Zoë", 28, 3, "Brom")


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ({"index.xml": "<a/>"}, "no stat blocks in statblocks_text"),
        ({"statblocks_text/1.txt": "Hello"}, r"party\.por: statblocks_text/1\.txt: no stat block"),
        ({"statblocks_text/1.txt": " " * 10_000_001}, "unpack to more than 10 MB"),
        ({f"statblocks_text/{n}.txt": "" for n in range(2001)}, "more than 2,000 creatures"),
    ],
)
def test_what_is_refused(portfolio, members, reason):
    with pytest.raises(Refusal, match=reason):
        read_file(portfolio(members))


def test_a_damaged_portfolio_is_refused_wherever_the_damage_is(portfolio):
    path = portfolio({"statblocks_text/1.txt": BLOCK})
    whole = path.read_bytes()
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + b"\xff" + whole[place + 1 :])
        with suppress(Refusal):
            assert read_file(path)[0].sheet.hp == 28


EXPORT = """<?xml version="1.0" encoding="UTF-8"?>
<document signature="Hero Lab"><public><character name="Ove" role="pc">
<race name="dwarf"/><alignment name="Lawful Good"/><size name="Medium"><reach value="5"/></size>
<classes level="3"><class name="Cleric (Warden)" level="3"/></classes>
<types><type name="Humanoid"/></types><health hitdice="3d8+6" hitpoints="24" currenthp="3"/>
<senses><special name="Darkvision (60 feet)" shortname="darkvision 60 ft."/></senses>
<attributes><attribute name="Wisdom"><attrvalue text="16" base="16" modified="16"/></attribute>
</attributes><saves><save abbr="Fort" save="+5"/><save name="Will Save" save="+6"/></saves>
<armorclass ac="16" touch="10" flatfooted="16" fromarmor="+6" fromshield=""/>
<maneuvers cmb="+9"/><initiative total="-1"/><attack baseattack="+2"/>
<movement><speed value="20"/></movement><feats><feat name="Dodge"/></feats>
<skills><skill name="Heal" ranks="2" value="8"/><skill name="Swim" ranks="0" value="-4"/></skills>
<melee><weapon name="+1 warhammer" attack="+4" damage="1d8+2" crit="×3" typetext="B"/></melee>
<ranged><weapon name="Sling" attack="+3" damage="1d4"><rangedattack attack="+2"/></weapon></ranged>
<spellsmemorized><spell name="Command (x2)" level="1" class="Cleric" dc="15"/></spellsmemorized>
<spellclasses><spellclass name="Cleric" spells="Memorized"><spelllevel level="0" maxcasts="4"/>
<spelllevel level="1" maxcasts="3"/></spellclass></spellclasses>
<minions><character name="Cinder" role="npc"><challengerating text="CR 1/2"/>
<types><type name="Outsider"/></types><subtypes><subtype name="Evil"/></subtypes>
<health hitdice="2d10" hitpoints="11"/>
<attributes><attribute name="Strength"><attrvalue text="-" modified="0"/></attribute></attributes>
<damagereduction><special shortname="5/silver"/></damagereduction>
<immunities><special shortname="fire"/><special shortname="poison"/></immunities>
<resistances><special shortname="cold 5"/><special shortname="spells 12"/></resistances>
<attack baseattack="+2"><special name="Sear (DC 12) (Su)" shortname="sear"><description>Those hit
by its claw must succeed on a DC 12 Fortitude save or be dazed for 1 round.</description></special>
</attack><melee><weapon name="Claw x2" attack="+3 x2" damage="1d3"/></melee>
<spelllike><special name="Darkness (2/day)"/></spelllike>
</character></minions></character></public></document>"""


def test_an_export_gives_each_character_and_minion():
    ove, cinder = read_text(EXPORT)
    assert (ove.party, cinder.party, ove.unread, cinder.unread) == (True, False, (), ())
    assert sheet_values(ove.sheet) == {
        "hp": "24",
        "class": "cleric3",
        "hit_dice": "3d8+6",
        "size": "medium",
        "align": "LG",
        "race": "dwarf",
        "subtypes": "dwarf",
        "wis": "16",
        "init": "-1",
        "speed": "20",
        "reach": "5",
        "senses": "darkvision 60 ft",
        "ac": "16",
        "touch": "10",
        "flat": "16",
        "fort": "5",
        "ac_parts": "armor:6",
        "will": "6",
        "bab": "2",
        "magic": "prepared",
        "casting": "wis",
        "attacks": "+1 warhammer +4 melee (1d8+2/x3) or sling +2 ranged (1d4)",
        "slots": "4/3",
        "prepared": "1: command, command",
        "printed_dcs": "command:15",
        "heal": "8",
        "skills": "heal:2",
        "checks": "heal:8",
        "feats": "Dodge",
        "notes": "Race: dwarf",
    }
    imp = cinder.sheet
    assert (imp.cr, imp.score("str"), imp.sr, imp.resist) == ("1/2", None, 12, {"cold": 5})
    assert (imp.immune, imp.dr[0].amount, imp.attacks[0].bonuses) == (("fire", "poison"), 5, (3, 3))
    sear, darkness = imp.abilities
    assert (sear.trigger, darkness.casts, darkness.limit.uses) == ("hit", "darkness", 2)


def test_an_export_of_another_game_is_refused():
    with pytest.raises(Refusal, match=r"Ove: its saves are not those of 3\.5"):
        read_text(EXPORT.replace('abbr="Fort"', 'abbr="Str"'))


def test_gear_is_gained_and_the_totals_stay():
    gear = """<magicitems><item name="Cloak of resistance +1" quantity="1"/>
    <item name="Potion of cure light wounds (2)" quantity="2"/></magicitems>
    <gear><item name="Lucky pebble" quantity="1"/></gear><minions>"""
    (plain, _), (ove, _) = read_text(EXPORT), read_text(EXPORT.replace("<minions>", gear))
    assert sheet_values(ove.sheet) == sheet_values(plain.sheet)
    pieces = [describe_piece(each) for each in ove.sheet.gear]
    assert pieces == ["cloak of resistance +1", "potion of cure light wounds (2 charges)"]


FIGHTER = """<document><public><character name="Ida" role="pc"><size name="Medium"/>
<health hitdice="4d10" hitpoints="30"/><attributes>
<attribute name="Strength"><attrvalue text="x" base="14" modified="{str}"/>
<attrbonus modified="{strong}"/></attribute>
<attribute name="Dexterity"><attrvalue text="10" base="10" modified="10"/></attribute></attributes>
<saves><save abbr="Fort" save="{fort}" frommisc="{misc}"/>
<save abbr="Ref" save="{fort}" frommisc="{misc}"/>
<save abbr="Will" save="{fort}" frommisc="{misc}"/>
</saves>
<armorclass ac="{ac}" touch="{touch}" flatfooted="{ac}" fromarmor="+4" fromshield="{shield}"
fromdeflect="{deflect}" fromdodge="{dodge}" fromnatural="{natural}"/>
<skills><skill name="Spot" ranks="0.5" value="2.5"/></skills>
<attack baseattack="+4" meleeattack="{melee}" rangedattack="{ranged}"/>
<melee><weapon name="Longsword" attack="{melee}" damage="1d8+{strong}"/></melee>
<defenses><armor name="Chain shirt" ac="+4" equipped="yes"/></defenses>
<magicitems><item name="{item}" quantity="1"><description>{does}</description></item></magicitems>
</character></public></document>"""
AT_REST = {"str": 14, "strong": 2, "fort": 4, "ac": 14, "touch": 10, "melee": 6, "ranged": 4}
AT_REST |= dict.fromkeys(("misc", "shield", "deflect", "dodge", "natural", "does"), "")
AT_REST["item"] = "Pebble"
STRONG = {"str": 18, "strong": 4, "melee": 8}


def fighter(**figures):
    (reading,) = read_text(FIGHTER.format(**AT_REST | figures))
    assert reading.unread == ()
    return {key: text for key, text in sheet_values(reading.sheet).items() if key != "notes"}


@pytest.mark.parametrize(
    "figures",
    [
        STRONG | {"item": "Potion of the bull", "does": "It adds 4 to Strength."},
        {"str": 12, "strong": 1, "melee": 5},
        {"melee": 7, "ranged": 5},
        {"melee": 4, "ranged": 2, "fort": 2, "misc": -2},
        {"ac": 20, "touch": 12, "shield": "+4", "deflect": "+2"},
    ],
)
def test_buffs_and_conditions_are_taken_out_of_the_totals(figures):
    assert fighter(**figures) == fighter()


def test_what_an_item_gives_stays():
    assert fighter(**STRONG, item="Girdle", does="It adds 4 to Strength.")["str"] == "18"
    assert fighter(ac=15, touch=11, deflect="+1", item="Ring of Protection, +1")["ac"] == "15"


@pytest.mark.parametrize(
    ("figures", "doubt", "source"),
    [
        ({"dodge": "+1"}, "+1 dodge AC", "It gives a dodge bonus."),
        ({"natural": "+2"}, "+2 natural armor", "It adds to natural armor."),
        ({"misc": "+2"}, "+2 on all saves", "It helps on saving throws."),
    ],
)
def test_a_bonus_that_may_be_a_buff_is_shown_unless_something_explains_it(figures, doubt, source):
    (reading,) = read_text(FIGHTER.format(**AT_REST | figures))
    assert reading.unread == (f"{doubt}: it stays in the totals, but may be a buff",)
    assert fighter(**figures, does=source)
