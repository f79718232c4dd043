"""Every feat has an entry, and every feat that is counted as running changes a result."""

import re

import pytest

from rules.model.events import Rolled
from rules.refusal import Refusal
from tests.support import ROOT, SHARED, Table, needs_shared
from tracker.content.feature_books import our_books
from tracker.system.folders import config_folder

ANN = (
    "pc Ann hp=30 class=fighter6 bab=6 str=14 dex=16 wis=14 cha=12 "
    'attacks="longsword +8/+3 1d8+2/19-20 or dagger +8/+3 1d4+2 or longbow +9/+4 1d8"'
)
MAGE = "pc Ann hp=30 class=wizard13 int=18 skills=concentration:5"
PRIEST = "pc Ann hp=30 class=cleric5 align=LG cha=10"
BEAST = "pc Ann hp=30 level=6 bab=6 str=20 size=large"
FOES = (
    'add Thug from=- hp=50 ac=12 bab=3 sr=10 attacks="club +5 1d6+1 or shortbow +5 1d6"',
    'add Runt from=- hp=2 ac=10 size=small x2 attacks="club +1 1d4"',
)
FIGHT = ("init Ann 20 Thug 10 r1 5 r2 4", "start")
MOUNTED = ('ally Steed from="heavy warhorse"', "mount Ann Steed")
HIT = "attack=15 damage=4"
SWORD, BOW = f"attack Ann Thug longsword {HIT}", f"attack Ann Thug longbow {HIT}"
BOTH_HANDS = "full Ann Thug longsword and dagger"
FIREBALL = "cast Ann fireball on=Thug"

