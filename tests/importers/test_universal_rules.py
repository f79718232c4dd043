"""What the bare names of a Pathfinder block do in play, and what other paragraphs do to them."""

import pytest

from rules.refusal import Refusal
from tests.importers.test_special_abilities import PATHFINDER, horror
from tracker.content.completeness import left_to_gm
from tracker.importers.files import read_text

BITE = "attack Bog Ann bite attack=15 damage=1"
SLAY = "dmg Ann 200 by=Bog"
SPRAY = "Spray (Su) 30-foot cone, 2d6 acid damage, Reflex DC 14 half."
VENOM = "Poison (Ex) {}; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str; cure {}."
POX = (
    "Disease (Ex) Bog pox: Bite—injury; save Fort DC 14; onset {}; frequency 1/day; "
    "effect 1 Str damage and 1 Cha damage; cure {} consecutive saves."
)


@pytest.fixture
def meet(table, tmp_path):
    def meet(ann="", change=("", ""), **parts):
        blanks = {"aura": "-", "rider": "", "listed": "-", "spell_likes": "", "text": ""}
        (tmp_path / "foe.txt").write_text(PATHFINDER.format(**blanks | parts).replace(*change))
        table.play(f"pc Ann hp=100 level=4 con=10 {ann}", f"import {tmp_path / 'foe.txt'}")
        table.play("start", "init Bog 20", "init Ann 1")
        return table

    return meet


def test_a_grab_has_its_bonus(meet):
    table = meet(rider=" plus grab")  # 8 for base attack, 5 for Str, 4 for size and 4 for grab
    assert "22" in table.play(f"{BITE} check=1,1")
    assert "grappling" in table["Ann"].conditions


def test_blood_is_drained_once_in_each_turn_of_the_hold(meet):
    table = meet(rider=" plus grab", listed="blood drain (1 Constitution)")
    table.play(f"{BITE} check=20,1", "next")
    assert table.creature("Ann").ability_damage == {"con": 1}
    table.play("next", "grapple Bog Ann check=20,1", "next")
    assert table.creature("Ann").ability_damage == {"con": 2}


def test_one_who_burns_gets_no_free_save_and_a_critical_hit_adds_no_fire(meet):
    table = meet(rider=" plus burn", listed="burn (1d1, DC 19)")
    table.play("attack Bog Ann bite attack=20 confirm=19 damage=2 save=1 duration=3")
    assert table["Ann"].hp == 100 - 12 - 1
    assert "full-round action" in table.play("next")
    assert table["Ann"].hp == 100 - 12 - 2


def test_a_burn_hurts_one_who_strikes_with_a_natural_weapon(meet):
    table = meet('attacks="bite +20 1d4"', rider=" plus burn", listed="burn (1d1, DC 19)")
    table.play("next", "attack Ann Bog attack=15 save=20")
    assert table["Ann"].hp == 99


@pytest.mark.parametrize(
    "parts",
    [
        {"rider": " plus bleed", "listed": "bleed (2)"},
        {"rider": " plus bleed 2", "listed": "bleed 2"},
        {"rider": " plus 2 bleed"},
    ],
)
def test_a_bleed_however_it_is_printed(meet, parts):
    table = meet(**parts)
    table.play(BITE, "next")
    assert table["Ann"].hp == 100 - 6 - 2


def test_a_touch_that_deals_no_damage_still_brings_its_bleed(meet):
    table = meet(listed="bleed (2)", change=("bite +12 (1d8+5)", "touch +12 (bleed)"))
    table.play("attack Bog Ann touch attack=15", "next")
    assert table["Ann"].hp == 98


@pytest.mark.parametrize(("ann", "nauseated"), [("", True), ("dr=20/-", False)])
@pytest.mark.parametrize(
    "parts",
    [
        {"listed": "distraction (DC 30)"},
        {
            "text": "Gall (Ex) A creature damaged by its bite must make a DC 30 Fortitude save "
            "or be nauseated for 1 round."
        },
    ],
)
def test_what_comes_with_damage_needs_a_wound(meet, parts, ann, nauseated):
    table = meet(f"fort=-20 {ann}", **parts)
    table.play(BITE)
    assert ("nauseated" in table["Ann"].conditions) == nauseated


