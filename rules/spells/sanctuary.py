"""Wards that keep an attacker from striking: sanctuary, the shells, and hiding from one kind."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.abilities.amounts import user_of
from rules.abilities.castings import end_parts, parts_of
from rules.abilities.filters import on_one_side
from rules.abilities.gate import spell_resistance_stops
from rules.abilities.outcomes import resolve
from rules.abilities.tree import calls_in
from rules.limits import MAX_NAME
from rules.model.ability import Ability, Attack, DamagePart, DealDamage
from rules.model.amounts import Scaled
from rules.model.base import CreatureId
from rules.model.effect import Effect, Origin
from rules.model.events import Thwarted, Unaffected
from rules.model.keywords import OUT_OF_THE_FIGHT, SUMMONED
from rules.model.predicates import Within
from rules.resolution import Resolution
from rules.spells.barriers import is_targeted
from rules.srd.casters import lowest_dc
from rules.srd.checks import chance, roll_d20, save_with
from rules.srd.effects import begin_effect, effect_with_trait, end_effect, end_effects
from rules.srd.natures import alignment_of
from rules.stacking import Total, total_of
from rules.table import Rule, Table

_SANCTUARY, _BARRIER = "bars-attackers", "bars-summoned"  # the traits of the two wards
_BARRED = "barred"
_MADE = frozenset({"transmutation", "creation"})  # What such spells bring isn't summoned.
_BARS_VERMIN, _BARS_PLANTS = "bars-vermin", "bars-plants"
# The wards that move with their caster, each with the types that it keeps off.
_SHELLS = {
    "bars-living": (
        *("aberration", "animal", "dragon", "fey", "giant", "humanoid", "magical beast"),
        *("monstrous humanoid", "ooze", "plant", "vermin"),
    ),
    _BARS_PLANTS: ("plant",),
    _BARS_VERMIN: ("vermin",),
}
_VEILS = {"hidden-from-animals": ("animal",), "hidden-from-undead": ("undead",)}
_SHELL_RADIUS, _LEVELS_TO_A_VERMIN_DIE, _UNSEEN_HIT = 10, 3, 50
_OWN_SECRECY, _LENT_SECRECY = 15, 11  # with the caster level, the DC to get past nondetection
_STING = (DealDamage((DamagePart(Scaled("2d6")),)),)


def _verdict_origin(ward: Effect, warded: CreatureId) -> Origin:
    return Origin(ward.name, warded, casting=ward.origin.casting)


def _verdict(table: Table, who: CreatureId, warded: CreatureId, ward: Effect) -> Effect | None:
    return next(
        (each for each in table[who].effects if each.origin == _verdict_origin(ward, warded)), None
    )


def _record_verdict(
    table: Table, who: CreatureId, warded: CreatureId, ward: Effect, passed: bool
) -> None:
    """Keeps an attacker's one try at a ward, as an effect that lasts until the ward ends."""
    name = f"{'a' if passed else 'no'} way past {table[warded].name}'s {ward.name}"
    traits = () if passed else (_BARRED,)
    verdict = Effect(name[:MAX_NAME], origin=_verdict_origin(ward, warded), traits=traits)
    begin_effect(table, who, verdict)


def _is_barred(
    table: Table, who: CreatureId, warded: CreatureId, ward: Effect, tries: Callable[[], bool]
) -> bool:
    """Returns whether a ward keeps an attacker off. Only its first attempt calls `tries`."""
    if verdict := _verdict(table, who, warded, ward):
        passed = _BARRED not in verdict.traits
    else:
        passed = tries()
        _record_verdict(table, who, warded, ward, passed)
    return not passed


def _sanctuary_bars(table: Table, who: CreatureId, target: CreatureId) -> bool:
    if barred := any(
        _is_barred(table, who, target, ward, partial(_saves, table, who, ward))
        for ward in table[target].effects
        if _SANCTUARY in ward.traits
    ):
        table.emit(Thwarted(who, target, "sanctuary"))
    return barred


def _saves(table: Table, who: CreatureId, ward: Effect) -> bool:
    will = table.stats(who).save("will", ("spell", *ward.origin.tags, *ward.origin.alignment))
    dc = ward.origin.dc or lowest_dc(ward.origin.spell_level or 1)
    return save_with(table, who, "will", will, dc, ward.name)


