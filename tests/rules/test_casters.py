"""Casters as they are played: slots, lists, domains, metamagic and feats."""

import pytest

from rules.model.sheet import ClassLevels, Sheet
from rules.spells.slot_choice import _is_spontaneous
from tests.rules.staging import figures, has, lacks
from tracker.content.catalogue import catalogue
from tracker.session.hints import hint

MIRA = "pc Mira hp=30 class=wizard9 int=18 bab=4"
KAI = "pc Kai hp=24 class=wizard5 int=16 magic=dynamic fort=4 control=7"
THUG = "add Thug hp=200 level=9"


def preview(table, line):
    return hint(line, table.session.context, table.session.journal.history).text


@pytest.mark.parametrize(
    ("keys", "slots"),
    [
        ("class=wizard5 int=16", [4, 4, 3, 2]),
        ("class=wizard5", [4, 3, 2, 1]),
        ("class=sorcerer4 cha=18", [6, 7, 4]),
        ("class=cleric3 wis=16", [4, 4, 3]),
        ("class=paladin4 wis=12", [0, 1]),
        ("class=paladin4", []),
        ("class=cleric1/wizard1 int=12 wis=12", [6, 5]),
        ("casts_as=sorcerer cl=4 level=9", [6, 6, 3]),
        ("class=wizard5 slots=1/1", [1, 1]),
        ("class=wizard5 slots=-", []),
        ("class=wizard5 magic=dynamic", []),
    ],
)
def test_slots_follow_from_class_level_and_score(table, keys, slots):
    table.play(f"pc Ann hp=20 {keys}")
    assert table["Ann"].slots == slots


def test_they_follow_a_change_and_what_was_spent_stays_spent(table):
    table.play("pc Ann hp=20 class=wizard4 int=14", "cast Ann level=1", "set Ann class=wizard5")
    assert table["Ann"].slots == [4, 3, 3, 1]
    table.play("set Ann int=16")
    assert table["Ann"].slots == [4, 3, 3, 2]
    table.play("drain Ann 1 dc=30", "wait 24h save=2")
    assert table["Ann"].slots == [4, 3, 3, 0]


def test_given_slots_move_by_the_difference(table):
    table.play("pc Ann hp=20 class=wizard4 slots=2/2/2", "set Ann class=wizard5")
    assert table["Ann"].slots == [2, 2, 2, 1]


def test_a_paladin_begins_to_cast_at_level_4(table):
    table.play("pc Ser hp=30 class=paladin3 wis=14", "levelup Ser hp=6", "cast Ser bless")
    assert figures(table["Ser"], "slots effects") == [[0, 0], ["bless"]]


def test_each_of_two_classes_casts_by_its_own_level_and_score(table):
    table.play("pc Ann hp=30 class=cleric1/wizard5 int=16 wis=12", THUG, "dmg Ann 20")
    table.play("cast Ann cure light wounds damage=4", "cast Ann bane on=Thug save=12")
    assert (table["Ann"].hp, table["Thug"].effects) == (15, [])
    assert "don't reach" in table.refuses("cast Ann prayer")


def test_a_spell_off_the_list_is_refused_unless_the_sheet_or_the_gm_says_otherwise(table):
    table.play(MIRA)
    assert "wizard list, only on these: cleric 1" in table.refuses("cast Mira bless")
    table.play("cast Mira bless anyway", "cast Mira bless level=1", "prepare Mira 1 bless")
    table.play("cast Mira bless")
    assert table["Mira"].slots[1] == 2


def test_a_domain_slot_and_a_domain_spell_need_each_other(table):
    table.play("pc Tor hp=9 class=cleric1 wis=11 domains=fire,healing")
    table.play(THUG, "cast Tor bless")
    assert "only the domain slot" in table.refuses("cast Tor bless")
    table.play("rest 8h", "cast Tor burning hands on=Thug")
    assert "no level 1 domain slot" in table.refuses("cast Tor burning hands on=Thug")
    table.play("rest 8h", "cast Tor cure light wounds", "cast Tor bless")
    assert table["Tor"].slots == [3, 0]


