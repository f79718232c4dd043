import json

import pytest

from rules.refusal import Refusal
from tracker.importers.files import read_text
from tracker.sheets.keys import sheet_values


def item(kind, name, **system):
    return {"_id": name, "type": kind, "name": name, "system": system}


def attack(name="Longsword", parts=(("1d8", ""),), ability=(), **system):
    scores = {"attack": "str", "damage": "str", **dict(ability)}
    usual = {"actionType": "mwak", "attackType": "weapon", "damage": {"parts": parts}}
    return item("attack", name, ability=scores, **(usual | system))


def read(*items, kind="character", bab=3, strength=16, attributes=(), document=(), **system):
    figures = {"hp": {"max": 30}, "bab": {"total": bab}, **dict(attributes)}
    system |= {"abilities": {"str": {"total": strength}}, "attributes": figures}
    actor = {"name": "Kai", "type": kind, "system": system, "items": items, **dict(document)}
    (reading,) = read_text(json.dumps(actor))
    return reading


def values(*items, **actor):
    reading = read(*items, **actor)
    assert reading.unread == ()
    return sheet_values(reading.sheet)


@pytest.mark.parametrize(
    ("weapon", "actor", "bonuses"),
    [
        ({}, {"bab": 5}, (8,)),
        ({}, {"bab": 11}, (14, 9, 4)),
        ({}, {"bab": 26}, (29, 24, 19, 14)),
        ({}, {"bab": 6, "kind": "npc"}, (9, 4)),
        ({"attackParts": [["-5", ""]]}, {"bab": 6}, (9, 4)),
        ({"attackParts": [["0", ""]]}, {"bab": 6, "kind": "npc"}, (9, 9)),
        ({"autoScaleOption": "never"}, {"bab": 11}, (14,)),
        ({"attackType": "natural"}, {"bab": 11}, (14,)),
        ({"attackType": "natural", "autoScaleOption": "always"}, {"bab": 6}, (9, 4)),
        ({"proficient": False, "masterwork": True}, {}, (3,)),
        ({"attackBonus": "floor(@attributes.bab.total / 2) + 1"}, {}, (8,)),
        ({}, {"attributes": {"attack": {"general": 1, "melee": 2, "ranged": 9}}}, (9,)),
    ],
)
def test_attack_bonuses_are_summed(weapon, actor, bonuses):
    assert read(attack(**weapon), **actor).sheet.attacks[0].bonuses == bonuses


@pytest.mark.parametrize(
    ("formula", "size", "amount"),
    [
        ("sizeRoll(1, 8, @size, @critMult)", "lg", "2d6+3"),
        ("sizeRoll(1, 8, @size)", "sm", "1d6+3"),
        ("sizeRoll(1, 6, @size)", "huge", "2d6+3"),
        ("sizeRoll(1, 12, 1)", "med", "3d6+3"),
        ("sizeRoll(2, 4, -1) + 1", "lg", "1d6+4"),
        ('sizeRoll(2, 6, "S")', "med", "1d10+3"),
        ("sizeMonkDamageRoll(8, @size)", "med", "1d10+3"),
        ("1d6+4-4", "med", "1d6+3"),
        ("d6 + @abilities.str.mod * 2", "med", "1d6+9"),
    ],
)
def test_damage_formulas(formula, size, amount):
    sheet = read(attack(parts=[[formula, ""]]), traits={"size": size}).sheet
    assert sheet.attacks[0].damage[0].amount == amount


def test_a_strength_penalty_is_not_multiplied():
    greatsword = attack(ability={"damageMult": 1.5})
    assert values(greatsword, strength=6)["attacks"] == "longsword +1 melee (1d8-2)"


