"""What happens to a target that an ability has reached: its save, and each outcome."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec.structs import replace

from rules.abilities import effects, uses, wounds
from rules.abilities.amounts import user_of
from rules.abilities.filters import fits
from rules.abilities.gate import gets_through
from rules.abilities.tree import deals_damage, resists_effect, threats_in, walk
from rules.functions import function_of, has_role
from rules.model import ability as a
from rules.model.base import CreatureId
from rules.model.effect import Origin
from rules.model.events import EffectChanged, Reason, Unaffected
from rules.model.keywords import EXTRAORDINARY, TAGS, UNSLAYABLE
from rules.refusal import Refusal
from rules.resolution import Occasion, Resolution
from rules.srd.checks import chance, save_with
from rules.srd.defences import BASIC_ENERGIES
from rules.srd.effects import end_effect
from rules.srd.hit_points import change_nonlethal, kill
from rules.srd.links import are_parted
from rules.srd.natures import groups_of
from rules.stats import Stats
from rules.table import Rule, Table

_COVER = 2  # on a Reflex save
_KNOCKOUT_MARGIN = 10  # nonlethal damage beyond its full hit points, for one who can't be slain


def resolve(table: Table, use: Resolution, who: CreatureId, outcomes: a.Outcomes) -> None:
    """Resolves the outcomes in order, until the target dies or leaves."""
    table.count_steps(len(outcomes))
    was_dead = table[who].death is not None
    with table.acting(
        user_of(table, use), "hit" if use.is_a_hit else "ability", use.origin.ability
    ):
        for outcome in outcomes:
            if who not in table.state.creatures or (table[who].death and not was_dead):
                return
            if use.origin.strength == 100 or not _is_all_or_nothing(outcome):
                _HANDLERS[type(outcome)](table, use, who, outcome)
            elif _works_in_full(table, use, who):
                _HANDLERS[type(outcome)](table, use.at_strength(100), who, outcome)


def _is_all_or_nothing(outcome: a.Outcome) -> bool:
    lasts = isinstance(outcome, a.BeginEffect) and not deals_damage((outcome,))
    return lasts or isinstance(outcome, a.Slay | a.HarmScore)


def _works_in_full(table: Table, use: Resolution, who: CreatureId) -> bool:
    """Rolls whether a weakened spell takes hold, once for all that it does to one target."""
    if (key := ("strength", who)) not in use.rolled:
        purpose = f"the chance that {use.origin.ability} takes hold"
        use.rolled[key] = chance(table, who, "chance", use.origin.strength, purpose)
    return bool(use.rolled[key])


def _saving_throw(table: Table, use: Resolution, who: CreatureId, save: a.SavingThrow) -> None:
    target, origin = table.stats(who), use.origin
    dc = origin.dc if save.dc is None else save.dc
    if not use.willing and _needs_no_save(target, origin, save):
        table.emit(Unaffected(who, origin.ability, "immune"))
        return
    if dc is None and use.unknown_dc and not use.willing:
        raise Refusal(use.unknown_dc)
    if dc is None or use.willing or _is_in_the_jaws(target, use, save):
        resolve(table, use, who, save.on_fail)
        return
    threats = list(dict.fromkeys((*origin.tags, *threats_in(save.on_fail))))
    against = [*threats, *origin.alignment, *_words_of_the_user(table, use)]
    reason = origin.ability or " and ".join(threats)
    if (bonus := target.save(save.kind, against)) and use.save_bonus:
        bonus = bonus.plus("circumstances", use.save_bonus)
    if bonus and save.kind == "ref" and _has_cover(table, use, who):
        bonus = bonus.plus("cover", _COVER)
    passed = save_with(table, who, save.kind, bonus, dc, reason)
    if not passed and "countersung" in target.traits and is_by_sound(threats):
        passed = _is_countersung(table, who, dc)
    _count_passes(table, use, who, save, passed)
    if passed:
        uses.spare(table, use, who, saved=True)
    if save.halves:
        suffered = _only_harm(save.on_fail) if passed else save.on_fail
        resolve(table, replace(use, lessened=_lessening(target, save, passed)), who, suffered)
    elif not passed:
        resolve(table, use, who, save.on_fail)
    if passed:
        resolve(table, use, who, save.on_pass)
    elif table.is_alive(who):
        for rule in table.rules_at(Rule.save_failed):
            rule.save_failed(table, use, who, save.kind, dc)


def _is_in_the_jaws(target: Stats, use: Resolution, save: a.SavingThrow) -> bool:
    """Tells whether the save is against the breath of one who has the target in its mouth."""
    if "in-the-jaws" not in target.traits or save.kind != "ref" or not use.area:
        return False
    is_breath = use.origin.spell_level is None and EXTRAORDINARY not in use.origin.tags
    holders = (each.origin.by for each in target.creature.effects if "in-the-jaws" in each.traits)
    return is_breath and use.origin.by in holders


def _has_cover(table: Table, use: Resolution, who: CreatureId) -> bool:
    """Tells whether the target has cover. A barrier gives none against its own spell."""
    by = user_of(table, use)
    if by is None or not (table[who].effects or table[by].effects):
        return "cover" in use.tactics
    own = (each for each in table[who].effects if each.origin == use.origin)
    return "cover" in use.tactics or (
        are_parted(table[by], table[who], "behind-cover") and not any(own)
    )


def is_by_sound(threats: Collection[str]) -> bool:
    """Tells whether it is magic that a countersong works against."""
    return ("sonic" in threats or "language-dependent" in threats) and EXTRAORDINARY not in threats


def _is_countersung(table: Table, who: CreatureId, dc: int) -> bool:
    best = max(each.origin.dc or 0 for each in table[who].effects if "countersung" in each.traits)
    if best >= dc:
        table.tell("countersung", who, figures=(best,))
    return best >= dc


def _only_harm(outcomes: a.Outcomes) -> a.Outcomes:
    """Returns what a save for half doesn't escape, in whichever branch it stands."""
    return tuple(filter(None, map(_harm_in, outcomes)))