def test_a_cleric_gives_up_the_lowest_spell_or_the_one_named_but_no_domain_spell(table):
    prepared = '"1: bless, burning hands*; 2: aid, silence"'
    table.play(f"pc Tor hp=30 class=cleric3 wis=16 slots=0/2/2 prepared={prepared}")
    table.play("cast Tor cure light wounds lose=aid", "cast Tor cure light wounds")
    assert table["Tor"].prepared == ["burning hands", "silence"]
    table.play("cast Tor cure light wounds")
    assert "burning hands" in table.refuses("cast Tor cure light wounds")


@pytest.mark.parametrize(
    ("align", "allowed"), [("LG", ["cure"]), ("NE", ["inflict"]), ("N", ["cure", "inflict"])]
)
def test_alignment_decides_between_cures_and_inflicts(table, align, allowed):
    table.play(f'pc Tor hp=30 class=cleric3 align={align} slots=0/2 prepared="1: bless x2"', THUG)
    for kind in ("cure", "inflict"):
        (table.play if kind in allowed else table.refuses)(f"cast Tor {kind} light wounds Thug")
    assert table["Tor"].slots == [0, 2 - len(allowed)]


@pytest.mark.parametrize(
    ("cast", "damage", "slot"),
    [
        ("magic missile meta=empower damage=10", 22, 3),
        ("empowered magic missile damage=10", 22, 3),
        ("magic missile meta=maximize", 25, 4),
        ("ray of frost meta=empower,maximise attack=15 damage=2", 4, 5),
        ("magic missile meta=quicken damage=10", 15, 5),
        ("fireball level=5 damage=20 save=17", 10, 5),
        ("fireball level=5 meta=heighten damage=20 save=18", 20, 5),
        ("fireball level=5 meta=heighten damage=20 save=19", 10, 5),
    ],
)
def test_metamagic(table, cast, damage, slot):
    table.play(MIRA, THUG)
    slots = table["Mira"].slots
    table.play(f"cast Mira {cast} on=Thug")
    slots[slot] -= 1
    assert (200 - table["Thug"].hp, table["Mira"].slots) == (damage, slots)


def test_empower_reaches_penalties_and_negative_levels(table):
    table.play("pc Mira hp=40 class=wizard12 int=18 bab=6", "add Thug hp=90 level=12 str=20")
    table.play("cast Mira ray of enfeeblement on=Thug meta=empower attack=15 damage=3")
    table.play("cast Mira enervation on=Thug meta=empower attack=15 levels=3")
    assert figures(table["Thug"], "str negative_levels") == [8, 4]


def test_extend_doubles_a_duration(table):
    table.play(MIRA, "cast Mira shield meta=extend", "wait 17m")
    assert table["Mira"].ac == 14
    table.play("wait 1m")
    assert table["Mira"].ac == 10


@pytest.mark.parametrize(
    ("cast", "reason"),
    [
        ("Mira fireball meta=extend", "no duration to extend"),
        ("Mira fireball meta=heighten", "Add level=N"),
        ("Mira fireball meta=quicken,maximize", "level 10"),
        ("Mira fireball meta=maximize", "no level 6 slot"),
        ("Mira fireball meta=twin", "no metamagic feat"),
        ("Sora magic missile meta=quicken", "can't be quickened"),
    ],
)
def test_metamagic_that_does_not_fit(table, cast, reason):
    table.play(MIRA, "pc Sora hp=30 class=sorcerer10 cha=18", THUG)
    assert reason in table.refuses(f"cast {cast} on=Thug")


def test_a_spell_prepared_with_metamagic_keeps_it_and_its_own_dc(table):
    table.play(MIRA, THUG, "set Mira slots=0/0/0/1/0/1")
    table.play("prepare Mira 5 empowered fireball", "prepare Mira 3 fireball")
    table.play("cast Mira fireball on=Thug damage=20 save=17")
    assert (table["Thug"].hp, table["Mira"].prepared) == (190, ["empowered fireball"])
    table.play("cast Mira fireball on=Thug damage=20 save=17")
    assert (table["Thug"].hp, table["Mira"].prepared) == (175, [])


def test_a_name_matches_in_any_order_but_not_its_reverse(table):
    table.play('pc Ann hp=9 prepared="6: flesh to stone; 7: Hold Person (mass)"')
    assert "no stone to flesh prepared" in table.refuses("cast Ann stone to flesh")
    table.play("cast Ann mass hold person")
    assert table["Ann"].prepared == ["flesh to stone"]


