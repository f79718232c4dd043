"""Lines about the campaign, its fights and its roster."""

from collections.abc import Iterator

from rules.model import events as e
from rules.model.base import HOUR, MINUTE
from rules.model.creature import Creature
from rules.model.keywords import FLED
from rules.model.scene import SceneWord
from rules.model.state import Fight, State
from rules.stats import Stats
from tracker.views.english import with_numeral
from tracker.views.groups import group_name
from tracker.views.lines import (
    Line,
    counted,
    date,
    headcount,
    listed,
    name_of,
    round_name,
    sentence,
    span,
)
from tracker.views.log.aftermath import award_lines
from tracker.views.log.phrases import Phrase
from tracker.views.log.remarks import remark_text
from tracker.views.log.rolls import roll_text
from tracker.views.settings import setting_value

_ENTRANCES = {
    "party": ("joins", "the party"),
    "ally": ("joins", "the party's side"),
    "foe": ("enters", ""),
}
_SCENES: dict[SceneWord, str] = {
    "sunlight": "Everyone is in direct sunlight.",
    "dim": "The light is dim: a 20% miss chance without low-light vision or darkvision.",
    "dark": "It is dark: those with no darkvision or light are blinded.",
    "underwater": "Everyone is under water: cuts and blows are at -2, for half damage.",
}


def lines(event: e.Event, before: State, after: State) -> Iterator[Line]:
    match event:
        case e.Rolled(who=who, passed=passed):
            only_a_step = who is not None and passed is None and event.key != "initiative"
            yield Line(roll_text(event, name_of(before, who)), "quiet" if only_a_step else "plain")
        case e.Remarked():
            yield Line(remark_text(event, before), "quiet")
        case e.Overruled(refusal):
            yield Line(f"{refusal} The GM goes ahead anyway.", "warning")
        case e.AbilityUsed(ability, _, _, level, applied=True) if level is not None:
            yield Line(f"{sentence(with_numeral(ability))}, at caster level {level}.", "quiet")
        case e.AbilityUsed(ability, targets, by, applied=False):
            names = listed(name_of(before, who) for who in targets)
            on = "" if targets in ((), (by,)) else f" on {names}"
            yield Line(f"{name_of(before, by)} uses {with_numeral(ability)}{on}.")
        case e.Noted(text, public):
            yield Line(f"{'Told to all' if public else 'Note'}: {text}")
        case e.Added(sheet=sheet) if sheet.trap:
            if sheet.trap.is_set:
                yield Line(f"{event.name} is set. {' '.join(sheet.notes)}".rstrip(), "quiet")
        case e.Added():
            yield entrance(event).about(event.name)
        case e.Removed(who) if not _was_only_sprung(before.creatures[who]):
            yield departure(before.creatures[who]).about(name_of(before, who))
        case e.FightBegan(title):
            yield Line(f"{title} begins.", "heading")
        case e.RoundBegan(number):
            yield Line(round_name(number), "heading")
        case e.TurnBegan(None):
            yield Line("Nobody is left to act.", "turn")
        case e.TurnBegan(who):
            yield Line(f"{name_of(after, who)}'s turn.", "turn")
        case e.FightEnded() if before.fight:
            yield from _ending(before.fight, after)
        case e.SkipBegan(seconds, ()):
            yield Line(f"Waiting for {_length(seconds)}.", "heading")
        case e.SkipBegan(seconds, resting):
            names = group_name(before, [before.creatures[who] for who in resting])
            yield Line(f"{_length(seconds)} of rest for {names}.", "heading")
        case e.Awarded():
            yield from award_lines(before)
        case e.SceneSet(scene):
            yield Line(" ".join(_SCENES[word] for word in scene) or "The place is well lit.")
        case e.Overcame(defeat):
            yield Line(f"{sentence(defeat.name)} counts for XP, at CR {defeat.cr}.", "quiet")
        case e.Unseated(who):
            yield Line(f"{name_of(before, who)} leaves the order.", "quiet")
        case e.CalendarSet():
            yield Line(f"It is now {date(after)}.")
        case e.SettingChanged(name, settings):
            yield Line(f"The setting {name} is now {setting_value(settings, name)}.")
        case e.EncounterSet(name, ()):
            yield Line(f"Encounter {name} is discarded.")
        case e.EncounterSet(name, recruits):
            yield Line(f"Encounter {name} holds {headcount(recruits)}.")
        case e.Resumed():
            creatures = counted(len(after.creatures), "creature")
            yield Line(f"The campaign so far: {date(after)}, {creatures}.")


def _length(seconds: int) -> str:
    """Leaves the odd rounds out of a long time."""
    return span(seconds - seconds % MINUTE if seconds > HOUR else seconds)


def _was_only_sprung(creature: Creature) -> bool:
    trap = creature.sheet.trap
    return bool(trap and not trap.is_set and not creature.seat)


def entrance(event: e.Added) -> Phrase:
    sheet = event.sheet
    figures = [f"{sheet.hp} hp", f"AC {sheet.ac}"]
    if event.side == "party":
        figures.insert(0, f"level {sheet.level}")  # If it was left at 1, one drain will slay.
    if sheet.drain:
        figures.append(f"drains {counted(sheet.drain, 'level')}")
    verb, role = _ENTRANCES[event.side]
    return Phrase(verb, f"{role}: {', '.join(figures)}")


def departure(creature: Creature) -> Phrase:
    if creature.summoned:
        return Phrase("vanishes", "", "quiet")
    return Phrase("is", "removed", "quiet")


def _ending(fight: Fight, state: State) -> Iterator[Line]:
    yield Line(f"{fight.title} ends after {counted(max(1, fight.round), 'round')}.", "heading")
    foes = (each for each in state.creatures.values() if each.side == "foe")
    if left := [x for x in foes if not (x.death or x.sheet.trap or FLED in Stats(x).conditions)]:
        advice = "To clear the field, type remove foes."
        if any(each.sheet.cr and each.hp >= 0 and not each.defeated for each in left):
            advice = "If beaten, award foes gives their XP. Then remove foes."
        yield Line(f"Still here: {counted(len(left), 'foe')}. {advice}", "quiet")
