"""Lines about effects, conditions and spells."""

from collections.abc import Iterator

from rules import near_death
from rules.abilities.items import count_of, items_of
from rules.abilities.uses import abilities_of, counts_points, uses_left
from rules.model import events as e
from rules.model.ability import Ability
from rules.model.base import ROUND
from rules.model.creature import Creature, Spent
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State
from rules.rulebook import RULES
from rules.srd.conditions import CONDITIONS
from rules.srd.effects import TEMP_HP
from rules.srd.slots import power_cost, power_points, ready_slots
from rules.stats import Stats
from tracker.views.effects import describe_effect, describe_points
from tracker.views.english import follows_is, with_article, with_numeral
from tracker.views.lines import Line, counted, listed, sentence, span

_UNAFFECTED: dict[e.Defence, str] = {
    "dead": "{name} is already dead.",
    "immune": "{name} is immune to {what}.",
    "not-subject": "{name} is unaffected by {what}.",
    "resisted": "{name}'s spell resistance stops {what}.",
    "saved-before": "{name} has already faced this {what} today.",
    "already": "{name} is already {what}.",
    "too-strong": "{name} is too strong for {what}.",
    "unable": "{name} can't make {a_what}.",
    "no-score": "{name} has no {what} to lose.",
    "incorporeal": "{name} is incorporeal, and only magic can touch it.",
    "unseeing": "{name} can't see, and doesn't meet the {what}.",
    "cursed": "{name}'s cursed wound resists {what}.",
    "antimagic": "Antimagic keeps {what} from {name}.",
    "globe": "The globe keeps {what} from {name}.",
    "turned": "{name} turns {what} back on its caster.",
    "nothing-to-end": "{name} has nothing that {what} can end.",
    "higher-caster": "{name}'s {what} is too strong for this caster to lift.",
    "ethereal": "{name} is on another plane than the {what}.",
    "wind": "The wind turns the {what} away from {name}.",
    "pool": "{name} is spared, as {what} is used up.",
}


def lines(event: e.CreatureFact, was: Creature, now: Creature, state: State) -> Iterator[Line]:
    match event:
        case e.EffectBegan(effect=effect) | e.EffectChanged(effect=effect) if effect.link:
            pass  # The manoeuvre's own line tells of it.
        case e.EffectBegan(effect=effect):
            yield _began(effect, now, state)
        case e.EffectEnded(effect=ended) if not now.death:
            for effect in was.effects:
                if effect.id == ended and not effect.link:
                    yield from _ended(effect, now)
        case e.SlotsChanged() if not now.death:
            yield from _slots(event, was, now)
        case e.PowerPointsChanged():
            yield Line(f"{now.name}'s power points: {power_points(was)} → {power_points(now)}.")
        case e.Unaffected(what=what, because=because):
            text = _UNAFFECTED[because]
            if because == "immune" and what in CONDITIONS and not what.endswith("ing"):
                text = "{name} can't be {what}."
            what = what or "this"
            yield Line(text.format(name=now.name, what=what, a_what=with_article(what)), "quiet")
        case e.Chose(option=option):
            yield Line(f"The choice for {now.name}: {option}.", "quiet")
        case e.Stocked(item=item):
            yield _stocked(item, was)
        case e.UsesChanged(ability=ability, spent=spent):
            yield from _uses(ability, spent, now, state)
        case e.EffectChanged(effect=effect):
            yield from _changed(effect, was)
        case e.SpellCast(spell=spell, works=True):
            yield Line(f"{now.name} casts {with_numeral(spell)}.")
        case e.SpellCast(spell=spell):
            yield Line(f"{now.name} casts {with_numeral(spell)}, but it does not work.", "warning")
        case e.SpellDismissed(spell=spell):
            yield Line(f"{now.name} dismisses {spell}.")


def _uses(ability: str, spent: Spent | None, user: Creature, state: State) -> Iterator[Line]:
    # A limit of once a round goes without saying.
    if spent and spent.recharged and (wait := spent.recharged.clock - state.clock) > ROUND:
        yield Line(f"{user.name}'s {ability} is back in {span(wait)}.", "quiet")
    own = abilities_of(user, RULES).get(ability)
    if own and (left := uses_left(state, user, own)) is not None:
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


