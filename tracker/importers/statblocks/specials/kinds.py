"""Which reader takes an ability, by its name or by the telling words of its text."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from tracker.importers.statblocks.specials import (
    afflictions,
    blows,
    breath,
    holds,
    omissions,
    phrases,
    reactions,
    spell_likes,
)
from tracker.importers.statblocks.specials.general import read_general
from tracker.importers.statblocks.specials.one_line import read_one_line
from tracker.importers.statblocks.specials.subject import Draft, Subject

Reader = Callable[[Subject], Draft | list[Draft] | None]

# A trait or another key of the sheet does the work of these.
_HELD_BY_SHEET = (
    r"pounce|ferocity|fast healing|regeneration|(?:improved )?evasion|uncanny dodge|natural cunning"
    r"|blindsight|blindsense|tremorsense|darkvision|scent|turn resistance|damage reduction"
    r"|(?:immunity|vulnerability) to (?:acid|cold|electricity|fire|sonic)"
)
_BY_NAME: Mapping[str, Reader] = {
    r"(?:improved )?grab": holds.read_grab,
    r"constrict(?:ion)?": holds.read_constrict,
    r"swallow(?: whole)?": holds.read_swallow,
    r"trip": holds.read_trip,
    r"push": holds.read_push,
    r"rake": holds.read_rake,
    r"blood drain": holds.read_blood_drain,
    r"webs?": holds.read_web,
    r"engulf": holds.read_engulf,
    r"rend": blows.read_rend,
    r"powerful charge": blows.read_charge,
    r"sneak attack": blows.read_sneak_attack,
    r"smite (?:good|evil)": blows.read_smite,
    r"trampl(?:e|ing)": blows.read_trample,
    r"burn": blows.read_burn,
    r"bleed(?:ing(?: \w+)?)?|wounding|\w+ wounds?": blows.read_wound,
    r"energy drain": blows.read_energy_drain,
    r"create spawn": blows.read_spawn,
    r"\w+ mastery": blows.read_mastery,
    r"rage|\w+ frenzy": reactions.read_rage,
    r"split": reactions.read_split,
    r"(?:natural|greater) invisibility": reactions.read_invisibility,
    r"amorphous|(?:\w+ )?immunities": reactions.read_immunities,
    r"single actions only": lambda _: Draft.of("on always", "no full-attack"),
    r"displacement": reactions.read_displacement,
    r"immunity to magic|magic immunity": reactions.read_magic_immunity,
    r"crush|tail sweep": breath.read_bulk,
    r"frightful presence": breath.read_frightful_presence,
    r"summon(?: \w+){0,3}": spell_likes.read_summons,
    r"poison|venom|toxin": afflictions.read_poison,
}
_BY_WORDS: Mapping[str, Reader] = {
    r"types? of breath weapon, an? (?:line|cone)": breath.read_dragon_breath,
    r"\binitial (?:and secondary )?damage|\bfrequency 1/r": afflictions.read_poison,
    r"^(?:(?! save or ).)*\b(?:incubation|onset)\b": afflictions.read_disease,
}


def drafts_of(subject: Subject, others: Mapping[str, Subject]) -> list[Draft]:
    """Returns the readings of an ability, or none if it isn't understood."""
    if re.fullmatch(_HELD_BY_SHEET, subject.name):
        return [Draft(())]
    if subject.name == "attach":
        found: Draft | list[Draft] | None = holds.read_attach(subject, others.get("blood drain"))
    elif subject.name == "blood drain" and "attach" in others:
        found = Draft(())
    else:
        found = _reader_for(subject)(subject)
    return [found] if isinstance(found, Draft) else found or []


def _reader_for(subject: Subject) -> Reader:
    named = (read for name, read in _BY_NAME.items() if re.fullmatch(name, subject.name))
    worded = (read for words, read in _BY_WORDS.items() if re.search(words, subject.words))
    read = next(named, None) or next(worded, None)
    return partial(_read_as_kind, read) if read else _read_any


def _read_as_kind(read: Reader, subject: Subject) -> Draft | list[Draft] | None:
    """Runs the reader of one kind, and flags the reading if the paragraph has more harm."""
    found = read(subject)
    own_dice = subject.dice or phrases.dice_in(subject.aside)  # They overrule the paragraph's.
    if not isinstance(found, Draft) or not (found.whole and found.clauses) or own_dice:
        return found
    dropped = omissions.leaves_out_harm("; ".join(found.clauses), subject.text)
    return omissions.in_part(found) if dropped else found


def _read_any(subject: Subject) -> Draft | None:
    if blows.is_in_attack_lines(subject):
        return Draft(())
    return read_one_line(subject) or spell_likes.read_as_spell(subject) or read_general(subject)
