"""Small mechanical changes to a solution. They show what the cases miss, and name slips."""

import ast
import copy
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_SIGN, _OPERATOR, _TEST = "a wrong sign", "a wrong operator", "a wrong condition"
_TERM, _FACTOR, _BRACKETS = "a missing term", "a missing factor", "misplaced brackets"
_NUMBER, _LIMIT, _SKIP = "a wrong constant", "a limit on the values", "skipping some values"
_SWAP, _STEP, _OVERWRITE = "mixing up min and max", "a missing step", "overwriting a total"
ADVICE = {
    _SIGN: "Somewhere you add what should be subtracted, or the other way round.",
    _OPERATOR: "One operator is not the right one, such as * for /.",
    _TEST: "A comparison or an `if` is wrong or missing.",
    _TERM: "A sum lacks one of its parts.",
    _FACTOR: "Somewhere you do not multiply or divide where you should.",
    _BRACKETS: "The parts are right, but they are grouped wrongly.",
    _NUMBER: "A number in your code is off, such as a starting value or an index.",
    _LIMIT: "Does a running maximum or minimum start at a fixed number?",
    _SKIP: "Some values are left out, such as the first, the repeats, or those that are 0.",
    _SWAP: "You take the lowest where the highest is needed, or the other way round.",
    _STEP: "A function such as abs, sorted, log or sqrt is missing.",
    _OVERWRITE: "Does a loop say = where it should add to a total?",
}

_OPERATORS: dict[type, list[Any]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr],
    ast.BitXor: [ast.BitOr, ast.Sub],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
}
_CALLS = [  # {call} is the whole call, {0} its first argument and {rest} the others
    ("max", _SWAP, "min({0}{rest})"),
    ("min", _SWAP, "max({0}{rest})"),
    ("max sum", _LIMIT, "max(-100, {call})"),
    ("min sum", _LIMIT, "min(100, {call})"),
    ("max", _LIMIT, "max(0, {call})"),
    ("min", _LIMIT, "min(0, {call})"),
    ("max min len", _SKIP, "{name}([x for x in {0} if x]{rest})"),
    ("sum len sorted", _SKIP, "{name}(set({0}){rest})"),
    ("sum", _SKIP, "sum(list({0})[1:])"),
    ("sum", _SKIP, "sum(list({0})[:-1])"),
    ("abs sorted reversed math.log math.sqrt math.exp", _STEP, "{0}"),
]


class Mutant(NamedTuple):
    code: str
    function: str  # the one that was changed
    change: str  # for the teacher
    kind: str  # for the student, so it gives no code away
    words: list[str]  # the names in the part that was changed


def mutants(source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    for function in tree.body:
        if not isinstance(function, ast.FunctionDef) or function.name.endswith("_odds"):
            continue
        for node in (node for line in function.body for node in ast.walk(line)):
            if not isinstance(node, ast.expr | ast.stmt):
                continue
            for kind, new in _replacements(node):
                # The memo tells deepcopy that the copy of `node` is `new`.
                code = ast.unparse(copy.deepcopy(tree, {id(node): new}))
                old = ast.unparse(node)
                change = f"line {node.lineno}: `{ast.unparse(new)}` for `{old}`"
                yield Mutant(code, function.name, change, kind, re.findall(r"\w+", old))


def _replacements(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    def changed(**fields: Any) -> ast.AST:
        new = copy.copy(node)
        vars(new).update(fields)
        return new

    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        for other in _OPERATORS.get(type(node.op), []):
            is_sign = {other, type(node.op)} == {ast.Add, ast.Sub}
            yield _SIGN if is_sign else _OPERATOR, changed(op=other())
    match node:
        case ast.BinOp(left=left, op=op, right=right):
            kind = _FACTOR if isinstance(op, ast.Mult | ast.Div | ast.Pow) else _TERM
            yield from ((kind, left), (kind, right))
            if isinstance(op, ast.Sub | ast.Div):
                yield _SIGN if kind == _TERM else _OPERATOR, changed(left=right, right=left)
            if isinstance(left, ast.BinOp):
                yield _BRACKETS, ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right))
            if isinstance(right, ast.BinOp):
                yield _BRACKETS, ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right)
                yield _BRACKETS, ast.BinOp(right.left, right.op, ast.BinOp(left, op, right.right))
        case ast.BoolOp(values=values):
            yield from ((_TEST, value) for value in values)
        case ast.UnaryOp(op=op, operand=operand):
            yield _TEST if isinstance(op, ast.Not) else _SIGN, operand
        case ast.IfExp(body=body, orelse=orelse):
            yield from ((_TEST, body), (_TEST, orelse))
        case ast.AugAssign(target=target, value=value):
            yield _OVERWRITE, ast.Assign([target], value, lineno=node.lineno)
        case ast.Compare(ops=[op]):
            yield from ((_TEST, changed(ops=[other()])) for other in _OPERATORS.get(type(op), []))
            yield from ((_TEST, ast.Constant(flag)) for flag in (True, False))
        case ast.Constant(value=bool(flag)):
            yield _TEST, ast.Constant(not flag)
        case ast.Constant(value=int(number) | float(number)):
            yield from ((_NUMBER, ast.Constant(n)) for n in (number + 1, 0 if number else -1))
        case ast.Call(func=func, args=[first, *others], keywords=keywords):
            name, call = ast.unparse(func), ast.unparse(node)
            rest = "".join(f", {ast.unparse(each)}" for each in (*others, *keywords))
            for names, kind, template in _CALLS:
                if name in names.split() and not isinstance(first, ast.Starred):
                    text = template.format(ast.unparse(first), rest=rest, call=call, name=name)
                    yield kind, ast.parse(text, mode="eval").body
            if name.startswith("math.") and isinstance(first, ast.BinOp):
                inner = ast.Call(func, [first.left, *others], keywords)
                yield _BRACKETS, ast.BinOp(inner, first.op, first.right)
