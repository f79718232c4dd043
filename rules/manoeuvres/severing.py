"""What a blade can cut through: a web or a strand that holds someone, and a monster's limbs."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, roll_span
from rules.abilities.outcomes import resolve, set_off
from rules.functions import function
from rules.manoeuvres import holds
from rules.model.ability import Ability, Attack, Choice, Invoke
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import EffectChanged
from rules.model.state import State
from rules.resolution import Resolution
from rules.srd import breakage
from rules.srd.checks import chance
from rules.srd.defences import Blow
from rules.srd.effects import begin_effect, end_effect, spend_points
from rules.srd.hit_points import lose_hp
from rules.srd.levels import change_sheet
from rules.srd.links import link_to, links_of
from rules.srd.weapons import every_attack, is_called
from rules.table import Table

_TOUGHNESS = 5
_RUINED = "ruined"

Bond = tuple[CreatureId, Effect]
Limb = tuple[CreatureId, Ability, Invoke]  # whose it is, and the ability and the call that sever it


def bond_named(state: State, target: CreatureId, wanted: str) -> Bond | None:
    """Finds a bond that is on the target, or that is a part of the target and on another."""
    bonds = [
        (bearer.id, effect)
        for bearer in state.creatures.values()
        for effect in bearer.effects
        if "severable" in effect.traits
        and wanted.casefold() in f"{effect.name} {effect.origin.ability}".casefold()
        and target in (bearer.id, effect.origin.by)
    ]
    return min(bonds, key=lambda bond: (bond[0] != target, bond[1].points or 0), default=None)


def wielder_of(bond: Effect) -> CreatureId | None:
    """Returns who resists a cut at a bond. Nobody does at a web, which outlasts its maker."""
    return bond.origin.by if {"user-gone", "release"}.intersection(bond.ends_on) else None


def cut_bond(table: Table, who: CreatureId, bond: Effect, blows: Sequence[Blow]) -> None:
    burning = sum(each.amount for each in blows if "fire" in each.kinds)
    damage = sum(each.amount for each in blows if "nonlethal" not in each.kinds)
    damage += burning * ("flammable" in bond.traits)
    stopped = min(
        _TOUGHNESS * ("tough" in bond.traits), sum(x.amount for x in blows if x.from_weapon)
    )
    left = (bond.points or 0) - max(0, damage - stopped)
    breakage.tell_of(table, who, bond.name, max(0, damage - stopped), stopped, left)
    if left > 0:
        spend_points(table, who, bond.id, max(0, damage - stopped))
    else:
        part_bond(table, who, bond, "cut")


def burn_bonds(table: Table, who: CreatureId, blows: Sequence[Blow]) -> None:
    """Fire that reaches one who is caught in a web reaches the web too."""
    for bond in table[who].effects:
        is_exposed = "severable" in bond.traits and wielder_of(bond) is None
        if is_exposed and (flames := [each for each in blows if "fire" in each.kinds]):
            resists = "slow-to-burn" in bond.traits
            if not resists or chance(table, who, "chance", 25, f"that the {bond.name} burns"):
                cut_bond(table, who, bond, flames)


def part_bond(table: Table, who: CreatureId, bond: Effect, how: str) -> None:
    """Ends a bond. Its `then` may have an option for each way of parting it."""
    end_effect(table, who, bond)
    for choice in (each for each in bond.then if isinstance(each, Choice)):
        resolve(table, Resolution(bond.origin), who, choice.options.get(how, ()))


def limb_named(state: State, target: CreatureId, wanted: str) -> Limb | None:
    """Finds a limb of the target's, or of one who holds the target."""
    holders = (link.other for _, link in links_of(state.creatures[target], "held"))
    limbs = (
        (owner.id, ability, call)
        for owner in (state.creatures[each] for each in (target, *holders) if each is not None)
        for ability in owner.sheet.abilities
        for call in ability.outcomes
        if isinstance(call, Invoke) and call.function == "sever"
        if call.words[0].startswith(wanted.casefold().removesuffix("s"))
    )
    return next(limbs, None)


def cut_limb(table: Table, limb: Limb, blows: Sequence[Blow], *held: CreatureId) -> None:
    """If it is severed, the first of the `held` that such a limb holds goes free."""
    owner, ability, call = limb
    name, whole = call.words[0], fixed_amount(table, Resolution(), owner, call)
    damage = sum(each.amount for each in blows)
    left = breakage.wear_down(table, owner, f"cut {name}", whole, damage)
    breakage.tell_of(table, owner, name, damage, 0, left)
    if left > 0:
        return
    weapon = _weapon_called(table[owner], name)
    for each in held:
        if (hold := link_to(table[each], owner, "held")) and hold[1].weapon == weapon.name:
            holds.separate(table, owner, each)
            break
    set_off(table, owner, ability, owner)


def _weapon_called(creature: Creature, limb: str) -> Attack:
    """Returns the limb as the full attack has it, with its count."""
    own = (each for each in every_attack(creature.sheet) if is_called(each, limb))
    swung = (x for routine in creature.sheet.full_attacks for x in routine if is_called(x, limb))
    return next(swung, None) or next(own, Attack(limb, (0,)))


def _recount(table: Table, who: CreatureId, weapon: Attack, change: Callable[[int], int]) -> None:
    sheet, count = table[who].sheet, change(weapon.count)
    routines = tuple(
        tuple(replace(each, count=count) if each == weapon else each for each in routine)
        for routine in sheet.full_attacks
    )
    change_sheet(table, who, replace(sheet, full_attacks=routines), f"{weapon.name} × {count}")


@function("sever NUMBER WORD [for TIME]", "loses one {words} of {amount} hp{for_time}")
def _sever(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The loss deals half of the limb's hit points. An attack's count stops at 1, so the last
    limb's attack is ruined instead.
    """
    name = call.words[0]
    weapon = _weapon_called(table[who], name)
    if any(_RUINED in each.traits and each.source == weapon.name for each in table[who].effects):
        table.object_to(f"{table[who].name} has no {name} left.")
    stump = Effect(
        f"severed {name}",
        source=weapon.name,
        stacks=True,
        traits=() if weapon.count > 1 else (_RUINED,),
        then=(Invoke("regrow-limb", words=(name,)),),
    )
    if weapon.count > 1:
        _recount(table, who, weapon, lambda count: count - 1)
    begin_effect(table, who, stump, roll_span(table, use, who, call.lasts, "time to regrow"))
    half = fixed_amount(table, use, who, call) // 2
    lose_hp(table, who, half, "effect", source=f"a severed {name}")


@function("regrow-limb WORD", "one {words} grows back")
def _regrow_limb(table: Table, _: Resolution, who: CreatureId, call: Invoke) -> None:
    weapon = _weapon_called(table[who], call.words[0])
    for effect in table[who].effects:
        if _RUINED in effect.traits and effect.source == weapon.name:
            table.emit(EffectChanged(who, replace(effect, traits=())))
            return
    _recount(table, who, weapon, lambda count: count + 1)
