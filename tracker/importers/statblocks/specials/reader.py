"""All of one creature's special abilities, with an account of how far each was understood."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.abilities.tree import walk
from rules.features.held import held_by
from rules.model.ability import Ability, Attack, HarmScore, Outcome, UseAbility
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.rulebook import RULES
from tracker.content.equipping import equipped
from tracker.importers.statblocks.dragons import age_category
from tracker.importers.statblocks.passages import Bearing, Prose
from tracker.importers.statblocks.specials import listing, phrases
from tracker.importers.statblocks.specials.kinds import drafts_of
from tracker.importers.statblocks.specials.likeness import known_spell
from tracker.importers.statblocks.specials.listing import SPELL_LIKES, Listed
from tracker.importers.statblocks.specials.spell_likes import read_spell_likes
from tracker.importers.statblocks.specials.stand_ins import stand_in
from tracker.importers.statblocks.specials.subject import Draft, Subject
from tracker.importers.statblocks.specials.wording import plainly, with_dc_worked_out
from tracker.sheets.abilities import read_ability

_SHORTEST_STEM = 6  # letters that `paralysis` and `paralyzing touch` must share


class Specials(NamedTuple):
    abilities: list[Ability]
    renamed: dict[str, str]  # from what an attack's line calls an ability, to its name
    taken: list[str]  # the items of the block's lists that these stand for
    attacks_run: dict[str, bool]  # for each special attack, whether all of it runs by itself

    def fitted(self, attack: Attack) -> Attack:
        """Renames the attack's riders, and drops any harm that an ability now deals."""
        on_hit = (each for each in self.abilities if each.trigger == "hit")
        dealt = {
            (outcome.score, outcome.amount)
            for ability in on_hit
            if attack.name in ability.weapons
            for outcome in walk(ability.outcomes)
            if isinstance(outcome, HarmScore)
        }
        riders: list[Outcome] = []
        for rider in attack.riders:
            if isinstance(rider, UseAbility) and rider.name not in attack.name:
                riders.append(UseAbility(self.renamed.get(rider.name, rider.name)))
            elif not (isinstance(rider, HarmScore) and (rider.score, rider.amount) in dealt):
                riders.append(rider)
        return replace(attack, riders=tuple(dict.fromkeys(riders)))


def class_abilities(sheet: Sheet) -> set[str]:
    """Returns the names of the abilities that follow from its classes, feats and other keys."""
    by_rules = (each for rule in RULES for each in rule.abilities(sheet))
    return {each.name for each in (*by_rules, *held_by(equipped(sheet)).abilities)}


def read_specials(fields: dict[str, str], sheet: Sheet, prose: Prose) -> Specials:
    return _SpecialsReader(fields, sheet, prose).specials()


