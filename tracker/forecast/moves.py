"""All that a creature might do with a turn, each as a command for the rules."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.tree import calls_in, options_of
from rules.abilities.uses import abilities_of, bar_to_use
from rules.features.unarmed import monk_attacks
from rules.functions import Role
from rules.model.ability import Ability, Attack
from rules.model.commands import Apply, Cast, MakeAttack, Targets, Use
from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.scaling import dice_at
from rules.spells.slot_choice import own_level, payments
from rules.srd.casters import caster_level
from rules.srd.routines import routine_for
from rules.srd.weapons import every_attack
from rules.stats import Stats
from tracker.forecast.spells import spell_named, spells_of

AREA_CATCHES = 3
_NOBODY = 0  # no creature's id

Action = MakeAttack | Use | Cast


class CombatMove(Struct, frozen=True):
    name: str
    command: Action  # with no user or targets yet
    ability: Ability | None = None  # what it resolves, unless it is a weapon's attack
    reach: int = 1  # how many it affects at once

    @property
    def is_full_attack(self) -> bool:
        return isinstance(self.command, MakeAttack) and self.command.full

    @property
    def is_a_spell(self) -> bool:
        return isinstance(self.command, Cast)

    def calls(self, role: Role) -> bool:
        return bool(self.ability and calls_in(self.ability.outcomes, role))

    def aimed(self, who: CreatureId, targets: Targets) -> Action:
        command = self.command
        if isinstance(command, MakeAttack):
            # A full attack goes on as each drops, but would strike the last named until it died.
            struck = (*targets, _NOBODY) if command.full else targets[:1]
            return replace(command, attackers=(who,), targets=struck)
        if isinstance(command, Use):
            return replace(command, who=who, targets=targets[: self.reach])
        spell = command.then and replace(command.then, by=who, targets=targets[: self.reach])
        return replace(command, who=who, then=spell)


def if_ready(state: State, user: Creature, move: CombatMove, targets: Targets) -> Action | None:
    """Returns the move's command, unless its uses or slots are spent."""
    command = move.aimed(user.id, targets)
    if isinstance(command, Use):
        own = abilities_of(user, RULES).get(command.name.lower())
        return command if own and not bar_to_use(state, user, own) else None
    if isinstance(command, Cast) and user.sheet.magic != "dynamic":
        return next((each for each in _castings(user, command) if any(payments(user, each))), None)
    return command


def _castings(caster: Creature, command: Cast) -> Iterator[Cast]:
    """Yields the cast, and for a spontaneous caster the same from each higher slot."""
    yield command
    if caster.sheet.magic == "spontaneous":
        for level in range((own_level(caster.sheet, command) or 0) + 1, len(caster.sheet.slots)):
            yield replace(command, level=level)


def weapons_of(stats: Stats) -> list[Attack]:
    granted = (attack for effect in stats.creature.effects for attack in effect.attacks)
    unarmed = (*monk_attacks(stats.sheet, full=True), *monk_attacks(stats.sheet, full=False))
    return [*every_attack(stats.sheet), *granted, *unarmed]


def moves_of(stats: Stats) -> list[CombatMove]:
    """Lists its moves, weapons first, so that nothing is spent where a weapon does as well."""
    moves = (*_attacks(stats), *_uses(stats), *_casts(stats))
    return [each for each in moves if not (each.ability and "personal" in each.ability.tags)]


def _attacks(stats: Stats) -> Iterator[CombatMove]:
    for full in (True, False):
        routines = []
        for name in dict.fromkeys(each.name for each in weapons_of(stats)):
            command = MakeAttack((), (), weapon=name, full=full)
            with suppress(Refusal):  # A flurry is no single attack.
                if (routine := routine_for(stats, command, RULES)) not in routines:
                    routines.append(routine)
                    yield CombatMove(name, command)


def _uses(stats: Stats) -> Iterator[CombatMove]:
    for own in abilities_of(stats.creature, RULES).values():
        if own.trigger == "use":
            spell = spell_named(own.casts) if own.casts else None
            ability = spell or own
            reach = _reach(ability, own.level or stats.sheet.level)
            for choice in options_of(ability) or (None,):
                yield CombatMove(
                    own.name, Use(_NOBODY, own.name, (), choice, spell), ability, reach
                )


def _casts(stats: Stats) -> Iterator[CombatMove]:
    for spell in spells_of(stats):
        ability = spell.ability
        reach = _reach(ability, caster_level(stats, ability))
        for choice in options_of(ability) or (None,):
            then = Apply(ability, (), choice=choice)
            command = Cast(_NOBODY, ability.name, then=then, metamagic=spell.metamagic)
            yield CombatMove(spell.name, command, ability, reach)


def _reach(ability: Ability, level: int) -> int:
    if ability.targets:
        most = dice_at(ability.targets, level)
        return max(1, min(AREA_CATCHES, most.lowest + most.bonus))
    return AREA_CATCHES if ability.area or ability.pool else 1
