from tracker.importers.files import read_text
from tracker.sheets.keys import sheet_values


def read(body):
    head = "<basics><name>Oren</name><bab>+3</bab></basics>"
    hp = "<hit_points><points>50</points></hit_points>"
    (reading,) = read_text(f"<character>{head}{hp}{body}</character>")
    return reading


def weapon(name, total, grips, common=""):
    return (
        f"<weapon><common><name><short>{name}</short></name>{common}"
        f"<to_hit><total_hit>{total}</total_hit></to_hit></common>{grips}</weapon>"
    )


def test_spell_resistance():
    resistant = "<armor_class><spell_resistance>18</spell_resistance></armor_class>"
    assert read(resistant).sheet.sr == 18
    assert read(resistant.replace("18", "0")).sheet.sr is None


def test_an_odd_field_costs_only_itself():
    skills = "".join(
        f"<skill><name>{name}</name><ranks>2.0</ranks></skill>" for name in ("Lore 2", "Climb")
    )
    reading = read(f"<skills>{skills}</skills><initiative><total>fast</total></initiative>")
    assert reading.sheet.skills == {"climb": 2}
    assert set(reading.unread) == {"skills: lore 2:2", "init: fast"}


def test_weapons_as_they_are_held_and_thrown():
    melee = "<melee><w1_h1_p><damage>1d8+2</damage></w1_h1_p>"
    melee += "<w1_h2><damage>1d8+3</damage></w1_h2></melee>"
    thrown = "<ranges><range><to_hit>+4</to_hit><damage>1d8+2</damage></range></ranges>"
    spear = weapon("*Spear +1", "+6", melee + thrown, "<hand>Both Hands</hand>")
    reading = read(f"<weapons>{spear}{weapon('Pike', 'N/A', '')}</weapons>")
    assert sheet_values(reading.sheet)["attacks"] == (
        "+1 spear +6 melee (1d8+3) or +1 thrown spear +4 ranged (1d8+2)"
    )
    assert reading.unread == ("attack: Pike N/A",)


def test_prepared_spells():
    known = '<class spelllistclass="Cleric"><level cast="4"/><level cast="2+1"/></class>'
    bless = "<spell><name>Bless</name><times_memorized>2</times_memorized></spell>"
    book = f'<class spelllistclass="Cleric"><level number="1">{bless}</level></class>'
    sheet = read(
        f"<spells><known_spells>{known}</known_spells>"
        f"<memorized_spells><spellbook>{book}</spellbook></memorized_spells></spells>"
    ).sheet
    assert (sheet.slots, sheet.prepared) == ((4, 3), {1: ("bless", "bless")})


def test_the_race_and_its_spell_like_abilities():
    spell = "<name>Dancing Lights</name><times_memorized>1</times_memorized><dc>12</dc>"
    innate = f"<spells_innate><racial_innate><spell>{spell}</spell></racial_innate></spells_innate>"
    sheet = read(f"<basics><race>Gnome (Rock)</race></basics><spells>{innate}</spells>").sheet
    assert sheet.subtypes == ("gnome",)
    assert "uses 1/day; casts dancing lights; dc 12" in sheet_values(sheet)["abilities"]
