"""Every entry is read, can be given and used, and agrees with the SRD's pages."""

import re

import pytest

from rules.abilities.tree import options_of, walk
from rules.dice import parse_dice
from rules.gear.charges import powers_of
from rules.model.ability import BeginEffect, OnUser, Remind
from rules.refusal import Refusal
from rules.srd.weapons import resized
from tests.support import SHARED, needs_shared
from tracker.content.catalogue import every_name, our_catalogue
from tracker.content.gear import describe_gear, find_gear, gear_named, read_gear
from tracker.content.item_entries import our_item_book
from tracker.grammar.verbs.conjuring import creatures_offered
from tracker.sheets.unknown_words import doubts_about
from tracker.sheets.weapon_table import name_words
from tracker.views.items import item_lines

ENTRIES = our_item_book().entries
# One of each entry's variants stands for the rest.
ITEMS = list({each.title: each for each in ENTRIES if not each.is_addition}.values())
HOSTS = {
    **dict.fromkeys(("weapon", "melee", "slashing"), "longsword"),
    **dict.fromkeys(("thrown", "piercing"), "dagger"),
    **dict.fromkeys(("armor", "heavy armor"), "full plate"),
    "ranged": "longbow",
    "bludgeoning": "club",
    "shield": "heavy steel shield",
    "light armor": "chain shirt",
    "medium armor": "breastplate",
}
NAMES = [
    f"+1 {each.name} {HOSTS[each.words('goes_on')[0]]}" if each.is_addition else each.name
    for each in ENTRIES
]
# Each of these needs more than a target.
NEED_MORE = ("pearl of power", "metamagic rod", "raise dead", "philosopher", "rod of negation")


def test_every_entry_is_read_shown_and_written_back():
    for name in NAMES:
        assert item_lines(name), name
        gear = (gear_named(name),)
        assert read_gear(describe_gear(gear)) == gear


def test_every_entry_uses_only_declared_words_and_known_spells():
    spells, names = (
        our_catalogue("spells").entries,
        [*every_name(), *(name.removeprefix("+1 ") for name in NAMES)],
    )
    for entry, name in zip(ENTRIES, NAMES, strict=True):
        piece = gear_named(name.removeprefix("+1 "))
        assert not list(doubts_about(piece, str(entry.keys), lambda: names)), name
        assert all(each.casts in spells for each in powers_of(piece) if each.casts), name


@pytest.mark.slow
@pytest.mark.parametrize("start", range(0, len(ITEMS), 40))
def test_every_item_can_be_given_used_and_taken(table, start):
    table.play("pc Mira hp=900 class=wizard17 int=20 align=NG", "add Orc hp=900 level=9")
    before = table["Mira"]
    for entry in ITEMS[start : start + 40]:
        table.play(f'give Mira "{entry.name}"', f'take Mira "{entry.name}" all')
        assert table["Mira"] == before, entry.name
        table.play(f'give Mira "{entry.name}"')
        for power in powers_of(gear_named(entry.name)):
            if power.name in table["Mira"].abilities and power.trigger == "use":
                _use(table, power)
        table.play("undo")


def _use(table, power):
    used = our_catalogue("spells").ability(power.casts) if power.casts else power
    if creatures_offered(used) is not None or any(each in power.name for each in NEED_MORE):
        return
    options = (
        [] if "by-chance" in str(used) or (power.casts and power.outcomes) else options_of(used)
    )
    choice = f' as="{options[0]}"' if options else ""
    target = "Mira" if used.harmless or "self" in str(power.affects) else "Orc"
    assert table.play(f'use Mira "{power.name}" on={target}{choice} anyway'), power.name
    table.play("undo")


def _page(name):
    (path,) = (SHARED / "srd").glob(f"*/{name}*.md")
    return re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", path.read_text(encoding="utf-8"))


def _rows(page, first_cell):
    table = next(each for each in re.findall(r"(?s)<table.*?</table>", page) if first_cell in each)
    plain = re.sub(r"<sup>.*?</sup>|&nbsp;", "", table).replace("–", "-")
    rows = (re.findall(r"(?s)<td[^>]*>(.*?)</td>", row) for row in plain.split("</tr>"))
    return [[re.sub("<[^>]*>", " ", cell).strip() for cell in row] for row in rows]


@needs_shared
def test_the_weapons_are_those_of_the_srd_s_table():
    rows = [row for row in _rows(_page("equipment"), "Dagger, punching") if len(row) == 8]
    checked = 0
    for name, _, small, medium, critical, increment, _, kinds in rows:
        if "d" not in medium or re.search(r"(?i)unarmed|\bshield", name):
            continue
        ways = gear_named(name.replace("(5)", "")).weapon.attacks
        first = ways[0]
        assert first.damage[0].amount == medium.split("/")[0], name
        assert str(resized(parse_dice(first.damage[0].amount), -1)) == small.split("/")[0], name
        assert (first.threat, first.multiplier) == (
            int(critical[:2]) if "-" in critical else 20,
            int(re.search(r"x(\d)", critical)[1]),
        ), name
        assert ways[-1].increment == (int(increment.split()[0]) if "ft" in increment else None), (
            name
        )
        printed = set(re.findall("bludgeoning|piercing|slashing", kinds.lower()))
        assert {kind for way in ways for kind in way.damage[0].kinds} - {"nonlethal"} == printed, (
            name
        )
        checked += 1
    assert checked == 67


