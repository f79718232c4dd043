"""Every ability of every SRD creature is used, and what it rolls is looked up on its page."""

import re

import pytest
from msgspec.structs import replace

from rules.abilities.tree import first_save, options_of
from rules.decide import Decided, decide
from rules.model import commands as c
from rules.model.events import Rolled
from rules.model.sheet import Sheet
from rules.model.state import Recruit, State
from rules.refusal import Refusal
from tracker.content.bestiary import entry_for
from tracker.importers.names import play_name
from tracker.importers.statblocks.specials.spell_names import known_spell
from tracker.importers.summary import coverage_lines
from tracker.sheets.abilities import describe_ability

VICTIM = Sheet("Ann", 5000, level=4, size="fine", align="NE", fort=-50, ref=-50, will=-50, ac=-50)
VICTIM = replace(VICTIM, scores=dict.fromkeys(("str", "con", "wis"), 90), grapple=-99)
PART_OF_AN_ATTACK = ("smite", "charge", "sneak")
REACTIONS = ("wound", "damage", "spell", "zero-hp")
# These add Str or an age to the dice that the page prints.
WORKED_OUT = re.compile(r"crush|tail sweep|trample|\w+ gas")
# Catching on fire is in the rules of the environment, and a leonal's roar is a holy word.
FROM_THE_RULES = {"burn": {"1d6", "15"}, "roar": {"1d4", "2d4", "1d10"}}
FROM_THE_RULES["lethal shock"] = {"4d8", "6d8", "8d8", "10d8"}  # 2d8 for each lizard
DCS_BY_A_RULE = ("Greater Barghest", "Gynosphinx")
BY_FORMULA = [("Animated Object, Colossal", "trample", "35")]  # 10 + 32 HD / 2 + 9 for Str


class Loaded:
    """The victim's saves all show one face, and everything else goes the creature's way."""

    def __init__(self, save):
        self.save = save

    def roll(self, question):
        face = {"save": self.save, "attack": 15, "check": 10}.get(question.key, 1)
        return tuple(face for count, _ in question.dice.groups for _ in range(count))

    def choose(self, question):
        return question.options[-1]


def played(state, command, save=1):
    outcome = decide(state, replace(command, anyway=True), Loaded(save))
    assert isinstance(outcome, Decided), f"{command}: {outcome}"
    return outcome


@pytest.fixture(scope="module")
def sections(shared):
    """The pages as plain text, cut at each family's heading."""
    pages = (path.read_text("utf-8") for path in (shared / "srd/monsters").iterdir())
    plain = (
        re.sub(r"<[^>]*>|[*_]", " ", page).translate(str.maketrans("–’", "-'")) for page in pages
    )
    tidy = (re.sub(r"(?<=\d) ?([+-]) ?(?=\d)", r"\1", re.sub(" +", " ", page)) for page in plain)
    return [section.lower() for page in tidy for section in page.split("\n## ")]


def page_of(sheet, sections):
    marks = (f"({sheet.hp} hp", f"{sheet.hit_dice} ({sheet.hp})")
    own = [text for text in sections if any(mark in text for mark in marks)]
    named = [text for text in own if sheet.name.split(",")[0].split()[-1].lower() in text]
    preface = [text for text in sections if text.startswith("dragon, true")]
    return " ".join((named or own) + (preface if "Dragon," in sheet.name else []))


def uses_of(sheet):
    """For each ability and each of its options, the rolls with saves failed and with them made."""
    recruits = (Recruit(sheet, "foe"), Recruit(VICTIM, "party"))
    start = played(State(), c.Add(recruits)).state
    user, victim = start.creatures
    for ability in sheet.abilities:
        if ability.trigger in PART_OF_AN_ATTACK or ability.casts:
            continue
        state = start
        if "swallow" in ability.name or ability.name == "rake":
            state = played(state, c.Manoeuvre("grapple", user, victim)).state
        for choice in options_of(ability) or [None]:
            target = user if ability.trigger in REACTIONS else victim
            use = c.Use(user, ability.name, (target,), choice)
            if isinstance(decide(state, replace(use, anyway=True), Loaded(1)), Refusal):
                continue  # It comes by itself, or needs a creature to be named.
            yield ability, *(played(state, use, face).events for face in (1, 20))