def _wards_against(
    table: Table, who: CreatureId, warded: CreatureId, kinds: Mapping[str, tuple[str, ...]]
) -> list[Effect]:
    """Returns the wards that are meant for a creature of its type, and that it doesn't share."""
    stats = table.stats(who)
    its_kinds = {stats.sheet.type, *stats.conditions}  # An animated tree is labelled a plant.
    return [
        ward
        for ward in table[warded].effects
        if any(its_kinds.intersection(kinds.get(trait, ())) for trait in ward.traits)
        and not any(each.origin == ward.origin for each in table[who].effects)
    ]


def _keeper(table: Table, ward: Effect, warded: CreatureId) -> CreatureId:
    """Returns on whom a verdict hangs. One verdict serves for all who share a shell or a veil."""
    is_shared = any(trait in _SHELLS or trait in _VEILS for trait in ward.traits)
    return ward.origin.by if is_shared and ward.origin.by in table.state.creatures else warded


def _crosses(table: Table, who: CreatureId, shell: Effect) -> bool:
    use = Resolution(shell.origin)
    if spell_resistance_stops(table, use, who):
        return True
    is_strong = table[who].sheet.level * _LEVELS_TO_A_VERMIN_DIE >= shell.origin.level
    if passes := _BARS_VERMIN in shell.traits and is_strong and _saves(table, who, shell):
        resolve(table, use, who, _STING)
    return passes


def _shell_bars(table: Table, who: CreatureId, target: CreatureId, *, from_outside: bool) -> bool:
    for shell in _wards_against(table, who, target, _SHELLS):
        if from_outside and _BARS_PLANTS not in shell.traits:
            continue
        tries = partial(_crosses, table, who, shell)
        if _is_barred(table, who, _keeper(table, shell, target), shell, tries):
            table.emit(Thwarted(who, target, "barrier"))
            return True
    return not table.is_alive(who)


def _press_shells(table: Table, who: CreatureId, target: CreatureId) -> None:
    """Breaks the shell of a caster who closes with a creature that it keeps off."""
    for shell in _wards_against(table, target, who, _SHELLS):
        verdict = _verdict(table, target, who, shell)
        if shell.origin.by in (who, None) and not (verdict and _BARRED not in verdict.traits):
            end_parts(table, parts_of(table, shell.origin))


def _is_hidden(table: Table, who: CreatureId, target: CreatureId) -> bool:
    """Tells whether a veil hides the target. Only undead with minds get a save to notice."""
    for veil in _wards_against(table, who, target, _VEILS):
        seeker = table.stats(who)
        if seeker.sheet.type == "animal" or seeker.score("int") is None:
            table.object_to(f"{table[who].name} doesn't know that {table[target].name} is there.")
        elif _is_barred(
            table, who, _keeper(table, veil, target), veil, partial(_saves, table, who, veil)
        ):
            return True
    return False


def _barrier_bars(table: Table, who: CreatureId, target: CreatureId, *, bodily: bool) -> bool:
    for ward in _barriers_against(table, who, target):
        # A magic circle keeps the summoned beyond the reach of their weapons too.
        applies = bodily or "emanation" in ward.origin.tags
        resists = partial(spell_resistance_stops, table, Resolution(ward.origin), who)
        if applies and _is_barred(table, who, target, ward, resists):
            table.emit(Thwarted(who, target, "barrier"))
            return True
    return False


def _barriers_against(table: Table, who: CreatureId, warded: CreatureId) -> list[Effect]:
    """Returns the wards that stop a summoned creature. It passes those of its own alignment."""
    stay = effect_with_trait(table[who], SUMMONED)
    if not stay or not _MADE.isdisjoint(stay.origin.tags):
        return []
    own = set(alignment_of(table[who].sheet))
    return [
        x for x in table[warded].effects if _BARRIER in x.traits and own.isdisjoint(x.origin.tags)
    ]


def _drop_barrier(table: Table, warded: CreatureId, attacked: CreatureId) -> None:
    for ward in _barriers_against(table, attacked, warded):
        verdict = _verdict(table, attacked, warded, ward)
        if verdict and _BARRED in verdict.traits:
            end_effect(table, attacked, verdict)
        if not verdict or _BARRED in verdict.traits:
            _record_verdict(table, attacked, warded, ward, passed=True)


