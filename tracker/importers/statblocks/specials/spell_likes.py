"""Spell-like abilities, from their lists by frequency and from sentences that name a spell."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.model.ability import Ability
from rules.srd.casters import usual_level
from tracker.content.usual import usual
from tracker.importers.names import play_name, singular
from tracker.importers.statblocks.dragons import age_category
from tracker.importers.statblocks.specials import circumstances, phrases
from tracker.importers.statblocks.specials.likeness import (
    known_spell,
    plain_spell,
    spell_likened,
    spell_opening,
)
from tracker.importers.statblocks.specials.subject import Draft, Subject, keyed
from tracker.sheets.abilities import describe_ability
from tracker.sheets.phrases import first_group, mask_brackets, split_list

_FREQUENCY = re.compile(
    r"\b(?:at[ -]will|constant|always active|\d+/(?:day|week|hour|month|year)(?: each)?)"
    r"(?: ?[-:] ?|(?=[a-z]{3}))"  # A dash at the end of a wrapped line is taken for a hyphen.
    r"|\b(?:once|twice|\w+ times) (?:per|a) (?:day|week) ?[-:] ?"
    r"|\bfollowing (?:spell-like )?abilities(?: are always active[^:]*)?: "
)
_SUMMONED = (
    rf"(?:({phrases.AMOUNT}|{phrases.COUNT}|another|an?) )?([a-z ]+?)(?: with .*| \d+%.*|\.)?$"
)
_CONSTANT = r"continuous|constant|always (?:active|surrounds)"
_LONGEST_NAME = 6  # words


def read_spell_likes(subject: Subject, own_dcs: str) -> list[Draft]:
    """Reads the lists. `own_dcs` is any remark that gives it DCs of its own."""
    text = subject.words
    masked = mask_brackets(text)
    marks = list(_FREQUENCY.finditer(masked))
    drafts: list[Draft] = []
    levels = re.findall(r"\b(?:caster level|cl) (\d+)", text)
    shared = phrases.caster_level_in(re.sub(r"\(_*\)", "", masked))
    shared = shared or (levels[0] if marks and len(levels) == 1 else "")
    unlisted = text[: marks[0].start()] if marks else text
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    for mark, end in zip(marks, ends, strict=False):
        stop = re.search(r"\.(?: |$)|[;,] (?:caster level|cl) ", masked[mark.end() : end])
        listed = text[mark.end() : mark.end() + stop.start() if stop else end]
        unlisted += f". {text[mark.end() + len(listed) : end]}"
        outside = re.sub(r"\(_*\)", "", masked[mark.end() :])
        level = phrases.caster_level_in(outside) or shared
        limits = _limits(mark[0])
        found = filter(None, (_listed(subject, item, limits, level) for item in _items(listed)))
        whose = re.findall(r"[^.]*\balignment\b(?= can use)", text[: mark.start()])
        drafts += (
            each._replace(text=f"For {whose[-1].split(', ')[-1].strip()}.") if whose else each
            for each in found
        )
    for sentence in phrases.sentences(unlisted.replace(". the ability otherwise", ", which")):
        drafts += _in_sentence(subject, sentence, shared)
    return [_with_own_dc(draft, own_dcs) for draft in drafts]


def _in_sentence(subject: Subject, sentence: str, level: str) -> Iterator[Draft]:
    """Reads a sentence such as `It can use cure light wounds three times per day`."""
    clauses = sentence.split(" and ")
    if not all(map(phrases.limits_in, clauses)):
        clauses = [sentence]
    for clause in clauses:
        limits = phrases.limits_in(clause)
        spell = spell_likened(clause) or (spell_opening(clause) if len(clauses) > 1 else None)
        if spell and (limits or "at will" in clause) and not re.search(r"\d ?(?:points|%)", clause):
            own = phrases.caster_level_in(sentence) or level
            yield _cast(spell.name.lower(), clause, limits, own)._replace(
                text=sentence.capitalize()
            )
        elif limits:
            yield Draft((), subject.name, whole=False)


def _limits(frequency: str) -> list[str]:
    if rare := re.match(r"(\d+)/(month|year)", frequency):
        return [f"uses {rare[1]}"]
    return phrases.limits_in(frequency)


def _items(listed: str) -> Iterator[str]:
    """Splits a list, though a comma may be lost after a bracket or stand before `greater`."""
    items = split_list(listed, r"[,;](?! (?:greater|lesser|mass)(?: \(|[,;]|$))|(?<=\)) (?!as |\()")
    for item in (re.sub(r"^(?:and|or) ", "", each) for each in items):
        yield from _pair(item) or [item]


def _pair(item: str) -> list[str]:
    """Splits two spells that share a remark, and perhaps a first word."""
    names, bracket, remark = re.split(" as a | within ", item)[0].partition("(")
    first, *others = re.split(" and | or ", names.strip())
    seconds = (name for other in others[:1] for name in (other, f"{first.split()[0]} {other}"))
    second = next(filter(known_spell, seconds), None) if first and known_spell(first) else None
    return [f"{name} {bracket}{remark}" for name in (first, second)] if second else []


def _listed(subject: Subject, item: str, limits: list[str], level: str) -> Draft | None:
    name, _, aside = item.partition("(")
    name = re.sub(r"(?<=/) |[*\"]| (?:as (?:the|a)|within) .*", "", name).strip()
    name = " ".join(reversed(name.split(", ")))
    if 0 < age_category(subject.sheet.name) < age_category(aside):
        return None
    level = level or _dragon_level(subject)
    if not re.fullmatch(r"[a-z][a-z' /-]*", name) or len(name.split()) > _LONGEST_NAME:
        return Draft((), subject.name, whole=False)
    return _cast(name, item + _dc_by_level(subject, name), limits, level)


def _dc_by_level(subject: Subject, name: str) -> str:
    """Returns the DC from one for all, or from `DC 13 + spell level` if Cha gives another."""
    if flat := first_group(r"[.;,] save (dc \d+)\.?$", subject.text):
        return f" {flat}"
    base = first_group(r"\bdcs?(?: is| are)? (\d+) ?\+ ?spell level", subject.text)
    spell = known_spell(plain_spell(name)[0])
    if not (base and spell and spell.levels) or int(base) == 10 + subject.sheet.modifier("cha"):
        return ""
    return f" dc {int(base) + usual_level(spell)}"


def _dragon_level(subject: Subject) -> str:
    """Returns a dragon's age category, or its level as a sorcerer if that is higher."""
    age = age_category(subject.sheet.name) if subject.sheet.type == "dragon" else 0
    return str(max(age, subject.sheet.caster_level or 0)) if age else ""


