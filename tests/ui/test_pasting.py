"""What a paste means. Terminals send its line ends as CR."""

import pytest

LINE_ENDS = pytest.mark.parametrize("end", ["\r", "\r\n", "\n"], ids=["CR", "CRLF", "LF"])


@LINE_ENDS
@pytest.mark.parametrize(
    "lines",
    [["[[creature]]", 'name = "Bog Imp"', "hp = 17", "ac = 15"], ["Name,HP,AC", "Bog Imp,17,15"]],
    ids=["toml", "csv"],
)
async def test_line_ends_make_no_difference(sit, lines, end):
    async with sit() as gm:
        await gm.paste(end.join(lines) + end)
        await gm.type("\n")
        assert (gm.saved["Bog Imp"].hp, gm.saved["Bog Imp"].ac) == (17, 15)


async def test_short_forms_are_commands_too(sit):
    async with sit("pc Brom 40") as gm:
        await gm.paste("brom -5\rbrom -5\radd Orc hp=9\rorc -2\rbrom +1\r")
        assert gm.saved["Brom"].hp == 40
        await gm.type("y\n")
        assert (gm.saved["Brom"].hp, gm.saved["Orc"].hp) == (31, 7)


async def test_a_slip_among_commands_is_named(sit):
    async with sit("pc Brom 40") as gm:
        await gm.paste("brom -5\rdmgg brom 3\r")
        assert "Nothing was run: 'dmgg brom 3' isn't a command." in gm.hint
        assert gm.saved["Brom"].hp == 40


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[1;31mbrom\x1b[0m -5\x1b[K",
        "\x1b[38:5:9mbrom\x1b(B\x1b[m -5\r",
        "\x1b]8;;file:///brom\x1b\\brom\x1b]8;;\a -5",
    ],
)
async def test_colours_and_links_are_left_out(sit, text):
    async with sit("pc Brom 40") as gm:
        await gm.paste(text)
        assert gm.line == "brom -5"
