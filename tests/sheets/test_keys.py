import pytest

from rules.model.amounts import Reduction, Scaled, Span
from rules.model.sheet import ClassLevels, LevelRecord, Regeneration, Sheet
from rules.refusal import Refusal
from tracker.sheets.defences import describe_reduction
from tracker.sheets.keys import KEYS, build_sheet, revise_sheet, sheet_values


def sheet(**values):
    keys = {key.rstrip("_"): text for key, text in values.items()}
    return build_sheet("Brom", {"hp": "30", **keys})


def test_hit_points_alone_make_a_sheet():
    assert sheet() == Sheet("Brom", 30)
    assert sheet_values(sheet()) == {"hp": "30"}


def test_a_sheet_without_hit_points_is_refused():
    with pytest.raises(Refusal, match="Brom needs hit points"):
        build_sheet("Brom", {"ac": "15"})


def test_every_field_of_the_sheet_has_a_key():
    renamed = {
        "caster_level": "cl",
        "classes": "class",
        "features": "feats",
        "full_attacks": "full_attack",
        "scores": "str",
        "sight": "senses",
    }
    fields = set(Sheet.__struct_fields__[1:]) - {"hp_by", "homes", "trap"}  # These are worked out.
    assert {renamed.get(field, field) for field in fields} <= set(KEYS)


def test_keys_leave_the_commands_their_words():
    assert not {"attack", "save", "damage", "check", "side", "name"} & set(KEYS)


def test_all_the_examples_together_survive_a_round_trip():
    examples = {
        key: KEYS[key].example for key in KEYS if key not in ("level", "drain_by", "scores")
    }
    built = build_sheet("Brom", examples)
    assert build_sheet("Brom", sheet_values(built)) == built


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        ("init", "−2", -2),
        ("xp", "10,500", 10_500),
        ("speed", "20 ft.", 20),
        ("cr", "½", "1/2"),
        ("ref", "-", None),
        ("type", "Magical-Beast", "magical beast"),
        ("traits", "Improved Evasion,die-hard", ("improved-evasion", "diehard")),
        ("immune", "Mind Affecting effects, crits", ("mind-affecting", "critical-hits")),
        ("resist", "fire:10,cold 5", {"fire": 10, "cold": 5}),
        ("dr", "10/-", (Reduction(10),)),
        ("dr", "10/cold iron or good", (Reduction(10, (("cold-iron",), ("good",))),)),
        (
            "dr",
            "10/silver and magic, 5/+1",
            (Reduction(10, (("silver", "magic"),)), Reduction(5, (("magic",),))),
        ),
        ("regeneration", "5/fire,acid", Regeneration(5, ("fire", "acid"))),
        ("spawn_time", "1d4r", Span(Scaled("1d4"), 6)),
        ("slots", "4/3+1/-/1", (4, 4, 0, 1)),
        ("prepared", "1: shield, sleep x2", {1: ("shield", "sleep", "sleep")}),
        (
            "record",
            "4: hp 7, str, climb 2, Dodge",
            {4: LevelRecord(7, "str", {"climb": 2}, ("Dodge",))},
        ),
        ("notes", "Flees\x1b[2J\nat half hp", ("Flees[2J", "at half hp")),
    ],
)
def test_notation(key, text, expected):
    assert getattr(sheet(**{key: text}), key) == expected


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"ac": "high"}, "ac=high: that is not a whole number. Example: ac=18"),
        ({"hp": "0"}, "hp=0: it must be from 1 to 1,000,000"),
        ({"fortt": "3"}, "no key 'fortt'. Did you mean fort"),
        ({"type": "udnead"}, "Did you mean undead"),
        ({"traits": "evasoin"}, "Did you mean evasion"),
        ({"resist": "frie:10"}, "Did you mean fire"),
        ({"magic": "prepard"}, "Did you mean prepared"),
        ({"class": "fighter5", "level": "3"}, "less than the 5 levels"),
        ({"class": "fighter/wizard", "level": "5"}, "levels of each class"),
        ({"class": "fighter150/wizard150"}, "level is past its limit"),
        ({"class": "fighter2 1"}, "not a class and its levels"),
        ({"spawn": "x" * 81}, "spawn is past its limit"),
        ({"spawn_time": "1-1d4r"}, "A duration runs from 1 round"),
        ({"slots": "1/1", "prepared": "1: sleep, shield"}, "more spells of level 1"),
    ],
)
def test_refusals_name_the_cause(values, reason):
    with pytest.raises(Refusal, match=reason):
        sheet(**values)


