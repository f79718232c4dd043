"""Creatures from the SRD's pages do in play what their paragraphs say."""

import pytest

from tracker.importers.library import Library


@pytest.fixture
def meet(table, srd):
    """Brings imported creatures to Ann."""

    def add(*names):
        table.play("pc Ann hp=100 level=10")
        for name in names:
            Library().add(srd[name].sheet)
            table.play(f'add "{name}"')

    return add


def test_a_vrocks_screech_spares_demons_and_no_other_fiend(table, meet):
    meet("Vrock", "Dretch", "Howler")
    table.play("use Vrock screech on=Dretch,Howler save=1")
    assert (table["Dretch"].conditions, table["Howler"].conditions) == ([], ["stunned"])


def test_a_devils_aura_spares_devils_and_no_other_fiend(table, meet):
    meet("Horned Devil (Cornugon)", "Imp", "Barghest")
    table.play("use Horned fear on=Imp,Barghest save=1")
    assert (table["Imp"].conditions, table["Barghest"].conditions) == ([], ["panicked"])


def test_a_shadow_mastiffs_bay_spares_evil_outsiders(table, meet):
    meet("Shadow Mastiff", "Imp")
    table.play("use Shadow bay on=Imp,Ann save=1")
    assert (table["Imp"].conditions, table["Ann"].conditions) == ([], ["panicked"])


def test_a_behir_cannot_be_tripped(table, meet):
    meet("Behir")
    table.play("set Ann size=huge str=40", "trip Ann Behir attack=20 check=20,1")
    assert "prone" not in table["Behir"].conditions


def test_spittle_blinds_when_it_is_made_as_an_attack(table, meet):
    meet("Gibbering Mouther")
    table.play("attack Gibbering Ann spittle attack=15 damage=3 save=2")
    assert (table["Ann"].hp, table["Ann"].conditions) == (97, ["blinded"])


def test_an_erinyes_rope_entangles(table, meet):
    meet("Erinyes")
    table.play("attack Erinyes Ann rope attack=15")
    assert table["Ann"].conditions == ["entangled"]


def test_a_chuuls_tentacles_work_on_the_turn_that_they_take_hold(table, meet):
    meet("Chuul")
    table.play("attack Chuul Ann claw attack=15 check=10,10", "wait 1r")
    table.play("use Chuul tentacles Ann save=2")
    assert "paralyzed" in table["Ann"].conditions


def test_an_aboleths_slave_saves_each_day_and_is_freed_by_its_death(table, meet):
    meet("Aboleth")
    table.play("use Aboleth enslave Ann save=2", "wait 1d save=2")
    assert table["Ann"].effects == ["enslave", "on the other side"]
    table.play("wait 1d save=20")
    assert table["Ann"].effects == []
    table.play("use Aboleth enslave Ann save=2", "cond Aboleth dead")
    assert table["Ann"].effects == []


def test_a_roar_and_a_spray_need_no_choice_in_their_usual_form(table, meet):
    meet("Dragonne", "Digester")
    table.play("use Digester acid Ann damage=4 save=2", "use Dragonne roar Ann save=2")
    assert (table["Ann"].hp, table["Ann"].conditions) == (96, ["fatigued"])


def test_a_rust_monsters_touch_destroys_metal(table, meet):
    meet("Rust Monster")
    table.play("give Ann chainmail")
    table.play("attack Rust Ann antennae attack=15")
    assert "ruined armor: -5 AC" in table.log


def test_a_maruts_one_fist_deafens_and_its_other_blinds(table, meet):
    meet("Marut")
    table.play("full Marut Ann attack=15,15 damage=2,3,2,3 save=2,2")
    assert (table["Ann"].hp, sorted(table["Ann"].conditions)) == (66, ["blinded", "deafened"])


@pytest.mark.parametrize(("weapon", "harm"), [("slam", "deafened"), ("electricity", "blinded")])
def test_a_marut_chooses_its_fist(table, meet, weapon, harm):
    meet("Marut")
    table.play(f"attack Marut Ann {weapon} attack=15 damage=2,3 save=2")
    assert (table["Ann"].hp, table["Ann"].conditions) == (83, [harm])


def test_a_death_effect_only_knocks_the_tarrasque_out(table, meet):
    meet("Tarrasque")
    table.play("apply finger of death Tarrasque dc=60 cl=40 save=2")
    assert (table["Tarrasque"].hp, table["Tarrasque"].nonlethal) == (858, 868)
    assert "unconscious" in table["Tarrasque"].conditions
    table.play("cond Tarrasque dead")
    assert "dead" in table["Tarrasque"].conditions


def test_a_leonals_roar_is_a_holy_word_that_also_hurts_the_good(table, meet):
    meet("Leonal")
    table.play("pc Bob hp=100 level=10 align=LG", "pc Cid hp=100 level=10")
    table.play("use Leonal roar on=Ann,Bob,Cid damage=7 save=2,2,20")
    assert [table[who].hp for who in ("Ann", "Bob", "Cid")] == [93, 93, 100]
    assert sorted(table["Ann"].conditions) == ["blinded", "deafened"]
    assert table["Bob"].conditions == table["Cid"].conditions == []


def test_a_night_hags_fever_also_drains_from_its_second_day(table, meet):
    meet("Night Hag")
    table.play("attack Night Ann attack=15 damage=2 save=2", "wait 1d damage=2 save=2")
    assert table["Ann"].con == 8
    table.play("wait 1d damage=2 save=2,2")
    assert table["Ann"].con == 5


def test_a_cloaker_bites_whom_it_engulfs_at_a_bonus(table, meet):
    meet("Cloaker")
    table.play("set Ann ac=17", "use Cloaker engulf on=Ann check=19,2 attack=10 damage=2")
    assert (table["Ann"].hp, table["Ann"].conditions) == (96, ["grappling", "wrapped"])