def test_a_web_is_harder_to_burst_than_to_slip(meet):
    table = meet(listed="web (+9 ranged, DC 15, 11 hp)")
    table.play("use Bog web on=Ann attack=15")
    (web,) = table.creature("Ann").effects
    assert (web.escape_dc, web.break_dc, web.points) == (15, 19, 11)


def test_one_who_strikes_at_a_trampler_has_no_save(meet):
    table = meet(listed="trample (2d8+15, DC 25)")
    table.play("use Bog trample on=Ann damage=5 save=20")
    assert table["Ann"].hp == 90
    table.play("next", "next", "use Bog trample on=Ann damage=5 as=unsaved")
    assert table["Ann"].hp == 70


def test_a_swallow_tells_what_follows_a_cut(meet):
    table = meet(rider=" plus grab", listed="swallow whole (1d1 bludgeoning, AC 21, 20 hp)")
    table.play(f"{BITE} check=20,1", "next", "next")
    table.play("use Bog swallow on=Ann check=20,1 damage=1", "next")
    assert table.creature("Ann").effects[0].points == 20
    assert "cuts its way out" in table.play("attack Ann Bog +9 1d4 attack=15")


def test_ferocity_leaves_it_staggered_and_bleeding(meet):
    table = meet(change=("OFFENSE", "Defensive Abilities ferocity\nOFFENSE"))
    table.play("Bog -35", "Bog -35", "next", "next stabilise=99")
    assert (table["Bog Horror"].hp, "staggered" in table["Bog Horror"].conditions) == (-3, True)


@pytest.mark.parametrize(
    ("parts", "name"),
    [
        ({"rider": " plus grab", "text": "Tongue (Ex) Its tongue can grapple alone."}, "grab"),
        ({"listed": "constrict (1d4)", "text": "Coils (Su) Constriction saps will."}, "constrict"),
        ({"listed": "fast swallow, swallow whole (1d4 acid, AC 12, 6 hp)"}, "swallow whole"),
        ({"aura": "stench (DC 13, 10 rounds)", "text": "Rot (Ex) Rain ends its stench."}, "stench"),
        ({"rider": " plus attach", "listed": "blood drain (1 Con)"}, "blood drain"),
        ({"rider": " plus attach"}, "attach"),
        ({"rider": " plus 1 Con drain and grab"}, "grab"),
        ({"listed": "spray", "text": f"{SPRAY}\nTaint (Su) All its acid damage is vile."}, "spray"),
        (
            {
                "listed": "rend (2 claws, 1d6+7)",
                "text": "Argent (Su) Its natural weapons count as silver.",
            },
            "rend",
        ),
        ({"rider": " plus 1d6 fire plus burn", "listed": "burn (1d6, DC 14)"}, "burn"),
        ({"listed": "spray (3/day)", "text": SPRAY}, "spray"),
        ({"listed": "spray (usable every 3 rounds)", "text": SPRAY}, "spray"),
        ({"listed": "constrict (bite, 1d4)"}, "constrict"),
        ({"text": VENOM.format("Skin—contact", "1 save")}, "poison"),
        ({"rider": " plus poison", "text": VENOM.format("Bite—injury", "2 saves")}, "poison"),
    ],
)
def test_what_may_be_changed_or_differ_is_left_to_the_gm(parts, name):
    assert name in left_to_gm(horror(**parts).sheet)


def test_what_another_paragraph_changes_is_told_with_it_and_rolls_its_save(meet):
    hooves = "Hooves (Ex) It is shod with iron. Those it tramples fall prone."
    table = meet(listed="trample (2d8+15, DC 25)", text=hooves)
    told = table.play("use Bog trample on=Ann save=2")
    assert all(each in told for each in ("Hooves: Those it tramples fall prone.", "2d8+15", "Ref"))
    assert table["Ann"].hp == 100


