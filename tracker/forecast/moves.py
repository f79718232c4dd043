"""All that a creature might do with a turn, each as a command for the rules."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations, product

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.items import POTION
from rules.abilities.kinds import is_a_choice, is_for_itself
from rules.abilities.tree import calls_in, options_of
from rules.abilities.uses import abilities_of, bar_to_use
from rules.features.unarmed import unprinted_attacks
from rules.functions import Role
from rules.model.ability import Ability, Attack
from rules.model.circumstances import NOT_ATTACK_WORDS
from rules.model.commands import Apply, Cast, MakeAttack, Targets, Use
from rules.model.creature import Creature, CreatureId
from rules.model.keywords import FREE_ACTION, PERSONAL
from rules.model.predicates import Situation
from rules.model.sheet import Conjured
from rules.model.state import State
from rules.model.tactics import Tactics
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.scaling import dice_at
from rules.spells.slot_choice import own_level, payments
from rules.srd.casters import caster_level
from rules.srd.routines import routine_for
from rules.srd.weapons import every_attack
from rules.stats import Stats
from tracker.forecast.bodies import bodies_for
from tracker.forecast.spells import spell_named, spells_of

AREA_CATCHES = 3
_POWER_ATTACKS = (2, 5, 10)
_OFF_HAND = Situation.of("off-hand")
_NOBODY = 0  # no creature's id

Action = MakeAttack | Use | Cast


class CombatMove(Struct, frozen=True):
    name: str
    command: Action  # with no user or targets yet
    ability: Ability | None = None  # what it resolves, unless it is a weapon's attack
    reach: int = 1  # how many it affects at once
    spends: bool = False  # It takes a slot, a charge or one of the day's uses.
    is_free: bool = False  # It leaves its user the whole turn.
    is_a_potion: bool = False

    @property
    def is_for_friends(self) -> bool:
        """Tells whether it may help: it is harmless, or brings or takes a creature's body."""
        return (
            bool(self.ability and self.ability.harmless) or self.is_personal or self.brings_a_body
        )

    @property
    def brings_a_body(self) -> bool:
        command = self.command.then if isinstance(self.command, Cast) else self.command
        return isinstance(command, Apply | Use) and command.creature is not None

    @property
    def is_personal(self) -> bool:
        """Tells whether it is for its user alone. A potion is, but for a friend who is dying."""
        own = self.ability
        return self.is_a_potion or bool(own and (PERSONAL in own.tags or is_for_itself(own)))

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
    unarmed = (
        *unprinted_attacks(stats.sheet, full=True),
        *unprinted_attacks(stats.sheet, full=False),
    )
    return [*every_attack(stats.sheet), *granted, *unarmed]


def moves_of(stats: Stats) -> list[CombatMove]:
    """Lists its moves, weapons first, so that nothing is spent where a weapon does as well."""
    return [*attacks_of(stats), *_ways_to_attack(stats), *_uses(stats), *_casts(stats)]


def attacks_of(stats: Stats) -> Iterator[CombatMove]:
    for full in (True, False):
        routines = []
        for name in dict.fromkeys(each.name for each in weapons_of(stats)):
            command = MakeAttack((), (), weapon=name, full=full)
            with suppress(Refusal):  # A flurry is no single attack.
                if (routine := routine_for(stats, command, RULES)) not in routines:
                    routines.append(routine)
                    yield CombatMove(name, command)


def _ways_to_attack(stats: Stats) -> Iterator[CombatMove]:
    """Yields each weapon with each word that its feats allow. The rules refuse what doesn't fit."""
    allowed = stats.words_of("allows")
    ways = [Tactics((word,)) for word in allowed if word not in (*NOT_ATTACK_WORDS, "manyshot")]
    if "pa" in allowed:
        ways += [Tactics(power_attack=each) for each in _POWER_ATTACKS if each <= stats.base_attack]
    if "manyshot" in allowed:
        ways += [Tactics(("manyshot",), arrows=arrows) for arrows in (2, 3, 4)]
    smites = [
        each for each in abilities_of(stats.creature, RULES).values() if each.trigger == "smite"
    ]
    weapons = {each.name: each for each in weapons_of(stats)}
    for name in weapons:
        for way in ways:
            # A word may suit only a full attack, or only a single one.
            for full in (True,) if way.power_attack else (True, False):
                command = MakeAttack((), (), weapon=name, full=full, tactics=way)
                yield CombatMove(name, command, reach=AREA_CATCHES if "whirlwind" in way else 1)
        for smite in smites:
            command = MakeAttack((), (), weapon=name, full=True, tactics=Tactics(("smite",)))
            yield CombatMove(smite.name, command, spends=True)
    if stats.terms("attack", situation=_OFF_HAND) != stats.terms("attack"):
        in_hand = (name for name, each in weapons.items() if each.grip in ("light", "one-handed"))
        for main, off in permutations(in_hand, 2):
            yield CombatMove(main, MakeAttack((), (), weapon=main, off_hand=off, full=True))


def _uses(stats: Stats) -> Iterator[CombatMove]:
    for own in abilities_of(stats.creature, RULES).values():
        if own.trigger == "use" and is_a_choice(own):
            spell = spell_named(own.casts) if own.casts else None
            ability, level = spell or own, own.level or stats.sheet.level
            is_free = FREE_ACTION in own.tags or "quicken" in own.metamagic
            spends = bool(own.limit and not own.limit.recharge)
            for choice, body in _choices(stats, ability, level):
                command = Use(_NOBODY, own.name, (), choice, spell, creature=body)
                reach, is_a_potion = _reach(ability, level), POTION in own.tags
                yield CombatMove(own.name, command, ability, reach, spends, is_free, is_a_potion)


def _casts(stats: Stats) -> Iterator[CombatMove]:
    for spell in spells_of(stats):
        ability, is_free = spell.ability, "quicken" in spell.metamagic
        level = caster_level(stats, ability)
        for choice, body in _choices(stats, ability, level):
            then = Apply(ability, (), choice=choice, creature=body)
            command = Cast(_NOBODY, ability.name, then=then, metamagic=spell.metamagic)
            yield CombatMove(spell.name, command, ability, _reach(ability, level), True, is_free)


def _choices(
    stats: Stats, ability: Ability, level: int
) -> Iterator[tuple[str | None, Conjured | None]]:
    return product(options_of(ability) or (None,), bodies_for(stats, ability, level))


def _reach(ability: Ability, level: int) -> int:
    if ability.targets:
        most = dice_at(ability.targets, level)
        return max(1, min(AREA_CATCHES, most.lowest + most.bonus))
    return AREA_CATCHES if ability.area or ability.pool or "turning" in ability.tags else 1
