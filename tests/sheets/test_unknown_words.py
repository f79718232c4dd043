"""The closed vocabulary: a typed word is known, or in quotes, or refused."""

import ast
import re
from pathlib import Path

import pytest

from rules.abilities.tree import walk
from rules.model.ability import BeginEffect
from rules.model.keywords import TAGS, THREATS, TRAITS
from tests.support import ROOT
from tracker.content.catalogue import every_name, our_catalogue
from tracker.content.feature_books import our_books
from tracker.content.perils import perils
from tracker.content.starters import starter_sheet, starter_tables
from tracker.sheets.filters import split_predicate
from tracker.sheets.keys import build_sheet, sheet_values
from tracker.sheets.unknown_words import doubts_about
from tracker.sheets.vocabulary import DAMAGE_KINDS
from tracker.system.folders import config_folder

MONSTERS = ROOT / "tracker" / "content" / "monsters"


@pytest.mark.parametrize(
    ("keys", "nearest"),
    [
        ('abilities="wail: tags mind-afecting; will 12: shaken for 1r"', "mind-affecting"),
        ('abilities="chant: +2 saves vs undaed for 1r"', "undead"),
        ('abilities="chant: +2 attack with longswrod for 1r"', "longswrod"),
        ('abilities="chant: trait improvd-evason for 1r"', "improved-evasion"),
        ('abilities="chant: immune paralisys for 1r"', "paralysis"),
        ('abilities="chant: remove blindid"', "blinded"),
        ('abilities="gore: on hit vs gaint; 1d6"', "giant"),
        ("traits=ferosityy", "ferocity"),
        ('immune="fire, poisen damage"', "poison"),
        ("immune=banana", "banana"),
        ("vulnerable=sunshine", "sunshine"),
        ("resist=flames:5", "flames"),
        ("dr=5/adamantium", "adamantine"),
        ("regeneration=5/flames", "flames"),
        ("subtypes=goblinod", "goblinoid"),
        ('type="magic beast"', "magical beast"),
        ("domains=heeling", "healing"),
        ('feats="Power Atack"', "power attack"),
    ],
)
def test_a_misspelt_word_is_refused_with_the_nearest(table, keys, nearest):
    assert nearest in table.refuses(f"pc Ann hp=9 {keys}")
    table.play("pc Ann hp=9")
    assert nearest in table.refuses(f"set Ann {keys}")


def test_a_save_is_against_something_known(table):
    table.play("pc Ann hp=9")
    assert "enchantment" in table.refuses("save Ann will 12 enchantmnet")
    assert "Ann" in table.play('save Ann will 12 "psychic" save=10')


def test_the_gm_s_own_words_go_in_quotes_and_act_on_each_other(table):
    table.play(
        """pc Ann hp=9 immune="'psychic noise', fire" traits="winged" subtypes='kami'""",
        "pc Bo hp=9 will=0 abilities=\"calm: +5 saves vs 'psychic noise' for 1h\"",
        "add Imp from=- hp=9 abilities=\"din: area; tags 'psychic noise'; will 15: dazed for 1r\"",
        "use Bo calm on=Bo",
    )
    assert "immune" in table.play("use Imp din on=Ann,Bo save=10")
    assert (table["Ann"].conditions, table["Bo"].conditions) == ([], [])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("mind affecting", "mind-affecting"),
        ("poisons", "poison"),
        ("magical-beast", "magical beast"),
        ("evil outsider", "evil outsider"),
        ("move-silently", "move silently"),
    ],
)
def test_what_follows_vs_is_spelt_as_the_rules_ask_for_it(typed, meant):
    assert split_predicate(f"+2 saves vs {typed}")[1].against == (meant,)


def test_an_own_word_that_looks_like_a_slip_is_saved_in_quotes():
    sheet = build_sheet("Ann", {"hp": "9", "immune": "'fira'", "traits": "'pounces'"})
    assert build_sheet("Ann", sheet_values(sheet)) == sheet


def write_config(name, text):
    config_folder().mkdir(parents=True, exist_ok=True)
    Path(config_folder(), name).write_text(text)


def test_a_stored_spell_keeps_an_unknown_word_and_says_so(table):
    write_config("spells.toml", '[wail]\ntags = "mind-afecting"\ndoes = "shaken for 1r"')
    table.play("pc Ann hp=9")
    assert "Did you mean mind-affecting?" in table.play("apply wail Ann")
    assert table["Ann"].conditions == ["shaken"]


def test_a_feat_of_the_gm_s_is_refused_for_an_unknown_word(table):
    write_config("feats.toml", '["grave ward"]\ngives = "+2 saves vs undaed"')
    assert "Did you mean undead?" in table.refuses('pc Ann hp=9 feats="Grave Ward"')


def test_our_own_content_uses_only_declared_words():
    known, names = our_books(), every_name()
    entries = [
        each for kind in ("spells", "abilities") for each in our_catalogue(kind).entries.values()
    ]
    feats = [
        f"{name} (fire)" if entry.choice else name for name, (entry,) in known.book("feat").items()
    ]
    features = [*known.features("feat", feats)]
    for kind in ("race", "class", "domain"):
        features += known.features(kind, known.book(kind))
    sheets = [starter_sheet(name) for name in starter_tables()]
    names += [each.name for holder in (*features, *sheets) for each in holder.abilities]
    abilities = [each for holder in (*features, *sheets) for each in holder.abilities]
    abilities += [each.ability for each in entries]
    steps = (step for each in abilities for step in walk(each.outcomes))
    effects = [step for step in steps if isinstance(step, BeginEffect)]
    names += [granted.name for each in effects for granted in each.abilities]
    files = (*MONSTERS.glob("*.toml"), MONSTERS.parent / "items" / "goods.toml")
    written = "".join(path.read_text("utf-8") for path in files)
    names += [*re.findall(r'named "([^"]+)"', written), *perils("hazards").entries]
    names.append("driven at a foe")  # The rule of confusion begins this effect.
    names += [name for each in effects for name in (each.name, *each.conditions) if name]
    doubts = [
        *(
            doubt
            for each in entries
            for doubt in doubts_about(each.ability, each.notation, lambda: names)
        ),
        *doubts_about((*features, *sheets), "", lambda: names),
    ]
    assert sorted({doubt.partition(".")[0] for doubt in doubts}) == []


def words_tested_in(path):
    """Yields each written-out word that a file looks for among traits, tags or immunities."""
    for node in ast.walk(ast.parse(path.read_text())):
        match node:
            case ast.Compare(
                ast.Constant(str(word)), _, [ast.Attribute(attr="traits" | "tags" as among)]
            ):
                yield among, word
            case ast.Call(
                ast.Attribute(attr="has_trait" | "immune_to" as call), [ast.Constant(word)]
            ):
                yield "traits" if call == "has_trait" else "tags", word


def test_the_rules_test_only_declared_words():
    declared = {"traits": TRAITS, "tags": (*TAGS, *THREATS, *DAMAGE_KINDS)}
    tested = {each for path in ROOT.glob("rules/**/*.py") for each in words_tested_in(path)}
    assert len(tested) > 30
    assert [word for among, word in tested if word not in declared[among]] == []
