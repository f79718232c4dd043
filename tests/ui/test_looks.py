"""Themes, keys, and snapshots of the main screens. `pytest --snapshot-update` renews those."""

import pytest

from tracker.programs.demo import stage
from tracker.system.folders import config_folder
from tracker.ui.launch import default_theme
from tracker.ui.theme import COLOURS, built_in_theme, theme_files

SCREENS = {
    "fight": list("heal brom 10"),
    "sheet": ["shift+down", "f2"],
    "help": ["f1"],
    "palette": ["ctrl+p", *"save"],
    "library": ["f3", *"wi"],
    "question": [*"setting dice players", "enter", *"cast kai dc=30", "enter", "5", "enter"],
    "replay": ["f5", "down", "down"],
}
SIZES = pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=["80x24", "160x48"])


def write_config(name, text):
    path = config_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


@SIZES
@pytest.mark.parametrize("screen", SCREENS)
async def test_main_screens(sit, table, snapshot, screen, size):
    stage(table.path)
    async with sit(size=size) as gm:
        await gm.press(*SCREENS[screen])
        assert gm.screen == snapshot


@SIZES
async def test_empty_campaign(sit, snapshot, size):
    async with sit(size=size) as gm:
        assert gm.screen == snapshot


@pytest.mark.parametrize("screen", SCREENS)
async def test_the_ascii_theme_draws_only_ascii(sit, table, screen):
    stage(table.path)
    async with sit(theme="ascii") as gm:
        await gm.press(*SCREENS[screen])
        assert gm.screen.isascii()


def luminance(colour):
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.normalized
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(("name", "least"), [("dark", 4.5), ("light", 4.5), ("high-contrast", 7)])
def test_every_ink_has_enough_contrast_on_every_ground(name, least):
    colours = built_in_theme(name).colours
    for ground in COLOURS[:3]:
        for ink in COLOURS[4:]:
            darker, lighter = sorted((luminance(colours[ground]), luminance(colours[ink])))
            assert (lighter + 0.05) / (darker + 0.05) >= least, (ink, ground)


async def test_a_theme_is_switched_and_remembered(sit):
    write_config("themes/crypt.toml", 'base = "light"\n[colours]\naccent = "#123456"\n')
    assert set(theme_files()) == {"dark", "light", "high-contrast", "16-colour", "ascii", "crypt"}
    async with sit() as gm:
        await gm.type("theme cry\n")
    async with sit() as gm:
        assert gm.app.main_screen.theme.colours["accent"].hex == "#123456"
        assert gm.app.screen.styles.background == built_in_theme("light").colours["background"]


async def test_keys_can_be_rebound(sit):
    write_config("keys.toml", '\ufeffundo = "F9"\r\nnext = ["ctrl+n", "f2"]\r\n')
    async with sit("pc Ann 9 20", "pc Bob 9 10", "start") as gm:
        assert "f9 undo" in gm.hint
        await gm.press("ctrl+n", "f2", "f9", "ctrl+z")
        assert (gm.saved.now.round, gm.saved.now.turn) == (1, "Bob")


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        ("keys.toml", '# mine\nundoo = "f9"\n', "line 2: there is no action 'undoo'. Did you mean"),
        ("keys.toml", 'redo = "f8"\n\nundo = "z"\n', "line 3: 'z' can't be bound"),
        ("keys.toml", 'undo = "f9\n', "line 1"),
        ("themes/dark.toml", '[colours]\ntext = "reddish"\n', "line 2: 'reddish' is no colour"),
        ("themes/mine.toml", "\nbase = 3\n", "line 2: base names a built-in theme"),
        ("themes/mine.toml", "[colors]\n", "line 1: there is no key 'colors'"),
    ],
)
async def test_a_broken_file_gives_a_warning_and_play_goes_on(sit, name, text, warning):
    write_config(name, text)
    async with sit(size=(250, 40)) as gm:
        assert warning in gm.screen
        await gm.type("pc Ann 9\n")
        assert gm.saved["Ann"].hp == 9


@pytest.mark.parametrize(
    ("environment", "theme"),
    [
        ({"TERM": "xterm-256color"}, "dark"),
        ({"TERM": "screen"}, "16-colour"),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, "16-colour"),
        ({"TERM": "xterm-256color", "SSH_CONNECTION": "::1 2 ::1 22"}, "16-colour"),
    ],
)
def test_the_default_theme_suits_the_terminal(monkeypatch, environment, theme):
    monkeypatch.delenv("COLORTERM", raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert default_theme() == theme


async def test_the_card_takes_its_place_beside_the_order_when_a_fight_starts(sit, table):
    table.play("pc Brom 30 20", "add orc")
    async with sit() as gm:
        await gm.press(*"start", "enter")
        assert any("Initiative" in row and "┬" in row for row in gm.screen.splitlines())
