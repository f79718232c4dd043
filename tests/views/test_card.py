import pytest

from tracker.grammar.completion import completions
from tracker.views.creatures.initiative import summaries
from tracker.views.creatures.sheet import sheet_facts

BROM = 'pc Brom 60 20 class=fighter6 str=16 ac=18 bab=6 attacks="greataxe +9/+4 1d12+4/x3"'
MIRA = "pc Mira 20 15 class=wizard5 int=16"


def card(table, name):
    creature = next(each for each in table.state.creatures.values() if each.name == name)
    return [each.brief.text for each in sheet_facts(table.state, creature) if each.brief]


def test_attacks_have_every_modifier_counted_in(table):
    table.play(BROM, "apply bull's strength Brom", "apply haste Brom", "cond Brom sickened")
    assert "greataxe +10/+5 1d12+5/x3" in card(table, "Brom")
    assert "Full: greataxe +10/+10/+5" in card(table, "Brom")


def test_one_with_no_weapon_is_hasted_with_bare_hands(table):
    table.play("pc Mira wizard 6", "apply haste Mira")
    assert "Full: unarmed strike +4/+4" in card(table, "Mira")


def test_an_enchanted_weapon_shows_as_it_strikes(table):
    table.play(BROM, "apply magic weapon Brom")
    assert any(text.startswith("greataxe +10/+5 1d12+5/x3") for text in card(table, "Brom"))


def test_an_ability_says_whether_it_is_ready(table):
    table.play(BROM, "add winter wolf", "init Winter 25", "start")
    assert "breath weapon (4d6, Ref 16, ready)" in card(table, "Winter Wolf")
    table.play("use breath Brom duration=3")
    assert "breath weapon (4d6, Ref 16, back in 3r)" in card(table, "Winter Wolf")


def test_spells_left_have_their_dcs(table):
    table.play(MIRA, 'set Mira feats="spell focus (evocation)"', "add Orc hp=90")
    table.play("prepare Mira 3 fireball x2", "prepare Mira 1 sleep x2", "cast Mira fireball Orc")
    shown = card(table, "Mira")
    assert {"3rd DC 16: fireball", "1st DC 14: sleep x2, 2 slots"} <= set(shown)
    assert "Spell DCs +1 evocation" in shown


def test_the_ac_is_the_melee_one_and_the_others_are_listed(table):
    table.play("add goblin", "cond goblin prone", "apply protection from good goblin")
    shown = card(table, "Goblin")
    assert "AC 11*, touch 8, flat 10" in shown
    assert "*AC 19 ranged, 13 vs good" in shown


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("cond Brom shaken,stunned 2r", "stunned 2r: can't act"),
        ("cond Brom nauseated", "nauseated: can't attack or cast"),
        ("cond Brom prone,paralyzed", "paralyzed: helpless"),
        ("grapple Ogre Brom attack=19 check=20,1", "held by Ogre: escape"),
    ],
)
def test_what_stops_a_creature_comes_first(table, line, first):
    table.play(BROM, "add ogre", line)
    assert card(table, "Brom")[0] == first


def test_the_sheet_has_abilities_in_words(table):
    table.play("add winter wolf")
    assert "breath weapon (ready, every 1d4r): 4d6 cold, Ref 16 half" in table.play("sheet winter")


def test_the_sheet_lists_features_and_things(table):
    table.play('pc Kwai 30 class=monk4 feats="stunning fist"', "give Kwai potion of jump x2")
    told = table.play("sheet Kwai")
    for text in (
        "stunning fist (4 of 4 uses a day, ready, every 1r)",
        "flurry of blows",
        "potion of jump (2 left)",
    ):
        assert text in told


@pytest.mark.parametrize(
    ("lines", "likely"),
    [
        ((), ["attack ", "full "]),
        (("cond Brom prone,staggered",), ["stand", "attack "]),
        (("cond Brom stunned",), ["next"]),
        (("next",), ["cast fireball ", "cast ", "attack "]),
        (("next", "next"), ["attack ", "use breath weapon "]),
        (("next", "next", "use breath Brom duration=3"), ["attack "]),
    ],
)
def test_an_empty_line_completes_to_the_likely_commands(table, lines, likely):
    table.play(BROM, MIRA, "prepare Mira 3 fireball", "add winter wolf", "init Winter 5", "start")
    table.play(*lines)
    assert completions("", table.session.context) == likely


def test_a_bards_songs_share_an_entry(table):
    table.play("pc Sing 30 class=bard3 cha=16")
    songs = "countersong, fascinate, inspire courage, inspire competence"
    assert f"bardic music (3 left): {songs}" in card(table, "Sing")


def test_the_sheet_cuts_no_ability_short(table):
    table.play("pc Sing 30 class=bard10 cha=16", "add balor")
    assert "…" not in table.play("sheet Sing") + table.play("sheet balor")


def test_a_rage_that_has_begun_is_not_offered_again(table):
    table.play("pc Bar 50 class=barbarian8", "start")
    assert "use rage " in completions("", table.session.context)
    table.play("use rage")
    assert "use rage " not in completions("", table.session.context)


def test_a_spell_that_shows_as_its_condition_is_not_named_twice(table):
    table.play("add goblin", "apply sleep goblin cl=3 dc=30 save=2", "apply bless goblin cl=1")
    [row] = summaries(table.state, [table.creature("Goblin")])
    assert [each.name for each in row.badges] == ["asleep", "bless"]


def test_the_rest_of_a_round_adds_no_hour(table):
    table.play("pc Ann 9 20", "pc Bob 9 10", "start", "next", "cond Ann sickened 16h", "next")
    assert "sickened 16h" in table.play("sheet Ann")


def test_an_ability_has_its_users_scores_worked_in(table):
    table.play("pc Pal hp=40 class=paladin5 cha=16", "pc Grom hp=40 class=barbarian1 con=14")
    assert "+3 attack, +5 damage" in table.play("sheet Pal")
    assert "on the user" not in table.log
    assert "for 7r" in table.play("sheet Grom")
