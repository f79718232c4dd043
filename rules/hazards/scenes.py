"""Changing the scene, what it sets off in a creature, and fire under water."""

from collections.abc import Iterable

from rules.abilities import uses
from rules.abilities.amounts import is_commanded, user_of
from rules.abilities.castings import Part, end_parts, parts_of
from rules.abilities.outcomes import resolve
from rules.model.ability import Ability, Attack, BeginEffect, DamagePart, DealDamage
from rules.model.amounts import Scaled, Span
from rules.model.base import ROUND, CreatureId
from rules.model.commands import SetScene
from rules.model.effect import Effect, Origin
from rules.model.events import AbilityUsed, SceneSet
from rules.model.predicates import ANY_TIME, IsOneOf, Predicate
from rules.model.sheet import Sheet
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.checks import roll_d20
from rules.srd.effects import end_effects, end_effects_on
from rules.srd.strike import is_unseen, strike_at
from rules.srd.surroundings import UNSEEN, needs_no_sight, obscurity
from rules.srd.weapons import bare_bonus
from rules.stats import Stats
from rules.table import Rule, Table

_STEAM_DC = 20
_KEPT_ALIGHT, _THREADED = "kept alight", "through the gap"  # keys of `Resolution.rolled`
_DAZZLED = BeginEffect(conditions=("dazzled",))
_BLINDED = BeginEffect(lasts=Span.of(ROUND), conditions=("blinded",))
_FLAMES = DealDamage((DamagePart(Scaled("2d4"), ("fire",)),))
_IN_SUNLIGHT = Predicate(tests=(IsOneOf(("sunlight",)),))
_BY_TRAIT = {
    trait: Ability(trait.replace("-", " "), outcomes, "scene", when=_IN_SUNLIGHT)
    for trait, outcomes in (
        ("light-sensitivity", (_DAZZLED,)),
        ("light-blindness", (_BLINDED, _DAZZLED)),
    )
}


def set_scene(table: Table, command: SetScene) -> None:
    if "underwater" in command.scene and "underwater" not in table.state.scene:
        for each in table.creatures:
            if not each.death and "gaseous" in table.stats(each.id).conditions:
                table.object_to(f"{each.name} is gaseous, and can't enter water.")
    table.emit(SceneSet(command.scene))
    for creature in table.creatures:
        _follow_scene(table, creature.id)


def _follow_scene(table: Table, who: CreatureId) -> None:
    """Starts each ability whose scene has come, and ends what the others left."""
    if not table.is_alive(who):
        return
    for ending in ("sunlight", "underwater"):
        if ending in table.state.scene:
            end_effects_on(table, who, ending)
    for ability in uses.triggered_by(table, who, "scene"):
        if not table.stats(who).holds(ability.when, ANY_TIME):
            _end_own(table, who, ability)
        elif table.is_alive(who) and not uses.is_running(table[who], ability):
            with table.setting_off(who, ability):
                resolve(table, uses.own_use(table.stats(who), ability), who, ability.outcomes)


def _end_own(table: Table, who: CreatureId, ability: Ability) -> None:
    own = (ability.name, who)
    end_effects(table, who, lambda each: (each.origin.ability, each.origin.by) == own)


def _burns_under_water(table: Table, use: Resolution) -> bool:
    """Rolls whether fire works under water, as a spell does on a Spellcraft check."""
    by, level = user_of(table, use), use.origin.spell_level
    if by is None or level is None:
        return False
    dc = _STEAM_DC + level
    return skills.roll(table, skills.roller(table.stats(by), "spellcraft"), dc) >= dc


def _passes_gap(table: Table, use: Resolution, ability: Ability) -> bool:
    """Rolls once, for all those beyond a narrow gap, the ranged touch attack that threads it."""
    by, gap = user_of(table, use), use.choice or ""
    if by is None or not gap.isdecimal():
        return True
    if _THREADED not in use.rolled:
        shot = Attack(ability.name, (0,), ranged=True, touch=True)
        strike = strike_at(table.stats(by), table.stats(by), shot, use.tactics)
        bonus = strike.bonus(bare_bonus(strike.attacker.sheet, shot))
        purpose = "ranged touch at the gap"
        aim = roll_d20(table, by, "attack", purpose, bonus, int(gap[:3]), naturals=True)
        use.rolled[_THREADED] = aim.passed
        if not aim.passed:
            table.tell("misses-gap", text=ability.name)
    return bool(use.rolled[_THREADED])


