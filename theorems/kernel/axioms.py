"""The statements in each theory's `axioms.thm`, as rules. Each is read when it is first used.

The rule `exp_tangent` is the axiom `exp-tangent`, and takes a value for each of its names, in the
order in which they first appear. Of a family such as `split-range/sum` and `split-range/prod`, the
operator of the first argument picks one, and that argument's parts are the first values. Whatever
the arguments, what results is an instance of the axiom.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from theorems.kernel.meaning import Meaning
from theorems.notation import read_block
from theorems.terms.binding import substitute, transform
from theorems.terms.formulas import Instance, both, integers, require
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, Term
from theorems.theories.probability.means import finite_means


@dataclass(frozen=True)
class Axiom:
    """Or a lemma, which has its proof in `text`."""

    name: str
    path: Path
    text: str

    @property
    def theory(self) -> str:
        return self.path.parent.name

    @cached_property
    def statement(self) -> Statement:
        """What follows the last `show` is a lemma's proof, which would be slow to read."""
        has_proof = "\n  show " in self.text
        stated = re.split(r"\n  (?:claim|obtain) ", self.text)[0] if has_proof else self.text
        return read_block(stated).statement

    @cached_property
    def symbols(self) -> list[Symbol]:
        words = re.findall(r"\w+", self.text.partition("\n")[2])
        return sorted(self.statement.symbols, key=lambda symbol: words.index(symbol.name))

    @cached_property
    def _formula(self) -> Term:
        """Its hypotheses, and last its conclusion, without the claim that the terms are defined."""
        meaning = Meaning(self.statement)
        conclusion = both(*map(meaning.value, meaning.statement.conclusions))
        given = [*map(meaning.true, meaning.statement.hypotheses), *meaning.declared()]
        means = map(meaning.finite, finite_means(self.statement))
        return Term("and", (*given, *means, conclusion))

    def at(self, *values: Term) -> Instance:
        chosen, formula = dict(zip(self.symbols, values, strict=True)), self._formula
        integers(*(value for symbol, value in chosen.items() if symbol.sort == Sort.INTEGER))
        for function in (value for value in values if value.op == "lambda"):
            formula = _with_index_named(formula, function.hint)
        *conditions, conclusion = substitute(formula, chosen).args
        return conditions, conclusion


def _with_index_named(formula: Term, name: str) -> Term:
    """An explanation then shows the author's index."""
    return transform(
        formula, lambda t, _: Term("lambda", t.args, None, name) if t.op == "lambda" else None
    )


def _read(pattern: str) -> Mapping[str, Axiom]:
    found = {}
    for file in sorted((Path(__file__).parents[1] / "theories").glob(pattern)):
        for text in re.split(r"(?m)^(?=theorem )", file.read_text(encoding="utf-8"))[1:]:
            found[text.split()[1]] = Axiom(text.split()[1], file, text.strip() + "\n")
    return found


@cache
def axioms() -> Mapping[str, Axiom]:
    return _read("*/axioms.thm")


@cache
def statements() -> Mapping[str, Axiom]:
    """The axioms, and the lemmas in the theories' other files. `verify` replays their proofs."""
    return _read("*/*.thm")


def name_of(rule: str, *args: Term) -> str:
    """The name of the axiom that a use of `rule` is an instance of, or else of that rule."""
    name = rule.replace("_", "-")
    return f"{name}/{args[0].op}" if args and f"{name}/{args[0].op}" in axioms() else name


def instance(rule: str, *args: Term) -> Instance:
    name = name_of(rule, *args)
    require(name in axioms(), f"no axiom `{name}` speaks of this term")
    return axioms()[name].at(*(_parts(args[0]) if "/" in name else args[:1]), *args[1:])


def _parts(term: Term) -> Iterator[Term]:
    for arg in term.args:
        yield from arg.args if arg.op == "range" else [arg]
