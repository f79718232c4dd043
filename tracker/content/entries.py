"""One entry of a content file, read when it is first needed."""

import re
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from rules.limits import MAX_NUMBER
from rules.model.ability import Ability, Choice, Outcomes, SavingThrow
from rules.model.keywords import FOCUS, GESTURES, INSTANTANEOUS, MATERIAL, PERSONAL, WORDLESS
from rules.refusal import Refusal
from tracker.content.files import Entry
from tracker.sheets.abilities import BadKey, build_ability
from tracker.sheets.phrases import DICE, read_number
from tracker.sheets.vocabulary import SCORE_WORDS, read_damage_kinds

# For the GM to look up. Those that a rule needs are turned into tags and fields as they are read.
FACTS = (
    "summary",
    "range",
    "components",
    "casting_time",
    "printed_duration",
    "printed_save",
    "left_to_gm",  # what `does` leaves out, which the GM is told at each casting
    "outside_fights",  # Nothing that it does bears on a fight.
    "xp",  # its cost
)
# An effect may be given by its parts, in place of `does`.
_EFFECT_PARTS = ("modifiers", "conditions", "temp_hp", "each_turn")


class ContentEntry(Entry):
    @cached_property
    def ability(self) -> Ability:
        """Reads the entry. A fault is refused with its file, line and cause."""
        try:
            keys = {key: text for key, text in self.texts.items() if key not in FACTS}
            return self._with_facts(build_ability(self.name, _with_effect_joined(self.name, keys)))
        except BadKey as bad:
            parts = (key for key in self.texts if key in (bad.key, *_EFFECT_PARTS))
            raise self.fault(bad.key if bad.key in self.keys else next(parts, ""), bad) from None

    @cached_property
    def levels(self) -> dict[str, int]:
        """Reads only the levels by class and domain, which is quick enough for every spell."""
        try:
            return build_ability(self.name, {"levels": self.texts.get("levels", "")}).levels
        except (BadKey, Refusal):
            return {}  # The fault is told when the spell is used.

    def _with_facts(self, ability: Ability) -> Ability:
        """Turns the facts that rules need into tags."""
        facts, tags = self.facts, list(ability.tags)
        if facts.get("range", "").lower() == "personal" and not ability.area:
            tags.append(PERSONAL)
        components = re.findall(r"\w+", facts.get("components", "V").upper())
        if "V" not in components:
            tags.append(WORDLESS)
        if "S" in components:
            tags.append(GESTURES)
        if "M" in components:
            tags.append(MATERIAL)
        if "F" in components or ("DF" in components and "M/DF" not in facts["components"]):
            tags.append(FOCUS)
        time = facts.get("casting_time", "").removesuffix("; see text").lower()
        if re.search(r"\b(?:rounds|minutes?|hours?|days?)\b", time):
            tags.append("long-casting")
        if "long-casting" in tags or "round" in time:
            ability = replace(ability, casting_time=time)
        is_touch = facts.get("range", "").lower().endswith("touch")
        if is_touch and ability.harmless and not (ability.aim or ability.area):
            tags.append("by-touch")
        save = re.search(r"(?i)(fort|will)\w* negates \(harmless", facts.get("printed_save", ""))
        if save and not _starts_with_a_save(ability.outcomes):
            tags.append(f"foes-save-{save[1].lower()}")
        is_instant = facts.get("printed_duration", INSTANTANEOUS).lower() == INSTANTANEOUS
        if "range" in facts and ability.duration is None and is_instant:
            tags.append(INSTANTANEOUS)
        elif {"range", "components"} <= facts.keys() and not _is_dismissible(facts, tags):
            tags.append("undismissable")
        try:
            xp_cost = read_number(facts.get("xp", "0"), 0, MAX_NUMBER)
        except Refusal as refusal:
            raise BadKey("xp", str(refusal)) from None
        left = " ".join(facts.get("left_to_gm", "").split())
        return replace(ability, tags=tuple(dict.fromkeys(tags)), left_to_gm=left, xp_cost=xp_cost)

    @property
    def facts(self) -> dict[str, str]:
        return {key: text for key, text in self.texts.items() if key in FACTS}

    @property
    def notation(self) -> str:
        return " ".join(text for key, text in self.texts.items() if key not in FACTS)


def _is_dismissible(facts: dict[str, str], tags: list[str]) -> bool:
    is_kept_up = "concentration" in tags or "concentration-plus" in tags
    return is_kept_up or "(D)" in facts.get("printed_duration", "")


def _starts_with_a_save(outcomes: Outcomes) -> bool:
    options = (x for each in outcomes if isinstance(each, Choice) for x in each.options.values())
    return any(isinstance(each, SavingThrow) for each in chain(outcomes, *options))


def _with_effect_joined(name: str, keys: dict[str, str]) -> dict[str, str]:
    """Turns the keys that give an effect by its parts into one `does`."""
    modifiers, conditions, temp_hp, each_turn = (keys.pop(key, "") for key in _EFFECT_PARTS)
    items = modifiers.replace(",", " ").split()
    items += [_label(each.strip()) for each in conditions.split(",") if each.strip()]
    if temp_hp not in ("", "0"):
        items.append(f"{temp_hp} temp hp")
    if "does" in keys and not (items or each_turn):
        return keys
    if "does" in keys:
        raise BadKey("does", f"give either does, or {', '.join(_EFFECT_PARTS)}.")
    effect = ", ".join([*items, f"named {_label(name)}"])
    later = f" each turn: {_with_own_kind_quoted(each_turn)}" if each_turn else ""
    return keys | {"does": effect + later}


def _label(text: str) -> str:
    return '"' + text.replace('"', "'") + '"'


def _with_own_kind_quoted(damage: str) -> str:
    """Quotes a kind of damage that the GM has made up, as `each_turn` needs no quotes."""
    found = re.fullmatch(rf"({DICE}) ([a-z-]+)", damage.lower())
    if not found or found[2] in SCORE_WORDS:
        return damage
    try:
        read_damage_kinds(found[2])
    except Refusal:
        return f'{found[1]} "{found[2]}"'
    return damage