def _began(effect: Effect, bearer: Creature, state: State) -> Line:
    name = bearer.name
    lasts = f" for {span(effect.ends.clock - state.clock)}" if effect.ends else ""
    if effect.name == NEGATIVE_LEVEL:
        return _negative_level(effect, bearer, lasts)
    if effect.name == TEMP_HP:
        return Line(f"{name} gains {effect.temp_hp} temporary hp{lasts}.", "good")
    if effect.name == near_death.DEBILITATED:
        cap = near_death.healing_cap(bearer)
        return Line(f"{name} is debilitated: healing is halved, up to {cap} hp.", "danger")
    if "poisoned" in effect.conditions and effect.coming_save and effect.ends:
        left = span(effect.ends.clock - state.clock)
        return Line(f"{name} has a dose of poison: a second save is due in {left}.", "warning")
    if "diseased" in effect.conditions and effect.then and effect.ends:
        left = span(effect.ends.clock - state.clock)
        return Line(f"{name} has caught {effect.name}, which strikes in {left}.", "warning")
    lasts += " (secret)" if effect.secret else ""
    if "summoned" in effect.traits:
        return Line(f"{name} stays{lasts or ' until dismissed'}.", "quiet")
    if _is_condition(effect):
        escalated = effect.name.lower() not in Stats(bearer).conditions
        return Line(
            f"{name} is {effect.name}{' on top of that' if escalated else ''}{lasts}.", "warning"
        )
    does = describe_effect(effect)
    return Line(f"{name} has {effect.name}{lasts}{f': {does}' if does else ''}.")


def _changed(effect: Effect, was: Creature) -> Iterator[Line]:
    whose = f"{was.name}'s {effect.name}"
    was_dormant = any(each.dormant for each in was.effects if each.id == effect.id)
    if bool(effect.dormant) != was_dormant:
        yield Line(f"{whose} {'is suppressed' if effect.dormant else 'takes hold again'}.")
    elif effect.points:
        yield Line(f"{whose} has {describe_points(effect)} left.", "quiet")


def _negative_level(effect: Effect, bearer: Creature, lasts: str) -> Line:
    until = f": a DC {effect.origin.dc} save is due in a day" if effect.coming_save else lasts
    text = f"{bearer.name} takes a negative level (now {len(bearer.negative_levels)}){until}."
    if power := effect.power:
        text += (
            f" It holds back {power.name} and {counted(power_cost(power.level), 'power point')}."
        )
    return Line(text, "danger")


def _ended(effect: Effect, bearer: Creature) -> Iterator[Line]:
    name = bearer.name
    if effect.name == NEGATIVE_LEVEL:
        back = f", and {effect.power.name} returns" if effect.power else ""
        yield Line(f"A negative level leaves {name}{back}.", "good")
    elif effect.name == TEMP_HP:
        if effect.temp_hp:
            yield Line(f"{name}'s {effect.temp_hp} temporary hp end.", "quiet")
    elif "diseased" in effect.conditions and any(
        each.name == effect.name for each in bearer.effects
    ):
        return  # Only its incubation is over.
    elif not _is_condition(effect):
        yield Line(f"{sentence(with_numeral(effect.name))} ends on {name}.")
    elif effect.name.lower() not in Stats(bearer).conditions:
        yield Line(f"{name} is no longer {effect.name}.", "good")


def _slots(event: e.SlotsChanged, was: Creature, now: Creature) -> Iterator[Line]:
    pairs = zip(was.slots, now.slots, strict=False)
    spells = listed(new.label for old, new in pairs if old != new)
    left = "/".join(map(str, ready_slots(now)))
    match event.cause:
        case "cast":
            yield Line(f"{now.name}'s slots: {left}.", "quiet")
        case "lost" | "drained":
            yield Line(f"{now.name} loses {spells}; slots {left}.", "warning")
        case "returned":
            yield Line(f"{now.name} gets back {spells}; slots {left}.", "good")
        case "rested":
            yield Line(f"{now.name}'s spells are back; slots {left}.", "good")