def test_after_a_rest_other_spells_can_be_prepared(table):
    table.play("pc Ann 9 slots=0/2", "prepare Ann 1 sleep x2", "cast Ann sleep", "cast Ann sleep")
    table.play("rest 8h", "prepare Ann 1 shield,grease")
    assert table["Ann"].prepared == ["grease", "shield"]


def test_a_dynamic_caster_s_dc_goes_by_the_wizard_s_level_and_its_metamagic(table):
    table.play(KAI, "set Kai class=cleric5", "setting spell shield 22")
    assert "DC 30" in preview(table, "cast Kai hold person")
    assert "DC 38" in preview(table, "cast Kai fireball meta=empower")
    assert "DC 27" in preview(table, "cast Kai shield meta=extend")


@pytest.mark.parametrize(
    ("cast", "reason"),
    [
        ("Kai resist energy on=Kai save=2 control=1", "energy=acid|"),
        ("Kai hold person on=foes save=2 control=1", "its limit is 1"),
        ("Kai scorching ray on=foes save=2 control=1", "enough for 1"),
        ("Mira blindness/deafness on=Thug save=20", "as=blindness|deafness"),
    ],
)
def test_a_slip_is_refused_even_if_the_spell_would_have_failed(table, cast, reason):
    table.play(MIRA, KAI, THUG, "add Brute hp=9")
    assert reason in table.refuses(f"cast {cast}")


def test_with_no_target_help_is_for_the_caster_and_harm_for_nobody(table):
    table.play(MIRA, "pc Tor hp=9 class=cleric1 wis=12", THUG)
    table.play("cast Mira shield", "cast Mira mage armor", "cast Mira sleep", "cast Tor bless")
    assert table["Mira"].effects == ["shield", "mage armor", "bless"]
    assert (table["Thug"].effects, table["Mira"].slots[1]) == ([], 2)


def test_the_current_creature_casts_by_short_names(table):
    table.play(
        f"{MIRA} init=30",
        "add Goblin x2 from=- hp=50",
        "add Wolf from=- hp=50",
        "add Fire Giant from=- hp=50",
    )
    table.play("start", "cast fireb g*,w damage=20 save=1,1,1", "cast fire shield as=warm")
    assert [each.hp for each in table.state.creatures.values()] == [30, 30, 30, 30, 50]
    assert table["Mira"].effects == ["fire shield"]


def test_dismissing_ends_only_the_caster_s_own_spell(table):
    table.play(MIRA, "pc Bob 9", "pc Cid 9", "pc Dee 9", "cast Mira haste on=Bob,Cid")
    table.play("apply haste Dee", "dismiss Mira has on=Bob")
    assert [table[name].speed for name in ("Bob", "Cid", "Dee")] == [30, 60, 60]
    table.play("dismiss Mira haste")
    assert [table[name].speed for name in ("Bob", "Cid", "Dee")] == [30, 30, 60]
    assert "no haste running" in table.refuses("dismiss Mira haste")


@pytest.mark.parametrize(
    ("words", "needs"), [("defensively", 7), ("injury=9", 15), ("concentration=20", 15)]
)
def test_a_failed_concentration_check_loses_the_spell(table, words, needs):
    table.play(f'{MIRA} checks=concentration:5 feats="Combat Casting"')
    table.play(f"cast Mira shield {words} check={needs - 1}")
    assert figures(table["Mira"], "ac slots") == [10, [4, 4, 5, 4, 3, 1]]
    table.play(f"cast Mira shield {words} check={needs}")
    assert table["Mira"].ac == 14


def test_spell_focus_and_spell_penetration(table):
    feats = "Spell Focus (enchantment),Greater Spell Focus (Enchantment),Spell Penetration"
    table.play(f'{MIRA} feats="{feats}"', f"{THUG} sr=20")
    table.play("cast Mira slow on=Thug sr=9 save=17", "cast Mira hold person on=Thug sr=8 save=1")
    assert table["Thug"].effects == []
    table.play("cast Mira hold person on=Thug sr=9 save=18")
    assert has(table["Thug"], "paralyzed")


