"""What a blade can cut through: a web or a strand that holds someone, and a monster's limbs."""

from collections.abc import Sequence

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
from rules.refusal import Refusal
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
    """Lets fire that reaches one who is caught in a web burn the web too."""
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
    """Damages a limb. If that severs it, the first of those whom such a limb holds goes free."""
    owner, ability, call = limb
    name, whole = call.words[0], fixed_amount(table, Resolution(), owner, call)
    damage = sum(each.amount for each in blows)
    left = breakage.wear_down(table, owner, f"cut {name}", whole, damage)
    breakage.tell_of(table, owner, name, damage, 0, left)
    if left > 0:
        return
    for each in held:
        if (hold := link_to(table[each], owner, "held")) and name in (hold[1].weapon or ""):
            holds.separate(table, owner, each)
            break
    set_off(table, owner, ability, owner)


def _recount(table: Table, who: CreatureId, limb: str, weapon: Attack, count: int) -> None:
    """Puts that many of a limb in the full attack, where the first routine has them all."""
    sheet = table[who].sheet
    routine = list(sheet.full_attacks[0] if sheet.full_attacks else ())
    place = next((n for n, each in enumerate(routine) if is_called(each, limb)), None)
    span = slice(0, 0) if place is None else slice(place, place + 1)
    routine[span] = [replace(weapon, count=count)] if count else []
    routines = tuple(filter(None, (tuple(routine), *sheet.full_attacks[1:])))
    change_sheet(table, who, replace(sheet, full_attacks=routines), f"{weapon.name} now {count}")


def _limbs_left(creature: Creature, limb: str) -> Attack | None:
    first = (each for routine in creature.sheet.full_attacks[:1] for each in routine)
    return next((each for each in first if is_called(each, limb)), None)


@function("sever NUMBER WORD [for TIME]", "loses one {words} of {amount} hp{for_time}")
def _sever(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The loss deals half of the limb's hit points. With the last one goes its single attack."""
    name = call.words[0]
    if (weapon := _limbs_left(table[who], name)) is None:
        raise Refusal(f"{table[who].name} has no {name} left.")
    _recount(table, who, name, weapon, weapon.count - 1)
    single = next((x.name for x in every_attack(table[who].sheet) if is_called(x, name)), None)
    stump = Effect(
        f"severed {name}",
        source=single,
        stacks=True,
        traits=() if weapon.count > 1 else (_RUINED,),
        then=(Invoke("regrow-limb", words=(name,), attacks=(weapon,)),),
    )
    begin_effect(table, who, stump, roll_span(table, use, who, call.lasts, "time to regrow"))
    half = fixed_amount(table, use, who, call) // 2
    lose_hp(table, who, half, "effect", source=f"a severed {name}")


@function("regrow-limb WORD {ATTACKS}", "one {words} grows back")
def _regrow_limb(table: Table, _: Resolution, who: CreatureId, call: Invoke) -> None:
    name, left = call.words[0], _limbs_left(table[who], call.words[0])
    for stump in table[who].effects:
        if stump.name == f"severed {name}" and stump.traits:
            table.emit(EffectChanged(who, replace(stump, traits=())))
    _recount(table, who, name, left or call.attacks[0], left.count + 1 if left else 1)
