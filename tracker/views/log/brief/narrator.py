"""Puts each passage into lines: one for each creature, or one for all that fared alike."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from rules import near_death
from rules.model import events as e
from rules.model.creature import Creature
from rules.model.state import State
from tracker.views.aftermath import after_fight
from tracker.views.groups import group_name
from tracker.views.lines import Line, Tone, counted, date, gravest, listed, name_of, sentence
from tracker.views.log.brief import outcomes, rolls
from tracker.views.log.brief.outcomes import Phrase, events_of
from tracker.views.log.brief.passages import Account, Action, Passage, passages_of
from tracker.views.log.campaign import entrance_text
from tracker.views.log.narrator import lines_of, narrate

WIDTH = 76  # of the log on the smallest screen
_MOST_INITIATIVES = 4
_UNSPOKEN_VERBS = ("is", "has", "takes")  # after a colon
_PLURALS = {"is": "are", "has": "have", "catches": "catch", "reaches": "reach"}
# Rare enough that their own sentences serve.
_ASIDES = (
    *(e.SlotsChanged, e.PowerPointsChanged, e.FallChanged, e.RisingChanged, e.RestChanged),
    *(e.SheetChanged, e.Relabelled, e.Stocked, e.Compelled, e.Unaffected),
)


class _Telling(Struct, frozen=True):
    """All that is said of a creature but its name, so that those who fared alike share a line."""

    opening: str  # "Brom trips Orc", which names the creature itself
    rolls: str  # "fails Fort (9 vs 12)"
    doings: tuple[Phrase, ...]
    hit_points: str
    standing: tuple[Phrase, ...]
    asides: tuple[Line, ...]


def narrate_briefly(state: State, events: Iterable[e.Event]) -> list[Line]:
    """`state` is the one before the events."""
    events = tuple(events)
    # A command that only rolls dice has nothing else to show.
    return outcome_lines(state, events) or narrate(state, events)


def outcome_lines(state: State, events: tuple[e.Event, ...]) -> list[Line]:
    passages = passages_of(state, events)
    turns = [each for each in passages if isinstance(each.opening, e.TurnBegan)]
    lines: list[Line] = []
    for passage in passages:
        lines += _passage_lines(passage, is_passed_over=passage in turns[:-1])
    after = passages[-1].after
    if any(isinstance(event, e.FightEnded) for event in events):
        lines += after_fight(after)
    if any(isinstance(event, e.ClockAdvanced) for event in events):
        lines.append(Line(f"It is now {date(after)}.", "quiet"))
    return lines


def _passage_lines(passage: Passage, *, is_passed_over: bool) -> list[Line]:
    opening, state = passage.opening, passage.after
    if (buff := _shared_effect(passage)) is not None:
        return [buff, *(each for each in passage.entries if isinstance(each, Line))]
    body = [*_initiatives(passage), *_body(passage), *_endings(passage)]
    body += [
        Line(f"{name_of(state, each.who)} {rolls.check_text(each)}.")
        for each in passage.open_checks
    ]
    if opening is None or is_passed_over:
        return body
    if not isinstance(opening, Action):
        return [*lines_of(opening, passage.before, state), *body]
    if not (lead := _lead(passage)) or _swings_tell_the_action(passage):
        return body
    if isinstance(opening, e.AbilityUsed) and opening.targets and not passage.accounts:
        lead += f" on {listed(name_of(passage.before, who) for who in opening.targets)}"
    if len(body) == 1 and len(joined := f"{lead}. {body[0].text}") <= WIDTH:
        return [Line(joined, body[0].tone)]
    return [Line(f"{lead}."), *body]


def _lead(passage: Passage) -> str:
    match passage.opening:
        case e.SpellCast(who, spell, works):
            failure = "" if works else ", but it fails"
            return f"{name_of(passage.before, who)} casts {spell}{failure}"
        case e.SpellDismissed(who, spell):
            return f"{name_of(passage.before, who)} dismisses {spell}"
        case e.AbilityUsed(ability, by=by, applied=False):
            return f"{name_of(passage.before, by)} uses {ability}"
        case e.AbilityUsed(ability):
            return sentence(ability)
    return ""


def _action_name(passage: Passage) -> str:
    match passage.opening:
        case e.SpellCast(spell=name) | e.AbilityUsed(ability=name):
            return name
    return ""


def _swings_tell_the_action(passage: Passage) -> bool:
    attacks = (each.attack for account in passage.accounts.values() for each in account.swings)
    name = _action_name(passage)
    return any(isinstance(each, e.Attacked) and each.weapon == name for each in attacks)


def _shared_effect(passage: Passage) -> Line | None:
    """`Mira casts haste on the party for 9 rounds.`, if that is all that happened."""
    name, accounts = _action_name(passage), list(passage.accounts.values())
    if not name or not accounts or any(each.swings or _arrival(each) for each in accounts):
        return None
    first, *others = (_telling(each, passage) for each in accounts)
    new = outcomes.new_effects(accounts[0])
    is_all = first == _Telling("", "", first.doings[:1], "", (), ()) and len(new) == 1
    if not (is_all and first.doings and first.doings[0].verb == "has"):
        return None
    if not first.doings[0].rest.startswith(name) or any(each != first for each in others):
        return None
    if any(map(outcomes.ended_effects, accounts)):
        return None
    match passage.opening:
        case e.AbilityUsed(applied=True):
            return _line(first, [each.now for each in accounts], passage.after)
        case e.SpellCast(who=user) | e.AbilityUsed(by=user) if list(passage.accounts) == [user]:
            on = ""
        case _:
            on = f" on {group_name(passage.after, [each.now for each in accounts])}"
    return Line(f"{_lead(passage)}{on}{first.doings[0].rest.removeprefix(name)}.")


def _initiatives(passage: Passage) -> Iterator[Line]:
    seated = [each for each in passage.seated if not _arrival(passage.accounts.get(each.who))]
    seated.sort(key=lambda each: each.seat.place)
    if len(seated) > _MOST_INITIATIVES:
        yield Line(f"Initiative is rolled for {counted(len(seated), 'creature')}.", "quiet")
    elif seated:
        places = (
            f"{name_of(passage.after, each.who)} on {each.seat.initiative}" for each in seated
        )
        yield Line(f"Initiative: {', '.join(places)}.")


def _arrival(account: Account | None) -> e.Added | None:
    return next(iter(events_of(account, e.Added)), None) if account else None


def _body(passage: Passage) -> Iterator[Line]:
    state = passage.after
    tellings = {who: _telling(each, passage) for who, each in passage.accounts.items()}
    # What follows a creature's own swings stays beside them.
    alike: dict[_Telling, list[Creature]] = {}
    for who, account in passage.accounts.items():
        if not account.swings:
            alike.setdefault(tellings[who], []).append(account.now)
    for entry in passage.entries:
        if isinstance(entry, Line):
            yield entry
        elif entry.swings:
            yield from _attack_lines(entry, tellings[entry.now.id], passage)
        elif group := alike.pop(tellings[entry.now.id], None):
            line = _line(tellings[entry.now.id], group, state)
            if line.text:
                yield line


def _attack_lines(account: Account, telling: _Telling, passage: Passage) -> Iterator[Line]:
    action, target = _action_name(passage), account.now
    swings = account.swings
    if account.deeds and not any(each.wounds for each in swings):
        swings = []  # The touch that starts a manoeuvre.
    texts = []
    for who, run in groupby(swings, lambda each: each.attack.who):
        doer = _lead(passage) if _swings_tell_the_action(passage) else name_of(passage.before, who)
        texts.append(f"{doer} on {target.name}: {rolls.swings_text(list(run), action)}.")
    tone: Tone = "warning" if any(each.dealt for each in swings) else "plain"
    rest, last_tone = telling, tone
    wounded_again = any(each.cause == "damage" for each in events_of(account, e.HpChanged))
    if texts and telling.hit_points and not wounded_again:
        fate = () if telling.rolls or telling.doings or telling.opening else telling.standing
        texts[-1] += f" {_joined([telling.hit_points, *map(_bare, fate)])}."
        last_tone = gravest([tone, *(each.tone for each in fate)])
        rest = replace(telling, hit_points="", standing=telling.standing[len(fate) :])
    yield from (Line(text, tone) for text in texts[:-1])
    yield from (Line(text, last_tone) for text in texts[-1:])
    if (line := _line(rest, [target], passage.after)).text:
        yield line


def _telling(account: Account, passage: Passage) -> _Telling:
    state = passage.after
    if events_of(account, e.Removed) and not events_of(account, e.HpChanged):
        return _Telling("", "", (Phrase("is", "removed", "quiet"),), "", (), ())
    doings = list(outcomes.doings(account, state))
    standing = list(outcomes.standing(account))
    if arrival := _arrival(account):
        verb, _, rest = entrance_text(arrival).partition(" ")
        doings = [Phrase(verb.removesuffix(":"), f": {rest}" if verb.endswith(":") else rest)] + [
            each for each in doings if not (arrival.summoned and each.verb == "has")
        ]
    if events_of(account, e.Removed):
        standing.append(Phrase("is", "removed", "quiet"))
    if account.now.fall and not account.was.fall and account.now.dying:
        doings = [each for each in doings if each.rest != near_death.DEBILITATED]
    if len(account.now.checklist) > len(account.was.checklist):
        doings.append(Phrase("has", f"{len(account.now.checklist)} to do (see sheet)", "warning"))
    rolled = [rolls.check_text(each) for each in account.checks]
    if account.saves:
        is_plain = bool(_action_name(passage)) or (
            any(not each.passed for each in account.saves) and bool(account.swings and doings)
        )
        rolled.insert(0, rolls.saves_text(account.saves, with_threats=not is_plain))
    return _Telling(
        ". ".join(rolls.deed_text(each, state) for each in account.deeds),
        listed(rolled),
        tuple(doings),
        outcomes.hit_points_text(account),
        tuple(standing),
        tuple(dict.fromkeys(_asides(account, passage))),
    )


def _asides(account: Account, passage: Passage) -> Iterator[Line]:
    for change in account.changes:
        match change.event:
            case e.SlotsChanged(cause="cast"):
                pass
            case e.Unaffected(because=because) if because in outcomes.UNAFFECTED:
                pass
            case event if isinstance(event, _ASIDES):
                yield from lines_of(event, change.before, change.after)


def _endings(passage: Passage) -> Iterator[Line]:
    bearers: dict[str, list[Creature]] = {}
    for account in passage.accounts.values():
        for name in () if events_of(account, e.Removed) else outcomes.ended_effects(account):
            bearers.setdefault(name, []).append(account.now)
    ended: dict[str, list[str]] = {}
    for name, group in bearers.items():
        on = (
            ""
            if isinstance(passage.opening, e.SkipBegan)
            else f" on {group_name(passage.after, group)}"
        )
        ended.setdefault(on, []).append(name)
    for on, names in ended.items():
        yield Line(f"{sentence(listed(names))} {'end' if len(names) > 1 else 'ends'}{on}.", "quiet")


def _line(telling: _Telling, group: list[Creature], state: State) -> Line:
    name, plural = sentence(group_name(state, group)), len(group) > 1
    if not plural:
        name = group[0].name
    doings, standing = list(telling.doings), list(telling.standing)
    if not telling.hit_points:
        doings, standing = doings + standing, []
    sentences = []
    if telling.rolls:
        verb, _, rest = telling.rolls.partition(" ")
        sentences += [telling.opening, f"{name} {_spoken(Phrase(verb, rest), plural)}"]
    else:
        sentences.append(telling.opening)
    if doings and sentences[-1]:
        sentences[-1] += f": {_joined(map(_bare, doings))}"
    elif doings:
        sentences.append(f"{name} {_predicate(doings, plural)}")
    if telling.hit_points:
        subject = "" if any(sentences) else f"{name}: "
        sentences.append(subject + _joined([telling.hit_points, *map(_bare, standing)]))
    texts = [f"{each}." for each in sentences if each] + [each.text for each in telling.asides]
    tones = [each.tone for each in (*telling.doings, *telling.standing)]
    return Line(" ".join(texts), gravest([*tones, *(each.tone for each in telling.asides)]))


def _joined(parts: Iterable[str]) -> str:
    return ", ".join(parts)


def _bare(phrase: Phrase) -> str:
    return phrase.rest if phrase.verb in _UNSPOKEN_VERBS else _spoken(phrase, False)


def _spoken(phrase: Phrase, plural: bool) -> str:
    verb = _PLURALS.get(phrase.verb, phrase.verb.removesuffix("s")) if plural else phrase.verb
    return f"{verb}{'' if phrase.rest.startswith(':') else ' '}{phrase.rest}".rstrip()


def _predicate(phrases: list[Phrase], plural: bool) -> str:
    """`takes 4 fire and 2 Con damage, is stunned`: a verb isn't said twice running."""
    runs = groupby(phrases, lambda each: each.verb)
    merged = (Phrase(verb, listed(each.rest for each in run)) for verb, run in runs)
    return listed(_spoken(each, plural) for each in merged)
