"""`roundkeeper tune`: the most of a creature that an encounter can hold. It changes nothing."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from tracker.forecast.tuning import Goal, Tuning
from tracker.forecast.tuning_report import tuning_json, tuning_lines, tuning_progress
from tracker.grammar.context import Context
from tracker.grammar.requests import RISKS
from tracker.grammar.verbs.forecasts import tuned_part
from tracker.programs.forecasting import add_options, number_from, showing_progress
from tracker.programs.printing import print_json
from tracker.session.forecasts import plan_command
from tracker.session.user_files import UserFiles
from tracker.store.journal import Journal
from tracker.system.text import printable


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign")
    parser.add_argument("encounter", metavar="ENCOUNTER", help="a planned encounter")
    parser.add_argument("creature", nargs="+", metavar="CREATURE", help="whose number is sought")
    risks = parser.add_mutually_exclusive_group(required=True)
    for risk in RISKS:
        risks.add_argument(
            f"--{risk}",
            dest=risk,
            type=number_from("A risk", 0, 99),
            metavar="N",
            help=f"the highest chance, in per cent, that someone {risk.replace('-', ' a ')}",
        )
    add_options(parser)


def run(arguments: Namespace) -> int:
    state = Journal.open(arguments.file).state
    words = printable(" ".join((arguments.encounter, *arguments.creature))).split()
    encounter, recruit = tuned_part(Context(state, UserFiles()), words or [""])
    risk = next(each for each in RISKS if getattr(arguments, each) is not None)
    goal = Goal(encounter, recruit, risk, getattr(arguments, risk))
    tuning = Tuning(state, goal, arguments.runs, arguments.seed)
    with showing_progress(partial(tuning_progress, tuning)):
        tuning.run()
    if arguments.json:
        print_json(tuning_json(tuning))
    else:
        print("\n".join(line.text for line in tuning_lines(tuning, plan_command(tuning))))
    return 0
