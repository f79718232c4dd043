"""`info`: a spell, a condition, a feat, a rule or a creature, by name or by search."""

import re
from collections.abc import Iterator
from random import Random

from rules.abilities.uses import abilities_of
from rules.decide import Decided, decide
from rules.evolve import fold
from rules.model.ability import Ability
from rules.model.commands import Add, Apply
from rules.model.creature import Creature
from rules.model.effect import Origin
from rules.model.metamagic import name_key
from rules.model.state import Recruit, State
from rules.prospects import prospect
from rules.refusal import Refusal, did_you_mean
from rules.rulebook import RULES
from rules.srd.conditions import CONDITIONS
from tracker.content.catalogue import catalogue
from tracker.content.entries import ContentEntry
from tracker.content.perils import PerilKind
from tracker.grammar import values
from tracker.grammar.ability_names import pick_ability
from tracker.grammar.requests import ShowInfo
from tracker.grammar.spell_names import numbered_spell, whole_name
from tracker.importers.rule_texts import RuleText, RuleTexts
from tracker.session.info_features import feature_lines, feature_names, feature_summary
from tracker.session.replies import Told
from tracker.session.user_files import UserFiles
from tracker.store.dice_source import TableDice
from tracker.views.abilities.reference import SCHOOLS, fact_lines
from tracker.views.creatures.own_abilities import in_use, limit_text
from tracker.views.creatures.perils import (
    peril_lines,
    peril_list,
    peril_names,
    peril_summary,
    perils_named,
)
from tracker.views.creatures.sheet import sheet_lines
from tracker.views.items import item_lines, items_like
from tracker.views.lines import Line, sentence

_MOST_FOUND, _MOST_TEXTS, _MOST_RELATED = 40, 3, 6
_NO_TEXTS = "For the SRD's full texts, run: roundkeeper library add srd"


def info(state: State, request: ShowInfo) -> Told:
    told = _look_up(state, request)
    if request.caster_level and not _entries_named(told.title.lower()):
        raise Refusal("cl= is for one spell or ability, looked up by its name. Leave it out.")
    return told


def _look_up(state: State, request: ShowInfo) -> Told:
    if request.who is not None:
        return _about_creature(state, state.creatures[request.who], request.words)
    words, texts = request.words, RuleTexts()
    if listing := re.fullmatch(r"(traps|hazards)(?: (?:cr ?)?(\S+))?", words.lower()):
        kind: PerilKind = "traps" if listing[1] == "traps" else "hazards"
        return Told(sentence(words), peril_list(kind, listing[2]))
    names = _our_names()
    name = whole_name(words, names) or numbered_spell(words, names)
    monster = _library_lines(words)
    if name is None and monster:
        return Told(sentence(words), monster + _named_after(words, names))
    if name is None and (item := item_lines(words)):
        return Told(sentence(words), item + (_text_lines(texts, words) if texts.names() else []))
    if name is None and not texts.find(words):
        if listed := _spell_list(words):
            return Told(sentence(words), listed)
        found = _starting_so(words, names)
        # Traps and items that are named after a spell don't hide it: `info fireb`.
        spells = values.matches(words, catalogue("spells").names())
        if len(spells) == 1 and words.lower() not in values.words_of(spells[0]):
            found = spells
        elif len(found) != 1 or items_like(words):
            return _search(words, found, texts)
        name = found[0]
    lines = [*_our_lines(name, request.caster_level)] if name else []
    lines += _spell_list(name) if name and name.endswith(" domain") else monster
    title = name or words
    return Told(sentence(title), lines + _text_lines(texts, title) + _see_also(texts, title))


def _library_lines(words: str) -> list[Line]:
    """Returns the sheet of the library's creature of just that name, if there is one."""
    files = UserFiles()
    if not files.has_creature(words):
        return []
    arrival = Add((Recruit(files.equipped(files.creature(words))),))
    outcome = decide(State(), arrival, TableDice(Random(0)))
    if not isinstance(outcome, Decided):
        return []
    state = fold(State(), outcome.events)
    creature = next(iter(state.creatures.values()))
    return [Line(f"{creature.name}, in the library", "heading"), *sheet_lines(state, creature)]


