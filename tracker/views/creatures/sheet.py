"""A creature's whole sheet: its turn card, and the background that a turn seldom needs."""

from collections.abc import Iterator

from rules.features.favored import favored_enemies
from rules.model.base import SCORES
from rules.model.creature import Creature
from rules.model.gear import Gear
from rules.model.state import State
from rules.srd.advances import xp_of
from rules.srd.forms import reach_at
from rules.srd.natures import size_of
from rules.stats import Stats
from tracker.sheets.keys import KEYS
from tracker.views.creatures.card import card_facts
from tracker.views.creatures.facts import CardFact, Priority, fact
from tracker.views.creatures.features import always_on
from tracker.views.creatures.party import threats_to
from tracker.views.creatures.perils import trap_lines
from tracker.views.lines import Line, hit_points, sentence

_AS_TYPED = (
    "senses",
    "traits",
    "feats",
    "skills",
    "heal",
    "familiar_of",
    "companion_of",
    "mount_of",
    "school",
    "barred",
    "spellbook",
)


def sheet_lines(state: State, creature: Creature) -> list[Line]:
    return [line for each in sheet_facts(state, creature) for line in each.full]


def sheet_facts(state: State, creature: Creature) -> list[CardFact]:
    if creature.sheet.trap:
        return [fact(Priority.MAIN, line.text, line.tone) for line in trap_lines(creature.sheet)]
    stats = Stats(creature)
    # On a card the heading comes last, and the party's threats have a pane of their own.
    is_foe, heading = creature.side == "foe", [Line(text) for text in _heading(stats)]
    forms = [each.form.body for each in creature.effects if each.form]
    return [
        CardFact(Priority.BACKGROUND, None, tuple(heading)),
        *(
            CardFact(Priority.READY, each if is_foe else None, (each,))
            for each in threats_to(state, stats)
        ),
        *card_facts(state, stats),
        *(fact(Priority.LESSER, f"To do. {item}", "warning") for item in creature.checklist),
        *(fact(Priority.LESSER, f"Note: {note}") for note in creature.sheet.notes),
        *(fact(Priority.LESSER, f"Of its form: {note}") for form in forms for note in form.notes),
        *(CardFact(Priority.BACKGROUND, Line(line.text, "quiet"), ()) for line in heading),
        *(fact(Priority.BACKGROUND, text, "quiet") for text in _background(stats)),
    ]


def _heading(stats: Stats) -> Iterator[str]:
    creature, sheet = stats.creature, stats.sheet
    career = "/".join(f"{taken.name} {taken.levels}" for taken in sheet.classes)
    career = f"{sheet.race or ''} {career}".strip() if career else ""
    extra = f"{xp_of(sheet):,} XP" if creature.side == "party" else sheet.cr and f"CR {sheet.cr}"
    kind = " ".join(filter(None, (sheet.size, sheet.type)))
    yield sentence(", ".join(filter(None, (kind, career or f"level {sheet.level}", extra))))
    initiative, speed = stats.initiative().value, stats.speed().value
    hp = hit_points(creature, stats.max_hp)
    others = {"fly": stats.fly_speed().value, "swim": stats.swim_speed().value}
    speeds = "".join(f", {way} {feet} ft." for way, feet in others.items() if feet)
    if stats.size != size_of(stats.creature.sheet):
        speeds += f", reach {reach_at(stats.sheet, stats.size)} ft."
    yield f"hp {hp}, init {initiative:+}, {speed} ft.{speeds}, grapple {stats.grapple().value:+}"


def _piece(piece: Gear) -> str:
    count = f" x{piece.count}" if piece.count > 1 else ""
    return f"{piece.name}{count}{' (stowed)' if piece.stowed else ''}"


def _background(stats: Stats) -> Iterator[str]:
    sheet, scores = stats.sheet, {score: stats.score(score) for score in SCORES}
    yield ", ".join(f"{name.title()} {'-' if now is None else now}" for name, now in scores.items())
    if always := always_on(stats):
        yield f"Always on: {', '.join(always)}"
    if favored := favored_enemies(sheet):
        yield f"Favored enemies: {', '.join(f'{kind} +{n}' for kind, n in favored.items())}"
    if sheet.gear:
        yield f"Gear: {', '.join(map(_piece, sheet.gear))}"
    if sheet.checks:
        yield f"Checks: {', '.join(f'{skill} {total:+}' for skill, total in sheet.checks.items())}"
    for key, notation in KEYS.items():
        if key in _AS_TYPED and (value := getattr(sheet, key)) not in (None, (), {}, ""):
            yield f"{sentence(key.replace('_', ' '))}: {notation.write(value)}"