def test_a_printed_level_and_dc_come_first_and_the_house_rules_move_them(table):
    keys = 'casts_as=sorcerer cl=7 spell_dc=15 cha=16 level=9 prepared="3: fireball, hold person"'
    table.play(f"add Naga hp=60 {keys}", "pc Ann 90")
    assert "7d6 fire, Ref 18 half" in preview(table, "cast Naga fireball Ann")
    table.play("drain Naga 2 dc=10", "ability Naga cha 2", "set Naga slots=0/0/0/3")
    assert "5d6 fire, Ref 17 half" in preview(table, "cast Naga fireball Ann")


def test_a_spell_like_ability_goes_before_a_slot(table):
    innate = "hold: 1/day; casts hold person mass; cl 9; dc 30 | zap: 1/day; casts magic missile"
    table.play(f'add Hag hp=40 class=wizard1 int=12 abilities="{innate}"', "pc Ann 90")
    table.play("cast Hag mass ho Ann save=19", "cast Hag magic mis Ann")
    assert has(table["Ann"], "paralyzed")
    assert table["Hag"].slots == [3, 2]
    table.play("cast Hag magic missile Ann", "dismiss Hag mass hold person")
    assert table["Hag"].slots == [3, 1]
    assert lacks(table["Ann"], "paralyzed")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (
            "cast Mira fireb foes",
            "Fireball: 9d6 fire, Ref 17 half · Goblin 1,2: save 25% · Imp: resist 40%, save 50%",
        ),
        ("cast Mira scorch imp", "Scorching ray: 2 × ray, 4d6 fire · Imp: hit 75%, resist 40%"),
        ("cast Mira deep slumber imp", "10 HD: asleep for 9m, Will 17 negates · Imp: resist 40%"),
        ("cast Mira sleep foes", "· Imp: past the pool"),
        ("apply fireball g1 cl=5 dc=21", "Fireball: 5d6 fire, Ref 21 half · Goblin 1: save 5%"),
        ("use Imp breath on=Mira", "Breath: 4d6 cold, Ref 16 half · Mira: save 40%"),
        ("cast Kai fireball g1", "Goblin 1: save 30% · DC 30: drains 95%"),
    ],
)
def test_the_preview_gives_the_dice_the_dc_and_the_chances(table, line, shown):
    breath = 'abilities="breath: area; ref 16 half: 4d6 cold"'
    table.play(MIRA, KAI, "add Goblin x2 from=- hp=5 ref=1")
    table.play(f"add Imp from=- hp=30 level=3 type=outsider ref=6 sr=18 {breath}")
    assert shown in preview(table, line)


def test_the_preview_counts_a_bonus_against_this_very_spell(table):
    table.play(MIRA, "add Goblin x2 from=- hp=5", "add Husk hp=5 type=undead", "apply bless g1")
    shown = preview(table, "cast Mira fear foes")
    assert shown.endswith("Goblin 1: save 20% · Goblin 2: save 15% · Husk: immune")


def test_the_sheet_shows_each_level_s_dc(table):
    table.play("pc Ann hp=20 class=wizard5 int=14", "prepare Ann 1 sleep", "ability Ann int 2")
    shown = set(table.play("sheet Ann").splitlines())
    assert {"Level 1 (DC 12): 4/4 sleep", "Level 2 (DC 13): 3/3", "Level 3 (locked): 1/1"} <= shown


@pytest.mark.parametrize(
    ("typed", "spell"),
    [
        ("prot evil", "protection from evil"),
        ("missile Thug", "magic missile"),
        ("fireball T", "fireball"),
        ("summon monster 2 creature=wolf", "summon monster ii"),
        ("deafness on=Thug", "blindness/deafness"),
    ],
)
def test_a_spell_is_found_by_some_of_its_words(table, typed, spell):
    table.play("pc Ann hp=30 class=wizard13 int=18", THUG)
    assert f"casts {spell}" in table.play(f"cast Ann {typed}").lower()


def test_a_misspelt_spell_is_refused_with_the_nearest(table):
    table.play("pc Ann hp=30 class=wizard5 int=18")
    assert "fireball?" in table.refuses("cast Ann fierball")
    assert "resist energy?" in table.refuses("cast Ann resits energy energy=fire")


