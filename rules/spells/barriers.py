"""What keeps spells off a creature: antimagic, the globes, spell immunity and spell turning."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.abilities.amounts import user_of
from rules.abilities.effects import begin
from rules.abilities.gate import passes_defences
from rules.abilities.outcomes import resolve
from rules.abilities.tree import walk
from rules.model.ability import Ability, BeginEffect, Cure, DealDamage, Invoke
from rules.model.base import CreatureId
from rules.model.commands import Cast
from rules.model.creature import Creature
from rules.model.effect import Effect, Origin
from rules.model.events import Defence, Unaffected
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.checks import chance
from rules.srd.effects import bearing, spend_points
from rules.table import Function, Rule, Table

_GLOBES = {f"spells-to-level-{level}": level for level in range(10)}  # by the immunity given
_NOT_MAGIC = frozenset({"extraordinary", "poison", "disease"})
_PASS_ANTIMAGIC = frozenset({"antimagic", "disjunction"})
_LEVELS_FOR_AN_IMMUNITY = 4


def is_globe(effect: Effect) -> bool:
    return not _GLOBES.keys().isdisjoint(effect.immune)


def globes_against(creature: Creature, origin: Origin) -> list[Effect]:
    if (level := origin.spell_level) is None:
        return []
    return [
        effect
        for effect in creature.effects
        if any(level <= _GLOBES[each] for each in effect.immune if each in _GLOBES)
    ]


def is_targeted(use: Resolution, ability: Ability) -> bool:
    """Whether another creature picks out this one, against its will, with no attack roll."""
    chosen = ability.trigger == "use" and use.origin.by is not None
    return chosen and not (ability.area or ability.aim or use.willing)


def _in_antimagic(table: Table, use: Resolution, who: CreatureId, ability: Ability) -> bool:
    origin, by = use.origin, user_of(table, use)
    magical = origin.spell_level is not None or (
        ability.name and _NOT_MAGIC.isdisjoint(origin.tags)
    )
    if not magical or not _PASS_ANTIMAGIC.isdisjoint(origin.tags):
        return False
    return any(bearing(table[each], "antimagic") for each in (who, by) if each is not None)


def _proof_against(spell: str) -> str:
    return f"proof-against-{spell.replace(' ', '-')}"


def _barrier(table: Table, use: Resolution, who: CreatureId, ability: Ability) -> Defence | None:
    if _in_antimagic(table, use, who, ability):
        return "antimagic"
    creature, level = table[who], use.origin.spell_level
    if level is None or not creature.effects:
        return None
    if globes_against(creature, use.origin) and {"dispelling", "globe"}.isdisjoint(ability.tags):
        return "globe"
    # Each spell immunity reaches up to its own level.
    ward = bearing(creature, _proof_against(ability.name))
    if ward and ability.resistible and level <= (ward.origin.spell_level or level):
        return "immune"
    return None


def _immunise(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    names = [each.strip() for each in (use.choice or "").split(",") if each.strip()]
    most = max(1, use.origin.level // _LEVELS_FOR_AN_IMMUNITY)
    if not 0 < len(names) <= most:
        raise Refusal(f'Against which spells? Name up to {most}, as in as="fireball, slow".')
    begin(table, use, who, BeginEffect(traits=tuple(map(_proof_against, names))))


def _is_turned(table: Table, use: Resolution, who: CreatureId, ability: Ability) -> bool:
    ward, by = bearing(table[who], "spell-turning"), user_of(table, use)
    level = use.origin.spell_level
    if not ward or by in (None, who) or level is None or not is_targeted(use, ability):
        return False
    assert by is not None
    turned = level if ward.points is None else min(level, ward.points)
    spend_points(table, who, ward.id, turned)
    if bearing(table[by], "spell-turning"):
        table.remark("The two spell turnings resonate. Roll on the spell's table.")
        return True
    if turned < level and any(isinstance(o, DealDamage | Cure) for o in walk(ability.outcomes)):
        share = f"{turned}/{level}"
        table.remark(f"Move {share} of this damage from {table[who].name} to {table[by].name}.")
        return False
    purpose = "the chance that the spell is turned"
    if turned < level and not chance(table, who, "chance", 100 * turned // level, purpose):
        return False
    table.emit(Unaffected(who, ability.name, "turned"))
    if passes_defences(table, use, by, ability):
        resolve(table, replace(use, willing=False), by, ability.outcomes)
    return True


class Barriers(Rule):
    functions = {
        "immunise": Function(_immunise, "proof against the spells that as= names", ("spells",))
    }

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        if barrier := _barrier(table, use, who, ability):
            table.emit(Unaffected(who, ability.name, barrier))
            return True
        return _is_turned(table, use, who, ability)

    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        if bearing(caster := table[command.who], "antimagic"):
            table.object_to(f"{caster.name} is in an antimagic field, where no spell works.")
        finish(True)
