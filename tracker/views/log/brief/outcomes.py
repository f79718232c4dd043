"""What an account comes to, as phrases. They compare the creature before and after."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec import Struct

from rules.model import events as e
from rules.model.base import SCORES
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State
from rules.srd.conditions import CONDITIONS, LADDERS
from rules.srd.effects import TEMP_HP
from rules.stats import Stats
from tracker.views.effects import describe_points, is_implied
from tracker.views.lines import Tone, counted, listed, span
from tracker.views.log.body import cause_text
from tracker.views.log.brief.passages import Account

# Phrases of their own tell of these, and the start of a turn of the last.
_UNSAID = ("dead", "ability damaged", "ability drained", "energy drained", "flat-footed")
GRAVE = ("dying", "petrified")
_DEFENCES: dict[e.Reason, str] = {
    "evaded": "evasion",
    "immune": "immune",
    "reduction": "DR",
    "resistance": "resistance",
    "absorbed": "absorbed",
    "vulnerable": "vulnerable",
}
# Any other defence has a sentence of its own.
UNAFFECTED: dict[e.Defence, tuple[str, str]] = {
    "immune": ("is", "immune to {}"),
    "not-subject": ("is", "unaffected by {}"),
    "resisted": ("resists", "{} (SR)"),
    "too-strong": ("is", "too strong for {}"),
    "pool": ("is", "beyond what is left of {}"),
}
Kind = TypeVar("Kind", bound=e.CreatureFact)


class Phrase(Struct, frozen=True):
    verb: str  # as it follows one name: "takes"
    rest: str = ""
    tone: Tone = "plain"


def events_of(account: Account, kind: type[Kind]) -> list[Kind]:
    return [each.event for each in account.changes if isinstance(each.event, kind)]


def defences_text(wounds: Iterable[e.HpChanged | e.NonlethalChanged]) -> str:
    """What the players would notice of why a wound is not what was rolled."""
    steps = (step for wound in wounds for step in wound.working)
    met = dict.fromkeys(_DEFENCES[step.reason] for step in steps if step.reason in _DEFENCES)
    return f" ({', '.join(met)})" if met else ""


def doings(account: Account, state: State) -> Iterator[Phrase]:
    """All but the hit points left and the state that they leave it in."""
    for each in dict.fromkeys(events_of(account, e.Unaffected)):
        if each.because in UNAFFECTED:
            verb, rest = UNAFFECTED[each.because]
            yield Phrase(verb, rest.format(each.what or "it"), "quiet")
    if events_of(account, e.Revived):
        yield Phrase("lives", "again", "good")
    yield from _wounds(account)
    yield from _nonlethal(account)
    yield from scores(account)
    yield from _levels(account)
    if not account.now.death:
        yield from _new_effects(account, state)
        yield from _worn_effects(account)


def _wounds(account: Account) -> Iterator[Phrase]:
    blows = [each for each in events_of(account, e.HpChanged) if each.cause == "damage"]
    if blows:
        steps = (step for blow in blows for step in blow.working if step.reason == "dealt")
        kinds = {step.kinds for step in steps}
        kind = " ".join(kinds.pop()) if len(kinds) == 1 else ""
        total = sum(blow.amount for blow in blows)
        sources = listed(dict.fromkeys(blow.source for blow in blows if blow.source))
        text = f"{total} {kind or 'damage'}" if total else "no damage"
        text += f" from {sources}" if sources and sources != kind else ""
        yield Phrase("takes", text + defences_text(blows), "warning" if total else "plain")
    lost: Counter[str] = Counter()
    healed = None
    for change in account.changes:
        event = change.event
        if isinstance(event, e.HpChanged) and event.cause not in ("damage", "set", "death"):
            if (gain := event.hp - change.was.hp) < 0:
                lost[cause_text(event)] -= gain
            elif gain or event.cause == "healing":
                healed = (healed or 0) + gain
    yield from (Phrase("loses", f"{hp} hp to {cause}", "warning") for cause, hp in lost.items())
    if healed is not None:
        yield Phrase("gains", f"{healed or 'no'} hp", "good")


def _nonlethal(account: Account) -> Iterator[Phrase]:
    steps = [
        each.event.total - each.was.nonlethal
        for each in account.changes
        if isinstance(each.event, e.NonlethalChanged)
    ]
    if taken := sum(step for step in steps if step > 0):
        yield Phrase("takes", f"{taken} nonlethal", "warning")
    if (shed := -sum(step for step in steps if step < 0)) and not account.now.death:
        yield Phrase("sheds", f"{shed} nonlethal", "good")


def scores(account: Account) -> Iterator[Phrase]:
    harm: Counter[str] = Counter()
    mended: Counter[str] = Counter()
    for change in account.changes:
        if isinstance(event := change.event, e.AbilityChanged):
            for kind, points in (
                ("damage", event.damage - change.was.ability_damage.get(event.score, 0)),
                ("drain", event.drain - change.was.ability_drain.get(event.score, 0)),
            ):
                harm[f"{event.score.title()} {kind}"] += max(0, points)
                mended[event.score] += max(0, -points)
    yield from (Phrase("takes", f"{points} {what}", "warning") for what, points in (+harm).items())
    if back := [f"{mended[score]} {score.title()}" for score in SCORES if mended[score]]:
        yield Phrase("regains", listed(back), "good")


def _levels(account: Account) -> Iterator[Phrase]:
    was, now = account.was, account.now
    begun = [each.effect for each in events_of(account, e.EffectBegan)]
    taken = sum(effect.name == NEGATIVE_LEVEL for effect in begun)
    if taken:
        in_all = (
            f" (now {len(now.negative_levels)})" if was.negative_levels and not now.death else ""
        )
        yield Phrase("takes", counted(taken, NEGATIVE_LEVEL) + in_all, "danger")
    shed = len(was.negative_levels) + taken - len(now.negative_levels)
    if now.sheet.level < was.sheet.level:
        yield Phrase("drops", f"to level {now.sheet.level}", "danger")
        shed -= was.sheet.level - now.sheet.level
    elif now.sheet.level > was.sheet.level:
        yield Phrase("reaches", f"level {now.sheet.level}", "good")
    if shed > 0 and not now.death:
        yield Phrase("sheds", counted(shed, NEGATIVE_LEVEL), "good")


def new_effects(account: Account) -> list[Effect]:
    """Of several alike, the one that lasts longest."""
    had = {effect.id for effect in account.was.effects}
    new = (each for each in account.now.effects if each.id not in had)
    longest: dict[str, Effect] = {}
    for effect in new:
        rival = longest.get(effect.name)
        if not rival or not effect.ends or (rival.ends and effect.ends > rival.ends):
            longest[effect.name] = effect
    return [each for each in longest.values() if each.name != NEGATIVE_LEVEL and not each.link]


def lasting(effect: Effect, state: State) -> str:
    return f" for {span(effect.ends.clock - state.clock)}" if effect.ends else ""


def _new_effects(account: Account, state: State) -> Iterator[Phrase]:
    has = Stats(account.now).conditions
    for effect in new_effects(account):
        lasts = lasting(effect, state)
        if effect.name == TEMP_HP:
            yield Phrase("gains", f"{effect.temp_hp} temporary hp", "good")
        elif "diseased" in effect.conditions:
            yield Phrase("catches", effect.name if effect.then else "a disease", "warning")
        elif "poisoned" in effect.conditions and effect.coming_save and effect.ends:
            wait = span(effect.ends.clock - state.clock)
            yield Phrase("is", f"poisoned (next save in {wait})", "warning")
        elif shown := [name for name in effect.conditions if name in has]:
            yield Phrase("is", listed(shown) + lasts, "warning")
        elif not effect.conditions:
            yield Phrase("has", effect.name + _pool(effect) + lasts)


def _pool(effect: Effect) -> str:
    if effect.temp_hp:
        return f" ({effect.temp_hp} temporary hp)"
    return f" ({describe_points(effect)})" if effect.points else ""


def _worn_effects(account: Account) -> Iterator[Phrase]:
    left = {effect.id: effect for effect in account.now.effects}
    for old in account.was.effects:
        if new := left.get(old.id):
            if bool(new.dormant) != bool(old.dormant):
                yield Phrase("has", f"{new.name} {'suppressed' if new.dormant else 'back'}")
            elif new.points and new.points != old.points and not new.link:
                yield Phrase("has", f"{describe_points(new)} left of {new.name}", "quiet")


def ended_effects(account: Account) -> list[str]:
    """But for conditions and negative levels, which have their own phrases."""
    if account.now.death:
        return []
    left = {effect.name for effect in account.now.effects} | {NEGATIVE_LEVEL, TEMP_HP}
    ended = (each for each in account.was.effects if each.name not in left and not each.link)
    return list(dict.fromkeys(each.name for each in ended if not each.conditions))


def standing(account: Account) -> Iterator[Phrase]:
    """Death, and the conditions that came or went with no new effect to tell of them."""
    was, now = account.was, account.now
    if now.death:
        if events_of(account, e.Died):
            fate = "destroyed" if now.sheet.lifeless else "dead"
            by_wounds = now.hp < was.hp and now.hp <= 0
            yield Phrase("is", fate if by_wounds else f"{fate} ({now.death.cause})", "danger")
        return
    had, has = Stats(was).conditions, Stats(now).conditions
    told = {name for effect in new_effects(account) for name in effect.conditions}
    if gained := [name for name in plainest(has) if name not in had and name not in told]:
        tone: Tone = "good" if gained == ["stable"] else "warning"
        yield Phrase("is", listed(gained), "danger" if set(gained) & set(GRAVE) else tone)
    gone = [name for name in plainest(had) if name not in has and not _superseded(name, has)]
    if gone:
        yield Phrase("is", f"no longer {' or '.join(gone)}", "good")
    if "unconscious" in had and "unconscious" not in has and "unconscious" not in gone:
        yield Phrase("is", "awake", "good")


def plainest(conditions: list[str]) -> list[str]:
    following = {CONDITIONS[name].implies for name in conditions if name in CONDITIONS}
    return [
        name
        for name in conditions
        if name not in _UNSAID and name not in following and not is_implied(name, conditions)
    ]


def _superseded(condition: str, has: list[str]) -> bool:
    """Whether another step of the same scale has taken its place."""
    scales = (*LADDERS, ("disabled", "stable", "dying"), ("staggered", "unconscious"))
    return any(condition in scale and not set(scale).isdisjoint(has) for scale in scales)


def hit_points_text(account: Account) -> str:
    """`24 → 20`, with temporary hit points where they took part."""
    was, now = account.was, account.now
    wounds = [
        *events_of(account, e.HpChanged),
        *(w for each in account.swings for w in each.wounds),
    ]
    if any(step.reason == "temp-hp" for wound in wounds for step in wound.working):
        return f"{_with_temp(was)} → {_with_temp(now)}"
    return f"{was.hp} → {now.hp}" if was.hp != now.hp else ""


def _with_temp(creature: Creature) -> str:
    return f"{creature.hp}+{creature.temp_hp}" if creature.temp_hp else str(creature.hp)
