"""Items' powers that data alone can't say."""

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.commands import use_ability
from rules.abilities.items import items_of, restock
from rules.abilities.outcomes import resolve
from rules.abilities.tree import walk
from rules.abilities.wounds import is_healed_by
from rules.dice import D100
from rules.functions import function
from rules.gear.charges import powers_of
from rules.gear.worn import in_use
from rules.model.ability import Choice, Cure, Invoke
from rules.model.amounts import Modifier
from rules.model.base import ROUND, SCORES, CreatureId
from rules.model.commands import Use
from rules.model.effect import Effect
from rules.model.predicates import Predicate
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.effects import begin_effect, end_effects
from rules.srd.hit_points import healing_room
from rules.srd.levels import change_parts
from rules.srd.weapons import word_for
from rules.table import Table


def use_until_full(table: Table, command: Use) -> None:
    """Spends one charge at a time on each target in turn, and none on one who can't gain by it."""
    who = command.who
    source = uses.abilities_of(table[who], table.rules).get(command.name)
    healing = command.spell or source
    cure = (
        next((each for each in walk(healing.outcomes) if isinstance(each, Cure)), None)
        if healing
        else None
    )
    if not (source and cure and source.limit):
        raise Refusal(
            f"Until full is for what heals and has charges, and {command.name} isn't that."
        )
    if reason := uses.bar_to_use(table.state, table[who], source):
        raise Refusal(reason)

    def is_ready() -> bool:
        now = uses.abilities_of(table[who], table.rules).get(command.name)
        return now is not None and not uses.bar_to_use(table.state, table[who], now)

    for target in command.targets or (who,):
        wanted = table.is_alive(target) and is_healed_by(table[target].sheet, cure)
        if not (wanted and (healing_room(table, target) or table[target].nonlethal)):
            table.tell("past-help" if table[target].death else "needs-no-healing", target)
        while wanted and (healing_room(table, target) or table[target].nonlethal) and is_ready():
            before = table[target].hp, table[target].nonlethal
            use_ability(table, replace(command, targets=(target,), until_full=False))
            wanted = (
                table.is_alive(target) and (table[target].hp, table[target].nonlethal) != before
            )


@function("refund", "no charge is spent")
def _refund(table: Table, use: Resolution, _: CreatureId, __: Invoke) -> None:
    by = user_of(table, use)
    if by is not None and (item := items_of(table[by].sheet).get(use.origin.ability)):
        restock(table, by, item, 1)


@function("defend", "moves its enhancement to AC", roles=("choice",))
def _defend(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    name = use.origin.ability
    owners = (
        each for each in in_use(table[who].sheet) if name in (p.name for p in powers_of(each))
    )
    if (weapon := next(owners, None)) is None:
        raise Refusal(f"{name.capitalize()} guards only its wielder.")
    allowed = [str(points) for points in range(1, weapon.enhancement + 1)]
    if (use.choice or str(weapon.enhancement)) not in allowed:
        raise Refusal(f"It can move from 1 to {weapon.enhancement} points to AC.")
    points, with_it = int(use.choice or weapon.enhancement), Predicate((word_for(weapon.name),))
    losses = (Modifier(stat, -points, when=with_it) for stat in ("attack", "damage"))
    guard = Effect(
        "defending", source=name, origin=use.origin, modifiers=(Modifier("ac", points), *losses)
    )
    end_effects(table, who, lambda each: each.source == name)
    begin_effect(table, who, guard, ROUND)


@function("inherent NUMBER WORD", "{scores} rises by {amount} for good", words=SCORES)
def _inherent(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    before, points = table[who].sheet, fixed_amount(table, use, who, call)
    score = next(each for each in SCORES if each in call.words)
    had = before.inherent.get(score, 0)  # Only the best one counts.
    if points <= had:
        raise Refusal(f"{before.name} has an inherent +{had} to {score.title()} already.")
    if (old := before.score(score)) is not None:
        scores = {**before.scores, score: old + points - had}
        after = replace(before, scores=scores, inherent={**before.inherent, score: points})
        change_parts(table, who, after, f"{score.title()} +{points - had}")


@function("negate NUMBER", "a dispel check at {bonus} on one magic item", roles=("choice",))
def _negate(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    magic = [each.name for each in table[who].sheet.gear if each.caster_level]
    if not (named := next((each for each in magic if use.choice and use.choice in each), None)):
        raise Refusal(
            f"Name a magic item that {table[who].name} has: {', '.join(magic) or 'none'}."
        )
    resolve(table, replace(use, choice=named), who, (replace(call, function="dispel"),))


@function("by-chance: OPTIONS", "one of these, by d%")
def _by_chance(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Each option is named by its faces, as in 26-30."""
    face = table.roll(user_of(table, use), "chance", D100, f"what {use.origin.ability} does")
    for options in (each.options for each in call.outcomes if isinstance(each, Choice)):
        for faces, outcomes in options.items():
            highest = faces.rpartition("-")[2]
            if highest.isdecimal() and face <= int(highest):
                resolve(table, use, who, outcomes)
                return
