"""A caster's part of the sheet: its level, each spell level's DC, and what it has left."""

from collections import Counter
from collections.abc import Iterator

from rules.model.ability import Ability
from rules.model.creature import Slot
from rules.srd.casters import caster_level, casting_classes, highest_unlocked, save_dc
from rules.srd.slots import known_powers, power_points
from rules.stats import Stats
from tracker.views.abilities.reference import SCHOOLS
from tracker.views.creatures.facts import CardFact, Priority, fact, shortened
from tracker.views.lines import Line, counted

_ORDINALS = ("0-level", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")


def magic_facts(stats: Stats) -> Iterator[CardFact]:
    creature, sheet = stats.creature, stats.sheet
    if sheet.magic == "dynamic":
        text = f"Dynamic caster, level {caster_level(stats)}, Control {sheet.control:+}"
        brief_text = f"Dynamic caster, Control {sheet.control:+}"
        yield fact(Priority.READY, text, brief=brief_text, name="Dynamic caster")
        levels = range(min(9, highest_unlocked(stats)) + 1)
        if levels and (dc := save_dc(stats, 0)) is not None:
            text = f"Save DC from level 0: {'/'.join(str(save_dc(stats, n)) for n in levels)}"
            brief = Line(f"Save DC {dc} + spell level")
            yield CardFact(Priority.READY, brief, (Line(text),), grows=False, name="Save DC")
    elif creature.slots:
        yield fact(Priority.LESSER, _heading(stats), "quiet")
    for level in sorted({slot.level for slot in creature.slots}, reverse=True):
        yield _level_fact(stats, level, [slot for slot in creature.slots if slot.level == level])
    if stats.all_modifiers("dc") and (focus := ", ".join(_focuses(stats))):
        yield fact(Priority.READY, f"Spell DCs {focus}")
    if sheet.pp is not None:
        yield fact(Priority.READY, f"Power points {power_points(creature)}/{sheet.pp}")
    if powers := known_powers(creature):
        yield fact(
            Priority.READY, f"Powers: {', '.join(f'{each.name} ({each.level})' for each in powers)}"
        )


def _focuses(stats: Stats) -> Iterator[str]:
    usual = save_dc(stats, 0)
    for school in SCHOOLS:
        if usual and (dc := save_dc(stats, 0, Ability("", tags=(school,)))) and dc > usual:
            yield f"{dc - usual:+} {school}"


def _heading(stats: Stats) -> str:
    sheet = stats.sheet
    text = f"Caster level {caster_level(stats)}"
    if len(casting_classes(sheet)) > 1:
        text += " at best"
    return f"{text}; domains (*): {', '.join(sheet.domains)}" if sheet.domains else text


def _level_fact(stats: Stats, level: int, slots: list[Slot]) -> CardFact:
    sheet, ready = stats.sheet, [slot for slot in slots if slot.ready]
    known = sheet.prepared.get(level, ()) if sheet.magic == "spontaneous" else ()
    held = [
        f"{slot.spell or 'domain slot'}{'*' if slot.spell and slot.domain else ''}"
        for slot in ready
        if slot.spell or slot.domain
    ]
    dc, locked = save_dc(stats, level), level > highest_unlocked(stats)
    note = "locked" if locked else "" if dc is None else f"DC {dc}"
    names = ", ".join((*known, *held))
    full = f"Level {level}{note and f' ({note})'}: {len(ready)}/{len(slots)} {names}".rstrip()

    left = [name if copies == 1 else f"{name} x{copies}" for name, copies in Counter(held).items()]
    if unnamed := len(ready) - len(held):
        left.append(counted(unnamed, "slot") + (f" for {', '.join(known)}" if known else ""))
    heading = f"{_ORDINALS[level]} {note}".strip() + ":"
    brief = f"{heading} {', '.join(left) or 'none left'}"
    if locked or not ready:
        return CardFact(Priority.LESSER, Line(brief, "quiet"), (Line(full),), grows=False)
    rank = Priority.READY if level else Priority.LESSER
    counts = [*Counter(held).values(), *[unnamed] * bool(unnamed)]
    shorter, tally = shortened(heading, left, counts), f"{_ORDINALS[level]} x{len(ready)}"
    return CardFact(rank, Line(brief), (Line(full),), False, heading, shorter, tally)
