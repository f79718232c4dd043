"""Foundry's formulas, as far as they are sums of dice and plain arithmetic. None is executed."""

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rules.dice import Dice
from rules.model.base import modifier_of
from rules.refusal import Refusal
from rules.srd.natures import MEDIUM
from tracker.importers.foundry.items import Actor
from tracker.importers.json_data import Node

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
# The rungs by which `sizeRoll` moves a Medium creature's dice.
_LADDER = (
    *((1, 1), (1, 2), (1, 3), (1, 4), (1, 6), (1, 8), (1, 10), (2, 6), (2, 8), (3, 6), (3, 8)),
    *((4, 6), (4, 8), (6, 6), (6, 8), (8, 6), (8, 8), (12, 6), (12, 8), (16, 6), (16, 8)),
)
_MONK_DICE = ((1, 6), (1, 8), (1, 10), (2, 6), (2, 8), (2, 10))  # a step every four levels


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
            return _resized((int(_number(count)), int(_number(sides))), size)
        case ast.Call(ast.Name("sizeMonkDamageRoll"), [level, *size]):
            return _resized(_MONK_DICE[max(0, min(20, int(_number(level)))) // 4], size)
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


def _resized(dice: tuple[int, int], size: list[ast.expr]) -> Dice:
    """Moves dice a rung for each size, or two rungs for each size larger from 1d8 on."""
    match size:
        case []:
            steps = 0
        case [ast.Constant(str() as letter), *_]:
            steps = list("FDTSMLHGC").index(letter.upper()) - 4
        case _:
            steps = max(-4, min(4, int(_number(size[0]))))
    if steps:
        highest = [count * sides for count, sides in _LADDER]
        rung = _LADDER.index(dice) if dice in _LADDER else highest.index(dice[0] * dice[1])
        for _ in range(steps):
            rung += 1 if rung < _LADDER.index((1, 8)) else 2
        dice = _LADDER[max(0, min(len(_LADDER) - 1, rung + min(0, steps)))]
    return Dice((), 1) if dice == (1, 1) else Dice((dice,))
