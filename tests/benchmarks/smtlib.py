"""A scalar claim as an SMT-LIB problem whose models are its counterexamples.

Roots and logarithms are new variables with their definitions. What a solver has no theory for
(sums, factorials and binomials; for z3 also exp, sin and cos) is a variable with only its range.
So `unsat` proves the claim, but `sat` refutes it only under the conditions in `exact_when`.
"""

import operator
from fractions import Fraction

from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, Sort, make

_RELATIONS = {"le": "<=", "lt": "<", "eq": "=", "ne": "distinct", "ge": ">=", "gt": ">"}
_ARITHMETIC = {"add": "+", "mul": "*", "neg": "-"}
_FOLDS = {"add": operator.add, "mul": operator.mul, "neg": operator.neg, "div": operator.truediv}
_LONGEST_PRODUCT = 200


class Unsupported(Exception):
    """The claim has a part that this encoding does not cover."""


class Problem:
    def __init__(self, statement, transcendental):
        self.transcendental = transcendental
        self.lines, self.exact_when, self.names, self.theories = [], [], {}, set()
        plain = statement.unfolded
        for hypothesis in plain.hypotheses:
            self.assume(self.holds(hypothesis))
        self.assume(f"(not {_all(map(self.holds, plain.conclusions))})")

    @property
    def logic(self):
        if "integers" in self.theories:
            return "QF_NIRAT" if self.theories - {"integers"} else "QF_NIRA"
        return "QF_NRAT" if self.theories else "QF_NRA"

    def text(self, exact=False):
        extra = [f"(assert {_all(self.exact_when)})"] if exact else []
        return "\n".join([*self.lines, *extra])

    def assume(self, formula):
        self.lines.append(f"(assert {formula})")

    def variable(self, key, *facts, sort="Real"):
        """One variable for each key. In `facts`, `@` stands for it."""
        if key not in self.names:
            name = self.names[key] = f"v{len(self.names)}"
            self.lines.append(f"(declare-const {name} {sort})")
            for fact in facts:
                self.assume(fact.replace("@", name))
        if sort == "Int":
            self.theories.add("integers")
            return f"(to_real {self.names[key]})"
        return self.names[key]

    def opaque(self, key, *facts):
        self.exact_when.append("false")
        return self.variable(key, *facts)

    def holds(self, condition, truth=True):
        """That `condition` is defined and has this truth value."""
        if condition.op == "not":
            return self.holds(condition.args[0], not truth)
        if condition.op in ("and", "or"):
            parts = [self.holds(part, truth) for part in condition.args]
            return _all(parts) if (condition.op == "and") == truth else _any(parts)
        if condition.op not in _RELATIONS:
            raise Unsupported(condition.op)
        needs = []
        left, right = (self.value(side, needs) for side in condition.args)
        relation = f"({_RELATIONS[condition.op]} {left} {right})"
        return _all([*needs, relation if truth else f"(not {relation})"])

    def value(self, term, needs):
        """The value of `term`. What makes it defined is added to `needs`."""
        if (constant := _rational(term)) is not None:
            return _literal(constant)
        match term.op, term.args:
            case "symbol", ():
                return self.variable(term, sort="Int" if term.data.sort == Sort.INTEGER else "Real")
            case "e", _:
                return self.value(make("exp", ONE), needs)
            case "pi", _:
                return self.builtin("real.pi", "(< 3.14159265 @ 3.14159266)")
            case "pow", (base, exponent):
                return self.power(base, exponent, needs)
            case "sum" | "prod", _:
                return self.opaque(term)
            case "indicator", (condition,):
                return self.value(make("if", condition, 1, 0), needs)
            case "if", (condition, yes, no):
                then, otherwise = [self.holds(condition)], [self.holds(condition, False)]
                text = f"(ite {then[0]} {self.value(yes, then)} {self.value(no, otherwise)})"
                needs.append(_any([_all(then), _all(otherwise)]))
                return text
        return self.function(term.op, [self.value(arg, needs) for arg in term.args], needs)

    def function(self, op, args, needs):
        match op, args:
            case "add" | "mul" | "neg", _:
                return f"({_ARITHMETIC[op]} {' '.join(args)})"
            case "div", (x, y):
                needs.append(f"(distinct {y} 0.0)")
                return self.variable((op, x, y), f"(=> {needs[-1]} (= (* @ {y}) {x}))")
            case "sqrt", (x,):
                return self.root(x, 2, needs)
            case "abs", (x,):
                return f"(ite (>= {x} 0.0) {x} (- {x}))"
            case "sign", (x,):
                return f"(ite (>= {x} 0.0) 1.0 (- 1.0))"
            case "max" | "min", (x, y):
                return f"(ite ({'>=' if op == 'max' else '<='} {x} {y}) {x} {y})"
            case "floor", (x,):
                below = f"(and (<= (to_real @) {x}) (< {x} (+ (to_real @) 1.0)))"
                return self.variable((op, x), below, sort="Int")
            case "ceil", (x,):
                return f"(- {self.function('floor', [f'(- {x})'], needs)})"
            case "exp", (x,):
                return self.exp(x)
            case "log", (x,):
                needs.append(f"(> {x} 0.0)")
                return self.log(x)
            case "sin" | "cos", (x,):
                return self.builtin(f"({op} {x})", "(<= (- 1.0) @ 1.0)")
            case "sinh" | "cosh", (x,):
                sign = "+" if op == "cosh" else "-"
                return f"(* 0.5 ({sign} {self.exp(x)} {self.exp(f'(- {x})')}))"
            case "tanh", (x,):
                parts = [self.function(name, [x], needs) for name in ("sinh", "cosh")]
                return self.function("div", parts, [])
            case "factorial", (n,):
                needs.append(f"(>= {n} 0.0)")
                return self.opaque((op, n), "(>= @ 1.0)")
            case "binomial", (n, k):
                return self.opaque((op, n, k), "(>= @ 0.0)")
        raise Unsupported(op)

    def builtin(self, text, *facts):
        if not self.transcendental:
            return self.opaque(text, *facts)
        self.theories.add("transcendental")
        return text

    def exp(self, x):
        sides = (f"(= ({sign} {x} 0.0) ({sign} @ 1.0))" for sign in "<>")
        known = ["(< 2.71828182 @ 2.71828183)"] if x == "1.0" else []
        return self.builtin(f"(exp {x})", "(> @ 0.0)", *sides, *known)

    def log(self, x):
        name = self.variable(("log", x))
        self.assume(f"(=> (> {x} 0.0) (= {self.exp(name)} {x}))")
        return name

    def root(self, x, degree, needs):
        needs.append(f"(>= {x} 0.0)")
        meaning = f"(and (>= @ 0.0) (= {_product('@', degree)} {x}))"
        return self.variable(("root", degree, x), f"(=> {needs[-1]} {meaning})")

    def power(self, base, exponent, needs):
        if base.op == "e":
            return self.exp(self.value(exponent, needs))
        x, ratio = self.value(base, needs), _rational(exponent)
        if ratio is not None and max(abs(ratio.numerator), ratio.denominator) <= _LONGEST_PRODUCT:
            root = x if ratio.denominator == 1 else self.root(x, ratio.denominator, needs)
            product = _product(root, abs(ratio.numerator))
            return product if ratio >= 0 else self.function("div", ["1.0", product], needs)
        y = self.value(exponent, needs)
        cases = [f"(> {x} 0.0)", f"(and (= {x} 0.0) (>= {y} 0.0))"]
        needs.append(_any([*cases, f"(< {x} 0.0)"] if is_integer(exponent) else cases))
        self.exact_when.append(f"(>= {x} 0.0)")
        usual, negative = self.exp(f"(* {y} {self.log(x)})"), self.variable(("pow", x, y))
        return f"(ite (> {x} 0.0) {usual} (ite (< {x} 0.0) {negative} (ite (= {y} 0.0) 1.0 0.0)))"


def _rational(term):
    if term.op == "number":
        return term.data
    if term.op not in _FOLDS:
        return None
    values = [_rational(arg) for arg in term.args]
    if None in values or (term.op == "div" and values[1] == 0):
        return None
    result = -values[0] if term.op == "neg" else values[0]
    for value in values[1:]:
        result = _FOLDS[term.op](result, value)
    return result


def _literal(value: Fraction):
    size = f"{abs(value.numerator)}.0"
    size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
    return size if value >= 0 else f"(- {size})"


def _product(factor, count):
    return "1.0" if count == 0 else factor if count == 1 else f"(* {' '.join([factor] * count)})"


def _all(formulas):
    return f"(and true true {' '.join(formulas)})"


def _any(formulas):
    return f"(or false false {' '.join(formulas)})"
