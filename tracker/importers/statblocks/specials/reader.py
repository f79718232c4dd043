"""All of one creature's special abilities. One runs only if all of its words are understood."""

import re
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rules.abilities.tree import walk
from rules.energy_drain import CREATE_SPAWN, ENERGY_DRAIN
from rules.features.held import held_by
from rules.model.ability import Ability, Attack, HarmScore, Outcome, Remind, UseAbility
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
    bleeds_of,
    listed_abilities,
    riders_of,
)
from tracker.importers.statblocks.specials.mentions import mentions_of
from tracker.importers.statblocks.specials.paragraphs import read_paragraph
from tracker.importers.statblocks.specials.spell_likes import read_spell_likes
from tracker.importers.statblocks.specials.subject import NotUnderstood, Subject, pattern
from tracker.importers.statblocks.specials.unread import unread
from tracker.sheets.abilities import describe_ability, read_ability

_KINDS = {"ex": EXTRAORDINARY, "su": SUPERNATURAL, "sp": SPELL_LIKE, "ps": SPELL_LIKE}
_USUAL_MARKS = {"breath weapon": "su", "paralysis": ""}  # The other brief forms are extraordinary.
# At these moments a reminder changes nothing. At others it would take the place of some damage.
_TELLING_TRIGGERS = ("hit", "all-hit", "struck", "grapple", "grappling", "exposure", "death")
_WEAPON_DAMAGE = rf"\d (?:{'|'.join(WEAPON_TYPES)})"
_SHORTEST_STEM = 6  # letters that `paralysis` and `paralyzing touch` must share


class Specials(NamedTuple):
    abilities: list[Ability]
    taken: list[str]  # the items of the block's lists that these stand for
    attacks: list[str]  # the names of its special attacks
    renamed: dict[str, str] = {}  # from what an attack's line calls an ability, to its name
    withheld: list[HarmScore] = []  # riders whose paragraphs are left to the GM

    def fitted(self, attack: Attack) -> Attack:
        """Renames the attack's riders, and drops any harm that an ability now stands for."""
        on_hit = (each for each in self.abilities if attack.name in each.weapons)
        dealt = [*self.withheld, *(each for ability in on_hit for each in walk(ability.outcomes))]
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


def _by_rules(sheet: Sheet) -> list[Ability]:
    return [each for rule in RULES for each in rule.abilities(sheet)]


def class_abilities(sheet: Sheet) -> set[str]:
    """Returns the names of the abilities that follow from its classes, feats and other keys."""
    return {each.name for each in (*_by_rules(sheet), *held_by(equipped(sheet)).abilities)}


def read_specials(fields: dict[str, str], sheet: Sheet, prose: Prose) -> Specials:
    listed = listed_abilities(fields, sheet, prose)
    held = class_abilities(sheet) - {ENERGY_DRAIN, CREATE_SPAWN}
    held.update(("spells", "caster level") if sheet.slots else ())
    subjects = {each.name: _subject(each, listed, sheet) for each in listed}
    is_pathfinder = "maneuvers" in fields
    own = [each for each in listed if each.name not in (*held, SPELL_LIKES)]
    read = {each.name: _understood(each, subjects, is_pathfinder) for each in own}
    obscure = [subjects[name] for name, ability in read.items() if ability is None]
    taken = [each.printed for each in listed if each.name in held]
    found = Specials([], taken, [each.name for each in listed if each.is_attack], {}, [])
    for each in own:
        subject, ability = subjects[each.name], read[each.name]
        mentions = mentions_of(subject, ability, obscure)
        if ability is None or (ability.outcomes and mentions):
            abilities = _left_to_gm(each, subject, mentions, ability)
            found.withheld.extend(subject.printed_harms())
        else:
            abilities = [ability] if ability.outcomes or subject.text else []
        is_its_book = is_pathfinder or (ability and ability.outcomes and sheet.grapple is None)
        if is_its_book and "brings" in subject.universal:
            abilities += map(read_ability, subject.universal["brings"].split(" | "))
        if abilities:
            found.abilities.extend(abilities)
            found.taken.append(each.printed)
            found.renamed.update(dict.fromkeys(subject.riders, each.name))
    for each in (each for each in listed if each.name == SPELL_LIKES):
        text = each.paragraph or fields.get("spell_likes", "")
        names = {ability.name for ability in found.abilities}
        spells = read_spell_likes(text) or [Ability(SPELL_LIKES, text=text)]
        found.abilities.extend(spell for spell in spells if spell.name not in names)
        found.taken.extend((each.printed, fields.get("spell_likes", "")))
    return found


