"""The speed targets, as ratios within one run: python -m tests.benchmarks.speed"""

import compileall
import json
import os
import platform
import select
import shutil
import subprocess
import sys
import termios
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.benchmarks import level_ten
from tests.benchmarks.campaigns import write_campaign
from tests.benchmarks.forecast import write_crypt
from tests.support import PROGRAM, ROOT, SHARED
from tests.terminal import Terminal
from tracker.grammar.completion import completions
from tracker.session import Session
from tracker.session.hints import hint
from tracker.store.journal import Journal

EMPTY_APP = [sys.executable, "-m", "tests.benchmarks.empty_app"]
STARTS, KEYS = 9, 100
FRAME = 1 / 60
MARK = "Ω"  # No screen draws it unless it was typed.
CASTERS = (
    "pc Mira hp=40 class=wizard13 int=20 init=40",
    "pc Tor hp=60 class=cleric13 wis=20 domains=fire,sun",
    "pc Kai hp=30 class=sorcerer9 cha=18 magic=dynamic",
    "add goblin x8",
    "add Wolf from=- hp=40 sr=15",
    "start",
)
CASTS = (
    "cast fireb g*,w",
    "cast empowered magic missile g1-5",
    "cast Tor mass cure light wounds on=party",
    "cast Kai hold monster w",
    "cast color spray foes",
    'cast summon monster iii creature="dire bat"',
)


def until(terminal, *wanted):
    """Raw bytes, since a terminal emulator in Python would be slower than what it measures."""
    seen, deadline = b"", time.perf_counter() + 10
    while not all(each in seen for each in wanted):
        left = max(0, deadline - time.perf_counter())
        assert select.select([terminal.master], [], [], left)[0], f"no {wanted} in {seen[-300:]}"
        seen += os.read(terminal.master, 65536)
    return time.perf_counter()


def drain(terminal, quiet=0.04):
    while select.select([terminal.master], [], [], quiet)[0]:
        os.read(terminal.master, 65536)


def answer_first_key(terminal):
    """A key is offered every few milliseconds, once the terminal no longer echoes by itself."""
    while termios.tcgetattr(terminal.master)[3] & termios.ECHO:
        time.sleep(0.001)
    seen = b""
    while MARK.encode() not in seen:
        terminal.send(MARK)
        if select.select([terminal.master], [], [], 0.01)[0]:
            seen += os.read(terminal.master, 65536)


def start(command):
    """Seconds to the first answered key, and resident megabytes."""
    began = time.perf_counter()
    with Terminal(command) as terminal:
        answer_first_key(terminal)
        took = time.perf_counter() - began
        size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(terminal.process.pid)])
    return took, int(size) / 1024


def whole_screen(command):
    """Seconds until the card is there too, and a line that was typed at once has its preview."""
    began = time.perf_counter()
    with Terminal(command) as terminal:
        while termios.tcgetattr(terminal.master)[3] & termios.ECHO:
            time.sleep(0.001)
        terminal.send("dmg g1 1")
        return until(terminal, "→".encode(), b"Fort") - began


def timed(terminal, keys, wanted):
    drain(terminal)
    began = time.perf_counter()
    terminal.send(keys)
    return until(terminal, wanted.encode()) - began


def echoes():
    with Terminal(EMPTY_APP) as terminal:
        answer_first_key(terminal)
        times = []
        for _ in range(KEYS):
            terminal.send("\x15")  # Ctrl+U clears the input.
            drain(terminal, 0.1)
            times.append(timed(terminal, MARK, MARK))
        return times


