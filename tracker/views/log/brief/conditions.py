"""What an account comes to in effects, conditions and life: the creature before, and after."""

from collections.abc import Collection, Iterator
from itertools import combinations

from rules.model import events as e
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.keywords import FLED, SURRENDERED
from rules.model.state import State
from rules.sightings import is_kept_secret
from rules.srd.conditions import CONDITIONS, LADDERS
from rules.srd.effects import TEMP_HP
from rules.stats import Stats
from tracker.views.abilities.effects import describe_points, is_implied
from tracker.views.english import follows_is, is_participle, with_numeral
from tracker.views.lines import Tone, listed, span
from tracker.views.log.brief.passages import Account
from tracker.views.log.magic import deferral, for_how_long, is_deferred
from tracker.views.log.phrases import Phrase, bearing, being

GRAVE = ("dying", "petrified")
# Phrases of their own tell of these, and the start of a turn tells of the last.
_UNSAID = ("dead", "ability damaged", "ability drained", "energy drained", "flat-footed")
_WITHDRAWALS = {FLED: "flees", SURRENDERED: "surrenders"}
_DOWN = ("disabled", "stable", "dying", "unconscious")
_SCALES = (*LADDERS, ("disabled", "stable", "dying"), ("staggered", "unconscious"))


def plainest(conditions: list[str]) -> list[str]:
    """Leaves out the conditions that follow from another, or that other phrases tell of."""
    following = {CONDITIONS[name].implies for name in conditions if name in CONDITIONS}
    return [
        name
        for name in conditions
        if name not in _UNSAID and name not in following and not is_implied(name, conditions)
    ]


def new_effects(account: Account) -> list[Effect]:
    """Returns the effects that it gained. Of several alike, it keeps the longest."""
    had = {effect.id for effect in account.was.effects}
    longest: dict[tuple[str, tuple[str, ...]], Effect] = {}
    for effect in account.now.effects:
        if effect.id not in had and effect.name != NEGATIVE_LEVEL and not effect.link:
            rival = longest.setdefault((effect.name, effect.conditions), effect)
            if not effect.ends or (rival.ends and effect.ends > rival.ends):
                longest[effect.name, effect.conditions] = effect
    with_conditions = {name for name, conditions in longest if conditions}
    return [
        each for each in longest.values() if each.conditions or each.name not in with_conditions
    ]


def lasting(effect: Effect, bearer: Creature, state: State) -> str:
    """Words how long an effect lasts and what it holds, as in ` for 9 minutes (6 images)`."""
    text = for_how_long(effect, state)
    notes = (
        effect.form and effect.source,
        effect.temp_hp and f"{effect.temp_hp} temporary hp",
        effect.points and describe_points(effect),
        is_kept_secret(state, bearer, effect) and "secret",
    )
    told = ", ".join(str(note) for note in notes if note)
    return f"{text} ({told})" if told else text


def begun(account: Account, state: State, unsaid: Collection[str]) -> Iterator[Phrase]:
    """Yields a phrase for each new effect, but for the `unsaid` conditions."""
    has = set(Stats(account.now).conditions).difference(_eased(account))
    by_duration: dict[str, list[str]] = {}
    for effect in new_effects(account):
        lasts = lasting(effect, account.now, state)
        if effect.name == TEMP_HP:
            yield Phrase("gains", f"{effect.temp_hp} temporary hp", "good")
        elif effect.follow_up:
            yield Phrase("may", "cleave", "good")
        elif deed := next(filter(None, map(_WITHDRAWALS.get, effect.conditions)), None):
            yield Phrase(deed, tone="good")
        elif "diseased" in effect.conditions and effect.origin.ability:
            if all(each.name != effect.name for each in account.was.effects):
                yield Phrase("catches", effect.name, "warning")
        elif "poisoned" in effect.conditions and effect.coming_save:
            wait = span(effect.coming_save[0].clock - state.clock)
            yield Phrase("has", f"a second save in {wait}", "warning")
        elif is_deferred(effect):
            yield deferral(effect)
        elif effect.conditions:
            shown = (name for name in effect.conditions if name in has and name not in unsaid)
            by_duration.setdefault(lasts, []).extend(shown)
        elif effect.repeats and effect.name == effect.origin.ability and effect.origin.dc:
            yield Phrase("is", f"subject to {with_numeral(effect.name)}{lasts}", "warning")
        else:
            yield bearing(effect.name, lasts)
    for lasts, names in by_duration.items():
        yield from _being(list(dict.fromkeys(names)), lasts, "warning")


