"""A caster's part of the sheet: its level, each spell level's DC, and what it has left."""

from collections.abc import Iterator

from rules.model.creature import Slot
from rules.srd.casters import caster_level, casting_classes, highest_unlocked, save_dc
from rules.srd.slots import known_powers, power_points
from rules.stats import Stats


def magic_lines(stats: Stats) -> Iterator[str]:
    creature, sheet = stats.creature, stats.sheet
    if sheet.magic == "dynamic":
        yield f"Dynamic caster, level {caster_level(stats)}, Control {sheet.control:+}"
        levels = range(min(9, highest_unlocked(stats)) + 1)
        if levels and save_dc(stats, 0) is not None:
            yield f"Save DC from level 0: {'/'.join(str(save_dc(stats, each)) for each in levels)}"
    elif creature.slots:
        yield _heading(stats)
    for level in sorted({slot.level for slot in creature.slots}):
        yield _level_line(stats, level, [slot for slot in creature.slots if slot.level == level])
    if sheet.pp is not None:
        yield f"Power points {power_points(creature)}/{sheet.pp}"
    if powers := known_powers(creature):
        yield f"Powers: {', '.join(f'{power.name} ({power.level})' for power in powers)}"


def _heading(stats: Stats) -> str:
    sheet = stats.sheet
    text = f"Caster level {caster_level(stats)}"
    if len(casting_classes(sheet)) > 1:
        text += " at best"
    return f"{text}; domains (*): {', '.join(sheet.domains)}" if sheet.domains else text


def _level_line(stats: Stats, level: int, slots: list[Slot]) -> str:
    sheet, ready = stats.sheet, [slot for slot in slots if slot.ready]
    known = sheet.prepared.get(level, ()) if sheet.magic == "spontaneous" else ()
    held = (
        f"{slot.spell or 'domain slot'}{'*' if slot.spell and slot.domain else ''}"
        for slot in ready
        if slot.spell or slot.domain
    )
    dc = save_dc(stats, level)
    note = "" if dc is None else f" (DC {dc})"
    if level > highest_unlocked(stats):
        note = " (locked)"
    return f"Level {level}{note}: {len(ready)}/{len(slots)} {', '.join((*known, *held))}".rstrip()