# For each feat as a sheet lists it: the character, and what is played with and without the feat.
SCENES = {
    "Great Fortitude": (ANN, "save Ann fort 15"),
    "Iron Will": (ANN, "save Ann will 15"),
    "Lightning Reflexes": (ANN, "save Ann ref 15"),
    "Improved Initiative": (ANN, "start"),
    "Toughness": (ANN, "set Ann feats=Track"),
    "Diehard": (ANN, "dmg Ann 33"),
    "Endurance": (ANN, "save Ann fort 15 hardship"),
    "Improved Evasion": (ANN, "apply fireball Ann cl=5 dc=30 save=2"),
    "Defensive Roll": (ANN, "set Ann hp=4", "attack Thug Ann club attack=19 damage=5 save=20"),
    "Slippery Mind": (ANN, *FIGHT, "apply hold person Ann cl=5 dc=30 save=2", *["next"] * 4),
    "Augment Summoning": (MAGE, "cast Ann summon monster i creature=wolf anyway"),
    "Eschew Materials": (
        MAGE,
        'levelup Ann wizard hp=1 feats="Silent Spell, Still Spell"',
        "apply gaseous form Ann cl=5",
        "cast Ann sleep on=Thug meta=silent,still",
    ),
    "Combat Casting": (MAGE, "cast Ann shield defensive"),
    "Spell Focus (evocation)": (MAGE, f"{FIREBALL} sr=20"),
    "Greater Spell Focus (evocation)": (MAGE, f"{FIREBALL} sr=20"),
    "Spell Penetration": (MAGE, FIREBALL),
    "Greater Spell Penetration": (MAGE, FIREBALL),
    "Natural Spell": (
        "pc Ann hp=30 class=druid5 wis=16",
        "use Ann wild shape creature=wolf",
        "cast Ann barkskin",
    ),
    "Extra Turning": (PRIEST, "add skeleton", *["turn Ann skeleton check=1"] * 4),
    "Improved Turning": (
        PRIEST,
        "add Husk from=- hp=9 level=6 type=undead",
        "turn Ann Husk check=10",
    ),
    **{
        f"{word.title()} Spell": (MAGE, f"{FIREBALL} meta={word}")
        for word in ("empower", "enlarge", "maximize", "quicken", "silent", "still", "widen")
    },
    "Improved Counterspell": (MAGE, 'cast Ann fireball counter="magic missile"'),
    "Extend Spell": (MAGE, "cast Ann shield meta=extend"),
    "Heighten Spell": (MAGE, f"{FIREBALL} meta=heighten level=5"),
    "Blind-Fight": (ANN, f"{SWORD} conceal=99"),
    "Cleave": (ANN, *FIGHT, f"attack Ann r1 longsword {HIT}", "cleave Ann r2"),
    "Great Cleave": (ANN, *FIGHT, f"attack Ann r1 longsword {HIT}", "cleave Ann r2"),
    "Combat Expertise": (ANN, f"{SWORD} expertise=2"),
    "Power Attack": (ANN, f"{SWORD} pa=2"),
    "Combat Reflexes": (ANN, *FIGHT, "aoo Ann Thug", "aoo Ann r1"),
    "Dodge": (ANN, "dodge Ann Thug", "attack Thug Ann club"),
    "Mobility": (ANN, "aoo Thug Ann moving"),
    "Whirlwind Attack": (ANN, "full Ann Thug,r1,r2 longsword whirlwind"),
    "Improved Bull Rush": (ANN, "bullrush Ann Thug"),
    "Improved Disarm": (ANN, "disarm Ann Thug"),
    "Improved Grapple": (ANN, "grapple Ann Thug attack=19"),
    "Improved Overrun": (ANN, "overrun Ann Thug"),
    "Improved Sunder": (ANN, "sunder Ann Thug"),
    "Improved Trip": (ANN, "trip Ann Thug attack=19"),
    "Improved Shield Bash": (
        'pc Ann hp=30 ac=12 ac_parts=shield:2 attacks="heavy shield +2 1d4"',
        *(*FIGHT, "attack Ann Thug", "attack Thug Ann club"),
    ),
    "Improved Unarmed Strike": (ANN, "attack Ann Thug unarmed lethal"),
    "Stunning Fist": (ANN, "use Ann stunning fist on=Thug attack=15 save=1"),
    "Two-Weapon Fighting": (ANN, BOTH_HANDS),
    "Improved Two-Weapon Fighting": (ANN, BOTH_HANDS),
    "Greater Two-Weapon Fighting": (ANN, BOTH_HANDS),
    "Multiweapon Fighting": (ANN, BOTH_HANDS),
    "Two-Weapon Defense": (ANN, *FIGHT, BOTH_HANDS, "attack Thug Ann club"),
    "Weapon Finesse": (ANN, "cond Ann entangled", "attack Ann Thug dagger"),
    "Weapon Focus (ray)": (MAGE, "cast Ann ray of frost on=Thug"),
    "Greater Weapon Focus (ray)": (MAGE, "cast Ann ray of frost on=Thug"),
    "Weapon Specialization (unarmed strike)": (ANN, "attack Ann Thug unarmed attack=15"),
    "Greater Weapon Specialization (unarmed strike)": (ANN, "attack Ann Thug unarmed attack=15"),
    "Improved Critical (unarmed strike)": (ANN, "attack Ann Thug unarmed attack=19"),
    "Crippling Strike": (
        "pc Ann hp=9 class=rogue10 attacks='dagger +8 1d4'",
        f"attack Ann Thug flank {HIT}",
    ),
    "Ability Focus (stare)": (
        f'{BEAST} abilities="stare: dc 10 + cha; will: dazed for 1r"',
        "use Ann stare on=Thug",
    ),
    "Awesome Blow": (f'{BEAST} attacks="slam +9 2d6"', f"attack Ann Thug awesome {HIT} save=1"),
    "Empower Spell-Like Ability (fireball)": (
        f'{BEAST} abilities="fireball: casts fireball; cl 9; dc 15"',
        "use Ann empowered fireball on=Thug",
    ),
    "Quicken Spell-Like Ability (fireball)": (
        f'{BEAST} abilities="fireball: casts fireball; cl 9; dc 15"',
        "use Ann quickened fireball on=Thug",
    ),
    "Improved Natural Armor": (BEAST, "attack Thug Ann club"),
    "Improved Natural Attack (bite)": (
        f'{BEAST} attacks="bite +9 1d8+5"',
        "set Ann feats=Track",
        "attack Ann Thug",
    ),
    "Multiattack": (
        f'{BEAST} attacks="bite +9 1d8+5 and 2 claws +7 1d6+2"',
        "set Ann feats=Track",
        "full Ann Thug",
    ),
    "Snatch": (f'{BEAST} attacks="bite +9 1d8+5"', f"attack Ann Thug {HIT}"),
    "Flyby Attack": (ANN, f"{SWORD} flyby"),
    "Hover": (BEAST, "use Ann hover"),
    "Wingover": (BEAST, "use Ann wingover"),
    "Spring Attack": (ANN, f"{SWORD} spring"),
    "Shot on the Run": (ANN, f"{BOW} on-the-run"),
    "Quick Draw": ("pc Ann fighter 6 gear=javelin", "full Ann Thug"),
    "Run": (ANN, "sprint Ann", "attack Thug Ann club"),
    "Point Blank Shot": (ANN, BOW),
    "Precise Shot": (ANN, f"{BOW} engaged"),
    "Improved Precise Shot": (ANN, f"{BOW} cover"),
    "Far Shot": (ANN, f"{BOW} range=120"),
    "Rapid Shot": (ANN, "full Ann Thug longbow rapid"),
    "Manyshot": (ANN, f"{BOW} manyshot=2"),
    "Deflect Arrows": (ANN, "attack Thug Ann shortbow attack=19"),
    "Improved Critical (ray)": (MAGE, "cast Ann ray of frost on=Thug attack=19"),
    **{
        feat: (f'pc Ann commoner 1 gear="{gear}"', "attack Ann Thug")
        for feat, gear in {
            "Armor Proficiency (light)": "club, chain shirt",
            "Armor Proficiency (medium)": "club, scale mail",
            "Armor Proficiency (heavy)": "club, full plate",
            "Shield Proficiency": "club, heavy steel shield",
            "Tower Shield Proficiency": "club, tower shield",
            "Martial Weapon Proficiency (longsword)": "longsword",
            "Exotic Weapon Proficiency (whip)": "whip",
        }.items()
    },
    "Simple Weapon Proficiency": ("pc Ann wizard 1 gear=morningstar", "attack Ann Thug"),
    "Rapid Reload (light crossbow)": ('pc Ann fighter 6 gear="light crossbow"', "full Ann Thug"),
    "Mounted Combat": (f"{ANN} checks=ride:30", *MOUNTED, "attack Thug Steed club attack=19"),
    "Mounted Archery": (ANN, *MOUNTED, f"{BOW} running"),
    "Ride-By Attack": (ANN, *MOUNTED, f"{SWORD} charge"),
    "Spirited Charge": (ANN, *MOUNTED, f"{SWORD} charge"),
    "Trample": (ANN, *MOUNTED, "overrun Ann r1 check=20,1"),
    "Spell Power": (MAGE, "cast Ann magic missile on=Thug sr=5"),
    "Secret Health": (ANN, "set Ann feats=Track"),
    "Secrets of Inner Strength": (ANN, "save Ann will 15"),
    "Lore of True Stamina": (ANN, "save Ann fort 15"),
    "Secret Knowledge of Avoidance": (ANN, "save Ann ref 15"),
    "Weapon Trick": (ANN, "attack Ann Thug unarmed"),
    "Dodge Trick": (ANN, "attack Thug Ann club"),
    "Desert Mastery": (ANN, "cond Ann fatigued"),
    "Underground Mastery": (ANN, "scene dark", SWORD),
    "Fiery Mastery": (ANN, "dmg Ann 10 fire"),
    "Cold Mastery": (ANN, "dmg Ann 10 cold"),
    "Shifting Mastery": (ANN, "use Ann dimension door"),
    "Skill Focus (Spot)": (ANN, "check Ann spot 15"),
    **{
        feat: (f'{ANN} skills="{skill}:1"', f"check Ann {skill} 15")
        for feat, skill in {
            "Acrobatic": "jump",
            "Agile": "balance",
            "Alertness": "spot",
            "Animal Affinity": "ride",
            "Athletic": "climb",
            "Deceitful": "forgery",
            "Deft Hands": "use rope",
            "Diligent": "appraise",
            "Investigator": "search",
            "Magical Aptitude": "spellcraft",
            "Negotiator": "diplomacy",
            "Nimble Fingers": "open lock",
            "Persuasive": "bluff",
            "Self-Sufficient": "survival",
            "Stealthy": "hide",
            "Aquatic Mastery": "swim",
            "Forest Mastery": "hide",
            "Hills Mastery": "listen",
            "Marsh Mastery": "move silently",
            "Mountains Mastery": "climb",
            "Plains Mastery": "spot",
        }.items()
    },
}


