"""The forecast's benchmark fight, in one process: python -m tests.benchmarks.forecast

`speed` times the whole program on this fight. This gives the CPU time of a fight, to profile.
"""

import gc
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.forecast.fighters import Fighters
from tracker.forecast.scenario import scenario_for
from tracker.forecast.worker import Share, messages
from tracker.session import Session
from tracker.store.journal import Journal

FIGHTS = 500
_FIGHTER = '40 class=fighter5 ac=18 fort=6 attacks="longsword +9 1d8+4"'


def write_crypt(path):
    """Four fighters of level 5, and a planned encounter of four wights."""
    session = Session(Journal.open_or_create(path))
    for name in ("Ann", "Bob", "Cid", "Dee"):
        session.run(f"pc {name} {_FIGHTER}")
    session.run("plan crypt wight x4")
    return path


def main():
    with TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        state = Journal.open(write_crypt(Path(folder) / "crypt")).state
        gc.freeze()
        gc.set_threshold(100_000)  # as a worker does
        began = time.process_time()
        share = Share(scenario_for(state, ["crypt"]), 1, range(FIGHTS))
        endings = list(messages(share, Fighters(state.settings)))
        took = time.process_time() - began
    rounds = sum(each.rounds for each in endings) / FIGHTS
    print(f"A fight of {rounds:.1f} rounds takes {1000 * took / FIGHTS:.2f} ms of CPU time.")


if __name__ == "__main__":
    main()
