import zipfile
from contextlib import suppress

import pytest

from rules.refusal import Refusal
from tracker.importers.files import read_file

BLOCK = """Zoë\tCR 2\r
Female human fighter 3\r
LG Medium humanoid (human)\r
Init +1; Senses Perception +1\r
--------------------\r
Defense\r
--------------------\r
AC 17, touch 11, flat-footed 16 (+6 armor, +1 Dex)\r
hp 28 (3d10+6)\r
Fort +5, Ref +2, Will +2\r
--------------------\r
Offense\r
--------------------\r
Speed 20 ft.\r
Melee greataxe +6 (1d12+4/×3)\r
\r
Hero Lab and the Hero Lab logo are trademarks. hp 1\r
"""


@pytest.fixture
def portfolio(tmp_path):
    def portfolio(members, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "party.por", "w", method) as file:
            for name, content in members.items():
                file.writestr(name, content)
        return tmp_path / "party.por"

    return portfolio


@pytest.mark.parametrize(("encoding", "name"), [("utf-8", "Zoë"), ("cp1252", "Zo\ufffd")])
def test_each_character_of_a_portfolio_is_read(portfolio, encoding, name):
    members = {
        "statblocks_html/1_Zoe.htm": BLOCK,
        "statblocks_text/1_Zoe.txt": BLOCK.encode(encoding),
        "statblocks_text/2_Brom.txt": BLOCK.replace("Zoë", "Brom").encode(encoding),
    }
    zoe, brom = (reading.sheet for reading in read_file(portfolio(members)))
    assert (zoe.name, zoe.hp, zoe.attacks[0].multiplier, brom.name) == (name, 28, 3, "Brom")


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ({"index.xml": "<a/>"}, "no stat blocks in statblocks_text"),
        ({"statblocks_text/1.txt": "Hello"}, r"party\.por: statblocks_text/1\.txt: no stat block"),
        ({"statblocks_text/1.txt": " " * 10_000_001}, "unpack to more than 10 MB"),
        ({f"statblocks_text/{n}.txt": "" for n in range(2001)}, "more than 2,000 creatures"),
    ],
)
def test_what_is_refused(portfolio, members, reason):
    with pytest.raises(Refusal, match=reason):
        read_file(portfolio(members))


def test_a_damaged_portfolio_is_refused_wherever_the_damage_is(portfolio):
    path = portfolio({"statblocks_text/1.txt": BLOCK})
    whole = path.read_bytes()
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + b"\xff" + whole[place + 1 :])
        with suppress(Refusal):
            assert read_file(path)[0].sheet.hp == 28
