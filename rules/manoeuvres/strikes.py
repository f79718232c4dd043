"""Abilities that make a weapon attack: a rake or a stunning fist, or that end one: beheading."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.outcomes import resolve
from rules.abilities.targets import aimed_strike
from rules.abilities.tree import swings_of
from rules.abilities.uses import abilities_of
from rules.features.unarmed import unarmed_strike
from rules.functions import function
from rules.manoeuvres import contests
from rules.model.ability import Attack, Invoke
from rules.model.base import SCORES, CreatureId, modifier_of
from rules.model.creature import Creature
from rules.model.events import Attacked, Rolled
from rules.model.tactics import Swing
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.attack_roll import roll_attack
from rules.srd.hit_points import kill
from rules.srd.links import GRAPPLING, link_to
from rules.srd.precision import with_flanking_judged
from rules.srd.swing import swing
from rules.srd.weapons import every_attack
from rules.stacking import Total, total_of
from rules.table import Table


@function("strike [NUMBER] [WORDS] [{ATTACKS}] [: OUTCOMES]", "{attacks}", roles=("attack",))
def _strike(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = contests.required_user(table, use, call)
    if (bonus := _unaided_bonus(table, use, by, call)) is not None:
        strike = aimed_strike(table, use, by, who, Attack(use.origin.ability or "strike", (0,)))
        result = roll_attack(table, strike, bonus.joined(strike.circumstances()), bodily=False)
        if result != "miss":
            resolve(table, use.as_hit(critical=result == "critical"), who, call.outcomes)
        return
    for planned in swings_of(call) or [_own_weapon(table[by], use, call.words)]:
        if not (table.is_alive(by) and table.is_alive(who)):
            return
        before = table[who].nonlethal_to_spare
        hits = swing(table, by, who, planned, with_flanking_judged(table, by, who, use.tactics))
        if not (hits and table.is_alive(who)):
            continue
        # Damage reduction that stops all of a blow stops its stunning too, or a monk's palm.
        needs_wound = "stunning" in use.origin.tags or planned.attack.grip == "unarmed"
        if table[who].nonlethal_to_spare < before or not needs_wound:
            resolve(table, use, who, call.outcomes)


def _unaided_bonus(table: Table, use: Resolution, by: CreatureId, call: Invoke) -> Total | None:
    """Returns the bonus of a blow that no hand deals: fixed, or base attack and one modifier."""
    if (fixed := contests.printed_bonus(table, use, by, call)) is not None:
        return total_of("sheet", fixed)
    for score in SCORES:
        if call.words == (score,):
            user = table.stats(by)
            return total_of("sheet", user.base_attack + modifier_of(user.score(score)))
    return None


def _own_weapon(user: Creature, use: Resolution, words: tuple[str, ...]) -> Swing:
    """Finds a weapon by the start of its name. Anyone has bare hands.

    `again` is the melee weapon that set the ability off, or else the first.
    """
    wanted, weapons = " ".join(words).casefold(), list(_weapons(user))
    if wanted == "again":
        used = use.occasion.situation.using if use.occasion else ()
        melee = (each for each in weapons if not each.ranged)
        wanted, weapons = "", sorted(melee, key=lambda each: each.name not in used)
    for attack in weapons:
        if attack.name.casefold().startswith(wanted):
            return Swing(attack, attack.bonuses[0])
    raise Refusal(f"{user.name} has no {wanted} to strike with.")


def _weapons(user: Creature) -> Iterator[Attack]:
    yield from every_attack(user.sheet)
    yield from (attack for effect in user.effects for attack in effect.attacks)
    yield replace(unarmed_strike(user.sheet), name="unarmed strike")


@function("rake [{ATTACKS}]", "{attacks}", roles=("attack", "rake", "bodily"))
def _rake(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = contests.required_user(table, use, call)
    hold = link_to(table[who], by, *GRAPPLING) or link_to(table[by], who, *GRAPPLING)
    if hold is None or (table.state.fight and hold[1].since == table.state.now):
        name, target = table[by].name, table[who].name
        table.object_to(f"{name} can rake only if it began its turn grappling {target}.")
    resolve(table, use, by, (Invoke("once-a-round"),))
    _strike(table, use, who, call)


@function("behead", "beheads on a confirmed natural 20")
def _behead(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    """Whether a strange body has a head, or needs it, is the GM's to say."""
    rolls = (each for each in reversed(table.events) if isinstance(each, Rolled))
    roll = next((each for each in rolls if each.key == "attack" and each.who == table.actor), None)
    if roll is None:
        return
    target, said = table.stats(who), roll.announced
    face = said.natural if said else roll.faces[0]
    has_vitals = not target.immune_to("critical-hits")
    is_usual = target.sheet.type != "aberration" and not target.sheet.regeneration
    if face == 20 and use.critical and is_usual:
        kill(table, who, "beheading")
    elif (face == 20 and not has_vitals) or (face in (20, None) and use.critical):
        table.tell("beheads", who)


@function("by-hits NUMBER: OUTCOMES", "the first with {amount} hits, and else the second")
def _by_hits(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    user = table[contests.required_user(table, use, call)]
    own = abilities_of(user, table.rules).get(use.origin.ability.lower())
    swings = [each for each in table.events if isinstance(each, Attacked)]
    if own and own.weapons:
        swings = [each for each in swings if each.weapon in own.weapons]
    hits = sum((x.who, x.target) == (use.origin.by, who) and x.outcome != "miss" for x in swings)
    enough = hits >= (contests.printed_bonus(table, use, who, call) or 0)
    resolve(table, use, who, call.outcomes[:1] if enough else call.outcomes[1:])
