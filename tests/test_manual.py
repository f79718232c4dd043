"""The manual's examples are run. Its transcripts are played in ui/test_tutorials.py."""

import re
import runpy
import shlex
import shutil

import pytest

from rules import decide
from rules.model.amounts import Modifier
from rules.srd import conditions
from tests.pages import PAGES, blocks, text_of, write_files
from tests.support import ROOT, Table, roundkeeper
from tracker.grammar.parser import VERBS_BY_SUBJECT
from tracker.sheets.keys import KEYS
from tracker.system.folders import config_folder
from tracker.ui.keymap import Keymap
from tracker.ui.theme import load_theme

# The creatures whom the examples in running text name.
CAST = (
    'pc Brom fighter 6 str=16 gear="greataxe, potion of cure light wounds" feats="Power Attack"',
    'pc Mira wizard 13 int=18 gear="staff of fire"',
    'pc Jo cleric 5 wis=16 gear="wand of cure light wounds"',
    'pc Vex rogue 5 dex=16 gear="dagger, acid" feats=Dodge',
    *("pc Grom barbarian 3", "pc Lid bard 3 cha=16", "pc Fern druid 8", "pc Lin monk 3"),
    *("pc Ser paladin 4 cha=16", "pc Odo wizard 5", "pc Ilse 24 level=5 magic=dynamic"),
    *("add goblin x4", "add Hexer from=- class=wizard5", "add wolf", "add winter wolf"),
    *("add basilisk", "add succubus", "add lion", "add doppelganger", "dmg Brom 9"),
    *("plan gate orc", "plan hall orc", "plan crypt wight", "init Brom 40", "start"),
)
# These need a screen or take long, so the tests of the screen and of forecasts run them.
RUN_ELSEWHERE = ("forecast", "tune", "replay", "invite", "unseat", "theme", "library", "edit")
AN_ANSWER = "Mira 14"
PROSE_PAGES = [
    page
    for page in ROOT.glob("docs/*.md")
    if page.stem not in ("commands", "architecture", "performance", "notation")
]


def examples_in_running_text(page):
    """Returns what is marked as code and is a whole command, or a creature's keys."""
    prose = re.sub(r"```.*?```", "", text_of(page).partition("## Worked")[0], flags=re.DOTALL)
    verbs = {
        word
        for verbs in VERBS_BY_SUBJECT.values()
        for verb in verbs
        for word in (verb.name, *verb.aliases)
    }
    names = {"g1", "g3", "party", "wolf", *re.findall(r"\bpc (\w+)", " ".join(CAST))}
    found = []
    for code in re.findall("`(.+?)`", re.sub(r"^\| .* \| \d+ \|$", "", prose, flags=re.M)):
        first, *rest = code.split()
        if first in RUN_ELSEWHERE or code == AN_ANSWER or re.search(r"\b([A-Z]{4,}|N)\b", code):
            continue
        if rest and first in verbs | names:
            found.append(code)
        elif re.match(r"\w+=.", code) and code.partition("=")[0] in KEYS:
            found.append(f"pc Zed ranger 5 {code}")
    return found


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    stage = Table(tmp_path_factory.mktemp("manual") / "staged.jsonl")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            patch.setenv(name, str(stage.path.parent))
        stage.play(*CAST)
    return stage.path


