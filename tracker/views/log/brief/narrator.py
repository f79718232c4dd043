"""Puts each passage into lines: one for each creature, or one for all that fared alike."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.model import events as e
from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from tracker.views.english import with_numeral
from tracker.views.groups import group_name
from tracker.views.lines import Line, Tone, counted, date, gravest, listed, name_of, sentence
from tracker.views.log.aftermath import after_fight
from tracker.views.log.brief import conditions, rolls
from tracker.views.log.brief.passages import Account, Action, Passage, passages_of
from tracker.views.log.brief.telling import Telling, telling_of
from tracker.views.log.narrator import lines_of, narrate
from tracker.views.log.phrases import results
from tracker.views.log.rolls import totals_texts

WIDTH = 76  # of the log on the smallest screen
_MOST_INITIATIVES = 4


def narrate_briefly(state: State, events: Iterable[e.Event]) -> list[Line]:
    """Tells what the events came to. `state` is the one before them."""
    events = tuple(events)
    # A command that only rolls dice has nothing else to show.
    return outcome_lines(state, events) or narrate(state, events)


def outcome_lines(state: State, events: tuple[e.Event, ...]) -> list[Line]:
    passages = passages_of(state, events)
    turns = [each for each in passages if isinstance(each.opening, e.TurnBegan)]
    lines: list[Line] = []
    for passage in passages:
        if isinstance(passage.opening, Action):
            lines += _action_lines(passage)
            continue
        if passage in turns[:-1]:
            passage.leave_out(_only_bleeds)
        if passage.opening and passage not in turns[:-1]:
            lines += lines_of(passage.opening, passage.before, passage.after)
        lines += _body(passage)
    after = passages[-1].after
    if any(isinstance(event, e.FightEnded) for event in events):
        lines += after_fight(after)
    if any(isinstance(event, e.ClockAdvanced) for event in events):
        lines.append(Line(f"It is now {date(after)}.", "quiet"))
    return lines


def _only_bleeds(account: Account) -> bool:
    """Tells whether it is a fallen foe that lost its point or stabilised, and no more."""
    causes = {each.cause for each in account.events(e.HpChanged)}
    is_fallen = account.was.side == "foe" and account.was.out_cold and account.now.out_cold
    return is_fallen and causes <= {"bleeding"} and account.was.effects == account.now.effects


def _action_lines(passage: Passage) -> list[Line]:
    if shared := _shared_effect(passage):
        return [shared, *(each for each in passage.entries if isinstance(each, Line))]
    lead, body = _lead(passage), list(_body(passage))
    if _is_an_attack(passage):
        return body
    if passage.accounts and len(body) == 1 and len(joined := f"{lead}. {body[0].text}") <= WIDTH:
        return [Line(joined, body[0].tone)]
    opening = passage.opening
    if isinstance(opening, e.AbilityUsed) and (opening.applied or not passage.accounts):
        lead += _on(passage, opening.targets)
    return [Line(f"{lead}."), *body]


def _lead(passage: Passage) -> str:
    name = with_numeral(passage.action)
    match passage.opening:
        case e.SpellCast(who, works=works):
            return f"{name_of(passage.before, who)} casts {name}{'' if works else ', but it fails'}"
        case e.SpellDismissed(who, spell):
            return f"{name_of(passage.before, who)} dismisses {with_numeral(spell)}"
        case e.AbilityUsed(by=by, applied=False):
            most = passage.turns_hit_dice
            reach = "" if most is None else f" (up to {max(0, most)} HD)"
            return f"{name_of(passage.before, by)} uses {name}{reach}"
    return sentence(name)


def _on(passage: Passage, targets: Iterable[CreatureId]) -> str:
    group = _known(passage, targets)
    match passage.opening:
        case e.SpellCast(who=user) | e.AbilityUsed(by=user, applied=False):
            if [each.id for each in group] == [user]:
                return ""
    return f" on {group_name(passage.after, group)}" if group else ""


def _is_an_attack(passage: Passage) -> bool:
    """Tells whether the spell is its own weapon, as a ray is, so its hits name it."""
    attacks = (each.attack for account in passage.accounts.values() for each in account.swings)
    return any(isinstance(each, e.Attacked) and each.weapon == passage.action for each in attacks)


def _shared_effect(passage: Passage) -> Line | None:
    """Returns a line such as `Mira casts haste on the party.`, if that is all it did."""
    accounts, effects = list(passage.accounts.values()), set()
    for account in accounts:
        telling, new = telling_of(account, passage), conditions.new_effects(account)
        is_all = telling == Telling(outcomes=telling.outcomes[:1], hit_points=telling.hit_points)
        if not is_all or [(each.name, each.conditions) for each in new] != [(passage.action, ())]:
            return None
        if account.swings or account.events(e.Added) or conditions.ended_effects(account):
            return None
        effects.add((conditions.lasting(new[0], account.now, passage.after), telling.hit_points))
    if len(effects) != 1:
        return None
    lasts, hit_points = effects.pop()
    text = f"{_lead(passage)}{_on(passage, passage.accounts)}{lasts}."
    return Line(f"{text} {hit_points}." if hit_points else text)


def _body(passage: Passage) -> Iterator[Line]:
    yield from _initiatives(passage)
    tellings = {who: telling_of(each, passage) for who, each in passage.accounts.items()}
    alike: dict[Telling, list[Creature]] = {}
    for who, account in passage.accounts.items():
        if not account.swings:
            alike.setdefault(tellings[who], []).append(account.now)
    for entry in passage.entries:
        if isinstance(entry, Line):
            yield entry
        elif entry is not passage.accounts[entry.now.id]:
            yield telling_of(entry, passage).line([entry.now], passage.after)
        elif entry.swings:
            yield from _attack_lines(entry, tellings[entry.now.id], passage)
        elif (telling := tellings[entry.now.id]) in alike and telling != Telling():
            yield telling.line(alike.pop(telling), passage.after)
    yield from _endings(passage)
    yield from map(Line, totals_texts(passage.open_rolls, passage.after))


def _initiatives(passage: Passage) -> Iterator[Line]:
    summoned = {who for who, each in passage.accounts.items() if each.now.summoned}
    seated = sorted(
        (each for each in passage.seated if each.who not in summoned),
        key=lambda each: each.seat.place,
    )
    if len(seated) > _MOST_INITIATIVES:
        yield Line(f"Initiative is set for {counted(len(seated), 'creature')}.", "quiet")
    elif seated:
        places = (
            f"{name_of(passage.after, each.who)} on {each.seat.initiative}" for each in seated
        )
        yield Line(f"Initiative: {', '.join(places)}.")


def _attack_lines(account: Account, telling: Telling, passage: Passage) -> Iterator[Line]:
    """Tells the swings, with the hit points if nothing else moved them, and then the rest."""
    swings = account.swings
    # The touch that starts a manoeuvre goes without saying.
    if not account.deeds or any(each.wounds for each in swings):
        text = f"{_swings_text(account, passage)}."
        tone: Tone = "warning" if any(each.dealt for each in swings) else "plain"
        if telling.hit_points and not account.events(e.HpChanged):
            has_more = telling.deeds or telling.saves or telling.outcomes
            standing = () if has_more else telling.standing
            text += f" {', '.join([telling.hit_points, *results(standing)])}."
            tone = gravest([tone, *(each.tone for each in standing)])
            telling = replace(telling, hit_points="", standing=telling.standing[len(standing) :])
        yield Line(text, tone)
    if telling != Telling():
        yield telling.line([account.now], passage.after)


def _swings_text(account: Account, passage: Passage) -> str:
    swings, target = account.swings, account.now.name
    each_swing = rolls.swings_text(swings, passage.action)
    if _is_an_attack(passage):
        return f"{_lead(passage)} on {target}: {each_swing}"
    attackers = _known(passage, dict.fromkeys(each.attack.who for each in swings))
    names = group_name(passage.before, attackers)
    if len(attackers) > 1:
        return f"{sentence(names)} attack {target}: {each_swing}"
    single = len(swings) == 1 and rolls.single_swing_text(swings[0], names, target)
    return single or f"{names} attacks {target}: {each_swing}"


def _known(passage: Passage, ids: Iterable[CreatureId]) -> list[Creature]:
    """Finds the creatures, including those who arrived or left during the passage."""
    return [passage.after.creatures.get(who) or passage.before.creatures[who] for who in ids]


def _endings(passage: Passage) -> Iterator[Line]:
    bearers: dict[str, list[Creature]] = {}
    for account in passage.accounts.values():
        for name in conditions.ended_effects(account):
            bearers.setdefault(name, []).append(account.now)
    ended: dict[str, list[str]] = {}
    for name, group in bearers.items():
        on = "" if passage.is_skip else f" on {group_name(passage.after, group)}"
        ended.setdefault(on, []).append(name)
    for on, names in ended.items():
        yield Line(f"{sentence(listed(names))} {'end' if len(names) > 1 else 'ends'}{on}.", "quiet")