def _burn_off(table: Table, use: Resolution, who: CreatureId, ability: Ability) -> None:
    """An area of fire clears a mist. Any harmful fire sets a web alight."""
    for cloud in [each for each in table[who].effects if "burns-off" in each.traits]:
        is_alight = "flammable" in cloud.traits and not use.willing
        if ability.area or is_alight:
            end_parts(table, [part for part in parts_of(table, cloud.origin) if _is_on(who, part)])
        if is_alight and table.is_alive(who):
            resolve(table, Resolution(Origin("burning web"), area=True), who, (_FLAMES,))


def _is_on(who: CreatureId, part: Part) -> bool:
    return part[0] == who and part[1].zone


def _has_a_target(use: Resolution, ability: Ability) -> bool:
    """Tells whether it is a spell for chosen creatures, with no roll that could find them."""
    if ability.targets and use.origin.spell_level is not None and "scrying" not in ability.tags:
        return not (ability.aim or ability.area or ability.again) or "seen-target" in ability.tags
    return "seen-target" in ability.tags


def _can_see(seer: Stats, seen: Stats, use: Resolution) -> bool:
    feet = use.tactics.feet
    if needs_no_sight(seer, seen, feet):
        return True
    if is_unseen(seen, seer, feet) or obscurity(seer, seen, feet, ranged=True) == UNSEEN:
        return False
    if not (seer.all_modifiers("murk") or seen.all_modifiers("murk")):
        return True
    look = strike_at(seer, seen, Attack("look", (0,), ranged=True), use.tactics)
    return max(seer.total("murk", look.situation), seen.total("murk", look.incoming)) < UNSEEN


def require_seen(table: Table, use: Resolution, who: CreatureId, ability: Ability) -> None:
    """Objects to a spell at a foe that is out of sight. Where a touch may serve, it only tells."""
    if (by := user_of(table, use)) is None or by == who or table[by].sheet.trap:
        return
    is_applied = any(isinstance(each, AbilityUsed) and each.applied for each in table.events)
    if is_applied and "seen-target" not in ability.tags:
        return
    if _can_see(table.stats(by), table.stats(who), use):
        return
    if ability.harmless or use.willing or "long-casting" in ability.tags:
        table.tell("unseen-target", who, text=table[by].name)
    else:
        table.object_to(f"{table[by].name} can't see {table[who].name} to aim at.")


class Scenes(Rule):
    commands = {SetScene: set_scene}

    def abilities(self, sheet: Sheet) -> Iterable[Ability]:
        return (ability for trait, ability in _BY_TRAIT.items() if sheet.has_trait(trait))

    def renewed(self, table: Table, who: CreatureId, before: Sheet | None) -> None:
        if table.state.scene:
            _follow_scene(table, who)

    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        """A scene's test may ask about the creature itself: whether it is silenced, say."""
        whole = effect.dormant or effect
        waits = whole.traits or whole.conditions or whole.abilities or whole.zone
        if waits and table.is_alive(who) and (own := uses.triggered_by(table, who, "scene")):
            is_own_doing = any(
                (who, each.name) in table.underway or each.name == effect.origin.ability
                for each in own
            )
            if not is_own_doing:
                _follow_scene(table, who)

    effect_ended = effect_began

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        if is_commanded(use) and _has_a_target(use, ability):
            require_seen(table, use, who, ability)
        if use.choice and "bead" in ability.tags and not _passes_gap(table, use, ability):
            return True
        if "fire" not in ability.tags:
            return False
        if "underwater" not in table.state.scene:
            _burn_off(table, use, who, ability)
            return False
        if use.origin.by is None or use.willing or table[use.origin.by].sheet.trap:
            return False  # The GM has said that it works.
        if "unquenched" in table.stats(use.origin.by).traits:
            return False
        if _KEPT_ALIGHT not in use.rolled:
            use.rolled[_KEPT_ALIGHT] = _burns_under_water(table, use)
            if not use.rolled[_KEPT_ALIGHT]:
                table.tell("doused", text=ability.name)
        return not use.rolled[_KEPT_ALIGHT]
