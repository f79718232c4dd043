"""All of one creature's special abilities. One runs only if all of its words are understood."""

import re
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rules.abilities.tree import walk
from rules.energy_drain import CREATE_SPAWN, ENERGY_DRAIN
from rules.features.held import held_by
from rules.model.ability import Ability, Attack, HarmScore, Outcome, UseAbility
from rules.model.keywords import EXTRAORDINARY, SPELL_LIKE, SUPERNATURAL
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.srd.defences import WEAPON_TYPES
from tracker.content.catalogue import our_catalogue
from tracker.content.equipping import equipped
from tracker.content.usual import wordings
from tracker.importers.statblocks.passages import Bearing, Prose
from tracker.importers.statblocks.specials.forms import is_held_by_sheet, read_form
from tracker.importers.statblocks.specials.listing import (
    SPELL_LIKES,
    Listed,
    listed_abilities,
    riders_of,
)
from tracker.importers.statblocks.specials.paragraphs import read_paragraph
from tracker.importers.statblocks.specials.spell_likes import read_spell_likes
from tracker.importers.statblocks.specials.subject import NotUnderstood, Subject, pattern
from tracker.importers.statblocks.specials.unread import unread
from tracker.sheets.abilities import describe_ability, read_ability

_KINDS = {"ex": EXTRAORDINARY, "su": SUPERNATURAL, "sp": SPELL_LIKE, "ps": SPELL_LIKE}
_MAGICAL_FORMS = ("breath weapon", "paralysis")  # The other brief forms are extraordinary.
_SHORTEST_STEM = 6  # letters that `paralysis` and `paralyzing touch` must share


class Specials(NamedTuple):
    abilities: list[Ability]
    taken: list[str]  # the items of the block's lists that these stand for
    attacks: list[str]  # the names of its special attacks
    renamed: dict[str, str] = {}  # from what an attack's line calls an ability, to its name

    def fitted(self, attack: Attack) -> Attack:
        """Renames the attack's riders, and drops any harm that an ability now deals."""
        on_hit = (each for each in self.abilities if attack.name in each.weapons)
        dealt = [each for ability in on_hit for each in walk(ability.outcomes)]
        harms = {(each.score, each.amount) for each in dealt if isinstance(each, HarmScore)}
        riders: list[Outcome] = []
        for rider in attack.riders:
            if isinstance(rider, UseAbility) and rider.name not in attack.name:
                riders.append(UseAbility(self.renamed.get(rider.name, rider.name)))
            elif not (isinstance(rider, HarmScore) and (rider.score, rider.amount) in harms):
                riders.append(rider)
        return self._with_kind_told(replace(attack, riders=tuple(dict.fromkeys(riders))))

    def _with_kind_told(self, attack: Attack) -> Attack:
        """An attack's own paragraph may say what kind of damage it deals."""
        text = next((each.text for each in self.abilities if each.name == attack.name), "")
        told = re.search(rf"damage is ({'|'.join(WEAPON_TYPES)}) damage\.", text)
        if not (told and attack.damage):
            return attack
        first, *others = attack.damage
        kinds = (told[1], *(kind for kind in first.kinds if kind not in WEAPON_TYPES))
        return replace(attack, damage=(replace(first, kinds=kinds), *others))


def class_abilities(sheet: Sheet) -> set[str]:
    """Returns the names of the abilities that follow from its classes, feats and other keys."""
    by_rules = (each for rule in RULES for each in rule.abilities(sheet))
    return {each.name for each in (*by_rules, *held_by(equipped(sheet)).abilities)}


def read_specials(fields: dict[str, str], sheet: Sheet, prose: Prose) -> Specials:
    listed = listed_abilities(fields, sheet, prose)
    held = class_abilities(sheet) - {ENERGY_DRAIN, CREATE_SPAWN}
    held.update(("spells", "caster level") if sheet.slots else ())
    subjects = {each.name: _subject(each, listed, sheet) for each in listed}
    found = Specials([], [], [each.name for each in listed if each.is_attack], {})
    for each in listed:
        if each.name in held:
            found.taken.append(each.printed)
        elif each.name != SPELL_LIKES and (ability := _ability(each, subjects)):
            found.abilities.append(ability)
            if not each.passages and (more := wordings("companions").get(each.name)):
                found.abilities.append(read_ability(more))
            found.taken.append(each.printed)
            found.renamed.update(dict.fromkeys(subjects[each.name].riders, each.name))
    for each in (each for each in listed if each.name == SPELL_LIKES):
        text = each.paragraph or fields.get("spell_likes", "")
        names = {ability.name for ability in found.abilities}
        spells = read_spell_likes(text) or [Ability(SPELL_LIKES, text=text)]
        found.abilities.extend(spell for spell in spells if spell.name not in names)
        found.taken.extend((each.printed, fields.get("spell_likes", "")))
    return found


