"""The exceptions and limits on the pages of feats, domains and classes."""

import pytest

from tests.rules.staging import has, lacks

THUG = 'add Thug from=- hp=200 ac=10 type=humanoid attacks="club +5 1d6"'
DRAKE = (
    "add Drake from=- hp=90 level=12 bab=12 size=huge con=10 "
    'attacks="bite +15 2d6 and 2 wings +10 1d6" feats="Hover, Flyby Attack, Awesome Blow"'
)


def fight(table, first, *others):
    table.play(*others, THUG, f"init {first} 20 Thug 10", "start")


@pytest.mark.parametrize("stance", ["pa=2", "expertise=2", "defensive"])
def test_a_stance_is_chosen_only_on_ones_own_turn(table, stance):
    fight(table, "Ann", "pc Ann fighter 4 gear=longsword")
    table.play("next")
    assert "own turn" in table.refuses(f"aoo Ann Thug {stance}")
    table.play("next", f"attack Ann Thug {stance}", "next", f"aoo Ann Thug {stance}")


def test_an_awesome_blow_is_a_standard_action(table):
    fight(table, "Drake", DRAKE)
    assert "charge" in table.refuses("attack Drake Thug awesome charge")
    assert "opportunity" in table.refuses("aoo Drake Thug awesome")


def test_halting_to_hover_takes_the_move_action(table):
    fight(table, "Drake", DRAKE)
    table.play("use Drake hover")
    assert "full attack" in table.refuses("full Drake Thug")
    table.play("next", "next", "full Drake Thug")


@pytest.mark.parametrize("flight", ["attack Drake Thug flyby", "sprint Drake"])
def test_flying_on_ends_a_hover_and_its_cloud(table, flight):
    fight(table, "Drake", DRAKE)
    table.play("use Drake hover", "use Drake cloud on=Thug", "next", "next")
    assert "Cloud of debris ends" in table.play(flight)


@pytest.mark.parametrize("hold", ["cond Drake grappling", "apply slow Drake cl=5 dc=40 save=2"])
def test_an_attack_on_the_move_needs_a_move(table, hold):
    fight(table, "Drake", DRAKE)
    assert "one move in all" in table.play("attack Drake Thug flyby")
    table.play(hold)
    assert "can't move and attack" in table.refuses("attack Drake Thug flyby")


def test_a_flier_is_told_its_pace(table):
    table.play(DRAKE, "cond Drake flying")
    assert "4 times its flying speed" in table.play("sprint Drake")


def test_running_past_ones_con_takes_ever_harder_checks(table):
    fight(table, "Ann", "pc Ann hp=20 con=2 feats=Endurance")
    assert "Con check" not in table.play(*["sprint Ann", "next", "next"] * 2)
    assert "+4 (endurance) = 10 vs DC 10" in table.play("sprint Ann check=10", "next", "next")
    assert "runs up to" not in table.play("sprint Ann check=10", "next", "next")
    assert "out of breath" in table.refuses("sprint Ann")


def test_a_pause_starts_the_count_of_rounds_again(table):
    fight(table, "Ann", "pc Ann hp=20 con=1")
    assert "Con check" not in table.play("sprint Ann", *["next"] * 4, "sprint Ann")


def test_unfamiliar_armor_hampers_riding(table):
    table.play('pc Ann wizard 1 gear="chain shirt"', 'pc Bo fighter 1 gear="chain shirt"')
    assert "= 8" in table.play("check Ann ride check=10")
    assert "-2" not in table.play("check Bo ride check=10")


def test_quick_draw_is_told_at_the_draw(table):
    fight(table, "Ann", 'pc Ann fighter 1 gear="longsword, dagger" feats="Quick Draw"')
    assert "no action" in table.play("wield Ann dagger")


def test_metamagic_tells_what_it_costs_and_changes(table):
    fight(table, "Ann", 'pc Ann sorcerer 6 cha=16 feats="Enlarge Spell, Extend Spell"')
    told = table.play("cast Ann magic missile on=Thug meta=enlarge")
    assert "range is doubled" in told
    assert "full-round action" in told
    assert "no duration" in table.refuses("cast Ann detect magic meta=extend")


@pytest.mark.parametrize(
    ("dice", "told", "left"),
    [("3", "uses scroll", 1), ("2,5", "may try again", 2), ("2,4", "mishap", 1)],
)
def test_a_scroll_beyond_its_reader_takes_a_check(table, dice, told, left):
    table.play('pc Ann wizard 3 int=16 gear="scroll of fireball x2"', THUG)
    assert told in table.play(f"use Ann scroll on=Thug check={dice}")
    assert (table["Thug"].hp < 200) == (dice == "3")
    assert ("1 left" in table.log) == (left == 1)