def rolls_in(events):
    return [event for event in events if isinstance(event, Rolled)]


def figures_rolled(ability, events):
    for roll in rolls_in(events):
        if roll.key == "save" and "massive" not in roll.purpose:
            yield str(roll.against)
        elif roll.key in ("damage", "duration"):
            yield (
                re.split("[+-]", roll.dice)[0] if WORKED_OUT.fullmatch(ability.name) else roll.dice
            )


@pytest.mark.slow
def test_every_ability_rolls_only_what_its_page_prints(srd, sections):
    strange, saved_against = [], 0
    for sheet in (reading.sheet for reading in srd.values() if reading.sheet.abilities):
        printed = set(re.findall(r"\d+d\d+(?:[+-]\d+)?|\d+", page := page_of(sheet, sections)))
        printed |= set(re.findall(r"\d+d\d+", page))
        for ability, failed, passed in uses_of(sheet):
            allowed = printed | FROM_THE_RULES.get(ability.name, set())
            if not ability.level:  # One that works as a spell has the spell's dice.
                rolled = {*figures_rolled(ability, failed), *figures_rolled(ability, passed)}
                strange += ((sheet.name, ability.name, each) for each in rolled - allowed)
            saves = [[roll for roll in rolls_in(e) if roll.key == "save"] for e in (failed, passed)]
            if saves[0]:
                saved_against += 1
                assert (saves[0][0].passed, saves[1][0].passed) == (False, True)
    assert strange == BY_FORMULA
    assert saved_against > 500


@pytest.mark.slow
def test_a_dc_is_the_one_in_the_abilitys_own_paragraph(srd):
    """But for advanced creatures, whose own DCs are in a remark below it."""
    differing = {
        sheet.name
        for sheet in (reading.sheet for reading in srd.values())
        for ability in sheet.abilities
        if (save := first_save(ability))
        and (printed := re.findall(r"DC (\d+)\b(?! \+)", ability.text))
        and str(save.dc or ability.dc) not in printed
    }
    assert differing == {
        "Aboleth Mage, 10th-Level Wizard",
        "Abyssal Greater Basilisk",
        "Elder Black Pudding",
        "Greater Stone Golem",
        "Nightmare, Cauchemar",
    }


@pytest.mark.slow
def test_every_spell_like_ability_is_cast_at_its_printed_dc(srd, sections):
    cast = set()
    for sheet in (reading.sheet for reading in srd.values()):
        spell_likes = [each for each in sheet.abilities if each.casts and known_spell(each.casts)]
        if not spell_likes:
            continue
        page = page_of(sheet, sections)
        state = played(State(), c.Add((Recruit(sheet, "foe"), Recruit(VICTIM, "party")))).state
        user, victim = state.creatures
        for ability in spell_likes:
            spell = known_spell(ability.casts)
            if ability.dc and sheet.name not in DCS_BY_A_RULE:
                assert f"dc {ability.dc}" in page, (sheet.name, ability.name)
            use = c.Use(user, ability.name, (victim,), next(iter(options_of(spell)), None), spell)
            for face in (1, 20):
                outcome = decide(state, replace(use, anyway=True), Loaded(face))
                if not isinstance(outcome, Decided):
                    continue  # It needs a word from the GM, such as the creature to summon.
                saves = [roll for roll in rolls_in(outcome.events) if roll.key == "save"]
                own_rule = (save := first_save(spell)) and save.dc  # as an earthquake has
                if saves and ability.dc and not own_rule and "massive" not in saves[0].purpose:
                    assert saves[0].against == ability.dc, (sheet.name, ability.name)
                cast.add((sheet.name, ability.name))
    assert len(cast) > 700