def _harm_in(outcome: a.Outcome) -> a.Outcome | None:
    match outcome:
        case a.DealDamage() | a.Cure() | a.HarmScore():
            return outcome
        case a.Branch(_, then, otherwise):
            return replace(outcome, then=_only_harm(then), otherwise=_only_harm(otherwise))
        case a.Choice(options):
            return a.Choice({name: _only_harm(each) for name, each in options.items()})
        case a.Invoke() if has_role(outcome, "measured"):
            return replace(outcome, outcomes=_only_harm(outcome.outcomes))
    return None


def _words_of_the_user(table: Table, use: Resolution) -> list[str]:
    """Returns what a bonus against this use may name: the user's kinds, and `spell`."""
    by, is_a_spell = user_of(table, use), use.origin.spell_level is not None
    if by is None:
        return ["spell"] * is_a_spell
    sheet = table.stats(by).sheet
    # A fire giant's poison is no fire, so a subtype that is also a threat doesn't count.
    kinds = sorted(groups_of(sheet).difference(TAGS, BASIC_ENERGIES))
    return [*kinds, "spell", f"{sheet.type}-spell"] if is_a_spell else kinds


def _needs_no_save(target: Stats, origin: Origin, save: a.SavingThrow) -> bool:
    if save.kind == "fort" and target.sheet.lifeless and not save.objects:
        return True
    return bool(save.on_fail) and all(
        isinstance(each, a.BeginEffect) and resists_effect(target, origin, each)
        for each in save.on_fail + save.on_pass
    )


def _lessening(target: Stats, save: a.SavingThrow, passed: bool) -> Reason | None:
    nimble = save.kind == "ref" and "helpless" not in target.conditions
    improved = nimble and "improved-evasion" in target.traits
    if not passed:
        return "improved-evasion" if improved else None
    shielded = (f"{threat}-evasion" for threat in threats_in(save.on_fail))
    evades = not target.traits.isdisjoint(("evasion", *shielded))
    return "evaded" if improved or (nimble and evades) else "saved"


def _count_passes(
    table: Table, use: Resolution, who: CreatureId, save: a.SavingThrow, passed: bool
) -> None:
    if not (save.passes_to_end and (effect := use.effect)):
        return
    passes = effect.passes + 1 if passed else 0
    if passes >= save.passes_to_end:
        end_effect(table, who, effect)
    elif passes != effect.passes:
        table.emit(EffectChanged(who, replace(effect, passes=passes)))


