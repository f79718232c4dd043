"""What keeps spells off a creature: antimagic, the globes, spell immunity and spell turning."""

from collections.abc import Callable
from math import ceil

from msgspec.structs import replace

from rules.abilities.amounts import user_of
from rules.abilities.castings import end_parts, parts_of
from rules.abilities.effects import begin
from rules.abilities.gate import passes_defences
from rules.abilities.outcomes import resolve
from rules.abilities.tree import calls_in
from rules.dice import D4, D100
from rules.functions import function
from rules.model.ability import Ability, BeginEffect, Invoke
from rules.model.base import MINUTE, CreatureId
from rules.model.commands import Apply, Cast
from rules.model.creature import Creature
from rules.model.effect import Effect, Origin
from rules.model.events import Defence, Unaffected
from rules.model.keywords import (
    EXTRAORDINARY,
    OBJECT,
    OUT_OF_THE_FIGHT,
    SUPERNATURAL,
    spells_to_level,
)
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.spells.objects import passes_objects_by
from rules.srd.effects import begin_effect, effect_with_trait, spend_points
from rules.table import Rule, Table

_GLOBES = {spells_to_level(level): level for level in range(10)}  # by the immunity given
_NOT_MAGIC = frozenset({EXTRAORDINARY, "poison", "disease"})
_PASS_ANTIMAGIC = frozenset({"antimagic", "disjunction"})
_LEVELS_FOR_AN_IMMUNITY = 4
_TRAVEL = frozenset({"teleportation", "planar-travel"})
_TURNING = "spell-turning"
_DRAINS_AWAY, _STRIKES_BOTH, _JAMS_BOTH = 70, 80, 97  # the highest d% of each
_JAMMED = Effect("resonance", suppresses=("spell turning",))
_THROUGH_A_RIFT = Effect("on another plane", traits=(OUT_OF_THE_FIGHT,))


def is_globe(effect: Effect) -> bool:
    return not _GLOBES.keys().isdisjoint(effect.immune)


def globes_against(creature: Creature, origin: Origin) -> list[Effect]:
    if (level := origin.spell_level) is None:
        return []
    return [
        effect
        for effect in creature.effects
        if any(level <= _GLOBES[each] for each in effect.immune if each in _GLOBES)
        # An angel's own aura lets it turn invisible and heal itself.
        and not (effect.origin.spell_level is None and effect.origin.by == origin.by == creature.id)
    ]


def is_targeted(use: Resolution, ability: Ability) -> bool:
    """Returns whether another picks out this creature, against its will, with no attack roll."""
    return not use.willing and _picks_its_targets(use, ability)


def _picks_its_targets(use: Resolution, ability: Ability) -> bool:
    chosen = ability.trigger == "use" and use.origin.by is not None
    is_an_area = ability.area and "seen-target" not in ability.tags
    return chosen and "makes-a-thing" not in ability.tags and not (is_an_area or ability.aim)


def _in_antimagic(table: Table, use: Resolution, who: CreatureId, ability: Ability) -> bool:
    origin, by = use.origin, user_of(table, use)
    if not any(
        effect_with_trait(table[each], "antimagic") for each in (who, by) if each is not None
    ):
        return False
    return _is_magic(origin, ability) and _PASS_ANTIMAGIC.isdisjoint(origin.tags)


def _is_magic(origin: Origin, ability: Ability) -> bool:
    """Tells whether it is magic. With no stated kind, all but poison, disease and holds are."""
    if origin.spell_level is not None or SUPERNATURAL in origin.tags:
        return True
    is_bodily = calls_in(ability.outcomes, "bodily") or not _NOT_MAGIC.isdisjoint(origin.tags)
    return bool(ability.name) and not is_bodily


def _proof_against(spell: str) -> str:
    return f"proof-against-{spell.replace(' ', '-')}"


def _barrier(table: Table, use: Resolution, who: CreatureId, ability: Ability) -> Defence | None:
    if _in_antimagic(table, use, who, ability):
        return "antimagic"
    creature, level = table[who], use.origin.spell_level
    if OBJECT in creature.sheet.traits and passes_objects_by(ability):
        return "immune"
    if level is None or not creature.effects:
        return None
    if globes_against(creature, use.origin) and {"dispelling", "globe"}.isdisjoint(ability.tags):
        return "globe"
    # Each spell immunity reaches up to its own level.
    ward = effect_with_trait(creature, _proof_against(ability.name))
    if ward and ability.resistible and level <= (ward.origin.spell_level or level):
        return "immune"
    return None