def test_a_spawn_of_another_sort_does_not_make_the_slain_rise():
    text = "Create Spawn (Ex) It can cough up a young one as a full-round action."
    assert horror(listed="create spawn", text=text).sheet.spawn is None


def test_slips_of_typesetting_in_an_attack_line():
    (bite,), (tail, _) = horror(rider=" plus grab/19-20) ortail +9 (1d4").sheet.full_attacks
    assert (bite.threat, bite.riders[0].name, tail.name) == (19, "grab", "tail")


def test_ferocity_never_stabilises_and_lasts_to_minus_its_con(meet):
    table = meet(change=("OFFENSE", "Defensive Abilities ferocity\nOFFENSE"))
    assert "last stand" not in table.play("next", "next")
    table.play("Bog -41", "Bog -41", "next", "next stabilise=1")
    assert (table["Bog Horror"].hp, table.creature("Bog Horror").death) == (-15, None)
    table.play("next", "next")
    assert "dead" in table["Bog Horror"].conditions


def test_a_stench_spares_whatever_has_one(meet):
    table = meet(aura="stench (DC 30, 10 rounds)")
    table.play("add Reeker from=orc", 'set Reeker ability="stench: on exposure; fort 9: sickened"')
    table.play("use Bog stench on=Ann,Reeker save=2,2")
    assert ["sickened" in table[each].conditions for each in ("Ann", "Reeker")] == [True, False]


def test_a_rake_overcomes_what_its_claws_do(meet):
    evil = ("magical beast", "outsider (evil)")
    table = meet("dr=20/evil", evil, rider=" plus grab", listed="rake (2 claws +12, 1d6+5)")
    table.play(f"{BITE} check=20,1", "next", "next", "use Bog rake on=Ann attack=15,15 damage=1,1")
    assert table["Ann"].hp == 100 - 3 * 6


def test_a_pincer_is_a_natural_weapon():
    text = PATHFINDER.format(aura="-", rider="", listed="-", spell_likes="", text="")
    (reading,) = read_text(text.replace("claws", "pincers").replace("OFFENSE", "DR 5/magic"))
    assert "magic" in reading.sheet.full_attacks[0][1].damage[0].kinds


@pytest.mark.parametrize(
    ("cure", "saves", "harm", "is_cured"),
    [
        (2, "20,20", 0, True),
        (2, "20,1,20", 1, False),
        (2, "1,20,20", 1, True),
        (3, "20,20,1", 1, False),
        (3, "20,20,20", 0, True),
    ],
)
def test_a_disease_allows_a_save_after_its_onset(meet, cure, saves, harm, is_cured):
    table = meet(rider=" plus disease", text=POX.format("1 day", cure))
    table.play(f"{BITE} save=1", "end")
    struck = sum("takes 1 Str" in table.play(f"wait 1d save={die}") for die in saves.split(","))
    assert (struck, "diseased" not in table["Ann"].conditions) == (harm, is_cured)


@pytest.mark.parametrize(("onset", "days"), [("3 days", 3), ("1d3 days", 1), ("1d3 days", 3)])
def test_a_disease_first_strikes_at_its_onset(meet, onset, days):
    table = meet("fort=-20", rider=" plus disease", text=POX.format(onset, 2))
    table.play(f"{BITE} save=1 duration={days}", "end", f"wait {days * 24 - 1}h")
    assert not table.creature("Ann").ability_damage
    table.play("wait 2h save=1")
    assert table.creature("Ann").ability_damage == {"str": 1, "cha": 1}


def test_a_grab_that_is_left_to_the_gm_keeps_its_bonus(meet):
    table = meet(rider=" plus grab", text="Tongue (Ex) Its tongue can grapple alone.")
    assert "strong grip" in table.play("grapple Bog Ann attack=15 check=1,1")