def _being(conditions: list[str], lasts: str, tone: Tone) -> Iterator[Phrase]:
    return being(conditions, lasts, "danger" if set(conditions) & set(GRAVE) else tone)


def worn(account: Account) -> Iterator[Phrase]:
    """Yields a phrase for each effect that lost points, was suppressed or came back."""
    left = {effect.id: effect for effect in account.now.effects}
    for old in account.was.effects:
        if new := left.get(old.id):
            if bool(new.dormant) != bool(old.dormant):
                yield Phrase("has", f"{new.name} {'suppressed' if new.dormant else 'back'}")
            elif new.points and new.points != old.points and not new.link:
                yield Phrase("has", f"{describe_points(new)} of {new.name} left", "quiet")


def ended_effects(account: Account) -> list[str]:
    """Names the effects that ended, but for those that `standing` tells of."""
    return [with_numeral(name) for name in _ended(account) if not is_participle(name)]


def _ended(account: Account) -> list[str]:
    """Names all that ended but negative levels and conditions, which have their own phrases."""
    if account.events(e.Removed):
        return []
    # What its death ends goes without saying, and a loss of hit points names what it ended with.
    last = next((x.was for x in account.changes if isinstance(x.event, e.Died)), account.now)
    left = {effect.name for effect in last.effects} | {NEGATIVE_LEVEL, TEMP_HP}
    left.update(x.source for x in account.events(e.HpChanged) if x.cause == "effect-end")
    ended = (each for each in account.was.effects if each.name not in left and not each.link)
    ended = (each for each in ended if not (is_deferred(each) or each.follow_up))
    ended = (each for each in ended if _WITHDRAWALS.keys().isdisjoint(each.conditions))
    named = (each.name for each in ended if not any(map(follows_is, each.conditions)))
    return list(dict.fromkeys(named))


def standing(account: Account, unsaid: Collection[str] = ()) -> Iterator[Phrase]:
    """Tells of death, and of conditions that came or went with no new effect to show it."""
    was, now = account.was, account.now
    if now.death:
        if account.events(e.Died):
            word = "destroyed" if now.sheet.lifeless else "dead"
            by_wounds = now.hp < was.hp and now.hp <= 0
            yield Phrase("is", word if by_wounds else f"{word} ({now.death.cause})", "danger")
        return
    had, has = Stats(was).conditions, Stats(now).conditions
    told = {*unsaid, *_eased(account)}
    told.update(name for effect in new_effects(account) for name in effect.conditions)
    gained = [name for name in plainest(has) if name not in had and name not in told]
    gone = [name for name in plainest(had) if name not in (*has, *unsaid) and follows_is(name)]
    gone = [name for name in gone if not _is_superseded(name, has)]
    gone += filter(is_participle, _ended(account))
    if "unconscious" in had and "unconscious" not in has:
        gone = [name for name in gone if name not in _DOWN]
        yield Phrase("is", "awake", "good")
    if eased := _eased(account):
        yield Phrase("is", f"now only {listed(eased)}", "good")
    yield from _being(gained, "", "good" if gained == ["stable"] else "warning")
    if gone:
        yield Phrase("is", f"no longer {listed(gone, 'or')}", "good")


def _eased(account: Account) -> list[str]:
    """Returns conditions that took the place of a worse step, as fatigued does of exhausted."""
    had, has = Stats(account.was).conditions, Stats(account.now).conditions
    pairs = (pair for ladder in LADDERS for pair in combinations(ladder, 2))
    return [mild for mild, worse in pairs if worse in had and worse not in has and mild in has]


def _is_superseded(condition: str, has: list[str]) -> bool:
    """Tells whether another step of the same scale has taken its place, and is told of instead."""
    return any(condition in scale and not set(scale).isdisjoint(has) for scale in _SCALES)
