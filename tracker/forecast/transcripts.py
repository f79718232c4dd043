"""One of a forecast's fights as a scratch log, for the replay. Nothing of it is saved."""

from msgspec import Struct

from rules.model import commands as c
from rules.model.events import Event
from rules.model.state import State
from tracker.forecast.field import Battlefield
from tracker.store.history import History
from tracker.store.records import Entry


class Transcript(Struct, frozen=True, tag=True):
    steps: list[tuple[str, tuple[Event, ...]]]  # each command in a word or two, and its events

    def history(self, before: State) -> History:
        history = History(before)
        for number, (text, events) in enumerate(self.steps, start=1):
            history.apply(Entry(number, text, events))
        return history


def transcript_of(field: Battlefield) -> Transcript:
    return Transcript([(_in_brief(command), events) for command, events in field.log])


def _in_brief(command: c.Command) -> str:
    match command:
        case c.MakeAttack(weapon=weapon, tactics=tactics):
            power = [f"pa={tactics.power_attack}"] if tactics.power_attack else []
            words = ("full" if command.full else "attack", weapon or "", *tactics.words, *power)
            return " ".join(words)
        case c.Cast(spell=spell):
            return f"cast {spell}"
        case c.Use(name=name):
            return f"use {name}"
    return str(command.__struct_config__.tag)
