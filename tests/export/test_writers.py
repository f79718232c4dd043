import csv
import io
import re
from base64 import b64encode
from hashlib import sha256
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from rules.model import events as e
from rules.model.sheet import Sheet
from tracker.export import WRITERS, recap_of
from tracker.export.chart import MAX_STRIPS
from tracker.store.history import History
from tracker.store.records import Entry

AWKWARD = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=y>',
    "</svg></title></style>",
    "a | b \\| c \\",
    "**bold** _it_ `code` ~~out~~ $x$",
    "[link](https://example.com) ![i](x)",
    "https://example.com www.example.com",
    "www.-a.example www._b.example WWW.(c)",
    "gm@example.com",
    "&amp; &#60;",
    "# head #",
    "1. one",
    "- item",
    "---",
    "> quote",
    "=SUM(A1)",
    "+1+1",
    "-2+3",
    "@cmd",
    "a; =1",
    "a;\u00a0＝1",
    'x;=1+1, "é" 龍',
]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, sorted(name for name, _ in attrs)))

    def handle_data(self, data):
        self.texts.append(data.replace("\u2060", ""))


def written(file_format, text):
    """A fight with this text wherever a user's words can stand."""
    hero = Sheet(text, 20)
    events = [
        e.Added(1, text, "party", hero),
        e.Added(2, text, "foe", Sheet(text, 5, cr=text)),
        e.ChecklistChanged(1, (text,)),
        e.FightBegan(text),
        e.RoundBegan(1, 0),
        e.HpChanged(2, -2, "damage", 7, by=1),
        e.Noted(text),
        e.Remarked(text),
        e.FightEnded(),
        e.FightBegan(text),
        e.RoundBegan(1, 0),
    ]
    history = History()
    for number, event in enumerate(events, start=1):
        history.apply(Entry(number, "", (event,)))
    return "".join(WRITERS[file_format](recap_of(history)))


def rendered(markdown):
    return MarkdownIt("gfm-like", {"linkify": True}).render(markdown)


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


@pytest.mark.parametrize("text", AWKWARD)
@pytest.mark.parametrize(("file_format", "to_html"), [("html", str), ("md", rendered)])
def test_users_text_adds_no_markup_and_reads_as_typed(file_format, to_html, text):
    page = Page(to_html(written(file_format, text)))
    harmless = Page(to_html(written(file_format, "Word")))
    assert page.tags == harmless.tags
    assert text in page.texts
    assert f"dying, CR {text}" in "".join(page.texts)


@pytest.mark.parametrize("text", AWKWARD)
def test_no_cell_is_a_formula_and_the_table_is_rectangular(text):
    table = rows(written("csv", text))
    for row in table:
        assert None not in (*row, *row.values())
        for cell in row.values():
            assert re.fullmatch(r"-\d+", cell) or not re.search(r"(^|;)\s*[-+=@＝]", cell)
    assert [row["text"].replace("'", "") for row in table if row["record"] == "note"] == [text]


@pytest.mark.parametrize("text", ["www.-a.example", "(WWW.*b)", "see www.!"])
def test_no_www_is_left_for_github_to_link(text):
    assert "www." not in written("md", text).lower()


def test_csv_numbers_stay_numbers(fight, exported):
    fight.play("dmg Orc 33")
    text = exported("csv", fight=1)
    assert text.startswith("\ufeffpart,")
    orc = {row["record"]: row for row in rows(text) if row["creature"] == "Orc"}
    assert [orc["creature"][key] for key in ("taken", "hp", "cr")] == ["33", "-3", "0.5"]
    assert (orc["hp"]["round"], orc["hp"]["hp"]) == ("1", "-3")
    assert orc["defeated"]["text"] == "dying, CR 1/2"


def test_markdown_has_the_table_and_the_lists(fight, exported):
    fight.play("dmg Orc 33", "note It had a key.")
    lines = exported("md", fight=1).splitlines()
    assert "## Fight 1: Ambush" in lines
    assert "| Brom | party | 33 | 0 | 0 | 40/40 hp |" in lines
    assert "- Round 1: Orc falls to -3 hp." in lines
    assert "- Orc: dying, CR 1/2" in lines
    assert "- Round 1: It had a key." in lines


def test_the_page_fetches_nothing_and_its_policy_allows_only_its_own_style(fight, exported):
    fight.play("dmg Orc 33")
    page = exported("html")
    style = re.search("<style>(.*)</style>", page, re.DOTALL)[1]
    digest = b64encode(sha256(style.encode()).digest()).decode()
    assert f"default-src 'none'; style-src 'sha256-{digest}';" in page
    assert not re.search(r'<script|<link|src=|style=|url\(|@import|href="[^#]', page)


def chart(page):
    return re.search("<figure>.*</figure>", page, re.DOTALL)[0]


def test_the_chart_steps_down_with_each_blow_and_names_its_marks(fight, exported):
    fight.play("dmg Orc 15", "next", "next", "next", "dmg Orc 25")
    drawn = chart(exported("html"))
    # From 30 down to -10 is 40 pixels, and each blow is in the middle of its round.
    assert 'class="hp" d="M0 0H50V15H150V40H200"' in drawn
    assert {"Orc", "30 → -10 of 30", "R1", "R2", " death"} <= set(Page(drawn).texts)
    assert "Brom" not in drawn


def test_a_long_fight_has_a_small_chart():
    history = History()
    opening = (e.Added(1, "Brom", "party", Sheet("Brom", 40)), e.FightBegan("Siege"))
    history.apply(Entry(1, "", opening))
    for number in range(1, 3001):
        blow = e.HpChanged(1, 30 if number % 2 else -5, "damage", 1)
        history.apply(Entry(number + 1, "", (e.RoundBegan(number, 6 * number), blow)))
    assert len(chart("".join(WRITERS["html"](recap_of(history))))) < 8_000


def test_a_crowd_is_left_to_the_table(fight, exported):
    fight.play("add Rat x20 hp=9", "dmg foes 2", "dmg Mira 1")
    drawn = chart(exported("html"))
    assert drawn.count('class="name"') == MAX_STRIPS
    assert {"Mira", "6 more are in the table."} <= set(Page(drawn).texts)
