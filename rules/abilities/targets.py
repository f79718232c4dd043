"""One use of an ability on all its targets: missiles, rays, pools of Hit Dice and areas."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.abilities import castings, held_spells, uses
from rules.abilities.amounts import roll_amount, user_of
from rules.abilities.filters import fits, on_one_side
from rules.abilities.gate import as_resisted, defence_against, gets_through, is_willing
from rules.abilities.outcomes import resolve
from rules.abilities.tree import deals_damage
from rules.abilities.triggers import react_to_hit
from rules.model.ability import Ability, Aim, Attack
from rules.model.base import CreatureId
from rules.model.events import EffectChanged, Unaffected
from rules.model.keywords import OBJECT, spells_to_level
from rules.monsters.corrosion import has_metal
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd import precision
from rules.srd.attack_roll import roll_attack
from rules.srd.attack_words import require_fitting_words
from rules.srd.effects import end_effects_on, invisibilities
from rules.srd.reach import spend_feint
from rules.srd.strike import Strike, strike_at
from rules.srd.weapon_damage import hit_occasion, spell_damage_bonus
from rules.srd.weapons import bare_bonus
from rules.table import Table

_AGAINST_METAL = 3


def resolve_on(
    table: Table, use: Resolution, ability: Ability, targets: Sequence[CreatureId], *, aimed: bool
) -> None:
    """Resolves an ability on all its targets. It needs an attack roll only if it is `aimed`."""
    by, is_anew = user_of(table, use), not (use.held and ability.again)
    if is_anew and ability.name:
        use = castings.numbered(table, use)
    if is_anew and by is not None and "centred" in ability.tags:
        targets = (by, *(each for each in targets if each != by))
    if aimed and by is not None and ability.trigger == "use" and not castings.is_directing(use):
        castings.stop_concentrating(table, by)
    with table.acting(by, "ability", ability.name):
        _resolve_on(table, use, ability, targets, aimed=aimed)
    if is_anew:
        castings.begin_concentrating(table, use.origin)
    if is_anew and ability.left_to_gm:
        table.tell("by-hand", text=ability.left_to_gm)


def _resolve_on(
    table: Table, use: Resolution, ability: Ability, targets: Sequence[CreatureId], *, aimed: bool
) -> None:
    afterwards: list[Callable[[], None]] = []
    use = replace(
        use, afterwards=afterwards, touch=ability.aim is not None, targets_named=len(targets)
    )
    by = user_of(table, use)
    # Help that is only for allies is no attack on the foes in its area.
    meant = (x for x in targets if not ability.harmless or fits(table, use, x, ability.affects))
    foes = [who for who in meant if by is not None and not on_one_side(table[by], table[who])]
    hostile = foes and not castings.is_directing(use)
    # Invisibility outlasts an aura, a spell at an object, and the casting that gives it.
    stays_unseen = ability.trigger == "exposure" or all(
        OBJECT in table.stats(who).traits for who in foes
    )
    use = replace(held_spells.hold(table, use, ability), first_target=next(iter(targets), None))
    once, each = held_spells.split_once(ability.outcomes, use.choice)
    ability = replace(ability, outcomes=each)
    doer = use.first_target if by is None else by
    if doer is not None:
        resolve(table, use, doer, once)
        if not targets and held_spells.only_marks(each) and not use.held:
            resolve(table, use, doer, each)
    if once and not each:
        held_spells.spend_charge(table, use)
        return
    discharged = False
    by_touches = bool(aimed and use.held and ability.charges and ability.aim)
    for who, shots in _shares(table, use, ability, targets).items():
        own = replace(use, willing=is_willing(table, use, who, ability))
        is_resisted = ability.harmless and not (own.willing or own.again)
        met = as_resisted(table.stats(who), ability) if is_resisted else ability
        if met.aim and (aimed or ability.shots):
            touched = _fire_rays(table, own, met, who, shots, aimed=aimed)
            if not (touched or met.aim.ranged):
                held_spells.hold_charge(table, use, ability)
            discharged = discharged or touched
            if by_touches and (touched or met.aim.ranged):
                held_spells.spend_charge(table, use)
                if not held_spells.held_now(table, use):
                    break
            continue
        discharged = True
        own = replace(own, copies=shots, rolled={}) if ability.shots else own
        if gets_through(table, own, who, ability):
            resolve(table, own, who, met.outcomes)
            uses.spare(table, own, who, saved=False)
    if discharged and by is not None and held_spells.is_charge(table, use, ability):
        held_spells.end_charge(table, by)
    if targets and not by_touches:
        held_spells.spend_charge(table, use)
    for save in afterwards:
        save()
    if hostile and by is not None and by in table.state.creatures:
        spared = [
            veil
            for veil in invisibilities(table[by])
            if stays_unseen or castings.is_same_casting(veil.origin, use.origin)
        ]
        end_effects_on(table, by, "attacking", spared)


def require_few_enough(
    table: Table, use: Resolution, ability: Ability, targets: Sequence[CreatureId]
) -> None:
    if ability.targets and targets:
        most = max(1, roll_amount(table, use, targets[0], ability.targets, "number of targets"))
        if len(targets) > most:
            table.object_to(
                f"{ability.name.capitalize()} has {len(targets)} targets, and its limit is {most}."
            )


def _shares(
    table: Table, use: Resolution, ability: Ability, targets: Sequence[CreatureId]
) -> dict[CreatureId, int]:
    """Returns whom it reaches, in order, and with how many missiles or rays."""
    if ability.shots and targets:
        shots = max(1, roll_amount(table, use, targets[0], ability.shots, "number of shots"))
        if len(targets) > shots:
            name = ability.name.capitalize()
            raise Refusal(f"{name} has enough for {shots} at this level. Name no more than that.")
        table.count_steps(shots)
        return Counter(targets[shot % len(targets)] for shot in range(shots))
    if not (ability.pool and targets):
        return dict.fromkeys(targets, 1)
    held, reached = held_spells.held_now(table, use), []
    left = held.points if held and ability.again else None
    if left is None:
        left = roll_amount(table, use, targets[0], ability.pool, "Hit Dice")
    for who in sorted(targets, key=lambda who: table.stats(who).hit_dice):
        if defence_against(table, use, who, ability):
            reached.append(who)  # It uses up none of the pool, and the log says why.
        elif table.stats(who).hit_dice <= left:
            left -= table.stats(who).hit_dice
            reached.append(who)
        else:
            left = 0  # Too few for one creature are wasted.
            table.emit(Unaffected(who, ability.name, "pool"))
    if held and ability.again and use.origin.by is not None:
        table.emit(EffectChanged(use.origin.by, replace(held, points=left)))
    return {who: 1 for who in targets if who in reached}


def _is_in_metal(table: Table, who: CreatureId) -> bool:
    return "metallic" in table.stats(who).traits or has_metal(table, who, "armor")


def aimed_strike(
    table: Table, use: Resolution, by: CreatureId, who: CreatureId, attack: Attack
) -> Strike:
    """Describes the attack roll that an ability makes."""
    tactics = use.tactics
    require_fitting_words(table, table.stats(by), attack, tactics)
    tactics = precision.with_flanking_judged(table, by, who, tactics)
    if "conducted" in use.origin.tags and (use.choice == "metal" or _is_in_metal(table, who)):
        tactics = replace(tactics, bonus=tactics.bonus + _AGAINST_METAL)
    # A bonus may count only for spells up to some level, as that of spectral hand does.
    levels = () if use.origin.spell_level is None else range(use.origin.spell_level, 10)
    against = tuple(spells_to_level(level) for level in levels)
    return strike_at(table.stats(by), table.stats(who), attack, tactics, ("spell",), against)


def roll_touch(
    table: Table, use: Resolution, strike: Strike, printed: int | None = None
) -> Resolution | None:
    """Rolls an ability's touch attack or ray. Returns the use for its hit, or None on a miss."""
    if printed is None:
        printed = bare_bonus(strike.attacker.sheet, strike.attack)
    result = roll_attack(table, strike, strike.bonus(printed), bodily=False)
    spend_feint(table, strike)
    if result == "miss":
        return None
    return replace(use.as_hit(critical=result == "critical"), hit_bonus=spell_damage_bonus(strike))