class _SpecialsReader:
    def __init__(self, fields: dict[str, str], sheet: Sheet, prose: Prose) -> None:
        self.fields, self.sheet, self.prose = fields, sheet, prose
        self.listed = listing.listed_abilities(fields, sheet, prose)
        self.subjects = {listed.name: self._subject(listed) for listed in self.listed}
        self.abilities: dict[str, Ability] = {}

    def specials(self) -> Specials:
        by_class = class_abilities(self.sheet) - {"energy drain", "create spawn"}
        taken, attacks_run = [], {}
        for listed in sorted(self.listed, key=lambda listed: listed.name == SPELL_LIKES):
            if listed.name in ("spells", "caster level"):
                runs = bool(self.sheet.slots)
            elif listed.name in by_class:
                runs = True
            else:
                runs = self._take(listed)
            if runs or listed.name in self.abilities:
                taken.append(listed.printed)
            if runs and listed.name == SPELL_LIKES:
                taken.append(self.fields.get("spell_likes", ""))
            if listed.is_attack:
                attacks_run[listed.name] = runs
        renamed = {rider: name for name, each in self.subjects.items() for rider in each.riders}
        return Specials(list(self.abilities.values()), renamed, taken, attacks_run)

    def _subject(self, listed: Listed) -> Subject:
        mark, text = "", ""
        if listed.passages:
            _, mark, text, _ = listed.passages[0][1]
        dc, dice = listing.own_figures(listed, self.sheet, self.prose)
        names = [other.name for other in self.listed]
        riders = (rider for rider in listing.riders_of(self.sheet) if rider not in names)
        own = tuple(rider for rider in riders if _stands_for(rider, listed.name, text))
        pathfinder = "maneuvers" in self.fields
        text = " ".join((text, *_family_limits(listed)))
        return Subject(
            listed.name,
            self.sheet,
            mark,
            with_dc_worked_out(plainly(listed.aside), self.sheet),
            with_dc_worked_out(plainly(text), self.sheet),
            dc,
            dice,
            own,
            pathfinder,
        )

    def _take(self, listed: Listed) -> bool:
        """Keeps the ability, and tells whether all of it runs by itself."""
        text = listed.passages[0][1].text if listed.passages else ""
        if listed.name == SPELL_LIKES:
            drafts, text = self._spell_likes(listed)
            if not drafts and not listed.printed and age_category(self.sheet.name):
                return True  # A dragon that is too young for any.
        else:
            drafts, text = self._drafts(listed, text)
        aside = listed.printed if listed.aside else ""
        text = ". ".join(filter(None, (aside.rstrip("."), text)))
        runs = bool(drafts)
        for draft in drafts or [Draft(())]:
            name = draft.name or listed.name
            if listed.name == SPELL_LIKES and name in self.abilities:
                if self.abilities[name].casts or name == SPELL_LIKES:
                    continue
                if self.abilities[name].outcomes:
                    name = f"{name} spell"
            # What the sheet's other figures hold is always at work, and has no outcomes.
            clauses = draft.clauses or (("on always",) if drafts and draft.whole else ())
            ability = _parsed(f'"{name}": {"; ".join(clauses)}')
            known = not (ability and ability.casts) or known_spell(str(ability.casts)) is not None
            runs = runs and draft.whole and ability is not None and known
            worth_keeping = draft.clauses or listed.passages or (listed.is_attack and not drafts)
            if worth_keeping and listed.name != "see text":
                said = text if draft.text is None else draft.text
                self.abilities[name] = replace(ability or Ability(name), text=said)
        return runs

    def _drafts(self, listed: Listed, text: str) -> tuple[list[Draft], str]:
        subject = self.subjects[listed.name]
        page_text = " ".join((subject.words, *self.fields.values(), *self.prose.own_lines)).lower()
        if drafts := stand_in(subject, page_text):
            return drafts, text
        borrowed = bool(listed.passages) and listed.passages[0][0] is Bearing.RELATIVE
        if borrowed and re.search(rf"{phrases.DICE}|\bdc \d", subject.text) and not subject.dc:
            subject, text = replace(subject, text=""), ""  # Those are the smaller one's figures.
        drafts = drafts_of(subject, self.subjects)
        if not drafts and len(listed.passages) > 1 and not phrases.dice_in(subject.text):
            # Its own paragraph may give only a DC for what the family's describes.
            general = listed.passages[1][1].text
            dc = subject.dc or phrases.dc_in(subject.text)
            if dc or not phrases.dc_in(general.lower()):
                fuller = replace(subject, text=plainly(general), dc=dc)
                page_text += f" {fuller.text}"
                drafts = stand_in(fuller, page_text) or drafts_of(fuller, self.subjects)
                text = f"{text} {general}"
        return drafts, text

    def _spell_likes(self, listed: Listed) -> tuple[list[Draft], str]:
        texts = [passage.text for _, passage in listed.passages[:2]]
        if not (texts and texts[0].startswith("In addition")):
            texts = texts[:1]
        text = " ".join(texts) or self.fields.get("spell_likes", "")
        drafts = []
        for one in re.split(r"; (?=[\w ]{0,40}Spell-Like Abilities)", text):  # Each has its level.
            subject = replace(self.subjects[listed.name], text=plainly(one), aside="")
            drafts += read_spell_likes(subject, listing.adjustments(self.prose))
        if not self.prose.stands_alone and age_category(self.sheet.name) and not age_category(text):
            gained = self.fields.get("qualities", "").lower()  # by this age, as its table has it
            drafts = [draft for draft in drafts if draft.name in gained]
        return drafts, text


def _family_limits(listed: Listed) -> list[str]:
    """Returns a limit that is said once for the whole family, as of mephits' breath."""
    general = (each.text for bearing, each in listed.passages[1:] if bearing is Bearing.FAMILY)
    told = phrases.sentences(next(general, "").lower())[:1]
    return [sentence for sentence in told if phrases.limits_in(sentence)]


def _stands_for(rider: str, name: str, text: str) -> bool:
    if rider == "disease" and re.search(r"incubation|onset", text):
        return True
    stems = (word[:_SHORTEST_STEM] for word in name.split())
    return rider[:_SHORTEST_STEM] in stems and " " not in rider


@lru_cache(maxsize=4096)
def _parsed(line: str) -> Ability | None:
    """Reads the notation, or returns None if it means nothing or passes a limit."""
    try:
        return read_ability(line.removesuffix(": "))
    except Refusal:
        return None