def test_armor_may_spoil_a_scroll(table):
    table.play('pc Ann wizard 5 int=16 gear="chain shirt, scroll of fireball"', THUG)
    assert "fails" in table.play("use Ann scroll on=Thug chance=20")
    assert table["Thug"].hp == 200


def test_the_magic_domain_reads_at_half_the_level(table):
    table.play('pc Ann cleric 6 wis=16 int=14 domains=magic gear="scroll of fireball"', THUG)
    assert "+3 (caster level)" in table.play("use Ann scroll on=Thug check=10")


def test_the_travel_domain_spends_one_use_a_round(table):
    fight(table, "Ann", "pc Ann cleric 6 wis=16 domains=travel")
    table.play("next", "apply hold person Ann cl=5 dc=40 save=2", "next")
    assert "uses of free movement" not in table.play("dmg Thug 1", "dmg Thug 1")


def test_the_war_domain_asks_for_its_feats(table):
    assert "Weapon Focus" in table.play("pc Ann cleric 1 domains=war")


def test_a_song_needs_its_ranks_if_any_are_typed(table):
    table.play("pc Ann bard 9 skills=perform:11", "pc Bo bard 9", "use Bo greatness on=Ann")
    table.refuses("use Ann greatness on=Bo")
    table.play("set Ann skills=perform:12", "use Ann greatness on=Bo")


def test_a_song_fades_for_one_who_can_no_longer_hear(table):
    fight(table, "Ann", "pc Ann bard 1", "pc Bo hp=9")
    table.play("use Ann courage", "cond Bo deafened", *["next"] * 18)
    assert "courage" in table.play("why Ann attack")
    assert "courage" not in table.play("why Bo attack")


def test_a_druid_waits_a_day_after_metal(table):
    table.play('pc Ann druid 5 wis=16 gear="chain shirt"', "take Ann chain shirt")
    assert "metal" in table.refuses("cast Ann barkskin")
    assert "metal" in table.refuses("use Ann wild creature=wolf")
    table.play("wait 24h", "cast Ann barkskin")


def test_woodland_stride_passes_through_thorns(table):
    table.play("pc Ann druid 2 hp=40", "pc Bo druid 1 hp=40", "apply wall of thorns Ann,Bo cl=9")
    assert (table["Ann"].hp, table["Bo"].hp) == (40, 25)


def test_an_elemental_shape_brings_its_feats(table):
    table.play("pc Ann druid 16 wis=18", THUG)
    table.play("add Gust from=- hp=9 level=2 type=elemental size=small feats=Dodge", "keep Gust")
    table.play("use Ann elemental creature=gust", "dodge Ann Thug", "uncond Ann elemental shape")
    assert "no feat" in table.refuses("dodge Ann Thug")


def test_antimagic_stops_a_supernatural_immunity(table):
    table.play("pc Ann monk 11", "pc Bo paladin 3", "pc Cy druid 9")
    assert table.play("poison Ann 30 1d6 str/1d6 str").endswith("immune to poison.")
    table.play("apply antimagic field Ann,Bo,Cy cl=11")
    assert "immune" not in table.play("poison Ann 30 1d6 str/1d6 str", "save Bo will 30 fear")
    assert "immune" in table.play("poison Cy 30 1d6 str/1d6 str")


def test_spells_take_a_perfect_monk_for_an_outsider(table):
    table.play("pc Ann monk 20", "pc Bo monk 19", "apply hold person Ann,Bo cl=40 dc=50 save=2")
    assert lacks(table["Ann"], "paralyzed")
    assert has(table["Bo"], "paralyzed")


def test_a_paladin_who_is_only_good_has_fallen(table):
    table.play("pc Ann paladin 2 cha=16 align=NG")
    table.refuses("use Ann lay on hands")


def test_a_familiar_shares_a_spell_for_humanoids(table):
    table.play("pc Ann human wizard 3 int=16", "ally Pip hp=2 type=animal familiar_of=Ann")
    assert "Pip has enlarge person" in table.play("cast Ann enlarge person on=Pip")


def test_only_a_rogue_disables_a_magic_trap(table):
    table.play("pc Ann fighter 5", "pc Bo rogue 5", "add fireball trap")
    assert "rogue" in table.refuses("disarm Ann fireball")
    assert "Disable Device" in table.play("disarm Bo fireball check=20")


def test_a_shadow_jump_counts_its_feet(table):
    table.play("pc Ann rogue 7 shadowdancer 4", "use Ann jump 2")
    assert "no uses" in table.refuses("use Ann jump 1")
