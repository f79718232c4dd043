"""One block, read into a sheet."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.energy_drain import ENERGY_DRAIN
from rules.model.ability import UseAbility
from rules.refusal import Refusal
from tracker.content.usual import usual
from tracker.importers.findings import Findings
from tracker.importers.names import play_name
from tracker.importers.reading import CORE_FIGURES, Dependent, Reading
from tracker.importers.statblocks import abilities, kinds
from tracker.importers.statblocks.armor import take_armor_class
from tracker.importers.statblocks.blocks import Block
from tracker.importers.statblocks.defences import take_footing, take_qualities
from tracker.importers.statblocks.figures import take_figures
from tracker.importers.statblocks.leftovers import take_leftovers
from tracker.importers.statblocks.offence import Offence, offence_in, with_drain
from tracker.importers.statblocks.particulars import take_particulars
from tracker.importers.statblocks.parts import ATTACK_KEYS
from tracker.importers.statblocks.passages import Bearing
from tracker.importers.statblocks.specials.reader import Specials, read_specials
from tracker.importers.statblocks.specials.written import take_written
from tracker.importers.statblocks.spells import lists_in, spells_in
from tracker.sheets.abilities import describe_abilities
from tracker.sheets.attacks import describe_attacks, describe_routines
from tracker.sheets.keys import read_value
from tracker.sheets.phrases import first_group, is_nothing, split_list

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


def read_block(block: Block, found: Findings) -> Reading:
    """Reads the block. What `found` holds already comes before anything that the block prints."""
    for game, mark in _OTHER_GAMES.items():
        if any(mark.search(line.text) for line in block.text[:60]):
            raise Refusal(f"this is a {game} stat block. Use its 3.5 or Pathfinder 1 version.")
    return _BlockReader(block, found).reading()


class _BlockReader:
    """Collects values key by key, with the keys that should have had one."""

    def __init__(self, block: Block, found: Findings) -> None:
        self.block, self.fields, self.prose = block, block.parts.fields, block.prose
        self.found, self.values = found, found.values
        self.expected = list(_EXPECTED) if block.title else ["name", *_EXPECTED]
        self.attack_text = self._text(*ATTACK_KEYS).lower()
        self.listed = self._text(*_LISTING).lower()

    def reading(self) -> Reading:
        self._read_figures()
        self._read_kind()
        self._read_qualities()
        offence = self._read_attacks(self._read_energy_drain())
        self._read_spells()
        self.found.take_gear(
            split_list(
                re.sub(r"(?i)\b(?:possessions|equipment|\w* ?gear):?", ",", self._text("gear")),
                "[,;]",
            )
        )
        taken = take_particulars(self.fields, self.found)
        specials = take_written(self.block, self.found) or self._read_specials(offence)
        taken.update(specials.taken, self._plainly_held())
        background = take_leftovers(self.block.parts, taken, self.found)
        self.found.kept += (f"Attack: {text}" for text in offence.automatic)
        reading = self.found.reading(self.expected)
        return replace(reading, background=background, special_attacks=tuple(specials.attacks))

    def _text(self, *keys: str) -> str:
        return "; ".join(self.fields[key] for key in keys if key in self.fields)

    def _read_figures(self) -> None:
        take_figures(self.fields, self.found)
        if "hp" not in self.values:
            if any(re.match(_AS_ANOTHERS, line.text) for line in self.block.text[:8]):
                raise Dependent("its hit points follow its master's. Write them in, as 'hp 26'.")
            raise Refusal("no hit points were found. Add them to the text, such as 'hp 26'.")
        take_armor_class(self.fields, self.found)
        if re.match(r"\d+, \d+\b", self.fields.get("hp", "")):
            self.expected.append("each one's own hp (all have the first)")

    def _read_kind(self) -> None:
        found, descriptions = self.found, self.block.descriptions
        found.take_all(kinds.size_and_type(descriptions, self._text("type"), self.block.title))
        found.take("subtypes", self._text("subtypes").strip("()"))
        if "type" not in self.values:
            marks = r"\b(undead|construct|ooze|plant|elemental) traits"
            found.take("type", first_group(marks, self.listed))
        if (
            self.values.get("type", "").lower() in ("", "humanoid")
            and "subtypes" not in self.values
        ):
            found.take_race(kinds.race_in(self._text("background"), descriptions))
        if "class" in self.values:
            return
        classes = kinds.classes_in([self._text("class"), *descriptions, found.name])
        levels = sum(levels for _, levels in classes)
        if levels <= int(self.values.get("level", levels)):
            found.take("class", "/".join(f"{name}{levels}" for name, levels in classes))
        if "class" in self.values:
            self.values.setdefault("level", str(levels))
        elif "class" in self.fields:
            found.unread.append(f"class: {self.fields['class']}")

    def _read_qualities(self) -> None:
        found = self.found
        found.take_each("subtypes", (n for n in _FIENDS if self.prose.paragraph(f"{n} traits")))
        regeneration = take_qualities(self.listed, found)
        take_footing(self._text("maneuvers").lower(), found)
        if regeneration and "regeneration" not in self.values:
            lethal = abilities.lethal_kinds(self.listed, self.prose.paragraph("regeneration"))
            found.take("regeneration", f"{regeneration}/{', '.join(lethal or ())}")
            if lethal is None:
                self.expected.append("what overcomes regeneration")
        if "create spawn" in self.listed and (
            spawn := abilities.spawn(play_name(found.name), self.prose.paragraph("create spawn"))
        ):
            found.take_all(spawn)
            self.expected.append("spawn_time")

    def _read_energy_drain(self) -> set[str]:
        """Returns the words that name its draining attacks."""
        offensive = f"{self._text('specials').lower()}; {self.attack_text}"
        paragraph = self.prose.paragraph("energy drain")
        # A paragraph below a table of several creatures may be about another of them.
        if "energy drain" not in offensive and (self.block.shares_prose or not paragraph):
            return set()
        is_usual = paragraph or "energy drain" in self._text("specials").lower()
        own = (each for bearing, each in self.prose.passages if bearing is Bearing.OWN)
        if not is_usual and any("negative level" in each.text for each in own):
            return set()  # Another ability says how this drain works.
        self.found.take_all(abilities.energy_drain(offensive, paragraph))
        if "maneuvers" in self.fields:  # Pathfinder's critical hits feed it no more for a level.
            self.values.setdefault("drain_temp", "5")
        self.expected.append("drain_dc")
        if "drain" not in self.values:
            self.values["drain"] = usual(ENERGY_DRAIN)["levels"]
            self.expected.append("levels drained")
        return abilities.draining_attacks(paragraph)

    def _read_attacks(self, draining: set[str]) -> Offence:
        if self.attack_text or "attacks" not in self.values:
            offence = offence_in(self.fields)
        else:  # Another program has given them.
            routines = self.values.get("full_attack") or self.values["attacks"]
            single = read_value("attacks", self.values["attacks"])
            offence = Offence(single, read_value("full_attack", routines), [], [])
        offence = with_drain(offence, draining)
        self._set_attacks(offence)
        attacks = (attack for routine in (offence.single, *offence.full) for attack in routine)
        if "drain" in self.values and not any(
            UseAbility(ENERGY_DRAIN) in a.riders for a in attacks
        ):
            self.values["drain_by"] = "none"
        self.found.unread += offence.unread
        if not is_nothing(self.fields.get("attacks", "?") or "?"):
            self.expected.append("attacks")
        return offence

    def _set_attacks(self, offence: Offence) -> None:
        self.values.pop("attacks", None)
        self.values.pop("full_attack", None)
        self.found.take("attacks", describe_attacks(offence.single))
        if offence.full != tuple((attack,) for attack in offence.single):
            self.found.take("full_attack", describe_routines(offence.full))

    def _read_spells(self) -> None:
        if self.prose.stands_alone or re.search(r"\bspells\b|caster level", self.listed):
            self.found.take_all(spells_in(self.block.text, self.prose, self.listed))
            if "slots" not in self.values:
                self.values.pop("prepared", None)

    def _plainly_held(self) -> Iterator[str]:
        """Returns items of its lists that say no more than a key does."""
        for item in split_list(self._text("qualities", "defences")):
            plain = _PLAIN_DEFENCE.fullmatch(item)
            if plain and str(plain.lastgroup) in self.values:
                yield item
        spells = self._text("spells")
        has_more = lists_in(spells) > 1 or re.search(r"(?i)spellbook|school", spells)
        if "prepared" in self.values and not has_more:
            yield spells

    def _read_specials(self, offence: Offence) -> Specials:
        specials = read_specials(self.fields, self.found.sheet(), self.prose)
        if (fitted := offence.with_each(specials.fitted)) != offence:
            self._set_attacks(fitted)
        self.found.take("abilities", describe_abilities(tuple(specials.abilities)))
        return specials
