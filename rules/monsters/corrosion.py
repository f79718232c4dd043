"""Rust, acid and sound that eat at what a creature wears and holds."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.amounts import roll_amount, user_of
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.gear.worn import in_use, is_of_metal
from rules.model.ability import Invoke, Outcomes, SavingThrow
from rules.model.amounts import Scaled
from rules.model.base import CreatureId
from rules.model.events import Attacked, Unaffected
from rules.model.gear import Gear
from rules.resolution import Resolution
from rules.srd import breakage
from rules.srd.checks import save_with
from rules.srd.defences import BASIC_ENERGIES, Blow
from rules.srd.weapons import every_attack, is_called, situation_of
from rules.table import Table

_SLIME = "slime"  # It clings to the weapon that struck, past hardness, unless a magic one saves.
_PARTS = ("armor", "shield", "weapon")
_WOOD = 5  # its hardness
_LEAST_METAL_ARMOR = 4  # the bonus of a chain shirt


class _Piece(Struct, frozen=True):
    part: str
    gear: Gear  # only a name, for what is printed on a sheet and isn't among its gear
    is_metal: bool
    is_magic: bool = False

    @property
    def is_wood(self) -> bool:
        return self.gear.hardness - 2 * self.gear.enhancement == _WOOD or (
            self.part == "weapon" and not self.is_metal
        )


def _pieces(table: Table, use: Resolution, who: CreatureId) -> Iterator[_Piece]:
    """Yields what is still whole, the largest first. With weapon=, only that weapon."""
    sheet, effects = table.stats(who).sheet, table[who].effects
    gear = {each.name: each for each in in_use(sheet)}
    for part in () if use.weapon else ("armor", "shield"):
        worn = (x for x in gear.values() if x.armor and x.armor.is_shield == (part == "shield"))
        if any(each.name == f"ruined {part}" for each in effects):
            continue
        if item := next(worn, None):
            yield _Piece(part, item, is_of_metal(item), item.enhancement > 0)
        elif bonus := sheet.ac_parts.get(part, 0):
            yield _Piece(part, Gear(part), part == "shield" or bonus >= _LEAST_METAL_ARMOR)
    ruined = {each.source for each in effects if "ruined" in each.traits}
    for attack in {each.name: each for each in every_attack(sheet)}.values():
        is_whole = attack.grip not in ("natural", "unarmed") and attack.name not in ruined
        if is_whole and is_called(attack, use.weapon or ""):
            is_metal = situation_of(attack).using.isdisjoint(("metal-free", "bow"))
            item = gear.get(attack.name, Gear(attack.name))
            yield _Piece("weapon", item, is_metal, attack.enhancement > 0)


def has_metal(table: Table, who: CreatureId, part: str, *, magic: bool = True) -> bool:
    """Tells whether that part of its gear is of metal. Without `magic`, only the plain counts."""
    pieces = (each for each in _pieces(table, Resolution(), who) if each.part == part)
    return any(each.is_metal and (magic or not each.is_magic) for each in pieces)


def _with_own_save(
    table: Table, use: Resolution, who: CreatureId, gear: Gear, save: SavingThrow
) -> Resolution:
    """A magic thing saves with its own bonus, if that is higher than its bearer's."""
    bearers = table.stats(who).save(save.kind, use.origin.tags)
    if not (gear.caster_level and bearers):
        return use
    gain = max(0, 2 + gear.caster_level // 2 - bearers.value)
    return replace(use, save_bonus=use.save_bonus + gain)


@function("metal-saves: OUTCOMES", "with its largest thing of metal's own save, if that is higher")
def _metal_saves(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    piece = next((each for each in _pieces(table, use, who) if each.is_metal), None)
    if piece and isinstance(save := call.outcomes[0], SavingThrow):
        use = _with_own_save(table, use, who, piece.gear, save)
    resolve(table, use, who, call.outcomes)


@function("with-given-metal: OUTCOMES", "with a weapon of metal that it was given")
def _with_given_metal(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A typed or printed attack is passed over, as its damage already holds all that it deals."""
    blow = next((each for each in reversed(table.events) if isinstance(each, Attacked)), None)
    if blow and (by := user_of(table, use)) is not None:
        pieces = _pieces(table, Resolution(weapon=blow.weapon), by)
        if any(x.is_metal and x.gear.weapon and not x.gear.printed for x in pieces):
            resolve(table, use, who, call.outcomes)


def _ruin(table: Table, use: Resolution, who: CreatureId, piece: _Piece, save: Outcomes) -> None:
    """Destroys a piece, unless it passes the save, if one is given."""
    steps: Outcomes = (Invoke("ruin", words=(piece.part,)),)
    for each in (each for each in save if isinstance(each, SavingThrow)):
        steps = (replace(each, on_fail=steps, objects=True),)
        use = _with_own_save(table, use, who, piece.gear, each)
    weapon = piece.gear.name if piece.part == "weapon" else None
    resolve(table, replace(use, weapon=weapon), who, steps)


@function(
    "rust [WORD]", "rusts its largest {words} thing of metal", words=_PARTS, roles=("weapon",)
)
def _rust(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A magic thing has a Reflex save. To name the part is to say that it is of metal."""
    pieces = _pieces(table, use, who)
    fitting = (x for x in pieces if (x.part in call.words if call.words else x.is_metal))
    if piece := next(fitting, None):
        _ruin(table, use, who, piece, (SavingThrow("ref"),) if piece.is_magic else ())
    else:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))


@function(
    "shatter-gear NUMBER WORD",
    "its {words} gear of up to {amount} hp saves or shatters",
    words=("metal", "wood"),
)
def _shatter_gear(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    most = roll_amount(table, use, who, call.amount or Scaled(), "hit points")
    for piece in list(_pieces(table, use, who)):
        is_of_it = piece.is_wood if "wood" in call.words else piece.is_metal
        if is_of_it and breakage.hit_points(piece.gear, table[who].sheet) <= most:
            _ruin(table, use, who, piece, (SavingThrow("fort"),))


@function(
    "wear-gear AMOUNT WORDS",
    "{amount} damage to its {gear}",
    words=(*_PARTS, *BASIC_ENERGIES, _SLIME),
    roles=("weapon",),
)
def _wear_gear(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    is_slime = _SLIME in call.words
    if is_slime:
        blows = (each for each in reversed(table.events) if isinstance(each, Attacked))
        use = replace(use, weapon=next((each.weapon for each in blows if each.who == who), None))
    if piece := next((x for x in _pieces(table, use, who) if x.part in call.words), None):
        bonus, dc = table.stats(who).save("ref", ()), use.origin.dc or 0
        if is_slime and piece.is_magic and save_with(table, who, "ref", bonus, dc, piece.gear.name):
            return
        amount = roll_amount(table, use, who, call.amount or Scaled(), "damage")
        kinds = tuple(each for each in call.words if each in BASIC_ENERGIES)
        gear = replace(piece.gear, hardness=0) if is_slime else piece.gear
        breakage.strike_item(table, who, gear, [Blow(amount, kinds)])
    else:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))
