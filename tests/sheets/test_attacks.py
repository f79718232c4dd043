import pytest

from rules.abilities.afflictions import poison
from rules.model.ability import Attack, HarmScore, UseAbility
from rules.model.amounts import Damage, Scaled
from rules.refusal import Refusal
from tracker.sheets.attacks import describe_attack
from tracker.sheets.keys import build_sheet, revise_sheet, sheet_values


def sheet(**values):
    return build_sheet("Foe", {"hp": "20", **values})


def attack(text):
    (only,) = sheet(attacks=text).attacks
    assert sheet(attacks=describe_attack(only)).attacks == (only,)
    return only


def draining(foe):
    return [hit.name for hit in foe.attacks if UseAbility("energy drain") in hit.riders]


def test_the_srd_form():
    assert attack("Slam +3 melee (1d4+1 plus energy drain)") == Attack(
        "slam",
        (3,),
        (Damage("1d4+1", ("bludgeoning",)),),
        grip="natural",
        riders=(UseAbility("energy drain"),),
        weapon="slam",
    )


def test_the_quick_form():
    assert attack("longsword +9/+4 1d8+3/19-20 slashing silver") == Attack(
        "longsword",
        (9, 4),
        (Damage("1d8+3", ("slashing", "silver")),),
        threat=19,
        grip="one-handed",
        weapon="longsword",
    )


def test_an_enhancement_is_not_the_attack_bonus():
    bow = attack("+1 holy composite longbow (+4 Str bonus) +11/+6 (1d8+5/×3 plus 1d6 cold)")
    assert (bow.bonuses, bow.ranged, bow.multiplier) == ((11, 6), True, 3)
    assert bow.damage == (
        Damage("1d8+5", ("piercing", "good", "magic")),
        Damage("1d6", ("cold",)),
        Damage("2d6", against="evil"),
    )


def test_a_strength_bow_is_not_magic():
    assert attack("composite longbow (+4 Str bonus) +5 (1d8+4)").damage[0].kinds == ("piercing",)


def test_ability_drain_is_not_energy_drain():
    touch = attack("Incorporeal touch +5 melee (1d4 plus 1d6 Constitution drain)")
    assert (touch.touch, UseAbility("energy drain") in touch.riders) == (True, False)
    assert touch.riders == (HarmScore("con", Scaled("1d6"), drain=True),)


def test_what_no_rule_acts_on_is_a_rider():
    bite = attack("bite +28 melee (4d6+6 plus poison plus disease)")
    assert bite.riders == (UseAbility("poison"), UseAbility("disease"))


def test_the_off_hand_adds_no_damage():
    assert len(attack("2 daggers +3 melee (1d6+2/19–20, 1d6+1/19–20)").damage) == 1


def test_a_ray_deals_the_energy_it_is_named_after():
    assert attack("Electricity ray +12 ranged touch (2d8)").damage[0].kinds == ("electricity",)


def test_older_adventures_name_the_weapon_last():
    claws = attack("+6 melee (1d6+5, 2 claws)")
    assert (claws.name, claws.count) == ("claws", 2)


def test_routines_are_parted_by_or():
    foe = sheet(full_attack="2 claws +10 (2d4+5), bite +8 (1d8+2); or 6 spikes +8 ranged (1d8+2)")
    assert [[hit.name for hit in hits] for hits in foe.full_attacks] == [
        ["claws", "bite"],
        ["spikes"],
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("longsword 1d8+3", "no attack bonus"),
        ("longsword +9 1d8+3|19-20", "is not damage"),
        ("longsword +9 d8+3.5", "is not damage"),
        ("longsword +9 1d8+3 slver", "Did you mean silver"),
    ],
)
def test_a_slip_is_refused_and_not_kept_as_a_rider(text, reason):
    with pytest.raises(Refusal, match=reason):
        sheet(attacks=text)


def test_poison_has_two_stages():
    assert sheet(poison="DC 14 none/1d4 str and 2d6 con").abilities[0] == poison(
        14, (), (HarmScore("str", Scaled("1d4")), HarmScore("con", Scaled("2d6")))
    )


def test_a_drainer_drains_in_melee_unless_an_attack_says_so():
    assert draining(sheet(drain="1", attacks="slam +3 1d4 or javelin +3 1d6")) == ["slam"]
    assert draining(sheet(drain="1", attacks="slam +3 1d4 or bite +3 1d6 drain")) == ["bite"]


def test_a_drainer_whose_attacks_do_not_drain_stays_so():
    succubus = sheet(drain="1", attacks="claw +7 1d6+1", drain_by="none")
    assert draining(build_sheet("Foe", sheet_values(succubus))) == []
    assert draining(revise_sheet(succubus, {"drain": "2"})) == []


def test_losing_the_drain_unmarks_the_attacks():
    assert draining(revise_sheet(sheet(drain="1", attacks="slam +3 1d4"), {"drain": "-"})) == []


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("halberd +8 (1d10+4) sap +7 (1d6+3)", "halberd +8 (1d10+4) or sap +7 (1d6+3)"),
        ("+1 Crossbow, light +6 ranged (1d8)", "+1 light crossbow +6 (1d8)"),
        ("sword, short +3 (1d6), bite +2 (1d4)", "short sword +3 (1d6) and bite +2 (1d4)"),
        ("bite +3 melee, light mace +2 (1d6)", "bite +3 and light mace +2 (1d6)"),
        ("tentacle +21 (2d10) melee touch attack", "tentacle +21 melee touch (2d10)"),
        ("+8 claw (4d6+16) melee", "claw +8 (4d6+16)"),
    ],
)
def test_other_ways_to_print_a_weapon(printed, meant):
    assert sheet(full_attack=printed) == sheet(full_attack=meant)


def test_a_list_that_ends_in_and_needs_every_kind():
    assert sheet(dr="15/epic, good, and silver").dr[0].bypass == (("epic", "good", "silver"),)


@pytest.mark.parametrize(
    ("typed", "hit"),
    [
        ("swarm (1d6 plus poison)", "1d6 plus poison"),
        ("aura auto (2d6 fire)", "2d6 fire"),
        ("+1 flaming longsword +9 1d8+4/19-20", "1d8+4/19-20 plus 1d6 fire"),
        ("+1 flaming longsword +9 (1d8+4 plus 1d6 fire)", "1d8+4 plus 1d6 fire"),
        ("longsword +9 1d8/19-20 keen shock", "1d8/17-20 plus 1d6 electricity"),
        ("keen scimitar +9 1d6/15-20", "1d6/15-20"),
        ("holy mace +9 (1d8 plus 2d6 holy)", "1d8 plus 2d6 vs evil"),
        ("icy burst axe +4 1d8/x3", "1d8/x3 plus 1d6 cold plus 1d10 cold on a crit"),
        ("mace +4 1d8 plus bane evil outsiders", "1d8 plus evil outsider bane"),
        ("vorpal sword +4 1d8", "1d8 plus vorpal"),
        ("frost giant greataxe +4 3d6", "3d6"),
        ("frost bite +4 1d6", "1d6"),
    ],
)
def test_a_weapon_brings_its_qualities_once(typed, hit):
    written = describe_attack(attack(typed))
    assert written.endswith(f"({hit})")
    assert attack(written) == attack(typed)