def results(folder, feat, character, *lines):
    """Returns each roll's sum and mark, and the creatures afterwards. A refusal gives None."""
    folder.mkdir()
    table = Table(folder / "campaign.jsonl")
    table.play(f'{character} feats="{feat}"', *FOES)
    try:
        events = [event for line in lines for event in table.session.run(line).events]
    except Refusal as refusal:
        return str(refusal)
    rolls = [
        (each.dice, sum(each.faces) + sum(amount for _, amount in each.bonuses), each.against)
        for each in events
        if isinstance(each, Rolled)
    ]
    named = ("feats", "abilities", "uses")
    figures = [
        {key: value for key, value in each.items() if key not in named}
        for each in table.now.creatures.values()
    ]
    return rolls, figures


@pytest.mark.parametrize("feat", SCENES)
def test_a_feat_changes_a_result(tmp_path, feat):
    with_it = results(tmp_path / "with", feat, *SCENES[feat])
    assert not isinstance(with_it, str), with_it
    assert with_it != results(tmp_path / "without", "Track", *SCENES[feat])


def test_every_feat_that_is_counted_as_running_has_a_scene():
    known = our_books()
    shown = {known.feat_in(feat)[0].name for feat in SCENES}
    running = {
        name
        for name, (entry,) in known.book("feat").items()
        if next(entry.features("feat", name, "fire" if entry.choice else "")).runs
    }
    assert sorted(running - shown) == []


