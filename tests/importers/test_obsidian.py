import pytest

from rules.refusal import Refusal
from tracker.importers.files import read_file, read_text
from tracker.sheets.keys import sheet_values

YAML = """layout: Basic Pathfinder 1e Layout
name: "Mire Hag, AC 3"
Monster_CR: 1/2
size: Large
type: undead
subtype: (aquatic)
class: druid 3
INI: +6
AC: 17, touch 12, flat-footed 15
HP: 038
HD: 5d8+16
saves: Fort +6, Ref +4, Will -2
DR: 5/silver
resist: cold 10, fire 5
immune: acid
SR: 14
speed: 20 ft.
melee: 2 claws +7 (1d6+3 plus energy drain)
ranged: sling +5 (1d4)
special_attacks: energy drain (1 level, DC 14)
pf1e_stats: [16, 14, None, 9, 12, 7]
BAB: 4
tactics:
  - name: Morale
    desc: Flees at hp 5.
spells_prepared:
  - name:
    desc: (CL 3)
  - name: 1st
    desc: 2xentangle (DC12), goodberry
"""
NOTE = f"---\ntags: [monster]\nstatblock: inline\n---\nShe has hp 1.\n```statblock\n{YAML}```\n"


def test_a_note_is_read_whole():
    (hag,) = read_text(NOTE)
    sheet = hag.sheet
    assert (sheet.name, sheet.cr, sheet.hp, sheet.level) == ("Mire Hag, AC 3", "1/2", 38, 5)
    assert (sheet.init, sheet.ac, sheet.touch_ac, sheet.will, sheet.speed) == (6, 17, 12, -2, 20)
    assert (sheet.size, sheet.type, sheet.subtypes) == ("large", "undead", ("aquatic",))
    assert (sheet.score("con"), sheet.score("int"), sheet.sr, sheet.drain_dc) == (None, 9, 14, 14)
    assert (sheet.resist, sheet_values(sheet)["dr"]) == ({"cold": 10, "fire": 5}, "5/silver")
    assert [(one.name, one.ranged) for one in sheet.attacks] == [("claw", False), ("sling", True)]
    assert sheet.prepared == {1: ("entangle", "entangle", "goodberry")}
    assert "Tactics: Morale Flees at hp 5." in sheet.notes
    assert (hag.unread, hag.missing) == ((), ())


FORMS = {
    "front matter": ("hag.md", f"---\nstatblock: true\n{YAML}---\nA hag.\n"),
    "a callout": ("hag.md", "".join(f"> {line}\n" for line in NOTE.splitlines()[5:])),
    "Windows": ("hag.md", "\ufeff" + NOTE.replace("\n", "\r\n")),
    "other letter case": ("hag.txt", NOTE.replace("HP:", "hp:").replace("melee:", "Melee:")),
    "old line ends": ("hag.md", NOTE.replace("\n", "\r")),
    "from a web page": ("hag.md", NOTE.replace(": ", ":\xa0")),
    "without its fence": ("hag.txt", YAML),
    "a YAML file": ("hag.yaml", YAML),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_creature(tmp_path, form):
    name, text = FORMS[form]
    (tmp_path / name).write_bytes(text.encode())
    assert [reading.sheet for reading in read_file(tmp_path / name)] == [read_text(NOTE)[0].sheet]


def test_the_basic_layout_with_saves_as_a_list():
    text = "name: Thug\nac: 14\nhp: 9\nstats: [13,12,11,10,9,8]\nsaves:\n- fortitude: 3\n- will: -1"
    sheet = read_text(f"```statblock\n{text}\n```")[0].sheet
    assert (sheet.ac, sheet.fort, sheet.will, sheet.score("cha")) == (14, 3, -1, 8)


def test_an_unknown_key_is_shown():
    assert read_text(NOTE.replace("BAB: 4", "luck: 4"))[0].unread == ("luck: 4",)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("name: &a Imp\nhp: *a", "line 2: YAML aliases are not read"),
        ("name: " + "[" * 5000, "nested more than 10 deep"),
        ("name: Imp\nhp: 3\nhp: 4", "line 4: hp is given twice"),
        ("name: Imp\nmelee: a: b", "line 3: this is not valid YAML"),
        ("name: Imp\nhp: 3\n" + "#" * 500_000, "500,000 characters at most"),
        ("monster: Goblin", "Goblin: this only names a creature"),
        ("layout: Basic Pathfinder 2e Layout\nname: Imp\nhp: 3", "not a layout for 3.5"),
        ("name: Imp\nhp: 3\nsaves:\n- dexterity: 5", "fifth edition"),
        ("name: Imp\nhp: !!python/object/apply:os.getcwd []", "no hit points"),
    ],
    ids=lambda text: text[:25],
)
def test_what_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_text(f"```statblock\n{text}\n```")


LIKES = "spell-like_abilities:\n- name:\n  desc: (CL 6)\n- name: 2/day\n  desc: {}, blur\n"


@pytest.mark.parametrize(
    "spell", ["darkness", "[[Darkness]]", "[[spells/dark|darkness]]", "[darkness](dark.md)"]
)
def test_spell_like_abilities_with_or_without_links(spell):
    (hag,) = read_text(YAML + LIKES.format(f"{spell} (DC 16)") + "image: ![[hag.png]]\n")
    likes = [(one.casts, one.level, one.dc) for one in hag.sheet.abilities if one.casts]
    assert (likes, hag.unread) == ([("darkness", 6, 16), ("blur", 6, None)], ())


def test_hit_dice_that_are_mentioned_again_are_no_second_creature():
    (hag,) = read_text(f"{YAML}HP_extra: HD 5; fast healing 2\n")
    assert (hag.sheet.level, hag.sheet.fast_healing, hag.unread) == (5, 2, ())
