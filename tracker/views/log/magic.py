"""Lines about effects, conditions and spells."""

from collections import Counter
from collections.abc import Iterator

from rules import near_death
from rules.abilities.items import count_of, items_of
from rules.abilities.uses import abilities_of, counts_points, uses_left
from rules.model import events as e
from rules.model.ability import Ability, EndEffects
from rules.model.base import ROUND
from rules.model.creature import Creature, Spent
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State
from rules.sightings import is_kept_secret
from rules.srd.conditions import LADDERS
from rules.srd.effects import TEMP_HP
from rules.srd.slots import power_cost, power_points, ready_slots
from rules.stats import Stats
from tracker.views.abilities.effects import describe_points
from tracker.views.english import follows_is, with_numeral
from tracker.views.lines import Line, counted, listed, span
from tracker.views.log.phrases import Phrase, bearing, defence, ending


def lines(event: e.CreatureFact, was: Creature, now: Creature, state: State) -> Iterator[Line]:
    match event:
        case e.EffectBegan(effect=effect) | e.EffectChanged(effect=effect) if effect.link:
            pass  # The manoeuvre's own line tells of it.
        case e.EffectBegan(effect=effect):
            yield _began(effect, now, state)
        case e.EffectEnded(effect=ended) if not now.death:
            for effect in was.effects:
                if effect.id == ended and not (effect.link or is_deferred(effect)):
                    yield from _ended(effect, now)
        case e.SlotsChanged() if not now.death:
            yield from _slots(event, was, now)
        case e.PowerPointsChanged():
            yield Line(f"{now.name}'s power points: {power_points(was)} → {power_points(now)}.")
        case e.Unaffected(what=what, because=because):
            yield defence(because, [what]).about(now.name)
        case e.Chose(option=option):
            yield Line(f"Chosen for {now.name}: {option}.", "quiet")
        case e.Stocked(item=item):
            yield _stocked(item, was)
        case e.UsesChanged(ability=ability, spent=spent):
            yield from _uses(ability, spent, now, state)
        case e.EffectChanged(effect=effect):
            yield from _changed(effect, was)
        case e.SpellCast(spell=spell, works=True):
            yield Line(f"{now.name} casts {with_numeral(spell)}.")
        case e.SpellCast(spell=spell):
            yield Line(f"{now.name} casts {with_numeral(spell)}, but it fails.", "warning")
        case e.SpellDismissed(spell=spell):
            yield Line(f"{now.name} dismisses {with_numeral(spell)}.")


def _uses(ability: str, spent: Spent | None, user: Creature, state: State) -> Iterator[Line]:
    # A limit of once a round goes without saying.
    if spent and spent.recharged and (wait := spent.recharged.clock - state.clock) > ROUND:
        yield Line(f"{user.name}'s {ability} is back in {span(wait)}.", "quiet")
    own = abilities_of(user, rules=()).get(ability)
    if (
        own
        and own.limit
        and own.limit.per != "round"
        and (left := uses_left(state, user, own)) is not None
    ):
        unit = "point" if counts_points(own) else "use"
        amount = counted(left, unit) if left else f"no {unit}s"
        yield Line(f"{user.name} has {amount} of {ability} left.", "quiet")


def _stocked(item: Ability, holder: Creature) -> Line:
    had, has = count_of(items_of(holder.sheet).get(item.name)), count_of(item)
    if has < had:
        return Line(f"{holder.name}'s {item.name}: {has or 'none'} left.", "quiet")
    level = f" (caster level {item.level})" if item.level else ""
    in_all = f", and has {has}" if had else ""
    return Line(f"{holder.name} gets {item.name} x{has - had}{level}{in_all}.", "good")


def _is_condition(effect: Effect) -> bool:
    return effect.conditions == (effect.name.lower(),) and follows_is(effect.name)


def is_deferred(effect: Effect) -> bool:
    """Tells whether it only holds something back until its bearer's next turn."""
    return effect.repeats[:1] == (EndEffects((effect.name,)),)


def deferral(effect: Effect) -> Phrase:
    return Phrase("has", f"{effect.origin.ability or effect.name} coming next turn", "warning")


def for_how_long(effect: Effect, state: State) -> str:
    if effect.ends and effect.ends.clock == state.clock:
        return " for less than a round"
    return f" for {span(effect.ends.clock - state.clock)}" if effect.ends else ""