def _cast(name: str, words: str, limits: list[str], level: str) -> Draft:
    spell, metamagic = plain_spell(name)
    remark = re.sub(r"(?:save )?dc \d+|caster level \w+", "", first_group(r"\((.*)\)", words))
    return Draft.of(
        *limits,
        f"casts {spell}",
        keyed("metamagic", *metamagic),
        keyed("cl", phrases.caster_level_in(words) or level),
        keyed("dc", phrases.dc_in(words)),
        name=name,
    )._replace(text=remark.strip(" ,;").capitalize())


def _with_own_dc(draft: Draft, remarks: str) -> Draft:
    if not remarks:
        return draft
    own = re.findall(r"([a-z' /-]{1,60}?)(?: ability)? \(dc (\d+)\)", remarks)
    dc = next((dc for what, dc in own if f" {what}".endswith(f" {draft.name}")), "")
    if not dc and not re.search(r"spell-like abilities is \d+ \+ spell level", remarks):
        return draft
    others = (clause for clause in draft.clauses if not clause.startswith("dc "))
    return draft._replace(clauses=tuple(filter(None, (*others, keyed("dc", dc)))))


def _spell_meant(subject: Subject) -> Ability | None:
    text = subject.words
    itself = rf"as (?:the|an?) (?:itself )?spell|\buse itself|{_CONSTANT}"
    spell = known_spell(subject.name)
    if spell and re.search(itself, text.replace(subject.name, "itself")):
        return spell
    likened = first_group(
        r"(?:identical (?:with|to)|^as|, as the|works? (?:just )?like (?:an?|the)) (.+)", text
    )
    return spell_opening(re.sub(r"^the |[,.].*", "", likened))


