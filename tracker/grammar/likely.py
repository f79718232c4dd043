"""The commands that the current or selected creature is likeliest to need."""

from collections.abc import Iterator

from rules.abilities.kinds import is_a_choice
from rules.abilities.uses import abilities_of, bar_to_use, is_running
from rules.model.ability import ITEM, Ability
from rules.model.state import State
from rules.rulebook import RULES
from rules.srd.actions import hindrance
from rules.srd.attack_words import feat_words
from rules.srd.casters import highest_unlocked
from rules.srd.links import HELD, links_of
from rules.srd.weapons import every_attack
from rules.stats import Stats
from tracker.grammar.context import Context
from tracker.grammar.tokens import quoted

# How a command starts that uses a word which a feat allows.
_LINES_FOR = {
    "rapid": "full rapid ",
    "manyshot": "attack manyshot ",
    "whirlwind": "full whirlwind ",
    "awesome": "attack awesome ",
    "spring": "attack spring ",
    "on-the-run": "attack on-the-run ",
    "flyby": "attack flyby ",
    "dodge": "dodge ",
}


def likely_commands(context: Context) -> list[str]:
    """Returns lines to suggest, the likeliest first. One that ends in a space needs more."""
    state = context.state
    if context.default is None:
        if state.creatures:
            return ["start", "add ", "pc ", "rest 8h"]
        return ["pc ", "add ", "import "]
    stats = Stats(state.creatures[context.default])
    return list(dict.fromkeys(_commands(state, stats))) or ["next"]


def _commands(state: State, stats: Stats) -> Iterator[str]:
    creature, sheet = stats.creature, stats.sheet
    if sheet.trap:
        yield "trap "
        return
    own = abilities_of(creature, RULES).values()
    ready = [each for each in own if not bar_to_use(state, creature, each)]
    passive = "death" if creature.death else "exposure"  # These take no action.
    yield from (command_for(each) for each in ready if each.trigger == passive)
    if hindrance(stats) or "helpless" in stats.conditions:
        return
    if any(each.follow_up for each in creature.effects):
        yield "cleave "
    if links_of(creature, *HELD) or any(o.escape_dc or o.break_dc for o in creature.effects):
        yield "escape"
    if links_of(creature, "holding"):
        yield from ("grapple ", "pin ")
    if "prone" in stats.conditions:
        yield "stand"
    casts = [] if hindrance(stats, "cast") else list(_casts(stats))
    # One whose spells keep pace with its level, or whose base attack is poor, would rather cast.
    has_high_spells = 2 * max((slot.level for slot in creature.slots), default=-1) >= sheet.level
    is_fighter = not casts or (2 * stats.base_attack > sheet.level and not has_high_spells)
    attacks = list(_attacks(stats))
    yield from attacks if is_fighter else casts[:1]
    chosen = [each for each in ready if is_chosen(each) and not is_running(creature, each)]
    chosen = sorted(filter(is_a_choice, chosen), key=lambda each: each.limit is None)
    for ability in chosen:
        if ITEM not in ability.tags and not hindrance(stats, "cast" if ability.casts else "use"):
            yield command_for(ability)
    yield from (*casts, *attacks)
    if attacks:
        yield from ["attack smite "] * any(each.trigger == "smite" for each in ready)
        yield from filter(None, map(_LINES_FOR.get, feat_words(stats)))
    if not hindrance(stats, "use"):
        yield from (command_for(each) for each in chosen if ITEM in each.tags)


def _attacks(stats: Stats) -> Iterator[str]:
    if not hindrance(stats, "attack"):
        yield "attack "
    sheet = stats.sheet
    several = any(len(routine) > 1 for routine in sheet.full_attacks) or any(
        each.count * len(each.bonuses) > 1 for each in every_attack(sheet)
    )
    if (several or "extra-attack" in stats.traits) and not hindrance(stats, "full-attack"):
        yield "full "


def _casts(stats: Stats) -> Iterator[str]:
    """Yields a line for each spell that is ready, the highest in level first."""
    sheet, highest = stats.sheet, highest_unlocked(stats)
    slots = [slot for slot in stats.creature.slots if slot.ready and slot.level <= highest]
    for slot in sorted(slots, key=lambda slot: -slot.level):
        known = sheet.prepared.get(slot.level, ()) if sheet.magic == "spontaneous" else ()
        yield from (f"cast {name} " for name in ([slot.spell] if slot.spell else known))
    is_open = any(not slot.spell for slot in slots) and sheet.magic != "spontaneous"
    if is_open or sheet.magic in ("dynamic", "psionic"):
        yield "cast "


def is_chosen(ability: Ability) -> bool:
    """Tells whether it takes a command, and that command resolves something."""
    return ability.trigger == "use" and bool(ability.outcomes or ability.casts)


def command_for(ability: Ability, user: str = "") -> str:
    who = f"{quoted(user)} " if user else ""
    words = " ".join(map(quoted, ability.name.lower().split()))
    return f"turn {who}" if "turning" in ability.tags else f"use {who}{words} "
