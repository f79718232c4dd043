"""Renews the README's picture of the phones: python -m tests.phones.pictures [FOLDER]

With a folder, it also leaves there a picture of each state of the page, light and dark.
"""

import os
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.phones.game import ACCEPT, PARTY, PHONE, answer, compose, game_at, tap
from tests.support import ROOT, Table

FOES = ("add wight x2", "add Hellhound from=- hp=22 abilities='breath: area; ref 13 half: 9 fire'")
SHARP = PHONE | {"device_scale_factor": 2}


def states(game):
    """Plays a short fight, and yields a name and a page at each state worth a look."""
    gm = game.gm
    yield "join", game.open(**SHARP)
    brom, mira, kai = (game.seat(name, **SHARP) for name in ("Brom", "Mira", "Kai"))
    gm.send("init w1 12 w2 4 hellhound 14 Pip 8\rstart\r")
    for page, roll in ((brom, 19), (mira, 17), (kai, 2)):
        answer(page, "Initiative", roll)
    mira.get_by_text("You're next").wait_for()
    gm.send("cast Mira bless on=party\rdrain Mira dc=14\rdmg w2 15\r")
    mira.get_by_role("region", name="Mira").get_by_text("negative level").wait_for()
    yield "next", mira
    yield "turn", brom
    compose(brom, "Greataxe", "Wight 1", To_hit="23 17", Damage="14 9")
    yield "attack", brom
    tap(brom, "Send to the GM")
    brom.get_by_text("Waiting for the GM").wait_for()
    yield "sent", brom
    gm.send(f"{ACCEPT}\r")
    tap(mira, "Take your turn")
    mira.get_by_text("Level 1 spells").wait_for()
    yield "moves", mira
    gm.send("use hellhound breath on=Kai,Brom\r")
    kai.get_by_role("alert").wait_for()
    yield "save", kai
    answer(kai, "Reflex save", 25)
    kai.get_by_text("can't be rolled").wait_for()
    yield "impossible", kai
    gm.send("*\rdmg Kai 28\r")
    kai.get_by_text("Near death").wait_for()
    yield "near-death", kai
    gm.send("drain Mira dc=14\r")
    mira.get_by_role("alert").wait_for()
    yield "choice", mira
    tap(mira, "sound burst")
    gm.wait_for("2 negative levels")
    gm.send("setting dice totals\rattack Brom w1\r")
    brom.get_by_role("alert").wait_for()
    yield "total", brom
    gm.send("*\r")
    television = game.open(viewport={"width": 1920, "height": 1080})
    yield "television-free", television
    tap(television, "Just watch")
    yield "television", television
    gm.send("invite off\r")
    brom.get_by_text("ended this link").wait_for()
    yield "ended", brom


def side_by_side(game, pictures):
    images = "".join(
        f"<img src='data:image/png;base64,{b64encode(each).decode()}' width=360 "
        "style='margin:8px;border:1px solid #888;border-radius:18px'>"
        for each in pictures
    )
    page = game.open(viewport={"width": 378 * len(pictures), "height": 718}, link="about:blank")
    page.set_content(f"<body style='margin:0;display:flex'>{images}")
    return page.screenshot(omit_background=True)


def main(folder=None):
    with TemporaryDirectory() as home:
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        (table := Table(Path(home) / "barrow.jsonl")).play(*PARTY, *FOES)
        with game_at(table.path) as game:
            taken = {}
            for name, page in states(game):
                page.wait_for_timeout(200)
                for scheme in ("dark", "light"):
                    page.emulate_media(color_scheme=scheme)
                    taken[f"{name}-{scheme}"] = page.screenshot()
            chosen = [taken[name] for name in ("next-light", "attack-dark", "save-light")]
            (ROOT / "docs/phones.png").write_bytes(side_by_side(game, chosen))
    for name, picture in taken.items() if folder else ():
        (Path(folder) / f"{name}.png").write_bytes(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