def read_as_spell(subject: Subject) -> Draft | None:
    """Reads an ability that is a spell by another name."""
    text, spell = subject.words, _spell_meant(subject)
    if not spell or phrases.dice_in(text) or re.search(r"\bexcept\b| or \w+ \w+ spell", text):
        return None
    level, limits = phrases.caster_level_in(text) or _dragon_level(subject), phrases.limits_in(text)
    if re.search(r"caster level equals [\w' ]{0,30}\b(?:hd|hit dice)", text):
        level = str(subject.sheet.level)
    dc = subject.dc or phrases.dc_in(text)
    lasts = phrases.duration_in(first_group(r"((?:duration of| save or) [^.]*)", text))
    constant = spell.harmless and re.search(_CONSTANT, text)
    as_cast = subject.mark != "su" or not (level or dc)
    if not spell.outcomes or (as_cast and not (lasts or constant)):
        if "per age category" in text:
            limits = [f"{age_category(subject.sheet.name)}/day"]
        return Draft.of(*limits, f"casts {spell.name.lower()}", keyed("cl", level), keyed("dc", dc))
    tags = tuple(tag for tag in spell.tags if tag != "gestures")
    resistible = spell.resistible and subject.mark != "su"
    own = replace(spell, name="x", levels={}, resistible=resistible, tags=tags, text="")
    if "gaze" in subject.name:
        own = replace(own, targets=None, tags=(*own.tags, "gaze"))
    if constant:
        own = replace(own, trigger="always", duration=None, targets=None, area=False)
    return Draft.of(
        "on exposure" if "gaze" in subject.name else "",
        *limits,
        keyed("cl", level),
        keyed("dc", dc),
        keyed("duration", lasts),
        circumstances.immunity_in(text),
        _clauses_of(replace(own, duration=None) if lasts else own),
    )


def _clauses_of(ability: Ability) -> str:
    return describe_ability(ability).partition(": ")[2]


def read_summons(subject: Subject) -> Draft | None:
    offer = first_group(r"\bsummon (?:up to )?(.*)", subject.opening)
    offer = re.sub(r",? (?:up to )?(?:once|twice|\w+ times) (?:per|a) day.*|\bother ", "", offer)
    if subject.aside:
        offer = re.sub(r"(\d+)%", r"\1% chance", re.sub(r"^level \d+, ", "", subject.aside))
    options: dict[str, str] = {}
    count = ""
    pieces = split_list(re.sub(r", much as though.*? but", "", offer), r",? or |, ")
    for place, piece in enumerate(pieces):
        found = re.match(_SUMMONED, piece)
        if not found or not (count := found[1] or count):
            return None
        several = phrases.number(count.replace("another", "1"))
        kind = found[2] if several == "1" else singular(re.sub(r"(?<=ou)s$", "", found[2]))
        if "same variety" in kind:
            kind = play_name(subject.sheet.name).lower()
        chance = first_group(r"(\d+)%", " ".join(pieces[place:]))
        if (
            "per day" in kind
            or len(kind.split()) > 3
            or (not chance and re.search(r"%|attempt|chance", subject.words))
        ):
            return None
        summons = f"summon {several} {kind} for {usual('summon')['lasts']}"
        options[kind] = f"once: chance {chance}: {summons}" if chance else f"once: {summons}"
    does = [f"as {kind}: {each}" for kind, each in options.items()]
    does = list(options.values()) if len(options) == 1 else does
    return Draft.of(*phrases.limits_in(subject.words), "harmless", *does) if options else None
