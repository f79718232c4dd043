"""Spells that change a body: its shape, its size or its skill at arms."""

from typing import Literal

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, roll_amount
from rules.abilities.effects import effect_from, with_modifiers
from rules.abilities.kinds import inborn_part
from rules.abilities.outcomes import resolve
from rules.abilities.tree import calls_in
from rules.functions import function
from rules.gear.wielding import is_proficient, weapons_ready
from rules.model.ability import Ability, Action, Attack, BeginEffect, EndEffects, Invoke, UseAbility
from rules.model.amounts import Modifier, Scaled
from rules.model.base import DAY, MENTAL_SCORES, SIZES, CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import EffectChanged, Unaffected
from rules.model.keywords import EXTRAORDINARY
from rules.model.predicates import IsOneOf, Predicate
from rules.model.sheet import Form, Sheet
from rules.parts.hit_dice import original_type
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.spells.summoning import any_creature, chosen_creature
from rules.srd.effects import begin_effect, end_effect, end_effects
from rules.srd.forms import INBORN
from rules.srd.hit_points import healing_room, restore_hp
from rules.srd.natures import size_modifier, size_of
from rules.srd.totals import with_attacks
from rules.srd.weapons import word_for
from rules.table import Table

_UNTRAINED = 4  # the penalty that proficiency takes away
_SMALL = SIZES.index("small")
_DISGUISE = Modifier("skills", 10, when=Predicate(using=("disguise",)))
_ITSELF = (IsOneOf(("self",)),)
_NOT_MAGIC = frozenset({EXTRAORDINARY, "poison"})


def take_form(
    table: Table,
    use: Resolution,
    who: CreatureId,
    call: Invoke,
    takes: Literal["looks", "body", "all", "mind", "self"],
    forbids: tuple[Action, ...] = (),
    *,
    innate: bool = False,
) -> None:
    """Gives the chosen creature's form in place of any other. An `innate` one is no spell's."""

    def comes_along(ability: Ability) -> bool:
        if takes == "body" or (takes == "looks" and innate):
            is_bodily = _NOT_MAGIC.intersection(ability.tags) or calls_in(
                ability.outcomes, "bodily"
            )
            return bool(is_bodily) and ability.trigger != "always"
        return takes != "looks" and not ability.casts

    body = chosen_creature(use).sheet
    gained = tuple(filter(comes_along, body.abilities))
    lost = {UseAbility(each.name) for each in body.abilities if each not in gained}

    def without_lost(attack: Attack) -> Attack:
        riders = (r for r in attack.riders if not (isinstance(r, UseAbility) and r in lost))
        return replace(attack, riders=tuple(riders))

    inborn = tuple(filter(inborn_part, gained)) if takes != "self" else ()
    gained = tuple(each for each in gained if each not in inborn)
    shape = replace(with_attacks(body, without_lost), abilities=inborn)
    form = Form(shape, takes, innate)
    effect = effect_from(table, use, who, BeginEffect(lasts=call.lasts, forbids=forbids))
    if "shapechanger" in table[who].sheet.subtypes and not innate:
        gained += (
            Ability(
                "revert",
                (EndEffects((effect.name.lower(),)),),
                harmless=True,
                affects=_ITSELF,
                tags=(EXTRAORDINARY,),
            ),
        )
    effect = replace(effect, form=form, abilities=gained, source=body.name, modifiers=(_DISGUISE,))
    end_effects(table, who, lambda each: each.form is not None)
    begin_effect(table, who, effect)


def form_of(creature: Creature) -> Effect | None:
    return next((each for each in creature.effects if each.form), None)


def require_hit_dice(table: Table, use: Resolution, most: int) -> None:
    body = chosen_creature(use).sheet
    if body.level > most:
        table.object_to(f"{body.name} has {body.level} Hit Dice, and the form may have {most}.")