@pytest.mark.slow
def test_what_adds_to_an_attack_has_the_pages_figures(srd, sections):
    """But for the zelekhut, whose charge doubles them."""
    for sheet in (reading.sheet for reading in srd.values()):
        for ability in (each for each in sheet.abilities if each.trigger in PART_OF_AN_ATTACK):
            notation = describe_ability(replace(ability, text=""))
            page = page_of(sheet, sections)
            dice = re.findall(r"\d+d\d+(?:\+\d+)?", notation)
            assert sheet.name == "Zelekhut" or all(each in page for each in dice), notation


@pytest.mark.slow
def test_every_creature_has_an_entry_and_many_are_complete(srd):
    assert [name for name in srd if not entry_for(play_name(name))] == []
    count = coverage_lines(list(srd.values()))[-1]
    read, complete, armed, armed_complete = map(int, re.findall(r"\d+", count))
    assert (read, armed) == (566, 463)
    assert complete >= 250
    assert armed_complete >= 170


@pytest.mark.slow
def test_every_dragon_of_every_age_breathes(srd):
    dragons = [reading for name, reading in srd.items() if "Dragon, " in name]
    assert len(dragons) == 120
    assert all(any("breath" in each.name for each in one.sheet.abilities) for one in dragons)
    assert [each.amount for each in srd["Brass Dragon, Very Old"].sheet.dr] == [15]
    ancient = srd["Gold Dragon, Ancient"].sheet  # Its row in the table has slipped by a cell.
    assert (ancient.caster_level, ancient.sr) == (15, 30)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "ability", "meant"),
    [
        ("Ghast", "paralysis", "fort 15: paralyzed for 1d4+1r"),
        ("Formian Myrmarch", "poison", "poison 20: 2d6 dex then 2d6 dex"),
        ("Monstrous Centipede, Huge", "poison", "poison 14: 1d6 dex then 1d6 dex"),
        ("Monstrous Spider, Large", "web", "escape 13, break 17"),
        ("Adult Tojanida", "ink cloud", "ref 15: blinded for 1r"),
        ("Air Mephit", "breath weapon", "recharge 1d4r"),
        ("Mummy Lord, 10th-Level Cleric", "despair", "will 17: paralyzed for 1d4r"),
        ("Constrictor Snake, Giant", "constrict", "1d8+10"),
        ("Silver Dragon, Old", "paralyzing gas", "fort 30: paralyzed for 1d6+8r"),
        ("White Dragon, Old", "fog cloud", "uses 3/day; casts fog cloud; cl 8"),
        ("Copper Dragon, Old", "transmute mud to rock", "uses 1/day"),
        ("Aboleth Mage, 10th-Level Wizard", "hypnotic pattern", "dc 14"),
        ("Aboleth Mage, 10th-Level Wizard", "slime", "fort 21"),
        ("Fire Mephit", "scorching ray", "cl 3"),
        ("Imp", "commune", "cl 12"),
        ("Nixie", "charm person", "duration 1d"),
        ("Phasm", "amorphous", "immune poison/sleep/paralysis/stunning/critical-hits"),
        ("Wyvern Zombie", "single actions only", "no full-attack"),
    ],
)
def test_each_of_a_family_has_its_own_figures(srd, name, ability, meant):
    own = {each.name: describe_ability(each) for each in srd[name].sheet.abilities}
    assert meant in own[ability]


@pytest.mark.slow
def test_a_spell_list_has_its_level_dc_and_domain_spells(srd):
    sheet = srd["Angel, Planetar"].sheet
    assert (sheet.casts_as, sheet.caster_level, sheet.spell_dc) == ("cleric", 17, 16)
    assert sheet.domains == ("destruction", "good")
    assert "inflict light wounds*" in sheet.prepared[1]
    assert "mage armor" in srd["Couatl"].sheet.prepared[1]
    assert "divine favor" in srd["Hound Archon Hero, 11th-Level Paladin"].sheet.prepared[1]