def _subject(listed: Listed, others: list[Listed], sheet: Sheet) -> Subject:
    def stands_for(rider: str) -> bool:
        stems = (word[:_SHORTEST_STEM] for word in listed.name.split())
        is_a_disease = rider == "disease" and re.search("incubation|onset", listed.paragraph)
        return bool(is_a_disease) or (rider[:_SHORTEST_STEM] in stems and " " not in rider)

    free = (rider for rider in riders_of(sheet) if all(rider != each.name for each in others))
    riders = tuple(filter(stands_for, free))
    return Subject(listed.name, sheet, listed.aside, listed.paragraph, riders, listed.is_aura)


def _ability(listed: Listed, subjects: dict[str, Subject]) -> Ability | None:
    subject = subjects[listed.name]
    words = ". ".join(filter(None, (listed.printed if listed.aside else "", subject.text)))
    if listed.name in our_catalogue("abilities").entries and not words and not listed.is_attack:
        return our_catalogue("abilities").ability(listed.name)
    with suppress(NotUnderstood, Refusal):
        ability = _parsed(listed.name, _clauses(listed, subjects) or ["on always"], words)
        if not ability.outcomes:
            return ability if subject.text else None
        _require_figures_of_the_list(subject, ability)
        mark = listed.passages[0][1].mark if listed.passages else ""
        is_bodily = not listed.passages and listed.name not in _MAGICAL_FORMS
        kind = _KINDS.get(mark, EXTRAORDINARY if is_bodily else None)
        return replace(ability, tags=(*ability.tags, kind)) if kind else ability
    if not (subject.text or listed.is_attack or listed.is_aura or subject.carriers()):
        return None  # A quality that is only named stays in the notes.
    if listed.name not in (ENERGY_DRAIN, CREATE_SPAWN):  # The sheet's keys run these.
        with suppress(Refusal):
            told = words or (f"The hit brings {listed.name}." if subject.carriers() else "")
            return _parsed(listed.name, unread(subject, subject.spelled(words)), told)
    return Ability(listed.name, text=words)


def _clauses(listed: Listed, subjects: dict[str, Subject]) -> list[str]:
    """Reads its paragraph, or else what the list prints after its name."""
    subject = subjects[listed.name]
    text = subject.spelled(subject.text or _with_riders_told(subject.aside, subjects))
    if is_held_by_sheet(subject, text if subject.text else ""):
        return []
    bearing = listed.passages[0][0] if listed.passages else Bearing.OWN
    is_named = re.search(rf"(?i)\b(?:an?|the) {re.escape(subject.sheet.name)}'s", subject.text)
    has_figures = not is_named and re.search(r"\d", text)
    if bearing > Bearing.SHARED or (bearing is Bearing.SHARED and has_figures):
        raise NotUnderstood  # The figures may be another creature's.
    changed_by = None if subject.text else wordings("changed by").get(subject.name)
    if changed_by and any(pattern(changed_by).search(x.text.lower()) for x in subjects.values()):
        raise NotUnderstood
    if clauses := read_form(subject, text):
        return clauses
    if not subject.text and subject.name in wordings("forms"):
        raise NotUnderstood  # Its usual rules hold more than these words.
    return read_paragraph(subject, text)


def _with_riders_told(aside: str, subjects: dict[str, Subject]) -> str:
    """Puts the paragraph of `choking soot` after a breath of `4d6 fire plus choking soot`."""
    for name, other in subjects.items():
        if other.text and f" plus {name}," in aside:
            return f"{aside.replace(f' plus {name},', ',')}. {other.text}"
    return aside


def _require_figures_of_the_list(subject: Subject, ability: Ability) -> None:
    notation = describe_ability(replace(ability, text=""))
    printed = pattern(r"$dice|(?<=dc )\d+").findall(subject.spelled(subject.aside))
    if any(figure not in notation for figure in printed):
        raise NotUnderstood


def _parsed(name: str, clauses: list[str], text: str) -> Ability:
    line = f'"{name}": {"; ".join(filter(None, clauses))}'
    return replace(read_ability(line.removesuffix(": ")), text=text)