def test_later_damage_touch_and_materials():
    parts = [["1d8", "S"], ["1d6", "Fire", "energy-fire"], ["2", ""]]
    silver = {"data": {"isAlchemicalSilverEquivalent": True}}
    sword = attack("Sword +1 (hot, old)", parts, enh=1, material=silver)
    ray = attack("Zap", [["2d6", "", "energy-electric"]], {"vsTouchAc": True, "damage": ""})
    blade, zap = read(sword, ray).sheet.attacks
    assert (blade.bonuses, [(part.amount, set(part.kinds)) for part in blade.damage]) == (
        (7,),
        [("1d8+6", {"slashing", "silver", "magic"}), ("1d6", {"fire"})],
    )
    assert (zap.touch, zap.damage[0].kinds) == (True, ("electricity",))


def test_secondary_natural_weapons_in_a_full_attack():
    natural = {"attackType": "natural", "ability": {"damageMult": -1}}
    slots = {"attack1": {"id": "Claw", "count": 2}, "attack2": {"id": "Bite", "count": 1}}
    found = values(
        attack("Claw", primaryAttack=True, **natural),
        attack("Bite", primaryAttack=False, **natural),
        item("full-attack", "Maul", attacks=slots),
    )
    assert found["full_attack"] == "2 claw +6 melee (1d8+3) and bite +1 melee (1d8+1)"


@pytest.mark.parametrize("formula", ["(@cl)d6", "1d6*2", "9**9**9", "open('x')", "1/0", "(" * 200])
def test_an_attack_whose_formula_is_not_understood_is_shown_and_left_out(formula):
    reading = read(attack("Odd", [[formula, ""]]), attack())
    assert [one.name for one in reading.sheet.attacks] == ["longsword"]
    assert reading.unread == (f"attack: Odd ({formula})",)


def test_a_feat_that_changes_attacks_as_they_are_rolled_is_shown():
    focus = item("feat", "Weapon Focus", featType="feat", combatChanges=[["attack", "", "x"]])
    assert read(attack(), focus).unread == ("what Weapon Focus adds to attacks",)


def test_the_actors_own_defences():
    found = values(
        damageReduction={
            "any": 2,
            "types": [
                {"uid": "good", "value": 10, "or": True},
                {"uid": "coldiron", "value": 10, "or": True},
                {"uid": "magic", "value": 5},
                {"uid": "silver", "value": 0},
            ],
        },
        energyResistance=[
            {"uid": "energy-electric", "value": 10},
            {"uid": "energy-fire", "value": 0, "immunity": True},
            {"uid": "energy-acid", "value": 0, "lethal": True},
        ],
        traits={"regen": 5, "eres": "cold 5", "ci": {"value": ["paralyze", "mindAffecting"]}},
    )
    assert [found[key] for key in ("dr", "resist", "immune", "regeneration")] == [
        "5/magic, 10/good or cold iron, 2/-",
        "cold:5, electricity:10",
        "fire, paralysis, mind-affecting",
        "5/acid",
    ]


def test_only_active_items_defend_and_the_best_counts():
    def fire(amount):
        return {"resistances": [[amount, "energy-fire", False, False]]}

    found = values(
        item("class", "Barbarian", levels=10, damageReduction=[["floor((@level-4)/3)", "any"]]),
        item("race", "Emberkin", **fire("5")),
        item("equipment", "Mail", equipped=True, enhancements={"items": [{"data": fire("10")}]}),
        item("equipment", "Ring", equipped=False, **fire("30")),
        item("buff", "Resist Energy", active=False, **fire("20")),
    )
    assert (found["dr"], found["resist"]) == ("2/-", "fire:10")


def test_prepared_spells():
    book = {"ability": "wis", "spells": {"spell0": {"max": 3}, "spell1": {"max": 2}}}
    found = values(
        item("spell", "Bless", level=1, preparation={"maxAmount": 2, "preparedAmount": 0}),
        item("spell", "Confusion, Lesser", level=1, preparation={"maxAmount": 1}),
        item("spell", "Doom", level=1, preparation={"maxAmount": 0}),
        item("spell", "Darkness", level=2, spellbook="spelllike", preparation={"maxAmount": 1}),
        attributes={"spells": {"spellbooks": {"primary": book}}},
    )
    assert (found["slots"], found["prepared"]) == ("3/3", "1: bless, bless, lesser confusion")
    assert found["abilities"] == "darkness: uses 1/day; casts darkness; tags spell-like"