def _slay(table: Table, use: Resolution, who: CreatureId, _: a.Slay) -> None:
    cause, target = use.origin.ability, table.stats(who)
    if cause and UNSLAYABLE in target.traits:
        amount = target.sheet.hp + _KNOCKOUT_MARGIN
        change_nonlethal(table, who, amount, "damage", by=user_of(table, use), source=cause)
    else:
        kill(table, who, cause or "the GM's word", by_death_effect="death" in use.origin.tags)


def _branch(table: Table, use: Resolution, who: CreatureId, branch: a.Branch) -> None:
    taken = branch.then if fits(table, use, who, branch.only) else branch.otherwise
    resolve(table, use, who, taken)


def _choice(table: Table, use: Resolution, who: CreatureId, choice: a.Choice) -> None:
    fitting = [name for name, option in choice.options.items() if _applies(table, use, who, option)]
    if a.USUAL in choice.options:
        fitting = [a.USUAL]  # Where it does nothing, the other options are still the GM's to name.
    if use.creature and use.creature.name in choice.options:
        fitting = [use.creature.name]
    name = use.choice or (fitting[0] if len(fitting) == 1 else a.USUAL)
    if name not in choice.options:
        key = "energy" if set(choice.options) <= set(BASIC_ENERGIES) else "as"
        key = "creature" if _is_of_creatures(choice) else key
        options = "|".join(choice.options)
        raise Refusal(f"{use.origin.ability.capitalize()} needs a choice. Add {key}={options}.")
    resolve(table, use, who, choice.options[name])


def _is_of_creatures(choice: a.Choice) -> bool:
    """Tells whether each option summons the creature that it is named after."""
    return all(
        any(isinstance(each, a.Invoke) and each.words == (name,) for each in walk(option))
        for name, option in choice.options.items()
    )


def _applies(table: Table, use: Resolution, who: CreatureId, option: a.Outcomes) -> bool:
    match option:
        case (a.EndEffects(words),):
            return any(effects.is_named_by(effect, words) for effect in table[who].effects)
        case (a.Branch(only, otherwise=()),):
            return fits(table, use, who, only)
    return True


def _on_user(table: Table, use: Resolution, _: CreatureId, outcome: a.OnUser) -> None:
    if (by := user_of(table, use)) is not None and not table[by].death:
        resolve(table, replace(use, lessened=None, critical=False, copies=1), by, outcome.outcomes)


def _use_ability(table: Table, use: Resolution, who: CreatureId, outcome: a.UseAbility) -> None:
    by = user_of(table, use)
    ability = None if by is None else uses.abilities_of(table[by], table.rules).get(outcome.name)
    if by is None or ability is None:
        table.tell("also-brings" if use.origin.ability else "hit-brings", text=outcome.name)
    else:
        set_off(table, by, ability, who, critical=use.critical)


def set_off(
    table: Table,
    by: CreatureId,
    ability: a.Ability,
    who: CreatureId,
    *,
    critical: bool = False,
    occasion: Occasion | None = None,
) -> None:
    """Resolves an ability that comes by itself, unless it is spent or recharging."""
    if uses.bar_to_use(table.state, table[by], ability):
        return
    # A critical hit drives no more poison or disease in than any other, and bleeds no faster.
    critical = critical and {"poison", "disease", "bleeding"}.isdisjoint(ability.tags)
    use = replace(uses.own_use(table.stats(by), ability), critical=critical, occasion=occasion)
    if gets_through(table, use, who, ability):
        uses.spend(table, by, ability)
        with table.setting_off(by, ability):
            resolve(table, use, who, ability.outcomes)
        if not ability.outcomes:
            uses.remind(table, ability)
        uses.spare(table, use, who, saved=False)


_HANDLERS: dict[type, Callable[[Table, Resolution, CreatureId, Any], None]] = {
    a.DealDamage: wounds.deal_damage,
    a.HarmScore: wounds.harm_score,
    a.Cure: wounds.cure_or_hurt,
    a.Slay: _slay,
    a.BeginEffect: effects.begin,
    a.EndEffects: effects.end,
    a.SavingThrow: _saving_throw,
    a.Branch: _branch,
    a.Choice: _choice,
    a.OnUser: _on_user,
    a.UseAbility: _use_ability,
    a.Remind: lambda table, use, who, outcome: table.remark(outcome.text),
    a.Invoke: lambda table, use, who, call: function_of(call).run(table, use, who, call),
}