def _subject(listed: Listed, others: list[Listed], sheet: Sheet) -> Subject:
    def stands_for(rider: str) -> bool:
        if rider == ENERGY_DRAIN and not sheet.drain:
            return "negative level" in listed.paragraph and "gaze" not in listed.name
        is_no_attack = re.search("^immun| use$", listed.name)  # as in `poison use`
        words = () if is_no_attack else listed.name.split()
        stems = (word[:_SHORTEST_STEM] for word in words)
        is_a_disease = rider == "disease" and re.search("incubation|onset", listed.paragraph)
        is_a_bleed = listed.name == "bleed" and bleeds_of(sheet).get(rider) == listed.aside
        return bool(
            is_a_disease or is_a_bleed or (rider[:_SHORTEST_STEM] in stems and " " not in rider)
        )

    free = (rider for rider in riders_of(sheet) if all(rider != each.name for each in others))
    riders = tuple(filter(stands_for, free))
    return Subject(listed.name, sheet, listed.aside, listed.paragraph, riders, listed.is_aura)


def _understood(
    listed: Listed, subjects: dict[str, Subject], is_pathfinder: bool
) -> Ability | None:
    """Returns the ability as its own words have it, with no outcomes if the sheet runs it."""
    is_only_named = not (listed.words or listed.is_attack)
    if is_only_named and not is_pathfinder and listed.name in our_catalogue("abilities").entries:
        return our_catalogue("abilities").ability(listed.name)
    with suppress(NotUnderstood, Refusal):
        mark = _mark(listed)
        clauses = _clauses(listed, subjects) or ["on always"]
        if mark in ("su", "sp"):  # Damage reduction doesn't meet these.
            clauses = [re.sub(_WEAPON_DAMAGE, r"\g<0> spell", each) for each in clauses]
        ability = _parsed(listed.name, clauses, listed.words)
        if not ability.outcomes:
            return ability
        _require_figures_of_the_list(subjects[listed.name], ability)
        return replace(ability, tags=(*ability.tags, _KINDS[mark])) if mark in _KINDS else ability
    return None


def _mark(listed: Listed) -> str:
    """Returns the `ex`, `su` or `sp` of its paragraph, or else the usual one of its kind."""
    if listed.passages:
        return listed.passages[0][1].mark
    is_magical = listed.is_aura or not {"fear", "gaze", "aura"}.isdisjoint(listed.name.split())
    usual = "su" if is_magical and listed.name not in wordings("forms") else "ex"
    return _USUAL_MARKS.get(listed.name, usual)


def _left_to_gm(
    listed: Listed, subject: Subject, mentions: list[str], read: Ability | None
) -> list[Ability]:
    """Returns it with all that is said of it. What was `read` of it tells when it comes up."""
    is_described = read or subject.text or "told" in subject.universal
    if not (is_described or listed.is_attack or listed.is_aura or subject.carriers()):
        return []  # A quality that is only named stays in the notes.
    if listed.name == ENERGY_DRAIN:
        return [_with_paragraph_told(listed, subject.sheet)]
    told = filter(None, (listed.words, subject.universal.get("told"), *mentions))
    text = " ".join(each if each.endswith(".") else f"{each}." for each in told)
    text = text if mentions or subject.universal else listed.words
    text = text or (f"The hit brings {listed.name}." if subject.carriers() else "")
    with suppress(Refusal):
        ability = _parsed(listed.name, unread(subject, subject.spelled(listed.words)), text)
        if read and read.trigger in _TELLING_TRIGGERS:
            return [replace(ability, trigger=read.trigger, weapons=read.weapons, when=read.when)]
        if listed.name == CREATE_SPAWN and subject.sheet.spawn:
            return [replace(ability, trigger="kill")]
        swarming = tuple(hit.name for hit in subject.sheet.attacks if hit.automatic)
        if swarming and listed.is_attack and ability.trigger == "use":
            return [replace(ability, trigger="hit", weapons=swarming)]
        return [ability]
    return [Ability(listed.name, text=text)]


def _with_paragraph_told(listed: Listed, sheet: Sheet) -> Ability:
    """The sheet's keys run the usual part of it, and the GM is told the rest as that happens."""
    usual = next((each for each in _by_rules(sheet) if each.name == listed.name), None)
    if not (usual and listed.words):
        return Ability(listed.name, text=listed.words)
    told = Remind(listed.words.replace('"', "'"))  # The notation can't nest quotation marks.
    # The attacks that drain name it as a rider. As an ability `on hit`, it would go with them all.
    return replace(usual, outcomes=(*usual.outcomes, told), trigger="use", text=listed.words)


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
    aside = subject.spelled(subject.aside)
    printed = pattern(r"$dice|(?<=dc )\d+|\d+/(?:day|week)").findall(aside)
    lacks_limit = re.search(r"\b(?:every|once|recharge)\b", aside) and not ability.limit
    if lacks_limit or any(figure not in notation for figure in printed):
        raise NotUnderstood


def _parsed(name: str, clauses: list[str], text: str) -> Ability:
    line = f'"{name}": {"; ".join(filter(None, clauses))}'
    return replace(read_ability(line.removesuffix(": ")), text=text)
