"""What the manual shows is run."""

import re
import runpy

import pytest

from rules import decide
from rules.model.amounts import Modifier
from rules.srd import conditions
from tests.support import ROOT, Table
from tracker.system.folders import config_folder
from tracker.ui.keymap import Keymap
from tracker.ui.theme import load_theme
from tracker.views.log import narrate_briefly

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def as_on_the_screen(table):
    history = table.session.journal.history
    before = history.state_at(len(history.entries) - 1)
    return [line.text for line in narrate_briefly(before, history.entries[-1].events)]


@pytest.mark.parametrize("page", ["docs/first-fight.md", "docs/manoeuvres.md", "docs/replay.md"])
def test_a_transcript_says_what_the_program_says(table, page):
    lines = [
        line for block in blocks(page, "text") if block[0] == ">" for line in block.splitlines()
    ]
    assert lines
    for line in lines:
        if line.startswith("> "):
            assert "Not needed" not in table.play(line.removeprefix("> "))
        else:
            assert line in (*table.log.split("\n"), *as_on_the_screen(table))


def test_the_readme_gets_a_party_and_four_wights_fighting(table):
    table.play(*blocks("README.md", "text")[0].splitlines())
    first, *others = re.findall(r"^\| `(.+?)` \|", (ROOT / "README.md").read_text("utf-8"), re.M)
    table.play(first)
    assert (table.now.round, len(table.now.order), table["Wight 1"].hp) == (1, 6, 12)
    table.play(*others)
    assert table["Mira"].slots == [4, 4, 3, 1]


def test_the_command_reference_is_up_to_date():
    generated = runpy.run_path(ROOT / "docs/generate.py")["reference_page"]()
    assert (ROOT / "docs/commands.md").read_text("utf-8") == generated, "run docs/generate.py"


def test_the_json_fields_are_all_described(table):
    table.play("pc Ann hp=1")
    described = set(re.findall(r"`(\w+)`", (ROOT / "docs/scripting.md").read_text("utf-8")))
    assert {*vars(table.now), *vars(table["Ann"])} <= described


def test_the_sample_log_opens(tmp_path):
    (tmp_path / "sample").write_text(blocks("docs/log-format.md", "json")[0], "utf-8")
    sample = Table(tmp_path / "sample")
    sample.play("redo")
    assert sample["Orc"].hp == 2


def test_the_sample_config_files_work(table):
    (config_folder() / "themes").mkdir(parents=True)
    names = ("themes/mine.toml", "keys.toml", "effects.toml")
    for name, text in zip(names, blocks("docs/screen.md", "toml"), strict=True):
        (config_folder() / name).write_text(text, "utf-8")
    assert load_theme("mine").colours["accent"].hex == "#C792EA"
    assert Keymap().action_of("f9") == "undo"
    table.play("pc Ann hp=9", 'apply "war chant" party cl=5', "apply burning Ann")
    table.play("wait 1r damage=3")
    assert (table["Ann"].temp_hp, table["Ann"].conditions) == (2, ["inspired"])


def test_the_recipes_for_a_condition_and_a_house_rule(table, monkeypatch):
    condition, house_rule, its_test = blocks("docs/architecture.md", "python")
    for name, entry in eval(f"{{{condition}}}", {**vars(conditions), "Modifier": Modifier}).items():
        monkeypatch.setitem(conditions.CONDITIONS, name, entry)
    table.play("pc Ann hp=9", "cond Ann chill")
    assert (table["Ann"].dex, table["Ann"].speed) == (8, 15)
    recipe = {}
    exec(house_rule + its_test, recipe)
    monkeypatch.setattr(decide, "RULES", (*decide.RULES, recipe["Reeling"]()))
    recipe["test_a_heavy_blow_dazes"](table)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def headings(page):
    titles = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_find_their_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    lost = [(to, part) for to, part in links if part not in headings(page.parent / (to or page))]
    assert lost == []


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"/{page.name})" not in readme] == []
