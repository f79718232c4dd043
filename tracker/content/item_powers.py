"""What an item's entry gives and does, as the feature that its piece of gear holds."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.abilities.items import spell_item
from rules.abilities.tree import calls_in
from rules.limits import MAX_NAME, MAX_NUMBER
from rules.model.ability import ITEM, Ability, UseAbility
from rules.model.feature import Feature
from rules.model.gear import Gear
from rules.refusal import Refusal, did_you_mean
from rules.srd.casters import usual_level
from rules.srd.weapons import word_for
from tracker.content.catalogue import catalogue, every_name
from tracker.content.features import FeatureEntry
from tracker.content.item_entries import ItemEntry
from tracker.sheets.abilities import ABILITY_KEYS, build_ability, read_ability
from tracker.sheets.enchantments import with_rider
from tracker.sheets.phrases import read_number
from tracker.sheets.unknown_words import require_known_words

_LASTING_KEYS = ("gives", "needs", "reminds")
_LIMITS = ("uses", "recharge")
_OWN_ABILITY_KEYS = tuple(key for key in ABILITY_KEYS if key not in ("cl", "charges"))
POWER_KEYS = (
    *_LASTING_KEYS,
    "powers",
    "spells",
    "charges",
    "left_to_gm",
    "stores",
    "stored_as",
    *_OWN_ABILITY_KEYS,
)


def with_powers(piece: Gear, entry: ItemEntry) -> Gear:
    """Adds the entry's feature to a piece. In its keys, `with it` stands for this weapon."""
    lasting = {
        key: [
            re.sub(r"\bwith it\b", f'with "{word_for(piece.name)}"', line)
            for line in entry.lines(key)
        ]
        for key in _LASTING_KEYS
        if key in entry.keys
    }
    if "needs" in lasting:
        lasting["needs"] = lasting["needs"][:1]
    feature, *_ = FeatureEntry(piece.name, lasting, entry.path, entry.title).features(
        "item", piece.name
    )
    abilities = []
    for ability in _abilities(piece, entry):
        if ability.trigger == "hit" and piece.weapon and not piece.armor:
            piece, ability = _on_its_hits(piece, ability)
        abilities.append(ability)
    feature = replace(feature, abilities=(*abilities, *_named_riders(piece, abilities)))
    is_empty = not (feature.runs or feature.reminders)
    return piece if is_empty else replace(piece, features=(*piece.features, feature))


def with_stored_spells(piece: Gear, entry: ItemEntry, names: Sequence[str]) -> Gear:
    """Adds one use of each spell, at its lowest caster level. A star in `stored_as` is its name."""
    known = catalogue("spells")
    if unknown := next((name for name in names if not known.find(name)), None):
        raise Refusal(f"There is no spell '{unknown}'.{did_you_mean(unknown, known.names())}")
    spells = [found.ability for name in names if (found := known.find(name))]
    with entry.reading("stores"):
        room = read_number(entry.text("stores"), 0, MAX_NUMBER)
    if sum(map(usual_level, spells)) > room:
        raise Refusal(f"That holds at most {room} levels of spells.")
    powers = []
    for spell in {each.name: each for each in spells}.values():
        power = spell_item("wand", spell, spells.count(spell), None)
        power = replace(power, name=spell.name, tags=(ITEM,))  # Anyone can release it.
        if line := entry.text("stored_as").replace("*", spell.name):
            with entry.reading("stored_as"):
                power = replace(
                    read_ability(f"{spell.name}: {line}"), limit=power.limit, tags=(ITEM,)
                )
        powers.append(replace(power, name=_named(piece, entry, power, is_whole=False)))
    feature = Feature(piece.name, "item", piece.name, abilities=tuple(powers))
    return replace(piece, features=(*piece.features, feature))


def _on_its_hits(piece: Gear, ability: Ability) -> tuple[Gear, Ability]:
    """Ties an ability to this weapon's hits, by its predicate or else as a rider."""
    assert piece.weapon
    if ability.when:
        return piece, replace(ability, when=replace(ability.when, using=(word_for(piece.name),)))
    ways = tuple(with_rider(way, UseAbility(ability.name)) for way in piece.weapon.attacks)
    return replace(piece, weapon=replace(piece.weapon, attacks=ways)), ability


