"""An item as `info` shows it: its figures, what it gives and does, and what is left to the GM."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.gear.charges import powers_of
from rules.model.ability import Ability
from rules.model.effect import Origin
from rules.model.gear import Armor, Gear, Weapon
from tracker.content.gear import gear_named, summaries_of
from tracker.content.item_entries import item_book
from tracker.content.item_names import find_recipe
from tracker.sheets.amounts import describe_span
from tracker.sheets.hits import describe_hit
from tracker.sheets.weapon_table import name_words
from tracker.views.abilities.effects import when_in_words
from tracker.views.abilities.outcomes import in_words
from tracker.views.lines import Line, counted, sentence


def item_lines(name: str) -> list[Line]:
    """Returns the entry of the item with that name, or nothing if there is none."""
    if not find_recipe(name.lower(), item_book()):
        return []
    piece = gear_named(name)
    lines = [Line(f"{sentence(piece.name)}, {_sort(piece)}", "heading")]
    lines += map(Line, summaries_of(piece.name))
    lines += _lines_of(piece)
    if piece.attuned:
        lines.append(Line(f"For {' or '.join(piece.attuned_to)}:", "quiet"))
        lines += (each for each in _lines_of(piece.attuned) if each not in lines)
    return lines


def items_like(words: str) -> list[Line]:
    """Lists the items, materials and abilities that have all of these words in their names."""
    typed = set(name_words(words))
    found = {
        each.name: each.text("summary")
        or (f"It goes on: {each.text('goes_on')}." if each.is_addition else "")
        for each in item_book().entries
        if typed and typed <= set(name_words(each.name))
    }
    lines = [Line(f"{name}: {summary}".removesuffix(": ")) for name, summary in found.items()]
    return lines + [Line(problem, "warning") for problem in item_book().problems]


def _sort(piece: Gear) -> str:
    if armor := piece.armor:
        sort = "a shield" if armor.is_shield else f"{armor.weight} armor"
    elif piece.ammunition:
        sort = "ammunition"
    elif piece.weapon:
        sort = (
            f"{'an' if piece.weapon.training == 'exotic' else 'a'} {piece.weapon.training} weapon"
        )
    else:
        sort = {None: "carried", "held": "held"}.get(piece.place, f"worn on the {piece.place}")
    return f"{sort}, caster level {piece.caster_level}" if piece.caster_level else sort


def _lines_of(piece: Gear) -> Iterator[Line]:
    if piece.armor:
        yield Line(_armor_figures(piece.armor, piece.enhancement), "good")
    if piece.weapon:
        yield from (Line(text, "good") for text in _weapon_figures(piece.weapon))
    for feature in piece.features:
        only = when_in_words(feature.needs)
        if feature.gives:
            yield Line(f"Gives{only}: {in_words(Ability('', (feature.gives,)), None)}.", "good")
        yield from (Line(f"Left to you: {each.text}", "warning") for each in feature.reminders)
    yield from (line for power in powers_of(piece) if (line := _power_line(piece, power)))
    for test in dict.fromkeys(piece.burdens):
        levels = counted(piece.burdens.count(test), "negative level")
        yield Line(
            f"One who is {'not ' * test.negated}{' or '.join(test.words)} has {levels} from it.",
            "warning",
        )
    if piece.hit_points:
        yield Line(f"Hardness {piece.hardness}, {piece.hit_points} hp.", "quiet")


def _armor_figures(armor: Armor, enhancement: int) -> str:
    figures = (
        f"AC +{armor.bonus + enhancement}",
        "" if armor.max_dex is None else f"Dex bonus at most +{armor.max_dex}",
        f"check penalty {-armor.check_penalty}",
        f"spell failure {armor.spell_failure}%",
    )
    return ", ".join(filter(None, figures)) + "."


def _weapon_figures(weapon: Weapon) -> Iterator[str]:
    for way in weapon.attacks:
        how = f"Range {way.increment} ft" if way.increment else sentence(way.grip or "a shot")
        bonus = f"{way.bonuses[0]:+} to hit, " if way.bonuses[0] else ""
        hit = describe_hit(replace(way, name="", grip=None, increment=None))
        yield f"{how}: {bonus}{hit or 'a touch'}."


def _power_line(piece: Gear, power: Ability) -> Line | None:
    label = power.name.removeprefix(piece.name).lstrip(": ") or "Does"
    head = sentence(f"{label} ({limit})" if (limit := _limit(power)) else label)
    if power.casts:
        return Line(f"{head}: casts {power.casts}{f', DC {power.dc}' if power.dc else ''}.", "good")
    if does := in_words(power, Origin(level=power.level or 1, dc=power.dc)):
        return Line(f"{head}: {does}.", "good")
    return Line(f"{head}: left to you. {power.text}", "warning") if power.text else None


def _limit(power: Ability) -> str:
    if (limit := power.limit) is None:
        return ""
    uses = (
        counted(limit.uses or 0, "charge") if limit.per == "ever" else f"{limit.uses}/{limit.per}"
    )
    parts = (
        "" if limit.uses is None else f"{limit.cost} of {uses}" if limit.shared_with else uses,
        f"again after {describe_span(limit.recharge)}" if limit.recharge else "",
    )
    return ", ".join(filter(None, parts))