def test_the_held_cast_only_what_needs_no_words_or_gestures(table):
    table.play("pc Ann hp=30 class=wizard9 int=18", THUG, "cond Ann paralyzed")
    assert "gestures" in table.refuses("cast Ann magic missile on=Thug")
    assert "words" in table.refuses("cast Ann dimension door")
    table.play("cast Ann magic missile on=Thug meta=silent,still damage=5")
    table.play("uncond Ann paralyzed", "cond Ann grappling", "cast Ann dimension door")
    assert "gestures" in table.refuses("cast Ann shield")


def test_a_stat_blocks_spells_stand_until_its_score_is_lowered(table):
    table.play("add Herald hp=90 class=cleric14 wis=16 spell_dc=13", "pc Ann hp=90 level=20")
    table.play("prepare Herald 7 holy word x2", "cast Herald holy word on=Ann")
    table.play("ability Herald wis 1")
    assert "locked" in table.refuses("cast Herald holy word on=Ann")


def test_anyway_casts_with_no_slot_left_or_a_locked_spell(table):
    table.play("pc Mira hp=9 class=wizard5 int=12 slots=1/0/0/1", THUG)
    for spell in ("burning hands", "fireball"):
        assert "anyway" in table.refuses(f"cast Mira {spell} on=Thug")
        table.play(f"cast Mira {spell} on=Thug anyway damage=10 save=1")
    assert (table["Thug"].hp, table["Mira"].slots) == (180, [1, 0, 0, 0])


def test_a_personal_spell_is_for_its_caster_or_a_familiar(table):
    table.play(MIRA, "pc Brom hp=40", "pc Cat hp=4 familiar_of=Mira")
    assert "only on its caster" in table.refuses("cast Mira shield on=Brom")
    table.play("cast Mira shield on=Cat")
    assert table["Cat"].ac == 14


def test_a_cleric_who_names_no_domains_casts_what_only_a_domain_has(table):
    table.play("pc Tor hp=40 class=cleric8 wis=18", "add Orc from=- hp=40 align=CE will=7", MIRA)
    table.play("cast Tor holy smite on=Orc damage=20 save=10")
    assert table["Orc"].hp == 20
    table.refuses("cast Tor burning hands on=Orc")
    table.refuses("cast Mira holy smite on=Orc")
    table.play("set Tor domains=fire,sun")
    table.refuses("cast Tor holy smite on=Orc")


@pytest.mark.parametrize(
    ("prepared", "told"),
    [
        ("1 fireball", "fireball needs level 3"),
        ("4 empowered fireball", "empowered fireball needs level 5"),
        ("1 sleep,bless", "bless isn't on Mira's list"),
    ],
)
def test_preparing_against_the_class_list_is_pointed_out(table, prepared, told):
    assert told in table.play(MIRA, f"prepare Mira {prepared}")


def test_preparing_by_the_book_draws_no_remark(table):
    table.play(MIRA, "pc Tor hp=9 class=cleric1 wis=16")
    log = table.play("prepare Mira 4 fireball,extended haste,own", "prepare Tor 1 burning hands*")
    assert "By the book" not in log


def test_a_score_may_be_chosen_by_its_whole_name(table):
    table.play(THUG, "apply bestow curse Thug as=strength")
    assert table["Thug"].str == 4


@pytest.mark.parametrize("typed", ["zed's acid arrow on=Orc", "zeds acid arrow"])
def test_a_spell_named_for_its_wizard_is_suggested_without_the_name(table, typed):
    table.play("pc Mira hp=20 class=wizard5 int=16", "add Orc from=- hp=9")
    assert "Did you mean acid arrow?" in table.refuses(f"cast Mira {typed}")


def test_a_caster_with_no_casting_score_is_told_so_in_words(table):
    table.play("pc Odo 20 class=wizard3 int=16", "set Odo int=- slots=2/2")
    assert "and Odo has none." in table.refuses("cast Odo shield")


def test_a_cleric_gives_up_a_spell_for_just_those_that_the_srd_picks_out_by_name():
    cleric, spells = Sheet("Tor", 9, classes=(ClassLevels("cleric", 20),)), catalogue("spells")
    found = {name for name in spells.names() if _is_spontaneous(cleric, spells.ability(name))}
    assert found == {name for name in spells.names() if {"cure", "inflict"} & set(name.split())}
