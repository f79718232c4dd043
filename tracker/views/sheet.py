"""A creature's whole sheet, with the numbers in force."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules import energy_drain
from rules.model.ability import Attack
from rules.model.base import SAVES, SCORES
from rules.model.creature import Creature
from rules.model.state import State
from rules.srd.advances import xp_of
from rules.srd.conditions import CONDITIONS
from rules.srd.weapon_damage import weapon_dice
from rules.stats import Stats
from tracker.sheets.abilities import describe_ability
from tracker.sheets.attacks import describe_attack
from tracker.sheets.keys import sheet_values
from tracker.views.casters import magic_lines
from tracker.views.effects import describe_effect
from tracker.views.holds import holds_of
from tracker.views.lines import Line, counted, hit_points, short_span, time_left
from tracker.views.party import threats_to

_AS_TYPED = (
    "dr",
    "resist",
    "immune",
    "vulnerable",
    "sr",
    "turn_resistance",
    "fast_healing",
    "regeneration",
    "checks",
    "senses",
    "traits",
    "feats",
    "skills",
    "heal",
    "familiar_of",
    "companion_of",
)


def sheet_lines(state: State, creature: Creature) -> list[Line]:
    stats = Stats(creature)
    return [
        *map(Line, _figures(stats)),
        *threats_to(state, stats),
        *map(Line, _attacks(stats)),
        *(Line(describe_ability(replace(each, text=""))) for each in creature.sheet.abilities),
        *_effects(state, stats),
        *map(Line, magic_lines(stats)),
        *(
            Line(f"{key.replace('_', ' ')}: {value}", "quiet")
            for key, value in sheet_values(creature.sheet).items()
            if key in _AS_TYPED
        ),
        *(Line(f"To do. {item}", "warning") for item in creature.checklist),
        *(Line(f"Note: {note}") for note in creature.sheet.notes),
    ]


def _figures(stats: Stats) -> Iterator[str]:
    creature, sheet = stats.creature, stats.sheet
    career = "/".join(f"{taken.name} {taken.levels}" for taken in sheet.classes)
    extra = f"{xp_of(sheet):,} XP" if creature.side == "party" else sheet.cr and f"CR {sheet.cr}"
    kind = " ".join(filter(None, (sheet.size, sheet.type)))
    yield ", ".join(filter(None, (kind, career or f"level {sheet.level}", extra)))
    initiative, speed = stats.initiative().value, stats.speed().value
    yield f"hp {hit_points(creature, stats.max_hp)}, init {initiative:+}, {speed} ft."
    touch, flat = stats.armor_class(touch=True).value, stats.armor_class(unready=True).value
    yield f"AC {stats.armor_class().value}, touch {touch}, flat {flat}"
    saves = ((save.title(), stats.save(save)) for save in SAVES)
    yield ", ".join(f"{name} {f'{found.value:+}' if found else '-'}" for name, found in saves)
    for scores in (SCORES[:3], SCORES[3:]):
        yield ", ".join(
            f"{score.title()} {'-' if (now := stats.score(score)) is None else now}"
            for score in scores
        )


def _attacks(stats: Stats) -> Iterator[str]:
    def in_force(attack: Attack) -> str:
        bonuses = tuple(stats.attack(bonus, ranged=attack.ranged).value for bonus in attack.bonuses)
        damage = attack.damage
        if damage:
            damage = (replace(damage[0], amount=str(weapon_dice(stats, attack))), *damage[1:])
        return describe_attack(replace(attack, bonuses=bonuses, damage=damage))

    sheet = stats.sheet
    yield from map(in_force, sheet.attacks)
    for routine in sheet.full_attacks:
        if len(routine) > 1 or routine[0] not in sheet.attacks:
            yield f"Full: {' and '.join(map(in_force, routine))}"
    if sheet.drain:
        spawn = f"; spawns a {sheet.spawn}" if sheet.spawn else ""
        yield f"Drains {counted(sheet.drain, 'level')}, DC {energy_drain.drain_dc(sheet)}{spawn}"


def _effects(state: State, stats: Stats) -> Iterator[Line]:
    if holds := ", ".join(holds_of(state, stats.creature)):
        yield Line(holds, "warning")
    for name in stats.conditions:
        if name in CONDITIONS:
            yield Line(f"{name}: {CONDITIONS[name].summary}", "warning")
    for effect in stats.creature.effects:
        left = f" ({short_span(time_left(state, effect.ends))} left)" if effect.ends else ""
        if does := describe_effect(effect):
            yield Line(f"{effect.name}{left}: {does}")
        elif left or effect.name not in CONDITIONS:
            yield Line(f"{effect.name}{left}")