def test_a_drain_whose_paragraph_is_not_understood_is_told_and_not_dealt(meet):
    text = "Wisdom Drain (Su) Its fangs deal 1d4 points of Wisdom drain to all but the pious."
    table = meet(rider=" plus 1d4 Wisdom drain", text=text)
    assert "the pious" in table.play(BITE)
    assert not table.creature("Ann").ability_drain


def test_poison_use_is_no_poison(meet):
    table = meet(rider=" plus poison", change=("SPECIAL ABILITIES", "SQ poison use"))
    assert "poison use" not in [each.name for each in table.creature("Bog Horror").sheet.abilities]


def test_the_undead_do_not_bleed(meet):
    table = meet(rider=" plus bleed", listed="bleed (2)")
    table.play("add Husk from=orc type=undead con=- hp=50")
    table.play("attack Bog Husk bite attack=15 damage=1 anyway")
    assert not table.creature("Husk").effects


@pytest.mark.parametrize(("mark", "lost"), [("Su", 8), ("Ex", 3)])
def test_damage_reduction_does_not_meet_a_supernatural_ability(meet, mark, lost):
    text = f"Spray ({mark}) 30-foot cone, 2d6 piercing damage, Reflex DC 14 half."
    table = meet("dr=5/-", listed="spray", text=text)
    table.play("use Bog spray on=Ann damage=8 save=1")
    assert table["Ann"].hp == 100 - lost


@pytest.mark.parametrize(
    "text",
    ["Acid (Ex) Its slime eats nothing but wood.", "Slime (Ex) Stone is safe from its acid."],
)
def test_a_paragraph_on_an_energy_is_told_with_what_deals_it(text):
    sheet = horror(listed="constrict (1d4 plus 1d6 acid)", text=text).sheet
    (constrict,) = (each for each in sheet.abilities if each.name == "constrict")
    assert "constrict" in left_to_gm(sheet)
    assert text.partition(") ")[2] in constrict.text


def test_blood_is_not_drained_from_one_who_is_let_go_before_the_turn_ends(meet):
    table = meet(rider=" plus grab", listed="blood drain (1 Constitution)")
    table.play(f"{BITE} check=20,1", "next", "next", "release Bog", "next")
    assert table.creature("Ann").ability_damage == {"con": 1}


def test_a_further_dose_makes_one_course_harder_and_longer(meet):
    table = meet("str=18", rider=" plus poison", text=VENOM.format("Bite—injury", "1 save"))
    table.play(f"{BITE} save=1")
    assert "DC 16" in table.play(f"{BITE} save=1")
    assert "DC 18" in table.play(f"{BITE} save=20")
    rounds = [table.play("next save=1") + table.play("next") for _ in range(7)]
    assert [each.count("DC 16") for each in rounds] == [1, 1, 1, 1, 1, 0, 0]
    assert "poisoned" not in table["Ann"].conditions


def test_a_pin_in_a_later_round_deals_the_damage_of_the_grab(meet):
    table = meet(rider=" plus grab")
    table.play(f"{BITE} check=20,1", "pin Bog Ann check=20,1")
    assert table["Ann"].hp == 100 - 6
    table.play("next", "next", "pin Bog Ann check=20,1 damage=1")
    assert table["Ann"].hp == 100 - 12


def test_a_trample_hurts_each_target_once_a_round(meet):
    table = meet(listed="trample (1d1+9, DC 25)")
    table.play("pc Bo hp=100", "use Bog trample on=Ann save=1")
    table.play("use Bog trample on=Ann,Bo as=unsaved")
    assert (table["Ann"].hp, table["Bo"].hp) == (90, 90)
    assert "-4" in table.play("aoo Bo Bog +5 1d4 attack=2 anyway")
    table.play("init Bo 0", "next", "next", "next", "use Bog trample on=Ann save=1")
    assert table["Ann"].hp == 80


def test_an_elephant_tramples_each_target_once_a_round(table):
    table.play("pc Ann hp=100", "add elephant", "start")
    table.play(*["use elephant trample on=Ann save=1 damage=5"] * 2)
    assert table["Ann"].hp == 80


