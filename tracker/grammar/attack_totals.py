"""The totals that follow an attack's names: `23 14 crit`."""

from msgspec.structs import replace

from rules.model.announced import Announced
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.totals import is_total, read_swings, read_total
from tracker.sheets.vocabulary import read_damage_kinds

_HITS = ("hit", "hits")
_SPOKEN = ("to", "for", "damage", "dmg")  # as in "23 to hit for 14 damage"


def starts_totals(word: str) -> bool:
    return is_total(word) or word.lower() in ("crit", "for")


def _read_speech(args: Arguments, *, is_one_swing: bool) -> None:
    """Leaves only totals of `23 to hit for 14`. In `hits for 14`, the hit stands for a total."""
    if not starts_totals(args.peek()):
        return
    words = [token.text.lower() for token in args.left]
    figures = [place for place, word in enumerate(words) if is_total(word) and word not in _HITS]
    hits = [token for token in args.left if token.text.lower() in _HITS]
    is_damage = bool(figures) and words[figures[0] - 1 : figures[0]] == ["for"]
    if is_damage and not hits:
        raise Refusal("Say how the attack went before its damage: 23 for 14, or hit for 14.")
    if len(hits) == 1 and (is_one_swing or "to" in words or not figures or is_damage):
        if len(figures) == 1 and not is_damage and "to" not in words:
            figure = words[figures[0]]
            raise Refusal(f"That could mean {figure} to hit, or a hit for {figure}. Type one.")
        args.left.remove(hits[0])
        args.left[:0] = hits if is_damage or not figures else []
    args.take(lambda word: word.lower() in _SPOKEN)


def take_totals(args: Arguments, *, is_coup: bool, is_one_swing: bool) -> tuple[str, ...]:
    """Reads `23 14` as `hit=23 dealt=14`, and returns the kinds of damage that follow."""
    _read_speech(args, is_one_swing=is_one_swing)
    if is_one_swing and args.take(lambda word: word.lower() == "threat"):
        words = args.take(is_total)
        if len(words) != 1:
            raise Refusal("threat marks one total, whose damage is still to come: 23 threat.")
        words = [f"{words[0]}threat"]
    elif is_one_swing and args.take(lambda word: word.lower() == "crit"):
        words = [*args.take(is_total), "crit"]
    else:
        words = args.take(lambda word: is_total(word) or word.lower() == "crit")
    totals: dict[str, tuple[Announced, ...]] = {}
    if is_coup and words:
        if len(words) > 1:
            raise Refusal("A coup de grace needs no attack roll, so give only its damage.")
        totals = {"dealt": (read_total("dealt", words[0]),)}
    elif [word.lower() for word in words] == ["crit"]:
        hits = args.dice.pop("hit", ())
        if len(hits) != 1:
            raise Refusal("crit marks one announced total: 23 14 crit, or hit=23,18crit.")
        totals = {"hit": (read_total("hit", f"{hits[0]}crit"),)}
    elif words:
        swings = read_swings(words)
        if is_one_swing and len(swings) > 1:
            raise Refusal("One attack has one total and its damage. For more, use full.")
        totals = {"hit": swings}
        if len(swings) == 1 and swings[0].damage:
            totals = {"hit": (replace(swings[0], damage=None),), "dealt": (swings[0].damage,)}
    if repeated := totals.keys() & args.dice.keys():
        raise Refusal(f"That total is given twice. Leave out {max(repeated)}=.")
    args.dice.update(totals)
    if totals and values.is_amount(args.peek()):
        raise Refusal(f"A total is a number. To roll {args.peek()}, give the bonus its sign: +5.")
    return read_damage_kinds(args.words()) if totals else ()
