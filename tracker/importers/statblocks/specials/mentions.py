"""What the other parts of a block say about an ability."""

import re
from collections.abc import Iterable, Iterator

from rules.abilities.tree import calls_in, walk
from rules.model.ability import Ability, DealDamage
from rules.srd.defences import WEAPON_TYPES
from tracker.content.usual import wordings
from tracker.importers.statblocks.specials.subject import Subject, pattern
from tracker.sheets.vocabulary import ENERGIES


def mentions_of(subject: Subject, read: Ability | None, others: Iterable[Subject]) -> list[str]:
    """Returns each sentence of theirs that speaks of it, under its paragraph's title."""
    own_name = re.match(r"([\w' -]{4,40}):", subject.text)  # as in `Purple Pox: injury; …`
    names = (subject.name, *subject.riders, *(own_name.groups() if own_name else ()))
    related = (words for key, words in wordings("mentions").items() if key in subject.name.split())
    named = (rf"\b{re.escape(name.lower())}(?:s|ed|ing|ous|ped|ping|bing)?\b" for name in names)
    speaks_of_it = re.compile("|".join((*named, *related, *_recastings(subject, read))))
    passing = pattern(wordings("passing")["words"])
    is_bodily = read is not None and read.trigger in ("hit", "all-hit", "grapple")
    found = []
    for other in (x for x in others if x.name != subject.name and not _is_part_of(subject, x)):
        sentences = re.split(r"(?<=\.) (?=[A-Z])", other.text or f"{other.name} {other.aside}")
        # All of a paragraph `Acid` is about the acid of its body.
        title = f"{other.name}: " * (is_bodily and other.name in ENERGIES)
        told = [x for x in sentences if speaks_of_it.search(title + passing.sub("", x.lower()))]
        if told:
            found.append(f"{other.name.capitalize()}: " * bool(other.text) + " ".join(told).strip())
    return found


def _is_part_of(subject: Subject, other: Subject) -> bool:
    """Tells whether it was read with the subject, as in `4d6 fire plus choking soot`."""
    return other.name in subject.aside and other.name not in ENERGIES


def _recastings(subject: Subject, ability: Ability | None) -> Iterator[str]:
    """Yields the patterns of sentences that may change what kind of damage it deals."""
    outcomes = ability.outcomes if ability else ()
    parts = (part for each in walk(outcomes) if isinstance(each, DealDamage) for part in each.parts)
    kinds = {kind for part in parts for kind in part.kinds}
    if subject.name == "grab":  # A hold deals the energy of the attack that won it.
        held = (part for hit in subject.carriers() for part in hit.damage)
        kinds.update(kind for part in held for kind in part.kinds if kind in ENERGIES)
    sentences = wordings("recasting")
    energy = pattern(sentences["energy"]).pattern
    yield from (energy.replace("@", kind) for kind in kinds & {*ENERGIES})
    if not kinds.isdisjoint(WEAPON_TYPES) or any(calls_in(outcomes, "rake")):
        yield sentences["blow"]