def test_the_staggered_cannot_trample(meet):
    table = meet(listed="trample (2d8+15, DC 25)")
    with pytest.raises(Refusal, match="full round"):
        table.play("cond Bog staggered", "use Bog trample on=Ann")


def test_a_rake_comes_once_a_turn(meet):
    table = meet(rider=" plus grab", listed="rake (2 claws +12, 1d6+5)")
    table.play(f"{BITE} check=20,1", "next", "next", "use Bog rake on=Ann")
    with pytest.raises(Refusal, match="already"):
        table.play("use Bog rake on=Ann")
    table.play("next", "next", "use Bog rake on=Ann")


def test_a_rend_follows_two_hits_of_one_round_however_they_are_typed(meet):
    table = meet(listed="rend (2 claws, 1d1+19)")
    claw = "attack Bog Ann claw attack=15 damage=1"
    table.play(claw, "next", "next", claw, BITE)
    assert table["Ann"].hp == 100 - 3 * 6
    table.play(claw)
    assert table["Ann"].hp == 100 - 4 * 6 - 20
    table.play(claw, claw)
    assert table["Ann"].hp == 100 - 6 * 6 - 20


def test_a_creature_is_safe_from_its_own_breath(meet):
    table = meet(listed="breath weapon (30-ft. cone, 4d6 fire damage, Reflex DC 15 for half)")
    table.play("use Bog breath on=Bog,Ann damage=10 save=1,1")
    assert (table["Bog Horror"].hp, table["Ann"].hp) == (68, 90)


def test_one_who_is_immune_to_fire_does_not_catch_fire(meet):
    table = meet("immune=fire fort=0", rider=" plus burn", listed="burn (1d6, DC 99)")
    table.play(f"{BITE} save=1")
    assert not table.creature("Ann").effects


@pytest.mark.parametrize("amounts", [("1", "4"), ("4", "1")])
def test_the_worse_of_two_bleeds_counts(meet, tmp_path, amounts):
    table = meet(rider=" plus bleed", listed=f"bleed ({amounts[0]})")
    other = (tmp_path / "foe.txt").read_text().replace("Bog", "Fen")
    (tmp_path / "foe.txt").write_text(other.replace(f"({amounts[0]})", f"({amounts[1]})"))
    table.play(f"import {tmp_path / 'foe.txt'}", "init Fen 0")
    table.play(BITE, BITE.replace("Bog", "Fen"), "next")
    assert table["Ann"].hp == 100 - 12 - 4


@pytest.mark.parametrize("then", [("Bog -34", "next", "next"), ("Bog -36",)])
def test_ferocity_staggers_at_once_and_at_zero(meet, then):
    table = meet(change=("OFFENSE", "Defensive Abilities ferocity\nOFFENSE"))
    table.play("Bog -34", *then)
    assert "staggered" in table["Bog Horror"].conditions


def test_a_frightful_presence_spares_its_allies(meet):
    table = meet(aura="frightful presence (60 ft., DC 21)")
    table.play("add orc", "use Bog frightful on=orc,Ann save=1,1")
    assert ["panicked" in table[each].conditions for each in ("Orc", "Ann")] == [False, True]


def test_a_split_is_told_and_gives_no_immunity(meet):
    table = meet(change=("OFFENSE", "Defensive Abilities split (slashing, 10 hp)\nOFFENSE"))
    assert "half" in table.play("dmg Bog 5 slashing")
    assert table["Bog Horror"].hp == 63


def test_a_web_has_a_range_and_can_be_cut(meet):
    table = meet('attacks="axe +9 1d8"', listed="web (+9 ranged, DC 15, 11 hp)")
    with pytest.raises(Refusal, match="50 ft"):
        table.play("use Bog web on=Ann range=60")
    table.play("use Bog web on=Ann attack=15", "next", "sunder Ann Ann of=web attack=15 damage=8")
    assert table.creature("Ann").effects[0].points == 11 - 3


