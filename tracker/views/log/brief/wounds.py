"""What an account comes to in hit points, scores, levels and spells."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rules.model import events as e
from rules.model.base import SCORES
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL
from tracker.views.lines import counted, listed
from tracker.views.log.body import cause_text
from tracker.views.log.brief.passages import Account, Wound
from tracker.views.log.magic import changed_slots
from tracker.views.log.phrases import Phrase

# These can stand in place of the word "damage".
_ENERGIES = {"acid", "cold", "electricity", "fire", "sonic", "force"}
_DEFENCES: dict[e.Reason, str] = {
    "evaded": "evasion",
    "immune": "immune",
    "reduction": "DR",
    "resistance": "resistance",
    "absorbed": "absorbed",
    "vulnerable": "vulnerable",
}
# Of any other cause, another phrase tells: a negative level, Con damage.
_LOSSES: tuple[e.Cause, ...] = ("bleeding", "neglect", "exertion", "cost", "effect", "effect-end")
_RECOVERIES: tuple[e.Cause, ...] = ("healing", "rest", "care", "fast-healing", "hour")
_SPOKEN_OF_AS_HP = ("damage", *_RECOVERIES, "neglect", "exertion")


def defences_met(wounds: Sequence[Wound]) -> list[str]:
    """Names the defences that made the wounds differ from what was rolled."""
    steps = (step for wound in wounds for step in wound.working)
    met = {step.reason: _DEFENCES[step.reason] for step in steps if step.reason in _DEFENCES}
    if "immune" in met and any(isinstance(each, e.HpChanged) and each.amount for each in wounds):
        met["immune"] = "partly immune"
    return list(met.values())


def defences_text(wounds: Sequence[Wound]) -> str:
    met = defences_met(wounds)
    return f" ({', '.join(met)})" if met else ""


def damage(account: Account) -> Iterator[Phrase]:
    if blows := [each for each in account.events(e.HpChanged) if each.cause == "damage"]:
        total = sum(blow.amount for blow in blows)
        text = f"{total} {_damage_noun(blows, account)}" if total else "no damage"
        yield Phrase("takes", text + defences_text(blows), "warning" if total else "plain")


def _damage_noun(blows: list[e.HpChanged], account: Account) -> str:
    named = {"", *(x.threat for x in account.saves), *(x.manoeuvre.what for x in account.deeds)}
    if named.isdisjoint(blow.source for blow in blows):
        return f"damage {listed(dict.fromkeys(map(cause_text, blows)))}"
    steps = (step for blow in blows for step in blow.working if step.reason == "dealt")
    kinds = {" ".join(_ENERGIES.intersection(step.kinds)) for step in steps}
    return kinds.pop() if len(kinds) == 1 and kinds <= _ENERGIES else "damage"


def ebb_and_flow(account: Account) -> Iterator[Phrase]:
    """Tells of nonlethal damage, and of hit points lost or regained other than by damage."""
    lost: Counter[str] = Counter()
    bled = regained = taken = shed = 0
    for change in account.changes:
        match change.event:
            case e.HpChanged(hp=hp, cause="bleeding", source=""):
                bled += change.was.hp - hp
            case e.HpChanged(hp=hp, cause=cause) if cause in _RECOVERIES:
                regained += hp - change.was.hp
            case e.HpChanged(cause="effect", due_to=e.DueTo("effect")):
                pass  # The effect that began with it is told of.
            case e.HpChanged(hp=hp, cause=cause) as event if cause in _LOSSES:
                lost[cause_text(event, "to")] += change.was.hp - hp
            case e.NonlethalChanged(total=total):
                taken += max(0, total - change.was.nonlethal)
                shed += max(0, change.was.nonlethal - total)
    if bled:
        yield Phrase("bleeds", f"for {bled}" if bled > 1 else "", "danger")
    yield from (Phrase("loses", f"{hp} hp {cause}", "warning") for cause, hp in (+lost).items())
    was_healed = any(each.cause == "healing" for each in account.events(e.HpChanged))
    if regained or (was_healed and not shed):
        yield Phrase("regains", f"{regained or 'no'} hp", "good")
    if account.now.nonlethal and (lapsed := _temp_hp_ended(account)):
        yield Phrase("loses", f"{lapsed} temporary hp", "warning")
    if taken:
        yield Phrase("takes", f"{taken} nonlethal", "warning")
    if shed and not account.now.death:
        yield Phrase("sheds", f"{shed} nonlethal", "good")


def _temp_hp_ended(account: Account) -> int:
    return sum(
        change.was.temp_hp - change.after.creatures[change.event.who].temp_hp
        for change in account.changes
        if isinstance(change.event, e.EffectEnded)
    )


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
    for score in SCORES:
        if mended[score]:
            yield Phrase("regains", f"{mended[score]} {score.title()}", "good")


def levels(account: Account) -> Iterator[Phrase]:
    was, now = account.was, account.now
    taken = sum(each.effect.name == NEGATIVE_LEVEL for each in account.events(e.EffectBegan))
    if taken:
        has_more = was.negative_levels and not now.death
        in_all = f" (now {len(now.negative_levels)})" if has_more else ""
        yield Phrase("takes", counted(taken, NEGATIVE_LEVEL) + in_all, "danger")
    shed = len(was.negative_levels) + taken - len(now.negative_levels)
    if account.events(e.LevelChanged) and now.sheet.level < was.sheet.level:
        yield Phrase("drops", f"to level {now.sheet.level}", "danger")
        shed -= was.sheet.level - now.sheet.level
    elif any(each.cause == "restored" for each in account.events(e.LevelChanged)):
        yield Phrase("is", f"back at level {now.sheet.level}", "good")
    elif account.events(e.LevelChanged):
        yield Phrase("reaches", f"level {now.sheet.level}", "good")
    if shed > 0 and not now.death:
        yield Phrase("sheds", counted(shed, NEGATIVE_LEVEL), "good")
    if len(now.checklist) > len(was.checklist):
        yield Phrase("has", f"{counted(len(now.checklist), 'change')} to make (see sheet)")


def spells(account: Account) -> Iterator[Phrase]:
    changes: dict[e.SlotCause, list[tuple[Creature, Creature]]] = defaultdict(list)
    for change in account.changes:
        if isinstance(event := change.event, e.SlotsChanged):
            changes[event.cause].append((change.was, change.after.creatures[event.who]))
    if account.now.death:
        return
    if lost := changed_slots(changes["lost"] + changes["drained"]):
        yield Phrase("loses", lost, "warning")
    if changes["rested"]:
        yield Phrase("regains", "spells", "good")
    elif back := changed_slots(changes["returned"]):
        yield Phrase("regains", back, "good")


def hit_points_text(account: Account) -> str:
    """Words the change as `24 → 20`, with temporary hit points if they took part."""
    was, now = account.was, account.now
    wounds = [*account.events(e.HpChanged), *(w for each in account.swings for w in each.wounds)]
    if any(step.reason == "temp-hp" for wound in wounds for step in wound.working):
        return f"{_with_temp(was)} → {_with_temp(now)}"
    # After `4 Con damage`, bare numbers would be taken for the score.
    is_plain = any(wound.cause in _SPOKEN_OF_AS_HP for wound in wounds)
    unit = "" if is_plain and not account.events(e.AbilityChanged) else " hp"
    return f"{was.hp} → {now.hp}{unit}" if was.hp != now.hp else ""


def _with_temp(creature: Creature) -> str:
    return f"{creature.hp}+{creature.temp_hp}" if creature.temp_hp else str(creature.hp)
