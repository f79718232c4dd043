"""The figures of a spell or an ability, as `info` shows them."""

from collections.abc import Iterator, Mapping

from rules.abilities.tree import calls_in, first_save
from rules.model.ability import Ability
from rules.model.amounts import FOR_GOOD
from rules.model.base import SAVE_NAMES
from rules.model.effect import Origin
from rules.srd.casters import is_domain
from tracker.sheets.amounts import describe_amount, describe_span
from tracker.sheets.filters import describe_filter
from tracker.views.abilities.outcomes import in_words
from tracker.views.lines import Line, sentence

SCHOOLS = (
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "transmutation",
    "universal",
)
# These tags are for the rules, and are no descriptor.
_UNSHOWN_TAGS = (
    *("personal", "instantaneous", "wordless", "gestures", "placed", "emanation", "sight"),
    *("hindering", "undispellable", "dispelling", "globe", "antimagic", "disjunction", "control"),
    *("ends-if-resisted", "concentration", "concentration-plus", "disintegrating", "fixed-choice"),
    *("fog", "hearing", "long-casting", "needs-air", "seen-target", "thick-fog"),
    *("material-component", "focus-component"),
    *("no-action", "mark-of-justice", "resisted-in-part", "conducted", "makes-a-thing"),
    *("by-touch", "centred", "foes-save-fort", "foes-save-will", "bead", "dismissed-whole"),
    "undismissable",
)


def fact_lines(ability: Ability, facts: Mapping[str, str], origin: Origin | None) -> list[Line]:
    """Returns its entry for `info`. An origin gives the figures of its level and DC."""
    level = origin.level if origin else None
    kind = _kind(ability)
    lines = [Line(kind, "quiet")] if kind else []
    if summary := facts.get("summary") or ability.text:
        lines.append(Line(summary))
    if does := in_words(ability, origin):
        label = f"At caster level {level}" if origin and ability.levels else "Does"
        lines.append(Line(f"{label}: {does}.", "good"))
    if left := facts.get("left_to_gm"):
        lines.append(Line(f"Left to you: {left.removesuffix('.')}.", "warning"))
    figures = _figures(ability, facts, level)
    return lines + [Line(f"{name}: {text}") for name, text in figures if text]


def _kind(ability: Ability) -> str:
    schools = [tag for tag in ability.tags if tag in SCHOOLS]
    others = ", ".join(tag for tag in ability.tags if tag not in (*SCHOOLS, *_UNSHOWN_TAGS))
    tags = " ".join(schools) or others
    if schools and others:
        tags += f" ({others})"
    levels = ", ".join(
        f"{name.title()} domain {level}" if is_domain(name) else f"{name} {level}"
        for name, level in ability.levels.items()
    )
    return sentence(" · ".join(filter(None, (tags, levels))))


def _figures(
    ability: Ability, facts: Mapping[str, str], level: int | None
) -> Iterator[tuple[str, str]]:
    yield "Casting time", facts.get("casting_time", "")
    yield "Components", facts.get("components", "")
    yield "XP cost", f"{ability.xp_cost:,}" if ability.xp_cost else ""
    yield "Range", facts.get("range", "")
    if ability.targets:
        yield "Targets", describe_amount(ability.targets, level)
    elif ability.area:
        yield "Targets", "those in its area"
    yield "Affects", describe_filter(ability.affects)
    if ability.levels:
        yield "Duration", duration_text(ability, facts, level)
        yield "Save", save_text(ability, facts)
    if calls_in(ability.outcomes, "resistible"):
        yield "Spell resistance", "against part of it"
    elif ability.levels or ability.resistible:
        yield "Spell resistance", "yes" if ability.resistible else "no"


def duration_text(spell: Ability, facts: Mapping[str, str], level: int | None = None) -> str:
    if "printed_duration" in facts or spell.duration is None:
        return facts.get("printed_duration", "instantaneous")
    return "permanent" if spell.duration == FOR_GOOD else describe_span(spell.duration, level)


def save_text(spell: Ability, facts: Mapping[str, str]) -> str:
    if "printed_save" in facts or (save := first_save(spell)) is None:
        return facts.get("printed_save", "none")
    verdict = "partial" if save.on_pass else "negates"
    text = f"{SAVE_NAMES[save.kind]} {'half' if save.halves else verdict}"
    return f"{text} (harmless)" if spell.harmless else text
