"""The state as scripts read it. docs/scripting.md describes the fields."""

from typing import Any

from rules import energy_drain, near_death
from rules.abilities.items import count_of, items_of
from rules.abilities.uses import abilities_of, uses_left
from rules.gear.charges import account_of
from rules.model.ability import ITEM
from rules.model.base import HOUR, SAVES, SCORES, SIZES
from rules.model.creature import Creature
from rules.model.sheet import Sheet
from rules.model.state import State
from rules.parts.fresh_slots import fresh_slots
from rules.rulebook import RULES
from rules.srd.advances import xp_of
from rules.srd.slots import known_powers, power_points, ready_slots
from rules.stats import Stats
from tracker.views.creatures.features import always_on


def state_json(state: State) -> dict[str, Any]:
    return {
        "clock": state.clock,
        "round": state.fight.round if state.fight else None,
        "turn": state.current.name if state.current else None,
        "order": [creature.name for creature in state.order],
        "creatures": {each.name: creature_json(each, state) for each in state.creatures.values()},
    }


def sheet_json(sheet: Sheet) -> dict[str, Any]:
    """Describes a creature that nothing has happened to yet."""
    creature = Creature(0, sheet.name, "foe", sheet, sheet.hp, slots=fresh_slots(sheet))
    return creature_json(creature, State())


def creature_json(creature: Creature, state: State) -> dict[str, Any]:
    stats, sheet, fall = Stats(creature), creature.sheet, creature.fall
    saves = {save: stats.save(save) for save in SAVES}
    abilities = abilities_of(creature, RULES)
    uses = {
        name: uses_left(state, creature, each)
        for name, each in abilities.items()
        if not account_of(each) or ITEM not in each.tags
    }
    uses |= {name: count_of(each) for name, each in items_of(sheet).items() if account_of(each)}
    return {
        "name": creature.name,
        "side": creature.side,
        "type": stats.sheet.type,
        "size": SIZES[stats.size],
        "cr": sheet.cr,
        "hp": creature.hp,
        "max_hp": stats.max_hp,
        "temp_hp": creature.temp_hp,
        "nonlethal": creature.nonlethal,
        "level": sheet.level,
        "effective_level": stats.effective_level().value,
        "xp": xp_of(sheet),
        "negative_levels": len(creature.negative_levels),
        **{score: stats.score(score) for score in SCORES},
        "bab": stats.base_attack,
        "grapple": stats.grapple().value,
        "sr": stats.spell_resistance,
        "align": stats.sheet.align,
        **{save: figure.value if figure else None for save, figure in saves.items()},
        "ac": stats.armor_class().value,
        "touch": stats.armor_class(touch=True).value,
        "flat": stats.armor_class(unready=True).value,
        "init": stats.initiative().value,
        "initiative": creature.seat.initiative if creature.seat else None,
        "speed": stats.speed().value,
        "conditions": stats.conditions,
        "effects": [effect.name.lower() for effect in creature.effects],
        "abilities": list(dict.fromkeys((*abilities, *always_on(stats)))),
        "feats": [feat.lower() for feat in sheet.feats],
        "gear": [each.name for each in sheet.gear if not each.stowed],
        "uses": {name: left for name, left in uses.items() if left is not None},
        "heal_cap": near_death.healing_cap(creature),
        "depth": fall.deepest if fall else None,
        "rest_needed": -(-near_death.rest_to_go(creature, state.clock) // HOUR) if fall else None,
        "slots": ready_slots(creature),
        "prepared": sorted(slot.spell for slot in creature.slots if slot.ready and slot.spell),
        "powers": sorted(power.name for power in known_powers(creature)),
        "pp": power_points(creature),
        "drain": sheet.drain,
        "drain_dc": energy_drain.drain_dc(sheet) if sheet.drain else sheet.drain_dc,
        "rises_as": creature.rising.kind if creature.rising else None,
        "checklist": [str(chore) for chore in creature.checklist],
    }
