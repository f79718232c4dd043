"""One line for all that a command caused, for when its lines don't fit."""

from collections.abc import Iterable

from rules.model import events as e
from rules.model.creature import Creature
from rules.model.state import State
from rules.stats import Stats
from tracker.views.english import with_numeral
from tracker.views.groups import group_name
from tracker.views.lines import TONES_BY_GRAVITY, Line, Tone, counted, gravest, sentence
from tracker.views.log.body import cause_text
from tracker.views.log.brief import conditions, wounds
from tracker.views.log.brief.narrator import WIDTH
from tracker.views.log.brief.passages import Account, passages_of

_JOINER = " · "


def summary(state: State, events: Iterable[e.Event], width: int = WIDTH) -> Line | None:
    """Sums up the events, the gravest and the party's first. What has no room is counted."""
    (passage,) = passages_of(state, events, whole=True)
    alike: dict[tuple[bool, Line], list[Creature]] = {}
    for account in passage.accounts.values():
        if change := _net_change(account):
            alike.setdefault((account.now.side == "foe", change), []).append(account.now)
    ranked = sorted(alike, key=lambda each: (TONES_BY_GRAVITY.index(each[1].tone), each[0]))
    if not ranked:
        return None
    parts = [f"{group_name(state, alike[each])}: {each[1].text}" for each in ranked]
    shown, text = len(parts), _JOINER.join(parts)
    while shown > 1 and len(text) > width:
        shown -= 1
        more = sum(len(alike[each]) for each in ranked[shown:])
        text = _JOINER.join([*parts[:shown], f"{more} more"])
    return Line(sentence(text), ranked[0][1].tone)


def _net_change(account: Account) -> Line | None:
    was, now = account.was, account.now
    if now.death:
        word = "destroyed" if now.sheet.lifeless else "dead"
        return None if was.death else Line(word + _unbidden_cause(account), "danger")
    parts: list[tuple[str, Tone]] = []
    if change := now.hp - was.hp or min(0, now.temp_hp - was.temp_hp):
        parts.append(
            (
                f"{change:+} hp{_unbidden_cause(account) if change < 0 else ''}",
                "warning" if change < 0 else "good",
            )
        )
    if now.nonlethal > was.nonlethal:
        parts.append((f"{now.nonlethal - was.nonlethal} nonlethal", "warning"))
    if now.sheet.level < was.sheet.level:
        parts.append((f"down to level {now.sheet.level}", "danger"))
    elif now.sheet.level > was.sheet.level:
        parts.append((f"level {now.sheet.level}", "good"))
    if (drained := len(now.negative_levels) - len(was.negative_levels)) > 0:
        parts.append((counted(drained, "negative level"), "danger"))
    parts += [(each.rest, "warning") for each in wounds.scores(account) if each.verb == "takes"]
    had = Stats(was).conditions
    for name in conditions.plainest(Stats(now).conditions):
        if name not in had:
            parts.append((name, "danger" if name in conditions.GRAVE else "warning"))
    if was.death:
        parts.append(("alive", "good"))
    if not parts and not account.events(e.Added):
        parts = [(with_numeral(each.name), "plain") for each in conditions.new_effects(account)]
    if not parts:
        return None
    return Line(", ".join(text for text, _ in parts), gravest(tone for _, tone in parts))


def _unbidden_cause(account: Account) -> str:
    """Names what took its last hit points, if that was no blow: ` as rage ends`."""
    last = account.events(e.HpChanged)[-1:]
    unbidden = (each for each in last if each.cause in ("effect-end", "bleeding", "neglect"))
    return "".join(f" {cause_text(each)}" for each in unbidden)
