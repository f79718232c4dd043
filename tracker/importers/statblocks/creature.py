"""One block, read into a sheet."""

import re
from collections.abc import Iterator

from rules.energy_drain import ENERGY_DRAIN
from rules.model.ability import UseAbility
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.importers.names import play_name
from tracker.importers.reading import CORE_FIGURES, Dependent, Reading, understood, usable_values
from tracker.importers.statblocks import abilities, kinds, titles
from tracker.importers.statblocks.armor import armor_class
from tracker.importers.statblocks.blocks import Block
from tracker.importers.statblocks.defences import PrintedDefences
from tracker.importers.statblocks.figures import feats_in, figures_in
from tracker.importers.statblocks.leftovers import leftovers_in
from tracker.importers.statblocks.legs import is_many_legged
from tracker.importers.statblocks.offence import Offence, finished, offence_in
from tracker.importers.statblocks.particulars import particulars_in
from tracker.importers.statblocks.parts import ATTACK_KEYS
from tracker.importers.statblocks.qualities import qualities_in
from tracker.importers.statblocks.specials.reader import Specials, read_specials
from tracker.importers.statblocks.spells import spells_in
from tracker.sheets.abilities import describe_abilities
from tracker.sheets.attacks import describe_attacks, describe_routines
from tracker.sheets.keys import build_sheet, revise_sheet
from tracker.sheets.phrases import is_nothing, split_list

UNNAMED = "Creature"
_EXPECTED = ("type", *CORE_FIGURES, "touch", "flat")
# Fields that may list a quality: late layouts put some after the figure that they bear on.
_LISTING = (
    *("specials", "qualities", "defences", "senses", "aura"),
    *("hit_dice", "hp", "ac", "flat", "will"),
)
# The SRD prints no subtype for these families, though their abilities spare each other.
_FIENDS = ("demon", "devil")
_AS_ANOTHERS = r"(?i)(?:hit dice|hit points|hd|hp)\b.{0,40}\bmaster"
_PLAIN_DEFENCE = re.compile(
    r"(?i)(?P<dr>(?:dr|damage reduction):? \d+/[a-z -]+)|(?P<sr>(?:sr|spell resistance):? \d+)"
    r"|(?P<fast_healing>fast healing \d+)"
)
# Later games print blocks that look much the same, with figures that mean something else.
_OTHER_GAMES = {
    "fifth edition": re.compile(
        r"(?i)\b(?:weapon|spell) attack: \+\d+ to hit|passive perception \d"
    ),
    "Pathfinder Second Edition": re.compile(r"(?i)\bstr [+-]\d+, dex [+-]\d+, con [+-]\d"),
}


def read_block(block: Block) -> Reading:
    name, count = titles.name_and_count(block.title or UNNAMED)
    try:
        _check_game(block)
        return understood(_BlockReader(name, block).reading(count))
    except Refusal as refusal:
        raise type(refusal)(f"line {block.line}, {name}: {refusal}") from None


def _check_game(block: Block) -> None:
    for game, mark in _OTHER_GAMES.items():
        if any(mark.search(line.text) for line in block.text[:60]):
            raise Refusal(f"this is a {game} stat block. Use its 3.5 or Pathfinder 1 version.")


