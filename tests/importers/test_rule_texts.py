import json
from pathlib import Path

import pytest

from rules.refusal import Refusal
from tracker.importers.rule_pages import read_rule_page
from tracker.importers.rule_texts import RuleTexts

PAGES = {
    "spells/a-z.md": """# Spells
## Frog’s Leap, Mass
**Range:** Close

Everyone _hops_ \\[twice\\], as with [jump](x.md).

<table><tr><th>d4</th><th>Feet</th></tr><tr><td>1</td><td>10<sup>1</sup></td></tr></table>

## Soggy
Rain falls on \x1b[31mone creature.
""",
    "abilities-and-conditions.md": """# Abilities
## Croak <small>(Ex)</small>
A loud call.
### Echoes
It carries over water.
## Conditions
**Soggy:** Wet through.

A soggy creature can't hop.

**Warty:** Lumpy.
""",
}


@pytest.fixture
def texts():
    texts = RuleTexts()
    for name, page in PAGES.items():
        texts.add(read_rule_page(Path(name), page))
    return texts


@pytest.mark.parametrize("name", ["mass frog's leap", "FROGS LEAP, MASS", "leap mass frog"])
def test_a_title_is_found_in_any_word_order(texts, name):
    (leap,) = texts.find(name)
    assert (leap.kind, leap.text.splitlines()) == (
        "spell",
        ["Range: Close", "Everyone hops [twice], as with jump.", "d4 | Feet", "1 | 10[1]"],
    )


def test_a_condition_comes_before_a_spell_of_its_name(texts):
    condition, spell = texts.find("soggy")
    assert (condition.kind, spell.kind) == ("condition", "spell")
    assert condition.text == "Wet through.\nA soggy creature can't hop."
    assert spell.text.isprintable()


def test_a_section_holds_its_subsections(texts):
    assert texts.find("croak")[0].text == "(Ex)\nA loud call.\nEchoes\nIt carries over water."


def test_a_field_of_a_spell_is_no_entry(texts):
    assert "Range" not in texts.names()


def test_search_puts_titles_before_texts(texts):
    assert [entry.title for entry in texts.search("wart")][:2] == ["Warty", "Conditions"]
    assert texts.search("water carries")[0].title == "Echoes"
    assert texts.search("ater") == texts.search("(") == []


def test_a_page_that_is_added_again_replaces_only_its_own_entries(texts):
    texts.add(read_rule_page(Path("spells.md"), "# Spells\n## Spark\nIt leaps."))
    assert [entry.kind for entry in texts.find("soggy")] == ["condition"]
    assert "Spark" in texts.names()


def test_campaign_notes_are_not_rules():
    assert read_rule_page(Path("notes/session 4.md"), "# The duke\nHe lies.") == []


def test_a_damaged_store_says_how_to_mend_it(texts):
    texts.path.write_text("[[")
    with pytest.raises(Refusal, match="damaged"):
        texts.names()


def test_every_srd_spell_and_condition_has_its_entry(shared):
    pages = [*shared.glob("srd/spells/spells-*"), *shared.glob("srd/basic*/special-abilities*")]
    texts = RuleTexts()
    texts.add(entry for page in pages for entry in read_rule_page(page, page.read_text("utf-8")))
    for line in (shared / "srd/spells.jsonl").read_text("utf-8").splitlines():
        assert "spell" in [entry.kind for entry in texts.find(json.loads(line)["name"])]
    for condition in ("blinded", "flat-footed", "stunned", "unconscious"):
        assert texts.find(condition)[0].kind == "condition"