@needs_shared
def test_the_armor_is_that_of_the_srd_s_table():
    rows = [
        row for row in _rows(_page("equipment"), "Studded leather") if row[2:] and "+" in row[2]
    ]
    assert len(rows) == 18
    for name, _, bonus, max_dex, penalty, failure, *_ in rows:
        armor = gear_named(name).armor
        assert (armor.bonus, armor.max_dex, armor.check_penalty, armor.spell_failure) == (
            int(bonus),
            int(max_dex) if "+" in max_dex else None,
            -int(penalty),
            int(failure.rstrip("%")),
        ), name


def _headings(page, start, end="$^"):
    section = re.split(end, page.split(start)[1], flags=re.MULTILINE)[0]
    return re.findall(r"(?m)^\*\*_?([^*\n]+?):?_?\*\*", section)


def srd_items():
    """Yields each heading of the SRD's items, with the entries that stand for it."""
    pages = {number: _page(f"magic-items-{number}-") for number in ("ii", "iii", "iv", "v")}
    sections = {
        "ring": _headings(pages["iii"], "## Ring Descriptions", "^## "),
        "rod": _headings(pages["iii"], "## Rod Descriptions", "^## "),
        "staff": _headings(pages["iv"], "## Staff Descriptions", "^## "),
        "wondrous": _headings(pages["v"], "## Wondrous Item Descriptions", "^## "),
        "armor": _headings(pages["ii"], "## Specific Armors", "^## "),
        "weapon": _headings(pages["ii"], "## Specific Weapons", "^## "),
    }
    for sort, headings in sections.items():
        for heading in headings:
            name = f"{sort} {heading}" if sort in ("ring", "rod", "staff") else heading
            words = set(name_words(name.partition("(")[0]))
            spellings = ((each, (each.name, *each.words("called"))) for each in ENTRIES)
            found = [
                each.name
                for each, names in spellings
                if any(words <= set(name_words(n)) for n in names)
            ]
            yield sort, heading, found or [name]


def runs(piece):
    """Tells whether it changes a number, casts a spell, or does more than tell the GM."""

    def acts(outcome):
        only_marks = isinstance(outcome, BeginEffect) and not (
            outcome.modifiers
            or outcome.traits
            or outcome.immune
            or outcome.abilities
            or outcome.repeats
            or outcome.escape_dc
            or set(outcome.conditions)
            & {"blinded", "dazed", "fascinated", "frightened", "invisible", "petrified"}
        )
        return not (isinstance(outcome, Remind | OnUser) or only_marks)

    powers = (each.casts or any(map(acts, walk(each.outcomes))) for each in powers_of(piece))
    return bool(
        piece.armor or piece.weapon or any(each.gives for each in piece.features) or any(powers)
    )


@needs_shared
def test_every_item_of_the_srd_has_an_entry_and_most_run():
    running = 0
    for sort, heading, names in srd_items():
        try:
            pieces = [gear_named(name) for name in names]
        except Refusal:
            pytest.fail(f"{heading} has no entry")
        running += sort not in ("armor", "weapon") and any(map(runs, pieces))
    assert running > 220


@needs_shared
def test_each_row_of_the_treasure_tables_names_an_item_or_is_asked_which():
    tables = {"iii": ("Table: Rings", "Table: Rods"), "iv": ("Table: Staffs",)}
    tables["v"] = ("Minor Wondrous", "Medium Wondrous", "Major Wondrous")
    sorts = {"Table: Rings": "ring of", "Table: Rods": "rod of", "Table: Staffs": "staff of"}
    names = [
        f"{sorts.get(title, '')} {row[-2]}"
        for number, titles in tables.items()
        for title in titles
        for row in _rows(_page(f"magic-items-{number}-"), title)
        if len(row) > 2 and "gp" in row[-1] and "Talisman" not in row[-2]  # That is an artifact.
    ]
    unknown = [name for name in names if not find_gear(name.lower())]
    assert (len(names), len(unknown)) == (402, 6)
    for name in unknown:
        with pytest.raises(Refusal, match=r"Did you mean .* or "):
            gear_named(name)


@needs_shared
def test_every_armor_ability_cursed_item_and_artifact_has_an_entry():
    last = _page("magic-items-vi-")
    abilities = _headings(_page("magic-items-ii-"), "Shield Special Ability Descriptions", "^## ")
    others = _headings(last, "### Specific Cursed Items", r"\Z")
    spellings = [set(name_words(n)) for each in ENTRIES for n in (each.name, *each.words("called"))]
    assert (len(abilities), len(others)) == (38, 43)
    for heading in (*abilities, *others):
        words = set(name_words(heading.replace("–", "-")))
        assert any(words <= each for each in spellings), heading


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("major ring of energy resistance (fire)", 7),
        ("greater ring of energy resistance (acid)", 11),
        ("ring of wizardry IV", 20),
        ("+1 greater slick leather armor", 15),
        ("tan bag of tricks", 9),
    ],
)
def test_each_grade_has_its_own_caster_level(name, level):
    assert gear_named(name.lower()).caster_level == level
