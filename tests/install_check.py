"""Installs from a built wheel and from a git URL, and plays the demo outside the checkout."""

import re
import subprocess
import sys
import venv
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from tests.support import ROOT
from tests.terminal import Terminal
from tracker.phones.site import PAGE


def fetch_the_players_page(terminal):
    terminal.send("invite listen=127.0.0.1 port=0\r")
    terminal.wait_for("tap their name")
    link = re.search(r"http://\S+/", terminal.text)[0]
    direct = build_opener(ProxyHandler({}))
    for path, (name, _) in PAGE.items():
        with direct.open(link + path, timeout=10) as reply:
            assert reply.read() == (ROOT / "tracker/phones/page" / name).read_bytes(), name
    terminal.send("\r")


def check(source, folder):
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", "-q", source], check=True)
    own = {"XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder), "PYTHONPATH": ""}
    with chdir(folder), Terminal([folder / "bin/roundkeeper", "demo"], env=own) as terminal:
        terminal.wait_for("The Cold Barrow")
        terminal.send("theme ascii\radd troll\r")
        terminal.wait_for("Troll enters: 63 hp")
        terminal.wait_for("- Initiative -")
        fetch_the_players_page(terminal)
        terminal.send("quit\r")
        assert terminal.wait_for_exit() == 0
    print(f"The demo runs and serves its page, installed from {folder.name}.")


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT]
        subprocess.run(build, check=True)
        check(next(folder.glob("*.whl")), folder / "wheel")
        check(f"git+{ROOT.as_uri()}", folder / "git")


if __name__ == "__main__":
    main()