@needs_shared
def test_every_feat_of_the_srd_has_an_entry():
    pages = ("basic-rules-and-legal/feats.md", "building/monster-feats.md")
    text = "\n".join((SHARED / "srd" / page).read_text() for page in pages)
    names = re.findall(r"^#+ (.+?) *(?:<small>)?\\?\[", text, re.MULTILINE)
    names.remove("Feat Name")
    assert len(names) > 120
    assert [name for name in names if our_books().feat_in(name)[0] is None] == []


@pytest.mark.parametrize("name", ["cleave", "point blank shot", "blind-fight", "healing domain"])
def test_no_rule_names_an_entry(name):
    source = "".join(path.read_text().lower() for path in ROOT.glob("rules/**/*.py"))
    assert f'"{name}"' not in source


def test_a_gm_writes_a_feat_with_no_code(table):
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "feats.toml").write_text(
        '["giant slayer"]\n'
        'gives = "+2 attack with longsword vs giant; +3 damage vs giant if charge"'
    )
    table.play(f'{ANN} feats="Giant Slayer"', "add Brute from=- hp=50 ac=20 type=giant", FOES[0])
    assert "giant slayer" in table.play("attack Ann Brute longsword attack=10 damage=4").lower()
    table.play("attack Ann Brute dagger attack=10 damage=4", "attack Ann Thug charge " + HIT)
    assert (table["Brute"].hp, table["Thug"].hp) == (44, 44)
    table.play("attack Ann Brute longsword charge attack=8 damage=4")
    assert table["Brute"].hp == 35


def own_feat(table, gives):
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "feats.toml").write_text(f'[knack]\ngives = "{gives}"')
    table.play("pc Ann hp=30 fort=0 feats=Knack")


def test_a_bonus_on_saves_counts_against_the_kind_of_creature_that_calls_for_them(table):
    own_feat(table, "+2 saves vs undead; +2 saves vs fire")
    sting = 'abilities="sting: fort 12: dazed for 1r"'
    table.play(f"add Imp from=- hp=9 subtypes=fire {sting}", f"add Husk hp=9 type=undead {sting}")
    assert "dazed" not in table.play("use Husk sting on=Ann save=10")
    assert "dazed" in table.play("use Imp sting on=Ann save=10")


def test_a_feat_can_halve_a_figure(table):
    own_feat(table, "half speed")
    assert table["Ann"].speed == 15


def test_a_ki_strike_is_no_magic_in_an_antimagic_field(table):
    table.play("pc Kwai hp=40 class=monk4", "add Husk hp=40 dr=10/magic")
    table.play("apply antimagic field Kwai cl=11", "attack Kwai Husk attack=15 damage=5")
    assert table["Husk"].hp == 40