@pytest.mark.parametrize(
    "line", sorted({line for page in PROSE_PAGES for line in examples_in_running_text(page)})
)
def test_an_example_in_running_text_is_accepted(staged, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Table(shutil.copyfile(staged, tmp_path / "copy.jsonl"))
    assert table.play(line)


def notation_examples():
    """Returns the first column of the tables of outcomes, effects, tests and triggers."""
    tables = text_of("docs/notation.md").partition("### Outcomes")[2].partition("### Tags")[0]
    tests = tables.partition("### Tests")[2].partition("A modifier")[0]
    for row in re.findall(r"^\| (`.*?) \|", tables, re.M):
        for code in re.findall("`(.+?)`", row):
            yield f"affects {code}; dies" if row in tests else re.sub(r"\b[AB]\b", "1 fire", code)


@pytest.mark.parametrize("written", list(notation_examples()))
def test_an_example_of_the_notation_is_read(table, written):
    table.play("add lion", "add doppelganger", "set Lion ability='constrict: 1d6'")
    table.play(f"set Lion ability='zap: {written}'")
    assert "zap" in table["Lion"].abilities


def test_the_attacks_in_the_notation_are_read(table):
    rows = text_of("docs/notation.md").partition("| In `attacks`")[2].partition("\n\n")[0]
    write_files("docs/notation.md")
    table.play("add orc")
    for attack in re.findall("`(.+?)`", rows):
        table.play(f'set Orc attacks="{attack}"')
        assert attack.split()[0] in table.play("sheet Orc")


def holds(creature, claim):
    """Checks a claim such as `hp 3`, `slots 2/1`, `dying` or `not dying`."""
    field, _, value = claim.partition(" ")
    if field not in vars(creature):
        return (claim.removeprefix("not ") in creature.conditions) != (field == "not")
    found = getattr(creature, field)
    return value == ("/".join(map(str, found)) if isinstance(found, list) else str(found))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "## Worked" in text_of(page)], ids=lambda page: page.name
)
def test_a_worked_example_ends_each_step_as_it_says(table, page):
    rows = re.findall(r"^\| `.*", text_of(page).partition("## Worked example")[2], re.M)
    assert rows
    for commands, _, afterwards in (row.strip("|").split("|") for row in rows):
        assert "Not needed" not in table.play(*re.findall("`(.+?)`", commands))
        for name, claims in re.findall(r"(\w+): ([^;]+)", afterwards.strip()):
            for claim in claims.split(", "):
                assert holds(table[name], claim), (commands, claim, table[name])


@pytest.mark.parametrize("seed", range(10))
def test_the_readme_works_whatever_the_dice(tmp_path, seed):
    table = Table(tmp_path / "campaign.jsonl", seed)
    table.play(*blocks("README.md", "text")[0].splitlines())
    wound, blow, *others = re.findall(r"^\| `(.+?)` \|", text_of("README.md"), re.M)
    table.play(wound, blow)
    assert (table.now.round, len(table.now.order), table["Wight 1"].hp) == (1, 6, 6)
    table.play(*others)
    assert table["Mira"].slots == [4, 4, 3, 1]


@pytest.mark.parametrize("page", ["docs/replay.md", "docs/forecast.md"])
def test_the_shell_commands_succeed(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    table = Table(tmp_path / "barrow.jsonl")
    table.play("pc Ann fighter 1 gear=club", "plan gate orc", "plan crypt wight", "start", "end")
    for line in blocks(page, "sh")[0].splitlines():
        few_runs = ["--runs", "20"] if "forecast" in page else []
        done = roundkeeper(*shlex.split(line)[1:], *few_runs)
        assert (done.returncode, done.stderr) == (0, ""), line


def test_the_sample_party_files_are_read(table):
    write_files("docs/files.md")
    (config_folder() / "party.csv").write_text(blocks("docs/files.md", "csv")[0], "utf-8")
    table.play(*(f'import "{config_folder() / name}"' for name in ("party.toml", "party.csv")))
    assert (table["Mira"].slots, table["Brom"].fort) == ([4, 3, 2], 6)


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


def test_the_sample_theme_and_keys_work():
    write_files("docs/screen.md")
    assert load_theme("mine").colours["accent"].hex == "#C792EA"
    assert Keymap().action_of("f9") == "undo"


def test_the_sample_entries_do_what_they_say(table):
    write_files("docs/notation.md")
    table.play("pc Ann hp=9", "apply war chant Ann cl=5", "give Ann sash of nerve +2")
    table.play("add stony ogre", "add goblin warrior 8")
    assert (table["Ann"].temp_hp, table["Ann"].conditions, table["Ann"].will) == (
        5,
        ["inspired"],
        2,
    )
    assert (table["Stony Ogre"].dex, table["Stony Ogre"].cr) == (6, "5")
    assert "halberd" in table.play("sheet Goblin")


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
