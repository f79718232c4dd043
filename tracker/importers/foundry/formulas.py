"""Foundry's formulas, as far as they are sums of dice and plain arithmetic. None is executed."""

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rules.dice import Dice
from rules.features.unarmed import unarmed_dice
from rules.model.base import SIZES, modifier_of
from rules.refusal import Refusal
from rules.srd.natures import MEDIUM
from rules.srd.weapons import resized
from tracker.content.building import built
from tracker.importers.foundry.items import Actor
from tracker.importers.json_data import Node
from tracker.sheets.vocabulary import SIZE_LETTERS

_LONGEST = 300
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Any] = {f.__name__: f for f in (math.floor, math.ceil, abs, min, max)}


class OddFormula(Refusal):
    """A formula that can't be worked out. The message is the formula."""


def dice_of(formula: Node, actor: Actor, item: Node) -> Dice:
    """Works out a formula that `item` holds. An empty one is 0."""
    if len(formula.text) > _LONGEST or formula.children:
        raise OddFormula(formula.text)
    try:
        text = re.sub(r"@([\w.]+)", lambda name: _variable(name[1], actor, item), formula.text)
        text = re.sub(r"\b(\d*)[dD](\d+)\b", lambda die: f"roll({die[1] or 1},{die[2]})", text)
        return _dice(ast.parse(text.replace("Math.", "") or "0", mode="eval").body)
    except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        raise OddFormula(formula.text) from None


def number_of(formula: Node, actor: Actor, item: Node) -> int:
    dice = dice_of(formula, actor, item)
    if dice.groups:
        raise OddFormula(formula.text)
    return dice.bonus


def modifier(actor: Actor, score: str) -> int:
    total = actor.system[f"abilities.{score}.total"]
    if score and not total.figure:
        raise OddFormula(f"{score} {total.text}".strip())
    return modifier_of(total.number or None)


def _variable(name: str, actor: Actor, item: Node) -> str:
    if score := re.fullmatch(r"abilities\.(\w+)\.mod", name):
        return f"({modifier(actor, score[1])})"
    given = {"size": actor.size - MEDIUM, "critMult": 1}
    if name in given:
        return f"({given[name]})"
    own = {"level": item["levels"] or item["level"], "levels": item["levels"], "enh": item["enh"]}
    place = item[name.removeprefix("item.")] if name.startswith("item.") else actor.system[name]
    return f"({int(own.get(name, place).text)})"


def _dice(term: ast.expr) -> Dice:
    match term:
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right) if _holds_dice(term):
            first, second = _dice(left), _dice(right).times(_OPERATORS[type(sign)](0, 1))
            return Dice(first.groups + second.groups, first.bonus + second.bonus)
        case ast.Call(ast.Name("roll"), [count, sides]):
            return Dice(((int(_number(count)), int(_number(sides))),))
        case ast.Call(ast.Name("sizeRoll"), [count, sides, *size]):
            return resized(Dice(((int(_number(count)), int(_number(sides))),)), _steps(size))
        case ast.Call(ast.Name("sizeMonkDamageRoll"), [level, *size]):
            monk = built("Monk", {"class": f"monk{max(1, min(20, int(_number(level))))}"})
            return resized(unarmed_dice(monk), _steps(size))
    return Dice((), math.floor(_number(term)))


def _holds_dice(term: ast.expr) -> bool:
    names = (part.id for part in ast.walk(term) if isinstance(part, ast.Name))
    return any(name not in _FUNCTIONS for name in names)


def _number(term: ast.expr) -> Fraction:
    match term:
        case ast.Constant(int() | float() as value):
            return Fraction(str(value))
        case ast.UnaryOp(sign, operand):
            return Fraction(_OPERATORS[type(sign)](_number(operand)))
        case ast.BinOp(left, sign, right):
            return Fraction(_OPERATORS[type(sign)](_number(left), _number(right)))
        case ast.Call(ast.Name(name), arguments):
            return Fraction(_FUNCTIONS[name](*map(_number, arguments)))
    raise ValueError


def _steps(size: list[ast.expr]) -> int:
    """Reads how many sizes above Medium it is, from a number or a size's letter."""
    match size:
        case []:
            return 0
        case [ast.Constant(str() as letter), *_]:
            return SIZES.index(SIZE_LETTERS[letter.lower()]) - MEDIUM
    return max(-MEDIUM, min(MEDIUM, int(_number(size[0]))))