def _named_after(kind: str, names: list[str]) -> list[Line]:
    found = [name for name in names if set(values.words_of(kind)) <= set(values.words_of(name))]
    return [Line(f"See also: {'; '.join(found[:_MOST_RELATED])}.", "quiet")] if found else []


def _see_also(texts: RuleTexts, title: str) -> list[Line]:
    """Lists longer titles with the same words, under which the wanted rule may be."""
    typed, key = values.words_of(title), name_key(title)
    longer = (each for each in texts.names() if name_key(each) != key)
    titles = [each for each in longer if values.start_words_of(typed, each)][:_MOST_RELATED]
    return [Line(f"See also: {'; '.join(titles)}.", "quiet")] if titles else []


def _our_names() -> list[str]:
    names = (*CONDITIONS, *catalogue("spells").names(), *catalogue("abilities").names())
    return list(dict.fromkeys((*names, *feature_names(), *peril_names())))


def _starting_so(words: str, names: list[str]) -> list[str]:
    typed = values.words_of(words)
    return values.matches(words, names) or [n for n in names if values.start_words_of(typed, n)]


def _entries_named(name: str) -> list[ContentEntry]:
    both = (catalogue("spells").entries, catalogue("abilities").entries)
    return [entries[name] for entries in both if name in entries]


def _our_lines(name: str, caster_level: int | None) -> Iterator[Line]:
    if name in CONDITIONS:
        yield Line(f"{sentence(name)}, a condition", "heading")
        yield Line(sentence(CONDITIONS[name].summary))
    for entry in _entries_named(name):
        ability = entry.ability
        origin = Origin(level=caster_level, dc=ability.dc) if caster_level else None
        yield Line(f"{sentence(name)}, {'a spell' if ability.levels else 'an ability'}", "heading")
        yield from fact_lines(ability, entry.facts, origin)
    yield from feature_lines(name)
    for peril in perils_named(name):
        yield from peril_lines(peril)


def _text_lines(texts: RuleTexts, title: str) -> list[Line]:
    found = texts.find(title)
    if not found and not texts.names():
        return [Line(_NO_TEXTS, "quiet")]
    # The texts' own key takes `flesh to stone` for `stone to flesh`.
    found = [each for each in found if name_key(each.title) == name_key(title)] or found
    lines = []
    for text in found[:_MOST_TEXTS]:
        lines += [Line(_heading(text), "heading"), *map(Line, text.text.splitlines())]
    return lines


def _heading(text: RuleText) -> str:
    return f"{text.title} ({text.section or text.page})"


def _summary(name: str) -> Line:
    if name in CONDITIONS:
        return Line(f"{name}: {CONDITIONS[name].summary}")
    entries = _entries_named(name)
    if not entries and perils_named(name):
        return Line(f"{name}: {peril_summary(name)}")
    summary = entries[0].facts.get("summary", "") if entries else feature_summary(name)
    return Line(f"{name}: {summary}".removesuffix(": "))


def _spell_list(words: str) -> list[Line]:
    """Lists the spells that `wizard 3`, `fire domain` or `necromancy` asks for."""
    typed = [word for word in words.lower().split() if word not in ("spells", "level", "domain")]
    level = int(typed.pop()) if len(typed) == 2 and typed[1] in tuple("0123456789") else None
    if len(typed) != 1:
        return []
    group, spells = typed[0], catalogue("spells").entries.values()
    if group in SCHOOLS and level is None:
        return [
            _summary(name) for name in sorted(each.name for each in spells if _is_of(each, group))
        ]
    listed = sorted((each.levels[group], each.name) for each in spells if group in each.levels)
    return [Line(f"{own} {_summary(name).text}") for own, name in listed if level in (None, own)]


