"""The commands of a grapple: starting it, hurting, pinning, freeing, escaping and letting go."""

from msgspec.structs import replace

from rules.features.held import held_by
from rules.features.unarmed import is_trained_unarmed, unarmed_strike
from rules.manoeuvres import contests, holds, severing
from rules.model.ability import Attack
from rules.model.amounts import Damage
from rules.model.base import CreatureId
from rules.model.commands import Escape, Manoeuvre, Release
from rules.model.effect import Effect, Link, Role
from rules.model.events import EffectChanged, Manoeuvred, ManoeuvreKind
from rules.model.predicates import Situation
from rules.refusal import Refusal
from rules.srd import skills
from rules.srd.actions import strenuous_act
from rules.srd.effects import begin_effect, end_effect
from rules.srd.links import GRAPPLING, HELD, link_to, links_of
from rules.srd.order import moment_after
from rules.srd.weapons import dice_of, every_attack
from rules.table import Table

_LETHAL_PENALTY = -4
_ESCAPES: dict[Role, ManoeuvreKind] = {"pinned": "unpin", "swallowed": "climb"}


def grapple(table: Table, command: Manoeuvre) -> None:
    """Starts a grapple or, in one, deals damage. A win hurts either way."""
    who, target = command.who, command.target
    begun = holds.are_grappling(table, who, target)
    if not begun and not _lays_hands_on(table, who, target):
        return
    weapon, penalty = _weapon_in_hold(table, command)
    actor = holds.grappler_against(table, who, target).plus("circumstances", command.bonus)
    won = holds.overpowers(table, actor.plus("lethal", penalty), target)
    table.emit(Manoeuvred(who, target, "hurt" if begun else "grapple", won))
    if not won:
        return
    if not begun:
        holds.take_hold(table, target, holds.link_effect(table, Link("held", who)))
    if not _is_held_so(table, target, who, "gentle-hold"):
        holds.hurt_with(table, who, target, weapon)
    holds.follow_up(table, who, target, "grapple")


def _is_held_so(table: Table, who: CreatureId, by: CreatureId | None, trait: str) -> bool:
    return any(trait in each.traits and each.origin.by == by for each in table[who].effects)


def _lays_hands_on(table: Table, who: CreatureId, target: CreatureId) -> bool:
    """Returns whether the touch that starts a grapple lands. One who joins needs none."""
    if contests.is_beyond(table, target, "grappling"):
        return False
    contests.require_a_match(table, who, target, "grapple")
    contests.provoke(table, who, target, "grapple", foils=True)
    joins = "grappling" in table.stats(target).conditions
    return joins or contests.touches(table, who, target)


def _weapon_in_hold(table: Table, command: Manoeuvre) -> tuple[Attack, int]:
    """Returns the weapon that won the hold or else bare hands, and the penalty for killing."""
    sheet = table[command.who].sheet
    own = {attack.name: attack for attack in every_attack(sheet) if attack.damage}
    held = link_to(table[command.target], command.who, *HELD)
    if held and held[1].weapon in own and command.lethal is not False:
        return own[held[1].weapon], 0
    hands, monk = unarmed_strike(sheet), is_trained_unarmed(sheet)
    lethal = monk if command.lethal is None else command.lethal
    kinds = tuple(kind for kind in hands.damage[0].kinds if kind != "nonlethal")
    trained = held_by(sheet).total("damage", situation=Situation.of(using=("grapple",)))
    amount = str(dice_of(hands).plus(trained - held_by(sheet).total("damage")))
    damage = Damage(amount, kinds if lethal else (*kinds, "nonlethal"))
    return replace(hands, damage=(damage,)), _LETHAL_PENALTY if lethal and not monk else 0


def pin(table: Table, command: Manoeuvre) -> None:
    who, target = command.who, command.target
    _require_grapple(table, who, target)
    if link_to(table[who], target, "swallowed", "engulfed"):
        raise Refusal(f"{table[who].name} is inside {table[target].name}. Use escape, or attack.")
    actor = holds.grappler_against(table, who, target).plus("circumstances", command.bonus)
    won = holds.overpowers(table, actor, target)
    if won and link_to(table[target], who, "attached"):
        table.emit(Manoeuvred(who, target, "detach", won))
        holds.separate(table, who, target)
        return
    table.emit(Manoeuvred(who, target, "pin", won))
    if won:
        _hurt_by_grab(table, who, target)
    if won and table.is_alive(target):
        holds.pin_down(table, who, target)


def _hurt_by_grab(table: Table, who: CreatureId, target: CreatureId) -> None:
    """Deals the damage of the attack that grabbed, as any check won in a later round does."""
    held = link_to(table[target], who, "held")
    if held is None or (table.state.fight and held[1].since == table.state.now):
        return
    weapon = next((x for x in every_attack(table[who].sheet) if x.name == held[1].weapon), None)
    if weapon and not _is_held_so(table, target, who, "gentle-hold"):
        holds.hurt_with(table, who, target, weapon)