def most_hit_dice(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> int:
    return roll_amount(table, use, who, call.amount or Scaled(step="1"), "Hit Dice")


def _require_kind(table: Table, body: Sheet, types: list[str]) -> None:
    if types and body.type not in types:
        table.object_to(f"{body.name} is of the {body.type} type, not {' or '.join(types)}.")
    is_lycanthrope = body.type in ("humanoid", "giant") and "shapechanger" in body.subtypes
    if is_lycanthrope or original_type(body) != body.type:
        table.object_to(f"{body.name} has a template, and no form may have one.")


def _rest_a_night(table: Table, who: CreatureId) -> None:
    if healing_room(table, who):
        restore_hp(table, who, table[who].sheet.level, "healing", "natural")


@function(
    "polymorph [AMOUNT] [WORDS] [for TIME]",
    "the body of a creature of up to {amount} HD{for_time}",
    roles=("shape",),
    creatures=any_creature,
)
def _polymorph(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    own, body = table[who].sheet, chosen_creature(use).sheet
    _require_kind(table, body, [own.type if word == "own" else word for word in call.words])
    require_hit_dice(table, use, min(own.level, most_hit_dice(table, use, who, call)))
    if "incorporeal" in body.subtypes:
        table.object_to(f"{body.name} has no body to take.")
    take_form(table, use, who, call, "body")
    _rest_a_night(table, who)


@function(
    "alter-self [AMOUNT] [for TIME]",
    "the looks and hide of a like creature of up to {amount} HD",
    roles=("shape",),
    creatures=any_creature,
)
def _alter_self(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    own, body = table[who].sheet, chosen_creature(use).sheet
    _require_kind(table, body, [own.type])
    require_hit_dice(table, use, most_hit_dice(table, use, who, call))
    if abs(size_of(body) - size_of(own)) > 1:
        table.object_to(f"{body.name} is more than one size from {table[who].name}.")
    take_form(table, use, who, call, "looks")


@function(
    "shapechange [AMOUNT] [for TIME]",
    "the whole form of any creature of up to {amount} HD",
    roles=("shape",),
    creatures=any_creature,
)
def _shapechange(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Only the first change of one casting heals. With no creature, a later one is to its own."""
    taken = form_of(table[who])
    if use.again and taken and table.state.fight and taken.began == table.state.clock:
        table.object_to(f"{table[who].name} has already changed form this round.")
    if taken and use.again and use.creature is None:
        end_effect(table, who, taken)
        return
    require_hit_dice(table, use, most_hit_dice(table, use, who, call))
    take_form(table, use, who, call, "all")
    if not use.again:
        _rest_a_night(table, who)


@function(
    "beast-form [WORD] [for TIME]",
    "the body {words} of a small animal",
    words=("and-mind",),
    roles=("shape",),
    creatures=any_creature,
)
def _beast_form(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    body = chosen_creature(use).sheet
    _require_kind(table, body, ["animal"])
    require_hit_dice(table, use, 1)
    if size_of(body) > _SMALL:
        table.object_to(f"{body.name} is larger than Small.")
    if call.words:
        take_form(table, use, who, call, "mind", ("cast",))
        _take_mind(table, use, who, replace(call, words=MENTAL_SCORES))
    else:
        take_form(table, use, who, call, "body")
    _rest_a_night(table, who)


@function("wild-shape WORDS", "a shape that is {words}", roles=("shape",), creatures=any_creature)
def _wild_shape(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Changes a druid's shape. The words are the types and sizes that the druid has learned."""
    if use.creature is None:
        end_effects(table, who, lambda each: each.form is not None)
        resolve(table, use, who, (BeginEffect(),))
        table.tell("no-form")
    else:
        if "lately in metal" in table.stats(who).own_words:
            table.object_to(f"{table[who].name} wore metal armor within the last day.")
        body = use.creature.sheet
        _require_kind(table, body, [word for word in call.words if word not in SIZES])
        require_hit_dice(table, use, use.origin.level)
        if (size := SIZES[size_of(body)]) not in call.words:
            table.object_to(f"{table[who].name} can't yet take a {size.title()} shape.")
        if body.type == "elemental":
            feats = (replace(each, of=INBORN) for each in body.features if each.kind == "feat")
            gifted = replace(use.creature, sheet=replace(body, features=(*body.features, *feats)))
            take_form(table, replace(use, creature=gifted), who, call, "all")
        else:
            casts = table.stats(who).has("casts-in-shape")
            take_form(table, use, who, call, "body", () if casts else ("cast",))
    _rest_a_night(table, who)


@function("take-mind WORDS", "the form's {scores}", words=MENTAL_SCORES)
def _take_mind(table: Table, _: Resolution, who: CreatureId, call: Invoke) -> None:
    own, scores = table[who].sheet, [each for each in MENTAL_SCORES if each in call.words]
    for effect in table[who].effects:
        if form := effect.form:
            changes = {
                each: (form.body.score(each) or 0) - (own.score(each) or 0) for each in scores
            }
            modifiers = tuple(Modifier(each, change) for each, change in changes.items() if change)
            table.emit(EffectChanged(who, replace(effect, modifiers=effect.modifiers + modifiers)))


@function("full-bab: OUTCOMES", "base attack equals level, with any simple or martial weapon")
def _full_base_attack(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    sheet = table[who].sheet
    # The type keeps two such spells from adding up.
    raised = Modifier("bab", max(0, sheet.level - sheet.bab), "enhancement")
    unfamiliar = (
        Modifier("attack", _UNTRAINED, when=Predicate(using=(word_for(way.name),)))
        for piece in weapons_ready(sheet)
        if (weapon := piece.weapon) and weapon.training != "exotic"
        for way in weapon.attacks[:1]
        if not is_proficient(sheet, weapon, way)
    )
    resolve(table, use, who, with_modifiers(call.outcomes, raised, *unfamiliar))


@function("shared-time: OUTCOMES", "with the time divided among the targets")
def _shared_time(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if use.duration:
        share = replace(use.duration, unit=max(1, use.duration.unit // use.targets_named))
        use = replace(use, duration=share)
    resolve(table, use, who, call.outcomes)


@function("daily NUMBER: OUTCOMES", "at most {amount} times a day for one creature")
def _daily(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    name = f"{use.origin.ability} left today"
    tally = next((each for each in table[who].effects if each.name == name), None)
    if tally and not tally.points:
        table.emit(Unaffected(who, use.origin.ability, "pool"))
        return
    if tally and tally.points:
        table.emit(EffectChanged(who, replace(tally, points=tally.points - 1)))
    else:
        left = max(0, fixed_amount(table, use, who, call) - 1)
        begin_effect(table, who, Effect(name, secret=True, points=left), DAY)
    resolve(table, use, who, call.outcomes)


@function(
    "cramped: OUTCOMES", "if it can't burst an enclosure, whose DC is in as=", roles=("choice",)
)
def _cramped(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if use.choice and not use.choice.isdecimal():
        raise Refusal("With too little room to grow, give the enclosure's break DC, as in as=23.")
    if use.choice:
        check = Invoke("failing", Scaled(use.choice[:3]), ("str",), outcomes=call.outcomes)
        resolve(table, use, who, (check,))


@function("resizing [WORD]: OUTCOMES", "with the new size's attack and AC", words=SIZES)
def _resizing(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    effects = (each for each in call.outcomes if isinstance(each, BeginEffect))
    changes = (each.modifier for effect in effects for each in effect.modifiers)
    old = size_of(table.stats(who).sheet)
    new = old + sum(each.amount for each in changes if each.stat == "size")
    to_named = SIZES.index(call.words[0]) - new if call.words else 0
    change = size_modifier(max(0, min(new + to_named, len(SIZES) - 1))) - size_modifier(old)
    for_size = Modifier("attack", change, "size"), Modifier("ac", change, "size")
    growth = Modifier("size", to_named, "size")
    resolve(table, use, who, with_modifiers(call.outcomes, growth, *for_size))