def _named_riders(piece: Gear, own: list[Ability]) -> Iterator[Ability]:
    """Yields the abilities that its hits name and that it doesn't have yet, such as vorpal."""
    riders = (each for way in (piece.weapon.attacks if piece.weapon else ()) for each in way.riders)
    had = {each.name for each in (*own, *(a for f in piece.features for a in f.abilities))}
    for name in {each.name: None for each in riders if isinstance(each, UseAbility)}:
        if name not in had and (found := catalogue("abilities").find(name)):
            yield found.ability


def _abilities(piece: Gear, entry: ItemEntry) -> Iterator[Ability]:
    """Yields its powers. Those with no limit of their own share the entry's uses or charges."""
    keys = {key: entry.text(key) for key in _OWN_ABILITY_KEYS if key in entry.keys}
    if "charges" in entry.keys:
        keys["uses"] = entry.text("charges")
    with entry.reading():
        whole = build_ability(piece.name, keys)
    is_only_counted = whole.limit and entry.keys.keys().isdisjoint(("powers", "spells"))
    powers = [(whole, 1)] if keys.keys() - {*_LIMITS, "tags"} or is_only_counted else []
    for key in ("powers", "spells"):
        with entry.reading(key):
            powers += (_read_power(line, is_a_spell=key == "spells") for line in entry.lines(key))
    if not entry.is_ours:  # A test checks ours.
        with entry.reading():
            _require_known([each for each, _ in powers], entry)
    is_alone = len(powers) == 1 and not any(each.abilities for each in piece.features)
    for ability, cost in powers:
        name = piece.name if is_alone else _named(piece, entry, ability, is_whole=ability is whole)
        limit = ability.limit
        if whole.limit and cost and (limit is None or ability is whole):
            account = None if name == piece.name else piece.name
            limit = replace(whole.limit, shared_with=account, cost=cost)
        level = ability.level or _caster_level(entry, ability)
        tags = tuple(dict.fromkeys((ITEM, *whole.tags, *ability.tags)))
        yield replace(
            ability,
            name=name,
            limit=limit,
            level=level,
            tags=tags,
            left_to_gm=entry.text("left_to_gm"),
        )


def _caster_level(entry: ItemEntry, power: Ability) -> int | None:
    """Returns the item's caster level, unless the power goes by its user's class level."""
    by_class = any(call.amount and call.amount.of_class for call in calls_in(power.outcomes))
    return (
        read_number(entry.text("cl"), 1, MAX_NUMBER)
        if "cl" in entry.keys and not by_class
        else None
    )


def _require_known(powers: list[Ability], entry: ItemEntry) -> None:
    spells = catalogue("spells")
    require_known_words(tuple(powers), " ".join(map(entry.text, entry.keys)), every_name)
    for name in (each.casts for each in powers if each.casts and not spells.find(each.casts)):
        raise Refusal(f"there is no spell '{name[:40]}'.{did_you_mean(name, spells.names())}")


def _named(piece: Gear, entry: ItemEntry, ability: Ability, *, is_whole: bool) -> str:
    if is_whole and not entry.is_addition:
        return piece.name
    power = entry.name if is_whole else ability.name
    whole = piece.name.partition(" (")[0] if "stores" in entry.keys else piece.name
    return f"{whole[: max(1, MAX_NAME - len(power) - 2)]}: {power}"[:MAX_NAME]


def _read_power(line: str, *, is_a_spell: bool) -> tuple[Ability, int]:
    """Reads an ability's line. `x2` after its name is what it costs of the item's charges."""
    cost = re.match(r"([^:]*?) x(\d{1,3})(?=:| --|$)", line)
    ability = read_ability(cost[1] + line[cost.end() :] if cost else line)
    if is_a_spell and not ability.casts:
        ability = replace(ability, casts=ability.name)
    return ability, int(cost[2]) if cost else 1