def test_a_refusal_stays_short_whatever_was_typed():
    with pytest.raises(Refusal) as refused:
        sheet(skills="climb" * 500)
    assert len(str(refused.value)) < 320


def test_classes_give_the_level_and_a_larger_level_adds_racial_hit_dice():
    assert sheet(class_="fighter2/Shadow Dancer 3").level == 5
    assert sheet(class_="barbarian4", level="8").racial_hit_dice == 4


def test_one_class_without_a_number_takes_the_level():
    assert sheet(class_="Fighter", level="5").classes == (ClassLevels("fighter", 5),)


def test_hit_dice_give_the_level_unless_it_is_typed():
    assert sheet(hit_dice="4d8+2d10+6").level == 6
    odd = sheet(hit_dice="4d8", level="1")
    assert build_sheet("Brom", sheet_values(odd)).level == 1


def test_the_undead_have_no_constitution():
    assert sheet(type="undead").score("con") is None


@pytest.mark.parametrize(
    ("values", "magic", "casting"),
    [
        ({"slots": "4/3"}, "prepared", None),
        ({"slots": "6/4", "class": "fighter1/sorcerer2", "cha": "15"}, "spontaneous", "cha"),
        ({"slots": "6/4", "class": "sorcerer2"}, "spontaneous", None),
        ({"pp": "25"}, "psionic", None),
        ({"class": "wizard3", "magic": "dynamic", "casting": "wis"}, "dynamic", "wis"),
        ({"class": "wizard3", "slots": "4", "magic": "-", "casting": "-"}, None, None),
    ],
)
def test_magic_follows_from_what_is_typed(values, magic, casting):
    caster = build_sheet("Brom", sheet_values(sheet(**values)))
    assert (caster.magic, caster.casting) == (magic, casting)


def test_a_new_ac_moves_a_typed_flat_footed_ac():
    before = sheet(ac="18", flat="16")
    assert revise_sheet(before, {"ac": "20"}).flat == 18
    assert revise_sheet(before, {"ac": "20", "flat": "15"}).flat == 15


def test_a_new_score_changes_no_totals():
    after = revise_sheet(sheet(con="10", fort="4"), {"con": "18"})
    assert (after.hp, after.fort, after.score("con")) == (30, 4, 18)


@pytest.mark.parametrize("nothing", ["", "-", "None"])
def test_a_key_can_be_cleared(nothing):
    assert revise_sheet(sheet(dr="5/silver"), {"dr": nothing}) == sheet()


def test_a_lower_level_takes_the_latest_class_levels():
    after = revise_sheet(sheet(class_="fighter2/wizard3"), {"level": "3"})
    assert sheet_values(after)["class"] == "fighter2/wizard1"


def test_fewer_slots_drop_the_spells_prepared_last():
    after = revise_sheet(sheet(prepared="1: shield, sleep; 2: web"), {"slots": "0/1"})
    assert after.prepared == {1: ("shield",)}


def test_any_lethal_kind_survives_a_round_trip():
    troll = sheet(regeneration="5/fire, odd/")
    assert build_sheet("Brom", sheet_values(troll)) == troll


def test_reduction_is_described_as_the_books_print_it():
    assert describe_reduction(Reduction(10, (("cold-iron",), ("good",)))) == "10/cold iron or good"


@pytest.mark.parametrize(
    ("attacks", "together"),
    [
        ("2 claws +5 1d4+2 and bite +0 1d6+1", [["claws", "bite"]]),
        ("axe +5 1d8 and dagger +5 1d4 or sling +3 1d4", [["axe", "dagger"], ["sling"]]),
        ("axe +5 1d8, dagger +5 1d4", []),
        ("axe +5 1d8 and longbow +5 1d8", []),
    ],
)
def test_melee_attacks_joined_by_and_are_a_full_attack(attacks, together):
    routines = sheet(attacks=attacks).full_attacks
    assert [[attack.name for attack in routine] for routine in routines] == together
