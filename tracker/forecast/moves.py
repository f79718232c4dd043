"""All that a creature might do with a turn, each as a command for the rules."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.amounts import dice_at
from rules.abilities.tree import options_of, walk
from rules.abilities.uses import abilities_of, bar_to_use
from rules.features.unarmed import monk_attacks
from rules.model.ability import Ability, Attack, Cure, DealDamage, Invoke
from rules.model.commands import Apply, Cast, MakeAttack, Targets, Use
from rules.model.creature import Creature, CreatureId
from rules.model.metamagic import BY_ADJECTIVE, Metamagic, name_key
from rules.model.state import State
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.spells.slot_choice import payments
from rules.srd.casters import caster_level, casting_classes, listed_level
from rules.srd.routines import routine_for
from rules.srd.weapons import every_attack
from rules.stats import Stats
from tracker.content.catalogue import catalogue

AREA_CATCHES = 3


class Move(Struct, frozen=True):
    name: str
    command: MakeAttack | Use | Cast  # with no user or targets yet
    ability: Ability | None = None  # what it resolves, unless it is a weapon's attack
    reach: int = 1  # how many it affects at once
    on_sheet: bool = True  # and not picked from a class list

    @property
    def heals(self) -> bool:
        return self.ability is not None and _heals(self.ability)

    def aimed(self, who: CreatureId, targets: Targets) -> MakeAttack | Use | Cast:
        """A full attack goes on to the next target when one drops."""
        command = self.command
        if isinstance(command, MakeAttack):
            return replace(
                command, attackers=(who,), targets=targets if command.full else targets[:1]
            )
        if isinstance(command, Use):
            return replace(command, who=who, targets=targets[: self.reach])
        spell = command.then and replace(command.then, by=who, targets=targets[: self.reach])
        return replace(command, who=who, then=spell)


def if_ready(
    state: State, user: Creature, move: Move, targets: Targets
) -> MakeAttack | Use | Cast | None:
    """The move's command, unless its uses or slots are spent."""
    command = move.aimed(user.id, targets)
    if isinstance(command, Use):
        own = abilities_of(user, RULES).get(command.name.lower())
        return command if own and not bar_to_use(state, user, own) else None
    if not isinstance(command, Cast) or user.sheet.magic == "dynamic":
        return command
    if next(payments(user, command), None):
        return command
    # A spontaneous caster falls back on a higher slot.
    if user.sheet.magic == "spontaneous":
        for level in sorted({slot.level for slot in user.slots if slot.ready}):
            if level > _level_known(user, move) and next(
                payments(user, replace(command, level=level)), None
            ):
                return replace(command, level=level)
    return None


def _level_known(caster: Creature, move: Move) -> int:
    return (move.ability and listed_level(caster.sheet, move.ability)) or 0


def weapons_of(stats: Stats) -> list[Attack]:
    granted = (attack for effect in stats.creature.effects for attack in effect.attacks)
    return [*every_attack(stats.sheet), *granted, *monk_attacks(stats.sheet, full=True)]


def moves_of(creature: Creature) -> list[Move]:
    """Weapons come first, so that nothing is spent where a weapon does as well."""
    stats = Stats(creature)
    return [*_attacks(stats), *_uses(stats), *_casts(stats)]


def _attacks(stats: Stats) -> Iterator[Move]:
    names = dict.fromkeys(
        each.name for each in (*weapons_of(stats), *monk_attacks(stats.sheet, full=False))
    )
    for full in (True, False):
        routines = []
        for name in names:
            command = MakeAttack((), (), weapon=name, full=full)
            with suppress(Refusal):  # A flurry is no single attack.
                if (routine := routine_for(stats, command, RULES)) not in routines:
                    routines.append(routine)
                    yield Move(name, command)


def _uses(stats: Stats) -> Iterator[Move]:
    for own in abilities_of(stats.creature, RULES).values():
        if own.trigger == "use":
            spell = _spell_named(own.casts) if own.casts else None
            ability = spell or own
            reach = reach_of(ability, own.level or stats.sheet.level)
            for choice in options_of(ability) or (None,):
                yield Move(own.name, Use(0, own.name, (), choice, spell), ability, reach)