def _is_of(spell: ContentEntry, school: str) -> bool:
    """Tells whether the spell is of the school. A broken entry is of none."""
    try:
        return school in spell.ability.tags
    except Refusal:
        return False


def _search(words: str, by_name: list[str], texts: RuleTexts) -> Told:
    """Searches our names first, then the SRD's texts, and then our summaries."""
    in_texts = texts.search(words)
    titles = list(dict.fromkeys(text.title for text in in_texts))
    meant = titles if len(titles) == 1 else values.matches(words, titles)
    if not by_name and len(meant) == 1:
        return Told(meant[0], _text_lines(texts, meant[0]))
    summaries = {name: _summary(name) for name in _our_names()}
    typed = values.words_of(words)
    by_summary = (n for n, line in summaries.items() if values.start_words_of(typed, line.text))
    in_name = (name for name in summaries if values.start_words_of(typed, name))
    found = {name_key(name): summaries[name] for name in (*by_name, *in_name)}
    ours = {name_key(name): line for name, line in summaries.items()}
    for text in in_texts:
        key = name_key(text.title)
        found.setdefault(key, ours.get(key) or Line(f"{text.title} ({text.kind})"))
    for line in items_like(words):
        found.setdefault(name_key(line.text.partition(":")[0]), line)
    for name in by_summary:
        found.setdefault(name_key(name), summaries[name])
    if not found:
        advice = did_you_mean(words, (*summaries, *texts.names()))
        broken = (each for kind in ("spells", "abilities") for each in catalogue(kind).problems)
        advice = next((f" {each}" for each in broken), advice)
        advice = advice or ("" if texts.names() else f" {_NO_TEXTS}")
        raise Refusal(f"Nothing is known of '{words[:40]}'.{advice}")
    lines = list(found.values())
    if (more := len(lines) - _MOST_FOUND) > 0:
        lines[_MOST_FOUND:] = [Line(f"And {more} more. Add a word to narrow it.", "quiet")]
    return Told(f"Found for {words}", lines)


def _about_creature(state: State, creature: Creature, words: str) -> Told:
    own = abilities_of(creature, RULES)
    if not words:
        related = _named_after(creature.sheet.name.rstrip(" 0123456789"), _our_names())
        return Told(creature.name, sheet_lines(state, creature) + related)
    held = {each.name.partition(" (")[0] for each in creature.sheet.features}
    if not _starting_so(words, list(own)) and (found := values.matches(words, sorted(held))):
        lines = [line for name in found for line in feature_lines(name)]
        return Told(f"{creature.name}: {', '.join(found)}", lines)
    spells = catalogue("spells")
    if _starting_so(words, list(own)) or not values.matches(words, spells.names()):
        ability = pick_ability(words, own, creature.name)
        return Told(f"{creature.name}: {ability.name}", _ability_lines(state, creature, ability))
    entry = spells.entries[values.pick(words, list(spells.names()), "spell")]
    cast = prospect(state, Apply(entry.ability, (), creature.id), 0)
    lines = fact_lines(entry.ability, entry.facts, cast.use.origin if cast else None)
    return Told(f"{creature.name}: {entry.name}", lines + _text_lines(RuleTexts(), entry.name))


def _ability_lines(state: State, creature: Creature, ability: Ability) -> list[Line]:
    spell, origin = in_use(creature, ability)
    limit = limit_text(state, creature, ability)
    lines = [Line(sentence(limit), "quiet")] if limit else []
    if spell:
        lines += fact_lines(spell.ability, spell.facts, origin)
        return lines + _text_lines(RuleTexts(), spell.name)
    lines += fact_lines(ability, {}, origin)
    # A stat block leaves the common abilities to the SRD's own paragraph.
    return lines if ability.text else lines + _text_lines(RuleTexts(), ability.name)