def _fire_rays(
    table: Table, use: Resolution, ability: Ability, who: CreatureId, shots: int, *, aimed: bool
) -> bool:
    """Fires rays at one target, and returns whether any hit. Spell resistance is met once."""
    by, aim, through = user_of(table, use), ability.aim or Aim(), False
    for shot in range(shots):
        hit, strike = use.as_hit(critical=False), None
        if aimed and by is not None and by != who and not use.willing and not table[who].death:
            attack = Attack(ability.name, (0,), ranged=aim.ranged, touch=True)
            strike = aimed_strike(table, use, by, who, attack)
            if (landed := roll_touch(table, use, strike, aim.bonus)) is None:
                continue
            # Of a volley, only the first can be aimed with a sneak's care.
            may_sneak = not shot and who == use.first_target and deals_damage(ability.outcomes)
            hit = replace(
                landed, sneak=precision.sneak_attack(table, strike) if may_sneak else None
            )
        through = through or gets_through(table, use, who, ability)
        if not through:
            return True
        before = table[who].nonlethal_to_spare
        resolve(table, hit, who, ability.outcomes)
        if not table.is_alive(who):
            return True
        if strike:
            dealt = max(0, before - table[who].nonlethal_to_spare)
            occasion = hit_occasion(strike, dealt, sneak=bool(hit.sneak), critical=hit.critical)
            react_to_hit(table, strike, occasion)
    return through