def _takes_its_body(ability: Ability) -> bool:
    """Tells whether the user must come close, as to grab, or to trample the smaller."""
    by_size = any(
        isinstance(each, Within) and each.relative and each.figure == "size"
        for each in ability.affects
    )
    return by_size or bool(calls_in(ability.outcomes, "bodily"))


def _holds_off(table: Table, by: CreatureId, who: CreatureId, ability: Ability) -> bool:
    """Tells whether a shell or a barrier stops an ability that makes no attack roll."""
    if ability.trigger != "use" or ability.aim or not table[who].effects:
        return False
    is_close = _takes_its_body(ability) and not ability.levels
    return _shell_bars(table, by, who, from_outside=not is_close) or (
        is_close and _barrier_bars(table, by, who, bodily=True)
    )


def _touch_through_veils(table: Table, by: CreatureId, who: CreatureId) -> None:
    for veil in _wards_against(table, who, by, _VEILS):
        end_parts(table, parts_of(table, veil.origin))


def _escapes_detection(table: Table, use: Resolution, who: CreatureId) -> bool:
    if not (ward := effect_with_trait(table[who], "hard-to-detect")):
        return False
    dc = (_OWN_SECRECY if ward.origin.by == who else _LENT_SECRECY) + ward.origin.level
    bonus, purpose = total_of("caster level", use.origin.level), f"to get past {ward.name}"
    return not roll_d20(table, user_of(table, use), "check", purpose, bonus, dc).passed


def _would_wink_out(table: Table, who: CreatureId, target: CreatureId) -> bool:
    """Tells whether closing with the target means entering an antimagic field that it can't."""
    attacker = table.stats(who)
    if "antimagic" in attacker.traits or "antimagic" not in table.stats(target).traits:
        return False
    return SUMMONED in attacker.traits or (attacker.incorporeal and attacker.sheet.type == "undead")


class Sanctuary(Rule):
    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        _drop_barrier(table, who, target)
        if not attack.ranged:
            _press_shells(table, who, target)
            if _would_wink_out(table, who, target):
                table.emit(Unaffected(target, attack.name, "antimagic"))
                return True
        reach = 0 if attack.automatic else table.stats(who).sheet.reach or 0
        from_outside = attack.ranged or reach > _SHELL_RADIUS
        if _sanctuary_bars(table, who, target) or _shell_bars(
            table, who, target, from_outside=from_outside
        ):
            return True
        if _is_hidden(table, who, target) and not chance(
            table, who, "miss", _UNSEEN_HIT, "to find one that it can't see"
        ):
            return True
        is_bodily = attack.touch or attack.grip in ("natural", "unarmed")
        return not attack.ranged and _barrier_bars(table, who, target, bodily=is_bodily)

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        by, stasis = user_of(table, use), effect_with_trait(table[who], "timeless")
        is_beyond_harm = stasis is not None and OUT_OF_THE_FIGHT in stasis.traits
        if is_beyond_harm and ability.name and "abjuration" not in ability.tags:
            table.emit(Unaffected(who, ability.name, "immune"))
            return True
        if "divination" in ability.tags and by != who and _escapes_detection(table, use, who):
            return True
        if by is not None and ability.aim and not ability.aim.ranged:
            _touch_through_veils(table, by, who)
        if by is None or not ability.name or on_one_side(table[by], table[who]):
            return False
        _drop_barrier(table, by, who)
        if _holds_off(table, by, who, ability):
            return True
        if not (is_targeted(use, ability) and table[who].effects):
            return False
        if _is_hidden(table, by, who):
            table.emit(Unaffected(by, f"{ability.name} on one that it can't see", "unable"))
            return True
        return _sanctuary_bars(table, by, who)

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        ward = effect.dormant or effect
        if ward.traits and not {_SANCTUARY, _BARRIER, *_SHELLS, *_VEILS}.isdisjoint(ward.traits):
            origin = _verdict_origin(ward, _keeper(table, ward, who))
            origins = (origin, Origin(origin.ability, origin.by))  # Older logs name no casting.
            for other in table.creatures:
                end_effects(table, other.id, lambda each: each.origin in origins)