class _BlockReader:
    """Collects values key by key, with the keys that should have had one."""

    def __init__(self, name: str, block: Block) -> None:
        self.name = name
        self.block = block
        self.fields = block.parts.fields
        self.prose = block.prose
        self.values: dict[str, str] = {}
        self.expected = list(_EXPECTED) if block.title else ["name", *_EXPECTED]
        self.notes: list[str] = []
        self.unread: list[str] = []
        self.attack_text = self._text(*ATTACK_KEYS).lower()
        self.listed = self._text(*_LISTING).lower()

    def reading(self, count: int) -> Reading:
        self._read_figures()
        self._read_kind()
        self._read_qualities()
        draining = self._read_energy_drain()
        offence = self._read_attacks(draining)
        self._read_spells()
        particulars = particulars_in(self.fields)
        self._take(particulars.values)
        plain, before = build_sheet(self.name, self.values), dict(self.values)
        specials = self._read_specials(plain, offence)
        left = leftovers_in(
            self.block.parts, {*particulars.taken, *specials.taken, *self._plainly_held()}
        )
        kept = (*left.notes, *self.notes)
        self._take({"notes": "\n".join(kept)})
        added = {key: text for key, text in self.values.items() if text != before.get(key)}
        sheet = revise_sheet(plain, added)
        found = {*self.values, *(["con"] if sheet.lifeless else [])}
        missing = tuple(key for key in dict.fromkeys(self.expected) if key not in found)
        return Reading(
            sheet,
            self.values,
            count,
            missing,
            kept=kept,
            unread=tuple(dict.fromkeys((*left.unread, *self.unread))),
            background=tuple(left.background),
            special_attacks=specials.attacks_run,
        )

    def _text(self, *keys: str) -> str:
        return "; ".join(self.fields[key] for key in keys if key in self.fields)

    def _take(self, values: dict[str, str]) -> None:
        usable, odd = usable_values(values)
        self.values |= usable
        self.unread += odd

    def _read_figures(self) -> None:
        figures = figures_in(self.fields)
        if "hp" not in figures:
            if any(re.match(_AS_ANOTHERS, line.text) for line in self.block.text[:8]):
                raise Dependent("its hit points follow its master's. Write them in, as 'hp 26'.")
            raise Refusal("no hit points were found. Add them to the text, such as 'hp 26'.")
        armor, odd_parts = armor_class(self.fields, figures.get("dex", ""))
        feats, odd_feats = feats_in(self._text("feats"))
        self._take(figures | armor | {"feats": ", ".join(feats)})
        self.unread += (*odd_parts, *odd_feats)
        if re.match(r"\d+, \d+\b", self.fields.get("hp", "")):
            self.expected.append("each one's own hp (all have the first)")

    def _read_kind(self) -> None:
        descriptions = self.block.descriptions
        self._take(kinds.size_and_type(descriptions, self._text("type"), self.block.title))
        self._take({"subtypes": self._text("subtypes")})
        traits = re.search(r"\b(undead|construct|ooze|plant|elemental) traits", self.listed)
        if traits and "type" not in self.values:
            self._take({"type": traits[1]})
        classes = kinds.classes_in([self._text("class"), *descriptions, self.name])
        levels = sum(levels for _, levels in classes)
        if levels <= int(self.values.get("level", levels)):
            self._take({"class": "/".join(f"{name}{levels}" for name, levels in classes)})
        if "class" in self.values:
            self.values.setdefault("level", str(levels))
        elif "class" in self.fields:
            self.unread.append(f"class: {self.fields['class']}")

    def _read_qualities(self) -> None:
        families = (name for name in _FIENDS if self.prose.paragraph(f"{name} traits"))
        subtypes = ", ".join((*split_list(self.values.get("subtypes", "")), *families))
        qualities = qualities_in(self.listed, subtypes)
        self.unread += PrintedDefences(self.listed).unread
        qualities["traits"] = f"{self.values.get('traits', '')}, {qualities['traits']}".strip(", ")
        if is_many_legged(self.values.get("type", ""), self.attack_text, self.listed):
            qualities["traits"] = f"{qualities['traits']}, stability".strip(", ")
        if qualities["regeneration"]:
            lethal = abilities.lethal_kinds(self.listed, self.prose.paragraph("regeneration"))
            qualities["regeneration"] += f"/{', '.join(lethal or ())}"
            if lethal is None:
                self.expected.append("what overcomes regeneration")
        self._take(qualities)
        if "create spawn" in self.listed:
            paragraph = self.prose.paragraph("create spawn")
            self._take(abilities.spawn(play_name(self.name), paragraph))
            self.expected.append("spawn_time")

    def _read_energy_drain(self) -> set[str]:
        """Returns the words that name its draining attacks."""
        offensive = f"{self._text('specials').lower()}; {self.attack_text}"
        listed = "energy drain" in offensive
        paragraph = self.prose.paragraph("energy drain")
        # A paragraph below a table of several creatures may be about another of them.
        if not listed and (self.block.shares_prose or not paragraph):
            return set()
        self._take(abilities.energy_drain(offensive, paragraph))
        self.expected.append("drain_dc")
        if "drain" not in self.values:
            self.values["drain"] = "1"
            self.expected.append("levels drained")
        return abilities.draining_attacks(paragraph)

    def _read_attacks(self, draining: set[str]) -> Offence:
        subtypes, reduction = self.values.get("subtypes", ""), self.values.get("dr", "")
        offence = finished(offence_in(self.fields), subtypes, reduction, draining)
        self._take_attacks(offence)
        if "drain" in self.values and not _drains(offence):
            self.values["drain_by"] = "none"
        self.notes += (f"Attack: {text}" for text in offence.automatic)
        self.unread += offence.unread
        if not is_nothing(self.fields.get("attacks", "?") or "?"):
            self.expected.append("attacks")
        return offence

    def _take_attacks(self, offence: Offence) -> None:
        self._take({"attacks": describe_attacks(offence.single)})
        if offence.full != tuple((attack,) for attack in offence.single):
            self._take({"full_attack": describe_routines(offence.full)})

    def _read_spells(self) -> None:
        if self.prose.stands_alone or re.search(r"\bspells\b|caster level", self.listed):
            self._take(spells_in(self.block.text, self.prose, self.listed))
            if "slots" not in self.values:
                self.values.pop("prepared", None)

    def _plainly_held(self) -> Iterator[str]:
        """Returns items of its lists that say no more than a key does."""
        for item in split_list(self._text("qualities", "defences")):
            plain = _PLAIN_DEFENCE.fullmatch(item)
            if plain and str(plain.lastgroup) in self.values:
                yield item
        spells = self._text("spells")
        if "prepared" in self.values and not re.search(r"(?i)spellbook|school", spells):
            yield spells

    def _read_specials(self, sheet: Sheet, offence: Offence) -> Specials:
        specials = read_specials(self.fields, sheet, self.prose)
        if (fitted := offence.with_each(specials.fitted)) != offence:
            self._take_attacks(fitted)
        self._take({"abilities": describe_abilities(tuple(specials.abilities))})
        return specials


def _drains(offence: Offence) -> bool:
    attacks = (attack for routine in (offence.single, *offence.full) for attack in routine)
    return any(UseAbility(ENERGY_DRAIN) in attack.riders for attack in attacks)
