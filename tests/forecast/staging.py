"""Forecasts played in the test's own process, where their commands can be looked at."""

from rules.model.commands import Cast, Escape, Healer, MakeAttack, Stand, Treat, Use
from tracker.forecast.fight import new_field, play_out
from tracker.forecast.fighters import Fighters
from tracker.forecast.scenario import scenario_for
from tracker.forecast.tally import Totals

STANDARD_PARTY = (
    "pc Brom hp=60 class=fighter7 str=18 con=14 ac=20 fort=8 ref=3 will=3 "
    'attacks="longsword +13/+8 1d8+7/19-20 magic"',
    "pc Lid hp=36 class=rogue7 dex=18 ac=18 fort=3 ref=9 will=2 init=4 "
    'attacks="dagger +9 1d4+1/19-20"',
    "pc Tor hp=48 class=cleric7 wis=16 ac=19 fort=6 ref=2 will=8 slots=0/1/1/1 "
    'attacks="mace +7 1d8+2"',
    'prepare Tor 1 "cause fear"',
    'prepare Tor 2 "hold person"',
    'prepare Tor 3 "searing light"',
    "pc Mira hp=26 class=wizard7 int=18 ac=14 fort=3 ref=4 will=6 slots=0/1/1/1 "
    'attacks="staff +2 1d6"',
    'prepare Mira 1 "magic missile"',
    'prepare Mira 2 "acid arrow"',
    "prepare Mira 3 fireball",
)


def played(state, runs=1, *, encounter=None, seed=1, fighters=None):
    """Each fight's field and ending."""
    scenario, fighters = (
        scenario_for(state, encounter.split() if encounter else ()),
        fighters or Fighters(state.settings),
    )
    fields = (new_field(scenario, fighters, seed, number) for number in range(runs))
    return [(field, play_out(scenario, field)) for field in fields]


def deeds(field, creature):
    """What one creature chose to do, in order: a weapon, a spell, an ability or a verb."""
    found = []
    for command, _ in field.log:
        match command:
            case MakeAttack(attackers=(who,), tactics=tactics, weapon=deed):
                words = (*tactics.words, *["power attack"] * bool(tactics.power_attack))
                deed = "coup de grace" if "coup" in tactics else " ".join((deed, *words))
            case Cast(who=who, spell=deed) | Use(who=who, name=deed):
                pass
            case Treat(healer=Healer(by=who), treatment=deed):
                pass
            case Escape(who=who) | Stand(targets=(who,)):
                deed = type(command).__name__.lower()
            case _:
                continue
        if who == creature.id:
            found.append(deed)
    return found


def tallied(state, runs, **options):
    tally = Totals()
    for _, ending in played(state, runs, **options):
        tally.add(ending)
    return tally