def reach_of(ability: Ability, level: int) -> int:
    if ability.targets:
        most = dice_at(ability.targets, level)
        return max(1, min(AREA_CATCHES, most.lowest + most.bonus))
    return AREA_CATCHES if ability.area or ability.pool else 1


def named_spells(creature: Creature) -> list[str]:
    lists = (*creature.sheet.prepared.values(), *creature.sheet.powers.values())
    return list(dict.fromkeys(name.rstrip("* ") for names in lists for name in names))


def has_open_slots(creature: Creature) -> bool:
    """Whether the sheet leaves open which spells it casts."""
    sheet = creature.sheet
    if sheet.magic == "prepared":
        return any(slot.spell is None and slot.level for slot in creature.slots) or (
            bool(creature.slots) and not sheet.prepared
        )
    return sheet.magic in ("spontaneous", "dynamic") and not sheet.prepared


def _casts(stats: Stats) -> Iterator[Move]:
    creature = stats.creature
    if stats.sheet.magic in (None, "psionic"):
        return
    for name in named_spells(creature):
        bare, feats = _without_metamagic(name)
        if spell := _spell_named(bare):
            yield from _ways_to_cast(stats, name, spell, feats, on_sheet=True)
    # A cleric can give up any spell for a cure, whatever is prepared.
    picks_any, is_cleric = has_open_slots(creature), "cleric" in casting_classes(stats.sheet)
    for spell in _plain_spells() if picks_any or is_cleric else ():
        if (picks_any or _heals(spell)) and _is_within_reach(stats, spell):
            yield from _ways_to_cast(stats, spell.name, spell, (), on_sheet=False)


def _ways_to_cast(
    caster: Stats, name: str, spell: Ability, feats: tuple[Metamagic, ...], *, on_sheet: bool
) -> Iterator[Move]:
    reach = reach_of(spell, caster_level(caster, spell))
    for choice in options_of(spell) or (None,):
        command = Cast(0, spell.name, then=Apply(spell, (), choice=choice), metamagic=feats)
        yield Move(name, command, spell, reach, on_sheet)


def _is_within_reach(caster: Stats, spell: Ability) -> bool:
    """A dynamic caster has no slots, so it keeps to the spells of a wizard of its level."""
    sheet = caster.sheet
    level = listed_level(sheet, spell) if casting_classes(sheet) else spell.levels.get("wizard")
    highest = (caster_level(caster) + 1) // 2 if sheet.magic == "dynamic" else len(sheet.slots) - 1
    return level is not None and level <= highest


def _without_metamagic(name: str) -> tuple[str, tuple[Metamagic, ...]]:
    first, _, rest = name.partition(" ")
    if first.lower() not in BY_ADJECTIVE or _spell_named(name):
        return name, ()
    bare, feats = _without_metamagic(rest)
    return bare, tuple(sorted((BY_ADJECTIVE[first.lower()], *feats)))


def _spell_named(name: str) -> Ability | None:
    spells, key = catalogue("spells"), name_key(name)
    found = next((each for each in spells.names() if name_key(each) == key), None)
    return spells.ability(found) if found else None


@cache
def _plain_spells() -> list[Ability]:
    """Those that deal damage or cure."""
    spells, found = catalogue("spells"), []
    for name in spells.names():
        with suppress(Refusal):  # Nobody asked for this one, so its being broken stops nothing.
            found.append(spells.ability(name))
    return [
        spell
        for spell in found
        if _heals(spell)
        or any(isinstance(each, DealDamage | Cure) for each in walk(spell.outcomes))
    ]


def _heals(ability: Ability) -> bool:
    return any(
        (isinstance(each, Cure) and each.energy != "negative")
        or (isinstance(each, Invoke) and each.function == "make-whole")
        for each in walk(ability.outcomes)
    )