@function("immunise", "proof against the spells named", roles=("spells",))
def _immunise(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    names = [each.strip() for each in (use.choice or "").split(",") if each.strip()]
    most = max(1, use.origin.level // _LEVELS_FOR_AN_IMMUNITY)
    if not 0 < len(names) <= most:
        raise Refusal(f'Against which spells? Name up to {most}, as in as="fireball, slow".')
    begin(table, use, who, BeginEffect(traits=tuple(map(_proof_against, names))))


@function("annul WORDS", "dispels {words}")
def _annul(table: Table, _: Resolution, who: CreatureId, call: Invoke) -> None:
    """Ends the whole of each such casting that the creature is under, with no check."""
    for effect in table[who].effects:
        if effect.origin.ability in call.words:
            end_parts(table, parts_of(table, effect.origin))


def _is_turned(table: Table, use: Resolution, who: CreatureId, ability: Ability) -> bool:
    """Returns whether spell turning dealt with the spell, which may have reached them both."""
    ward, by = effect_with_trait(table[who], _TURNING), user_of(table, use)
    level = use.origin.spell_level
    if not ward or by is None or by == who or level is None:
        return False
    if "by-touch" in ability.tags or not _picks_its_targets(use, ability):
        return False
    on_caster = replace(use, first_target=by) if who == use.first_target else use
    turned = level if ward.points is None else min(level, ward.points)
    spend_points(table, who, ward.id, turned)
    if effect_with_trait(table[by], _TURNING):
        _resonate(table, {who: use, by: on_caster}, ability)
    elif turned == level:
        table.emit(Unaffected(who, ability.name, "turned"))
        _reach(table, on_caster, by, ability)
    else:
        for each, own, levels in ((who, use, level - turned), (by, on_caster, turned)):
            _reach(table, own, each, ability, percent=ceil(100 * levels / level))
    return True


def _reach(
    table: Table, use: Resolution, who: CreatureId, ability: Ability, percent: int = 100
) -> None:
    if passes_defences(table, use, who, ability):
        resolve(table, use.at_strength(percent), who, ability.outcomes)


def _resonate(table: Table, both: dict[CreatureId, Resolution], ability: Ability) -> None:
    face = table.roll(None, "chance", D100, "two spell turnings that meet")
    if _DRAINS_AWAY < face <= _STRIKES_BOTH:
        for who, use in both.items():
            _reach(table, use, who, ability)
        return
    table.emit(Unaffected(next(iter(both)), ability.name, "drained-away"))
    if face > _JAMS_BOTH:
        for who in both:
            begin_effect(table, who, _THROUGH_A_RIFT)
    elif face > _STRIKES_BOTH:
        minutes = table.roll(None, "duration", D4, "minutes")
        for who in both:
            begin_effect(table, who, _JAMMED, minutes * MINUTE)


def _is_anchored(table: Table, who: CreatureId, spell: Apply) -> bool:
    """Returns whether an anchor stops the spell. The caster can still send others away."""
    travel = _TRAVEL.intersection(spell.ability.tags)
    leads = any("passengers" in call.words for call in calls_in(spell.ability.outcomes))
    goes = leads or who in spell.targets or not spell.targets
    return goes and table.stats(who).immune_to(*travel)


class Barriers(Rule):
    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        by = user_of(table, use)
        if by is not None and table[by].summoned and not _TRAVEL.isdisjoint(ability.tags):
            table.emit(Unaffected(by, "journey by magic while summoned", "unable"))
            return True
        if barrier := _barrier(table, use, who, ability):
            table.emit(Unaffected(who, ability.name, barrier))
            return True
        return _is_turned(table, use, who, ability)

    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        if effect_with_trait(caster := table[command.who], "antimagic"):
            table.object_to(f"{caster.name} is in an antimagic field, where no spell works.")
        if command.then and _is_anchored(table, command.who, command.then):
            table.object_to(f"{caster.name} is anchored, and can't travel by magic.")
        finish(True)