def test_rest_does_not_heal_what_a_disease_has_harmed(meet):
    table = meet(rider=" plus disease", text=POX.format("1 day", 2))
    table.play(f"{BITE} save=1", "end", "wait 1d save=1", "ability Ann dex 1", "rest")
    assert table.creature("Ann").ability_damage == {"str": 1, "cha": 1}


def test_two_diseases_are_caught_apart(meet, tmp_path):
    table = meet(rider=" plus disease", text=POX.format("1 day", 2))
    (tmp_path / "foe.txt").write_text((tmp_path / "foe.txt").read_text().replace("Bog", "Fen"))
    table.play(f"import {tmp_path / 'foe.txt'}")
    table.play(f"{BITE} save=1", f"{BITE} save=1".replace("Bog", "Fen"))
    assert [each.name for each in table.creature("Ann").effects] == ["bog pox", "fen pox"]


def test_a_paragraph_on_an_energy_is_told_with_each_hit_that_deals_it(meet):
    table = meet(rider=" plus 1d6 acid and grab", text="Acid (Ex) Its slime eats only wood.")
    assert "only wood" in table.play(BITE)
    assert "only wood" not in table.play("attack Bog Ann claw attack=15")
    assert "grab" in left_to_gm(table.creature("Bog Horror").sheet)


@pytest.mark.parametrize(
    ("parts", "name"),
    [
        ({"rider": " plus poison", "text": VENOM.format("Bite—contact", "1 save")}, "poison"),
        ({"listed": "web (+3 ranged, DC 15, 11 hp)"}, "web"),
        (
            {
                "rider": " plus grab), tail +9 (1d4 plus grab",
                "listed": "swallow whole (1d4 acid, AC 12, 6 hp)",
            },
            "swallow whole",
        ),
    ],
)
def test_a_form_whose_rule_cannot_all_run_is_left_to_the_gm(parts, name):
    assert name in left_to_gm(horror(**parts).sheet)


def test_the_first_of_its_weaknesses_runs_too(meet):
    table = meet(change=("OFFENSE", "Weaknesses sunlight powerlessness\nOFFENSE"))
    with pytest.raises(Refusal, match="attack"):
        table.play("scene sunlight", BITE)


def test_natural_invisibility_is_not_purged(meet):
    table = meet(change=("OFFENSE", "Defensive Abilities natural invisibility\nOFFENSE"))
    table.play("pc Bo cleric 5 hp=30 wis=16", "cast Bo invisibility purge on=Bo,Bog anyway")
    assert "concealment" in table.play("attack Ann Bog +9 1d4 attack=15")


def test_the_ways_to_avoid_a_gaze_are_told_on_its_first_turn(table):
    table.play("pc Ann hp=20", "add basilisk", "init basilisk 20", "init Ann 1")
    assert "averts its eyes" in table.play("start")
    assert "averts its eyes" not in table.play("next", "next")


def test_a_greater_rend_counts_only_the_claws(meet):
    table = meet(listed="rend (2 claws, 1d1+9; 3 claws, 1d1+19)")
    assert "1d1+19 in all" in table.play("full Bog Ann attack=15,15,15 damage=1,1,1,1")
    assert table["Ann"].hp == 100 - 3 * 6 - 10


def test_a_draining_critical_hit_feeds_it_five_a_level(meet):
    table = meet(rider=" plus energy drain", listed="energy drain (1 level, DC 20)")
    assert "10 temporary hp" in table.play("attack Bog Ann bite attack=20 confirm=19 damage=2")


@pytest.mark.parametrize(
    ("rider", "line"), [("", "use Bog energy drain on=Ann"), (" plus energy drain", BITE)]
)
def test_a_drain_tells_what_else_its_paragraph_says(meet, rider, line):
    text = 'Energy Drain (Su) Its "kiss" bestows one negative level. The victim must be grappled.'
    table = meet(rider=rider, listed="energy drain", text=text)
    assert "must be grappled" in table.play(line)
    table.play("attack Bog Ann claw attack=15")
    assert len(table.creature("Ann").negative_levels) == 1


