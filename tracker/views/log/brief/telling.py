"""All that a passage says of one creature, and the line that says it."""

from collections.abc import Iterator

from msgspec import Struct

from rules.model import events as e
from rules.model.creature import Creature
from rules.model.state import State
from rules.near_death import DEBILITATED
from tracker.views.groups import group_name
from tracker.views.lines import TONES_BY_GRAVITY, Line, gravest, sentence
from tracker.views.log.brief import conditions, rolls, wounds
from tracker.views.log.brief.passages import Account, Passage
from tracker.views.log.campaign import departure, entrance
from tracker.views.log.narrator import lines_of
from tracker.views.log.phrases import Phrase, defence, predicate, results

# Rare enough that their own sentences serve.
_ASIDES = (
    *(e.PowerPointsChanged, e.FallChanged, e.RisingChanged, e.RestChanged),
    *(e.SheetChanged, e.Relabelled, e.Stocked, e.Compelled),
)
_TOLD_BY_A_MANOEUVRE = (
    *("grappling", "pinned", "feinted", "off guard", "disarmed"),
    *("assisted", "guarded", "mounted"),
)


class Telling(Struct, frozen=True):
    """What is said of a creature, without its name, so that those who fared alike share a line."""

    deeds: str = ""  # "Brom trips Orc"
    saves: tuple[Phrase, ...] = ()  # which the outcomes follow from
    outcomes: tuple[Phrase, ...] = ()
    hit_points: str = ""
    standing: tuple[Phrase, ...] = ()
    defences: tuple[Phrase, ...] = ()
    asides: tuple[Line, ...] = ()

    def line(self, group: list[Creature], state: State) -> Line:
        plural = len(group) > 1
        name = sentence(group_name(state, group)) if plural else group[0].name
        outcomes = self.outcomes if self.hit_points else self.outcomes + self.standing
        sentences = [self.deeds] if self.deeds else []
        if self.saves:
            sentences.append(f"{name} {predicate(self.saves, plural)}")
        if outcomes and self.saves:
            sentences[-1] += f": {', '.join(results(outcomes))}"
        elif outcomes:
            sentences.append(f"{name} {predicate(outcomes, plural)}")
        if self.hit_points:
            subject = "" if outcomes or self.saves else f"{name}: "
            sentences.append(subject + ", ".join([self.hit_points, *results(self.standing)]))
        if self.defences:
            sentences.append(f"{name} {predicate(self.defences, plural)}")
        texts = [f"{each}." for each in sentences] + [each.text for each in self.asides]
        tones = [each.tone for each in (*self.outcomes, *self.standing, *self.defences)]
        return Line(" ".join(texts), gravest([*tones, *(each.tone for each in self.asides)]))


def telling_of(account: Account, passage: Passage) -> Telling:
    removal = (departure(account.was),) if account.events(e.Removed) else ()
    if removal and account.now.hp == account.was.hp:
        return Telling(outcomes=removal)
    unsaid = _unsaid(account, passage)
    standing = (*conditions.standing(account, unsaid), *removal)
    outcomes = tuple(_outcomes(account, passage, unsaid))
    if arrivals := account.events(e.Added):
        # What it brings with it is on its row.
        outcomes, standing = (entrance(arrivals[0]),), removal
    # In the thick of an action, a save that was made is no news beside one that failed.
    failed = [] if passage.is_skip else [each for each in account.saves if not each.passed]
    is_plain = bool(account.swings and outcomes and failed)
    saves = tuple(rolls.saves(failed or account.saves, None if is_plain else passage.action))
    if passage.is_skip:
        saves, outcomes = (), saves + outcomes
    elif account.wounded_before_saving:
        saves, outcomes = (), outcomes[:1] + saves + outcomes[1:]
    return Telling(
        rolls.deeds_text(account.deeds, passage.after),
        saves,
        outcomes,
        wounds.hit_points_text(account),
        standing,
        tuple(_defences(account)),
        tuple(dict.fromkeys(_asides(account))),
    )


def _unsaid(account: Account, passage: Passage) -> list[str]:
    unsaid = [DEBILITATED] if account.now.dying else []
    if any(each.deeds for each in passage.accounts.values()):
        unsaid += _TOLD_BY_A_MANOEUVRE
    if account.swings:
        unsaid.append("feinted")
    if any(deed.manoeuvre.kind == "stand" for deed in account.deeds):
        unsaid.append("prone")
    return unsaid


def _outcomes(account: Account, passage: Passage, unsaid: list[str]) -> Iterator[Phrase]:
    yield from wounds.damage(account)
    if account.events(e.Revived):
        yield Phrase("lives", "again", "good")
    subjects = wounds.ebb_and_flow, wounds.scores, wounds.spells, wounds.levels
    phrases = (phrase for subject in subjects for phrase in subject(account))
    yield from sorted(phrases, key=lambda each: TONES_BY_GRAVITY.index(each.tone))
    if not account.now.death:
        yield from conditions.begun(account, passage.after, unsaid)
        yield from conditions.worn(account)


def _defences(account: Account) -> Iterator[Phrase]:
    met = account.events(e.Unaffected)
    for because in dict.fromkeys(each.because for each in met):
        yield defence(because, (each.what for each in met if each.because == because))


def _asides(account: Account) -> Iterator[Line]:
    for change in account.changes:
        if isinstance(change.event, _ASIDES):
            yield from lines_of(change.event, change.before, change.after)