@pytest.mark.parametrize(
    "marks", [{"flags": {"exportSource": {"system": "pf1"}}}, {"_stats": {"systemId": "pf1"}}]
)
def test_another_systems_actor_is_refused_by_name(marks):
    with pytest.raises(Refusal, match="Foundry's pf1 system"):
        read(document=marks)


def test_an_actor_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="more than 200 attacks"):
        read(*[attack()] * 201)


def test_an_unmarked_actor_of_another_shape_is_refused():
    actor = {"name": "Ogre", "system": {"attributes": {"hp": {"max": 59}, "ac": {"flat": 11}}}}
    with pytest.raises(Refusal, match="another Foundry system"):
        read_text(json.dumps(actor))


@pytest.mark.parametrize("odd", [float("nan"), "NaN", float("inf"), [18], {"value": 18}, True])
def test_a_figure_that_is_no_number_is_shown(odd):
    reading = read(item("class", "Monk", levels=odd), strength=odd, bab=2)
    assert [part.partition(":")[0] for part in reading.unread] == ["abilities.str.total", "levels"]
    assert "str" in reading.missing


@pytest.mark.parametrize(
    ("items", "system", "subtypes"),
    [
        ([], {"details": {"type": "Undead (Incorporeal, Evil)"}}, ("incorporeal", "evil")),
        ([item("feat", "Fire Subtype", featType="trait")], {}, ("fire",)),
        ([item("race", "Elf, High")], {}, ("elf",)),
    ],
)
def test_subtypes_wherever_they_are_kept(items, system, subtypes):
    sheet = read(item("class", "Undead*", classType="racial", levels=3), *items, **system).sheet
    assert (sheet.type, sheet.subtypes) == ("undead", subtypes)


def test_abilities_from_their_words_and_from_their_figures():
    words = (
        "<p>Those hit by its bite must succeed on a DC 14 Will save or be dazed for 1 round.</p>"
    )
    breath = {
        "save": {"dc": "17", "type": "reflexhalf"},
        "uses": {"max": 3, "per": "day"},
        "damage": {"parts": [["4d6", "Fire"]]},
        "measureTemplate": {"type": "cone"},
    }
    found = values(
        attack("Bite"),
        item("feat", "Daze (Su)", featType="trait", description={"value": words}),
        item("attack", "Breath", actionType="save", **breath),
        kind="npc",
    )
    assert {line.partition(" --")[0] for line in found["abilities"].splitlines()} == {
        "daze: on hit with bite; tags supernatural; will 14: dazed for 1r",
        "breath: uses 3/day; area; affects not self; ref 17 half: 4d6 fire",
    }


def buff(name, *changes, **system):
    rows = [[formula, "", target, kind] for formula, target, kind in changes]
    return item("buff", name, changes=rows, **{"active": True, "buffType": "temp", **system})


def test_active_buffs_are_taken_out_of_the_totals():
    totals = {"normal": {"total": 16}, "touch": {"total": 11}, "flatFooted": {"total": 15}}
    reading = read(
        attack(),
        item("equipment", "Leather", equipped=True, equipmentType="armor", armor={"value": 2}),
        item("equipment", "Belt", equipped=True, changes=[["2", "ability", "str", "enh"]]),
        buff("Bull's Strength", ("4", "str", "enh")),
        buff("Mage Armor", ("4", "aac", "base")),
        buff("Haste", ("1", "ac", "dodge"), ("1", "attack", "untyped"), ("1", "ref", "dodge")),
        buff("Resist Fire", resistances=[["10", "energy-fire"]]),
        buff("Thick Hide", ("1", "nac", "enh"), buffType="perm"),
        buff("Shield", ("4", "sac", "base"), active=False),
        strength=18,
        attributes={"ac": totals, "attack": {"general": 1}, "savingThrows": {"ref": {"total": 3}}},
    )
    sheet = reading.sheet
    assert (sheet.ac, sheet.touch_ac, sheet.flat_ac, sheet.ref, sheet.resist) == (13, 10, 13, 2, {})
    assert (sheet.score("str"), reading.values["attacks"]) == (16, "longsword +6 melee (1d8+3)")