def enters_and_undos(path):
    """Half the Enters are a hit and half the next turn. Each is timed until its log line shows."""
    shutil.copy(path, played := path.with_suffix(".played"))
    with Terminal([*PROGRAM, played]) as terminal:
        answer_first_key(terminal)
        terminal.send("\x03")
        enters = []
        for amount in range(101, 101 + KEYS // 2):
            terminal.send(f"g{amount % 8 + 1} -{amount} nl")
            drain(terminal, 0.1)
            enters.append(timed(terminal, "\r", f"takes {amount} nonlethal"))
            enters.append(timed(terminal, "\r", "'s turn"))
        return enters, [timed(terminal, "\x1a", "Undid") for _ in enters]


def replay_steps(path):
    """Back from the end of the whole campaign, a command at a time."""
    with Terminal([*PROGRAM, "replay", path]) as terminal:
        answer_first_key(terminal)
        timed(terminal, "\x15whole\r", "#0 of")
        drain(terminal, 0.3)
        terminal.send("\x1b[F")
        return [timed(terminal, "\x1b[D", " of ") for _ in range(KEYS)]


def casting_keys(folder):
    """Seconds for the first key of a cast, and for each later preview and completion."""
    session = Session(Journal.open_or_create(folder / "casting"))
    for line in CASTERS:
        session.run(line)
    typed = [line[:end] for line in CASTS for end in range(len("cast "), len(line) + 1)]

    def took(work, *arguments):
        began = time.perf_counter()
        work(*arguments)
        return time.perf_counter() - began

    history = session.journal.history
    first = took(hint, "cast fireb g*", session.context, history)
    previews = [took(hint, line, session.context, history) for line in typed]
    return first, previews, [took(completions, line, session.context) for line in typed]


def run_time(*words):
    began = time.perf_counter()
    subprocess.run([*PROGRAM, *words], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def first_figures(path):
    with Terminal([*PROGRAM, path]) as terminal:
        until(terminal, b"undo")
        terminal.send("forecast crypt")
        return timed(terminal, "\r", "Wins ")


def measure_forecasts(folder, empty):
    def thrice(*words):
        return median(run_time(*words) for _ in range(3))

    path = write_crypt(folder / "crypt")
    report("A forecast's first figures", median(first_figures(path) for _ in range(5)), empty, 4)
    report("A forecast of 1,000 fights", thrice("forecast", path, "crypt"), empty, 20)
    tune = ("tune", path, "crypt", "wight", "--dies", "10")
    count = json.loads(subprocess.check_output([*PROGRAM, *tune, "--json"]))["count"]
    tuning = thrice(*tune)
    run_time("do", path, f"plan crypt wight x{count} replace")
    report(f"`tune`, against its answer of {count}", tuning, thrice("forecast", path, "crypt"), 2)
    run_time("do", high := folder / "level ten", *level_ten.PARTY, *level_ten.CRYPT)
    report("The first figures at level 10", first_figures(high), empty, None)
    report("1,000 fights at level 10", run_time("forecast", high, "crypt"), empty, None)


def first_f3(path):
    with Terminal([*PROGRAM, path]) as terminal:
        until(terminal, b"undo")
        return timed(terminal, "\x1bOR", "Aasimar")


def measure_library(small, empty):
    """Each run is a new process, with the SRD added."""
    if not (SHARED / "srd").is_dir():
        print("| The library | | | | needs the SRD's pages in `shared` |")
        return
    run_time("library", "add", SHARED / "srd/monsters")
    report("The first F3, with the SRD", median(first_f3(small) for _ in range(5)), empty, 1.5)
    lists = (run_time("library", "list") for _ in range(5))
    report("`library list`, with the SRD", median(lists), empty, 1.5)


def command_time(path, before, line):
    """The least processor time of five runs. The wait for the disk would hide any growth."""
    session = Session(Journal.open_or_create(path))
    for each in before:
        session.run(each)
    times = []
    for _ in range(5):
        began = time.process_time()
        session.run(line)
        times.append(time.process_time() - began)
        session.run("undo")
    return min(times)


def measure_growth(folder):
    """Ten times the work may take 12 times as long, as for the long campaigns."""

    def rest(effects):
        timers = (f"cond Imp{n} shaken {n}m" for n in range(1, effects + 1))
        before = ("pc Ann hp=30", f"add Imp x{effects} from=- hp=5", *timers)
        return command_time(folder / f"rest{effects}", before, "rest 8h")

    def begin(creatures):
        foes = f"add Imp x{creatures} from=- hp=5"
        return command_time(folder / f"start{creatures}", [foes], "start")

    report("`rest 8h`, 200 effects against 20", rest(200), rest(20), 12)
    report("`start`, 200 creatures against 20", begin(200), begin(20), 12)


def p95(times):
    return quantiles(times, n=20)[-1]


def report(measure, seconds, yardstick, most, *, or_within=0.0):
    ratio = seconds / yardstick
    verdict = "" if not most else "met" if ratio <= most or seconds <= or_within else "MISSED"
    print(f"| {measure} | {seconds * 1000:,.0f} ms | {ratio:.2f} | {most or ''} | {verdict} |")


def main():
    for package in ("rules", "tracker", "themes", "tests/benchmarks"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        small, crowd, long, huge = (
            Path(folder) / name for name in ("small", "crowd", "long", "huge")
        )
        write_campaign(small)
        write_campaign(crowd, creatures=200)
        events = write_campaign(long, events=100_000), write_campaign(huge, events=1_000_000)
        print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
        print(f"The long campaigns hold {events[0]:,} and {events[1]:,} events.")
        measure(small, crowd, long, huge)


def measure(small, crowd, long, huge):
    # In turns, so that a busy moment on the machine falls on all alike.
    rounds = [
        (
            start(EMPTY_APP),
            start([*PROGRAM, small]),
            start([*PROGRAM, long]),
            (run_time("show", small), 0),
            (whole_screen([*PROGRAM, small]), 0),
        )
        for _ in range(STARTS)
    ]
    empty, fight, campaign, show, whole = (
        median(took for took, _ in column) for column in zip(*rounds, strict=True)
    )
    echo = p95(echoes())
    print(f"The empty app starts in {empty * 1000:.0f} ms and echoes in {echo * 1000:.1f} ms.")
    print(f"With 100,000 events the screen takes {max(each[2][1] for each in rounds):.0f} MB.")
    print("| Measure | Time | Ratio | Target | |\n|---|--:|--:|--:|---|")
    report("Start, 12 creatures", fight, empty, 1.3)
    report("Start, with the card and a line answered", whole, empty, 1.4)
    report("Start, 100,000 events", campaign, empty, 3)
    enter, undo = map(p95, enters_and_undos(small))
    report("Enter, 12 creatures", enter, echo, 3, or_within=FRAME)
    report("Undo, 12 creatures", undo, enter, 2)
    for name, path in (("200 creatures", crowd), ("100,000 events", long)):
        for key, times in zip(("Enter", "Undo"), enters_and_undos(path), strict=True):
            report(f"{key}, {name}", p95(times), enter, 2)
    write_campaign(short := small.with_name("short"), events=100)
    report("A replay's step, 100,000 events", p95(replay_steps(long)), p95(replay_steps(short)), 2)
    first, previews, completed = casting_keys(small.parent)
    report("The first preview of a `cast`", first, empty, 1)
    report("Each later preview of a `cast`", p95(previews), FRAME, 1)
    report("Completing a `cast`", p95(completed), FRAME, 1)
    report("`show`, a small campaign", show, empty, 0.7)
    measure_forecasts(small.parent, empty)
    opens = [median(run_time("check", path) for _ in range(3)) for path in (long, huge)]
    report("Opening 1,000,000 events", opens[1], opens[0], 12)
    measure_growth(small.parent)
    measure_library(small, empty)


if __name__ == "__main__":
    main()