def _began(effect: Effect, bearer: Creature, state: State) -> Line:
    name = bearer.name
    lasts = for_how_long(effect, state)
    if effect.name == NEGATIVE_LEVEL:
        return _negative_level(effect, bearer, lasts)
    if effect.name == TEMP_HP:
        return Line(f"{name} gains {effect.temp_hp} temporary hp{lasts}.", "good")
    if effect.name == near_death.DEBILITATED:
        cap = near_death.healing_cap(bearer)
        return Line(f"{name} is debilitated: healing is halved, up to {cap} hp.", "danger")
    if "poisoned" in effect.conditions and (coming := effect.coming_save):
        left = span(coming[0].clock - state.clock)
        return Line(f"{name} must save again against the poison in {left}.", "warning")
    if "diseased" in effect.conditions and effect.then and effect.ends:
        left = span(effect.ends.clock - state.clock)
        return Line(f"{name} has caught {effect.name}, which strikes in {left}.", "warning")
    if is_deferred(effect):
        return deferral(effect).about(name)
    lasts += " (secret)" if is_kept_secret(state, bearer, effect) else ""
    if "summoned" in effect.traits:
        until = "it is destroyed" if "instantaneous" in effect.origin.tags else "dismissed"
        return Line(f"{name} stays{lasts or f' until {until}'}.", "quiet")
    if _is_condition(effect):
        worse = _adds_up_to(effect.conditions[0], bearer)
        return Line(f"{name} is {effect.name}{lasts}{worse}.", "warning")
    from tracker.views.abilities.outcomes import effect_in_words  # The brief log needs none of it.

    does = effect_in_words(effect)
    return bearing(effect.name, f"{lasts}: {does}" if does else lasts).about(name)


def _adds_up_to(condition: str, bearer: Creature) -> str:
    has = Stats(bearer).conditions
    steps = (step for ladder in LADDERS if condition in ladder for step in ladder if step in has)
    return "".join(f", which adds up to {step}" for step in steps if step != condition)


def _changed(effect: Effect, was: Creature) -> Iterator[Line]:
    whose = f"{was.name}'s {effect.name}"
    before = next((each for each in was.effects if each.id == effect.id), effect)
    if bool(effect.dormant) != bool(before.dormant):
        yield Line(f"{whose} {'is suppressed' if effect.dormant else 'takes hold again'}.")
    elif effect.points and effect.points != before.points:
        yield Line(f"{whose} has {describe_points(effect)} left.", "quiet")


def _negative_level(effect: Effect, bearer: Creature, lasts: str) -> Line:
    until = f": a DC {effect.origin.dc} save is due in a day" if effect.coming_save else lasts
    text = f"{bearer.name} takes a negative level (now {len(bearer.negative_levels)}){until}."
    if power := effect.power:
        points = counted(power_cost(power.level), "power point")
        text += f" It holds back {power.name} and {points}."
    return Line(text, "danger")


def _ended(effect: Effect, bearer: Creature) -> Iterator[Line]:
    name = bearer.name
    goes_on = any(each.name == effect.name for each in bearer.effects)
    if effect.name == NEGATIVE_LEVEL:
        back = f", and {effect.power.name} returns" if effect.power else ""
        yield Line(f"A negative level leaves {name}{back}.", "good")
    elif effect.name == TEMP_HP:
        if effect.temp_hp:
            yield Line(f"{name}'s {effect.temp_hp} temporary hp end.", "quiet")
    elif "diseased" in effect.conditions and goes_on:
        return  # Only its incubation is over.
    elif not _is_condition(effect):
        yield Line(ending(effect.name, name))
    elif effect.name.lower() not in (*Stats(bearer).conditions, "unconscious"):  # That one wakes.
        yield Line(f"{name} is no longer {effect.name}.", "good")


def _slots(event: e.SlotsChanged, was: Creature, now: Creature) -> Iterator[Line]:
    spells, left = changed_slots([(was, now)]), "/".join(map(str, ready_slots(now)))
    match event.cause:
        case "cast":
            yield Line(f"{now.name}'s slots left: {left}.", "quiet")
        case "lost" | "drained":
            yield Line(f"{now.name} loses {spells}. Slots left: {left}.", "warning")
        case "returned":
            yield Line(f"{now.name} gets back {spells}. Slots left: {left}.", "good")
        case "rested":
            yield Line(f"{now.name}'s spells are back: {left}.", "good")


def changed_slots(changes: list[tuple[Creature, Creature]]) -> str:
    """Words slots as in `haste and 2 level 1 slots`, from the caster before and after."""
    pairs = (pair for was, now in changes for pair in zip(was.slots, now.slots, strict=False))
    counts = Counter((new.spell, new.level) for old, new in pairs if old != new)
    return listed(
        counted(count, f"level {level} slot")
        if not spell
        else with_numeral(spell) + (f" x{count}" if count > 1 else "")
        for (spell, level), count in counts.items()
    )