def test_a_drain_that_tells_more_is_still_doubled_by_a_critical_hit(meet):
    text = "Energy Drain (Su) It bestows one negative level, but only at night."
    table = meet(rider=" plus energy drain", listed="energy drain", text=text)
    table.play("attack Bog Ann bite attack=20 confirm=19 damage=2")
    assert len(table.creature("Ann").negative_levels) == 2


def test_a_slow_poison_says_when_its_next_save_is_due(meet):
    text = VENOM.format("Bite—injury", "1 save").replace("round", "minute")
    table = meet(rider=" plus poison", text=text)
    assert "against the poison in 1 minute" in table.play(f"{BITE} save=1")


def test_victims_who_become_its_kind_themselves_rise_as_that_kind(meet):
    text = "Create Spawn (Su) Any humanoids slain by it become wights themselves in 1d4 rounds."
    assert "will rise as a wight in" in meet(listed="create spawn", text=text).play(SLAY)


@pytest.mark.parametrize(
    "text",
    [
        "A humanoid creature killed by its Strength damage becomes a wight in 1d4 rounds.",
        "Any humanoid slain by it becomes a wight in 1d4 rounds. Spawn take a -2 penalty on saves.",
    ],
)
def test_a_spawning_with_a_limit_is_told_at_the_kill_and_dooms_nobody(meet, text):
    table = meet(listed="create spawn", text=f"Create Spawn (Su) {text}")
    assert f"yours to run. {text}" in table.play(SLAY)
    assert not table.creature("Ann").rising


@pytest.mark.parametrize(
    ("limit", "size", "holds"),
    [("Huge", "huge", True), ("Huge", "gargantuan", False), ("any size", "gargantuan", True)],
)
def test_a_grab_with_its_own_limit_of_size(meet, limit, size, holds):
    table = meet(f"size={size}", rider=" plus grab", listed=f"grab ({limit})")
    table.play(f"{BITE} check=20,1")
    assert ("grappling" in table["Ann"].conditions) == holds


def test_pincers_bludgeon(meet):
    table = meet("dr=5/bludgeoning", change=("bite", "pincers"))
    table.play("attack Bog Ann pincers attack=15 damage=1")
    assert table["Ann"].hp == 100 - 6


def test_what_is_not_understood_of_a_swarms_attack_is_told_with_it(meet):
    text = "Gnaw (Ex) Against helpless targets, its attack deals 6d6 points of damage."
    table = meet(change=("Melee ", "Melee swarm (1d6) or "), listed="gnaw", text=text)
    assert "Against helpless targets" in table.play("attack Bog Ann swarm")


def test_a_blood_drain_that_rides_on_a_hit_is_left_to_the_gm(meet):
    table = meet(rider=" plus blood drain", listed="blood drain (1d4 Con)")
    told = table.play(BITE)
    assert "yours to run. blood drain (1d4 Con)" in told
    assert "holds" not in told


def test_a_fear_aura_is_supernatural(meet):
    table = meet(aura="fear (10 ft., frightened for 1d4 rounds, Will DC 16 negates)")
    table.play('apply "antimagic field" on=Ann', "use Bog fear on=Ann save=1")
    assert "frightened" not in table["Ann"].conditions


def test_a_drain_that_another_paragraph_defines_is_left_to_the_gm(meet):
    knives = "Black Fangs (Su) Its fangs bestow one negative level, unless it is a full moon."
    table = meet(rider=" plus energy drain", listed="black fangs", text=knives)
    assert "full moon" in table.play(BITE)
    assert table["Ann"].hp == 100 - 6


def test_an_immunity_is_not_taken_for_what_a_hit_brings(meet):
    change = ("Will +3", "Will +3\nImmune curse effects")
    assert "immune" not in meet(change=change, rider=" plus curse").play(BITE)