@pytest.mark.parametrize("change", [("1", "size", "untyped"), ("@odd ? 1 : 2", "ac", "luck")])
def test_a_buff_that_cannot_be_taken_out_is_refused(change):
    with pytest.raises(Refusal, match=r"without its buffs \(Enlarge\)\. Switch them off"):
        read(buff("Enlarge", change))


def actor(conditions=(), lost=0, dex=(), con=(), **totals):
    """Kai has Dex 16 and Con 14, and `totals` are what Foundry makes of him."""
    usual = {"hp": 30, "ac": 17, "touch": 13, "flat": 14, "fort": 5, "ref": 4, "init": 3, "hide": 7}
    has = {key: {"total": total} for key, total in (usual | {"aim": 0} | totals).items()}
    system = {
        "abilities": {
            "str": {"total": 16},
            "dex": {"value": 16, "total": 16, **dict(dex)},
            "con": {"value": 14, "total": 14, **dict(con)},
        },
        "attributes": {
            "hp": {"max": has["hp"]["total"]},
            "hd": {"total": 3},
            "bab": {"total": 3},
            "init": has["init"],
            "attack": {"general": has["aim"]["total"]},
            "ac": {"normal": has["ac"], "touch": has["touch"], "flatFooted": has["flat"]},
            "savingThrows": {"fort": has["fort"], "ref": has["ref"]},
            "conditions": dict.fromkeys(conditions, True),
            "energyDrain": lost,
        },
        "skills": {"hid": {"ability": "dex", "rank": 4, "mod": has["hide"]["total"]}},
    }
    (reading,) = read_text(json.dumps({"name": "Kai", "system": system, "items": [attack()]}))
    return {key: text for key, text in sheet_values(reading.sheet).items() if key != "notes"}


CLUMSY = {"ac": 15, "touch": 11, "ref": 2, "init": 1, "hide": 5}


@pytest.mark.parametrize(
    "exported",
    [
        {"conditions": ["fear", "prone"], "aim": -2, "fort": 3, "ref": 2, "hide": 5},
        {"conditions": ["stunned", "deaf"], "ac": 12, "touch": 8, "flat": 12, "init": -1},
        {"conditions": ["entangled"], "dex": {"penalty": -4}, "aim": -2, **CLUMSY},
        {"dex": {"damage": 3}, **CLUMSY},
        {"con": {"drain": 4, "total": 10}, "hp": 24, "fort": 3},
        {"lost": 2, "hp": 20, "fort": 3, "ref": 2, "hide": 5},
    ],
)
def test_conditions_and_harms_are_taken_out_of_the_totals(exported):
    assert actor(**exported) == actor()


@pytest.mark.parametrize(
    ("exported", "reason"),
    [
        ({"conditions": ["paralyzed"]}, r"without its conditions \(paralyzed\)"),
        ({"dex": {"damage": 16}}, "its Dex is down to 0"),
    ],
)
def test_a_harm_that_cannot_be_taken_out_is_refused(exported, reason):
    with pytest.raises(Refusal, match=reason):
        actor(**exported)


@pytest.mark.parametrize(("flag", "bonus"), [("multiAttack", 4), ("improvedMultiattack", 6)])
def test_multiattack_eases_a_secondary_weapon(flag, bonus):
    claw, bite = (attack(attackType="natural", primaryAttack=each) for each in (True, False))
    feat = item("feat", "Many Limbs", changeFlags={flag: True})
    assert read(claw, bite | {"name": "Bite"}, feat).sheet.attacks[1].bonuses == (bonus,)


def test_an_npc_is_known_in_any_letter_case():
    assert read(kind="NPC") == read(kind="npc") != read()