def break_pin(table: Table, command: Manoeuvre) -> None:
    """Frees the target from another's pin, though not from the grapple."""
    who, victim = command.who, table[command.target]
    pins = links_of(victim, "pinned")
    if not pins or (pinner := pins[0][1].other) is None:
        raise Refusal(f"Nobody pins {victim.name}. Name the one who is pinned.")
    _require_grapple(table, who, pinner)
    actor = holds.grappler_against(table, who, pinner).plus("circumstances", command.bonus)
    won = holds.overpowers(table, actor, pinner)
    table.emit(Manoeuvred(who, pinner, "free", won, victim.name))
    if won:
        end_effect(table, victim.id, pins[0][0])


def _require_grapple(table: Table, who: CreatureId, target: CreatureId) -> None:
    if not holds.are_grappling(table, who, target):
        raise Refusal(f"{table[who].name} isn't grappling {table[target].name}. Use grapple first.")


def escape(table: Table, command: Escape) -> None:
    """Tries the tightest of a creature's bonds: a pin, then every grapple, then a web or such."""
    creature = table[command.who]
    grips = links_of(creature, "pinned") or links_of(creature, *GRAPPLING)
    bonds = [each for each in creature.effects if each.escape_dc or each.break_dc]
    if not (grips or bonds):
        raise Refusal(f"{creature.name} has nothing to escape. To end an effect, use uncond.")
    if bonds and command.way == "strength":
        grips = []
    if "helpless" in table.stats(command.who).conditions:
        table.object_to(f"{creature.name} is helpless and can't struggle.")
    for _, link in grips:
        if link.role == "held" and _is_held_so(table, command.who, link.other, "glued"):
            table.object_to(f"{creature.name} is glued fast, until the glue is dissolved.")
        if link.other is not None and link_to(table[link.other], command.who, "attached"):
            table.object_to(f"{table[link.other].name} is latched on. To pull it off, use pin.")
    with strenuous_act(table, command.who):
        if grips:
            _escape_grips(table, command, grips)
        else:
            _escape_bond(table, command, bonds[0])


def _escape_grips(table: Table, command: Escape, grips: list[tuple[Effect, Link]]) -> None:
    """Rolls to escape. The one roll must beat everyone who has hold."""
    who, stats = command.who, table.stats(command.who)
    if command.way == "strength":
        raise Refusal("Strength alone breaks only a web or the like. Leave it out in a grapple.")
    actor, artist = holds.resister(table, who), skills.roller(stats, "escape artist")
    better = (
        skills.is_trained(stats.sheet, "escape artist") and artist.bonus.value > actor.bonus.value
    )
    if command.way == "artist" or (command.way is None and better):
        actor = artist
    actor = actor.plus("circumstances", command.bonus)
    rivals = [
        holds.grappler(table, link.other, link.bonus)
        for _, link in grips
        if holds.resists(table, link.other) and not stats.immune_to("grappling")
    ]
    total = skills.roll(table, actor) if rivals else 0
    leads = [(rival, total - skills.roll(table, rival)) for rival in rivals]
    won = all(skills.wins(table, actor, rival, lead) for rival, lead in leads)
    first = grips[0][1]
    table.emit(Manoeuvred(who, first.other, _ESCAPES.get(first.role, "escape"), won))
    if not won:
        return
    for effect, link in grips:
        if link.role == "swallowed" and link.other is not None:
            mouth = holds.link_effect(table, replace(link, role="held", armor_class=None))
            table.emit(EffectChanged(who, replace(mouth, id=effect.id, began=effect.began)))
            begin_effect(table, link.other, holds.link_effect(table, Link("holding", who)))
        else:
            end_effect(table, who, effect)


def _escape_bond(table: Table, command: Escape, bond: Effect) -> None:
    """Tries Escape Artist or Strength, whichever needs the lower roll. That takes the turn."""
    stats, around = table.stats(command.who), Situation.of(against=(bond.name.replace(" ", "-"),))
    ways = {
        way: (skills.roller(stats, skill, around=around), dc)
        for way, skill, dc in (
            ("artist", "escape artist", bond.escape_dc),
            ("strength", "str", bond.break_dc),
        )
        if dc and command.way in (None, way)
    }
    if not ways:
        raise Refusal(f"There is no such way out of {bond.name}. Leave out {command.way}.")
    side, dc = min(ways.values(), key=lambda way: way[1] - way[0].bonus.value)
    if skills.roll(table, side.plus("circumstances", command.bonus), dc) >= dc:
        severing.part_bond(table, command.who, bond, "torn")
    if (fight := table.state.fight) and fight.turn == command.who:
        ends = moment_after(table.state, table.state.now)
        busy = Effect("struggling", forbids=("attack", "cast"), ends=ends)
        begin_effect(table, command.who, busy)


def release(table: Table, command: Release) -> None:
    """Gives up holds, which takes no check from the one who began them."""
    who = command.who
    held = [
        each.id
        for each in table.creatures
        if each.id in (command.targets or table.state.creatures)
        and link_to(each, who, "pinned", *HELD)
    ]
    if not held:
        whom = "none of them" if command.targets else "nobody"
        raise Refusal(f"{table[who].name} holds {whom}. One who is held must escape.")
    for target in held:
        holds.separate(table, who, target)
