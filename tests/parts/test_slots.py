"""Each casting class has its own slots."""

THUG = "add Thug hp=200"


def test_a_prepared_spell_takes_a_slot_of_its_own_class(table):
    table.play("pc Odo cleric 3 wizard 1 int=11 wis=12", THUG, "prepare Odo 1 bless,magic missile")
    assert "no shield prepared" in table.refuses("cast Odo shield")
    assert "1 for wizard" in table.refuses("prepare Odo 1 shield,magic missile")
    table.play("cast Odo magic missile on=Thug", "cast Odo shield of faith on=Odo")
    assert table["Odo"].slots[1] == 3


def test_a_spent_slot_stays_its_class_s_through_a_new_level(table):
    table.play("pc Odo wizard 1 cleric 1 int=11 wis=11", THUG, "cast Odo magic missile on=Thug")
    table.play("levelup Odo cleric hp=4")
    assert "no level 1 slot left" in table.refuses("cast Odo magic missile on=Thug")


def test_a_sorcerer_s_known_spells_leave_a_cleric_s_slots_alone(table):
    table.play("pc Ann sorcerer 3 cleric 1 cha=12 wis=12", THUG, "prepare Ann 1 magic missile")
    table.play(*["cast Ann magic missile on=Thug"] * 6, "cast Ann bless")
    assert "knows no shield" in table.refuses("cast Ann shield")


def test_the_school_s_slot_goes_first_for_its_own_spells_and_takes_no_other(table):
    table.play("pc Mira wizard 1 int=11 school=evocation barred=enchantment,illusion", THUG)
    assert "barred" in table.refuses("cast Mira sleep on=Thug")
    table.play("cast Mira magic missile on=Thug", "cast Mira shield", "rest 8h", "cast Mira shield")
    assert "only for evocation" in table.refuses("cast Mira shield")


def test_another_class_may_cast_what_is_barred_to_the_wizard(table):
    table.play("pc Mira wizard 3 bard 2 int=14 cha=14 school=evocation barred=enchantment", THUG)
    assert "sleep" in table.play("cast Mira sleep on=Thug").lower()


def test_a_spellbook_leaves_the_cantrips_free(table):
    table.play("pc Mira wizard 1 int=12 spellbook=sleep", "prepare Mira 0 light")
    assert "spellbook" in table.refuses('set Mira prepared="1: shield"')


def test_an_eldritch_knight_s_first_level_adds_no_casting(table):
    table.play("pc Ann wizard 5 eldritch knight 1", "pc Bea wizard 5 eldritch knight 3")
    assert (table["Ann"].slots, table["Bea"].slots) == ([4, 3, 2, 1], [4, 4, 3, 2, 1])


def test_a_dragon_with_domains_casts_cleric_spells_from_its_own_slots(table):
    table.play("add Red from=- hp=99 casts_as=sorcerer cl=4 cha=14 domains=fire", "cast Red bless")
    assert table["Red"].slots == [6, 6, 4]
    assert not table["Red"].abilities
