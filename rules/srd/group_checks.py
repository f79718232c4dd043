"""The check command: a group rolls against a DC, or against another group."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.abilities.moments import remind
from rules.model.base import CreatureId
from rules.model.circumstances import OF_A_CHECK
from rules.model.commands import Check
from rules.model.events import Opposed, Unaffected
from rules.model.predicates import Situation
from rules.srd.skill_list import score_of
from rules.srd.skills import Roller, roll, roller, situation_with, skill_total, wins
from rules.stats import Stats
from rules.table import Table

_RULED_OUT_BY = {"spot": ("blinded", "asleep"), "listen": ("deafened",)}
_TRIALS_OF_STAMINA = ("con", "swim")
_EVEN_IN_A_RAGE = ("balance", "escape artist", "intimidate", "ride")
_PLAINEST_TRAPS = 20  # the highest DC of a trap that anyone can find
_SENSELESS = ("dead", "unconscious", "petrified")
_NOTICING, _SNEAKING = ("spot", "listen"), ("hide", "move silently")


def check(table: Table, command: Check) -> None:
    """Rolls once for each who checks, and then once for each who opposes them."""
    targets, opponents = command.targets, command.opponents
    actors = _rolls(table, targets, command.skill, opponents, command)
    others = _rolls(table, opponents, command.opposing_skill, targets)
    if command.skill == "search" and (command.dc or 0) > _PLAINEST_TRAPS:
        passed = (who for who, (_, total) in actors.items() if total >= (command.dc or 0))
        if untrained := [who for who in passed if not _finds_traps(table.stats(who), command)]:
            table.tell("trapfinding", *untrained)
    if not command.opponents:
        return
    beaten = {
        who: tuple(
            other
            for other in command.opponents
            if other not in others or wins(table, side, others[other][0], total - others[other][1])
        )
        for who, (side, total) in actors.items()
    }
    for who, losers in beaten.items():
        winners = tuple(each for each in command.opponents if each not in losers)
        table.emit(Opposed(who, losers, winners))
    if not table.state.fight:
        _advise_on_surprise(table, command, beaten)


def _finds_traps(stats: Stats, command: Check) -> bool:
    in_stone = "dwarf" in stats.own_words and "stone" in command.words
    return in_stone or not stats.own_words.isdisjoint(("rogue", "trapfinding"))


def _rolls(
    table: Table,
    group: Sequence[CreatureId],
    skill: str,
    rivals: Sequence[CreatureId],
    command: Check | None = None,
) -> dict[CreatureId, tuple[Roller, int]]:
    bonus, dc, words = (command.bonus, command.dc, command.words) if command else (0, None, ())
    rolls, sheets = {}, [table[rival].sheet for rival in rivals]
    # What is true of all the rivals counts as if it were typed, such as that their minds are read.
    known = frozenset.intersection(*(table.stats(x).own_words for x in rivals)) if rivals else ()
    for who in group:
        stats = table.stats(who)
        if can_use(stats, skill):
            remind(table, who, "check", situation_with(skill))
            if command and not words:
                _offer_words(table, stats, skill)
            about = _about(*words)
            about = replace(about, against=about.against.union(known))
            side = roller(stats, skill, sheets, about).plus("circumstances", bonus)
            rolls[who] = side, roll(table, side, dc)
        else:
            table.emit(Unaffected(who, roller(stats, skill).purpose, "unable"))
    return rolls


def can_use(stats: Stats, skill: str) -> bool:
    """Tells whether the creature has the senses, the wits and the patience for a skill."""
    score = score_of(stats.sheet, skill)
    if (skill == "swim" and "helpless" in stats.conditions) or (
        skill == "listen" and "silenced" in stats.traits
    ):
        return False
    if "witless" in stats.traits and score in ("int", "cha"):
        return False
    takes_patience = score in ("dex", "int", "cha") or skill == "concentration"
    if "raging" in stats.traits and takes_patience and skill not in _EVEN_IN_A_RAGE:
        return False
    return set(stats.conditions).isdisjoint((*_SENSELESS, *_RULED_OUT_BY.get(skill, ())))


def _about(*words: str) -> Situation:
    return Situation.of(*words, against=words)


def _offer_words(table: Table, stats: Stats, skill: str) -> None:
    """Tells the GM of each word that would change this creature's check."""
    plain = skill_total(stats, skill).value
    for word in OF_A_CHECK:
        is_relevant = word != "hardship" or skill in _TRIALS_OF_STAMINA
        if is_relevant and (change := skill_total(stats, skill, _about(word)).value - plain):
            table.tell("check-word", stats.creature.id, text=word, figures=(change,))


def _advise_on_surprise(
    table: Table, command: Check, beaten: dict[CreatureId, tuple[CreatureId, ...]]
) -> None:
    """Says who is aware: those who sneak, and anyone who notices one of them."""
    if command.skill in _NOTICING and command.opposing_skill in _SNEAKING:
        unaware = [who for who in command.targets if not beaten.get(who)]
    elif command.skill in _SNEAKING and command.opposing_skill in _NOTICING:
        unaware = [
            who
            for who in command.opponents
            if all(who in beaten.get(sneak, ()) for sneak in command.targets)
        ]
    else:
        return
    if not unaware:
        table.tell("no-surprise")
        return
    table.tell(
        "aware", *(each.id for each in table.creatures if not each.death and each.id not in unaware)
    )
