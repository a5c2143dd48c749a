"""The families of operators, and the fields that many operators share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.numbers import Real, finite_value
from theorems.terms import latex, text
from theorems.terms.ambiguity import has_index
from theorems.terms.formulas import both
from theorems.terms.functions import Function, Smooth, is_integer
from theorems.terms.operators import Form, Operator, Printed, Signature, SympyNode, Trait
from theorems.terms.term import TRUE, Sort, Term, make

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node, Parser
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer

R, C, W, S, V = Sort.REAL, Sort.CONDITION, Sort.OUTCOME, Sort.SET, Sort.VECTOR
NoData = type(None)


def takes(*arguments: Sort, gives: Sort) -> Signature:
    return Signature(lambda sorts, term: sorts.are(term.args, *arguments), gives, NoData, None)


def any_number_of(sort: Sort) -> Signature:
    return Signature(
        lambda sorts, term: sorts.are(term.args, *[sort] * len(term.args)), sort, NoData, None
    )


def over_a_set(body: Sort, gives: Sort) -> Signature:
    """A set, and a lambda from its members."""

    def accepts(sorts: Sorts, term: Term) -> bool:
        args = term.args
        return len(args) == 2 and sorts.are(args[:1], S) and sorts.of_body(args[1], R) == body

    return Signature(accepts, gives, NoData, first_argument)


def abbreviation(gives: Sort, binds: Callable[[Term], Term] | None = None) -> Signature:
    """Only a statement has it: its meaning is written with other operators."""
    return Signature(never, gives, NoData, binds)


def first_argument(term: Term) -> Term:
    return term.args[0]


def always(*_: object) -> bool:
    return True


def never(*_: object) -> bool:
    return False


def nothing(*_: object) -> tuple[()]:
    return ()


def everywhere(*_: Term) -> Term:
    return TRUE


def of_integers(term: Term) -> bool:
    return all(map(is_integer, term.args))


def as_written(meaning: Meaning, term: Term) -> Term:
    return meaning.by_parts(term)


def with_its_body(meaning: Meaning, term: Term) -> Term:
    """The meaning of an operator that takes a set, a lambda from its members, and numbers."""
    domain, body, *rest = term.args
    each = meaning.under(domain, body, meaning.value)
    return Term(term.op, (meaning.value(domain), each, *map(meaning.value, rest)))


def where(domain: Callable[..., Term]) -> Callable[[Meaning, Term], Term]:
    """It is defined where its arguments are, and meet the condition `domain`."""
    return lambda meaning, term: both(
        *map(meaning.defined, term.args), meaning.value(domain(*term.args))
    )


def defined_on_its_set(meaning: Meaning, term: Term) -> Term:
    domain, body = term.args[:2]
    return both(meaning.defined(domain), meaning.for_all(domain, body, meaning.defined))


def text_call(printer: text.Printer, term: Term) -> Printed:
    return printer.call(term)


def latex_call(head: str) -> Callable[[latex.Printer, Term], Printed]:
    return lambda printer, term: (head + printer.arguments(term.args), latex.ATOM)


def latex_prefix(head: str) -> Callable[[latex.Printer, Term], Printed]:
    """As a base it needs brackets: in `\\log(1 + x)^2`, the power could be the argument's."""

    def typeset(printer: latex.Printer, term: Term) -> Printed:
        is_clear = term.args[0].op in ("symbol", "bound")
        return head + printer.arguments(term.args), latex.ATOM if is_clear else latex.POWER

    return typeset


def latex_fences(left: str, right: str) -> Callable[[latex.Printer, Term], Printed]:
    return lambda printer, term: (latex.fenced(printer.listed(term.args), left, right), latex.ATOM)


def sympy_node(head: str) -> Callable[[Writer, Term], Any]:
    return lambda writer, term: writer.head(head)(*writer.arguments(term))


def sympy_evaluated(head: str) -> Callable[[Writer, Term], Any]:
    return lambda writer, term: writer.evaluated(head, *writer.arguments(term))


def sympy_held(head: str) -> Callable[[Writer, Term], Any]:
    """For what sympy would decide by floating point, or rewrite with complex parts."""
    return lambda writer, term: writer.held(head, *writer.arguments(term))


def sympy_binder(head: str) -> Callable[[Writer, Term], Any]:
    return lambda writer, term: writer.head(head)(*writer.opened(*term.args))


def form(
    word: str,
    read: Callable[[Elaborator, Node], Term],
    *,
    fits: Callable[[Elaborator, Node], bool] | None = None,
    binds: Callable[[Node], Sequence[Node]] = nothing,
    signs: tuple[str, ...] = (),
    parse: Callable[[Parser], Sequence[Node] | None] | None = None,
) -> Form:
    return Form(word, read, fits, binds, signs, parse)


def fenced(word: str, *signs: str, advice: str = "") -> Form:
    """A plain call that is also written between two brackets, or two bars of one sign."""
    return form(
        word,
        lambda terms, node: terms.operation(node),
        signs=signs,
        parse=lambda parser: parser.listed() if signs[1:] else parser.between_bars(advice),
    )


def spelled_out(
    operator: Operator,
    sympy: Mapping[str, Callable[..., Term]],
    **words: Callable[[Term], Term],
) -> Operator:
    """With functions of sympy, and of the notation, that are read as terms made with it."""

    def read(terms: Elaborator, node: Node) -> Term:
        return words[node.token.text](*map(terms.real, terms.arguments(node, 1)))

    def reader(build: Callable[..., Term]) -> Callable[[Reader, Any], Term]:
        return lambda reader, expr: build(*map(reader.value, expr.args))

    return replace(
        operator,
        forms=(*operator.forms, *(form(word, read) for word in words)),
        sympy_forms={**operator.sympy_forms, **{name: reader(f) for name, f in sympy.items()}},
    )


def with_node(
    operator: Operator,
    head: str,
    read: Callable[[Reader, Any], Term] | None = None,
    *,
    base: str = "",
    plain: str = "",
    typeset: str = "",
) -> Operator:
    """With a class of its own in sympy. By default it prints as a call, and is read as one."""
    plain = plain or f"{operator.name}({{all}})"
    typeset = typeset or r"\operatorname{{" + operator.name + r"}}\left({all}\right)"
    return replace(
        operator,
        sympy_node=SympyNode(head, base, plain, typeset, operator.is_integer is always),
        from_sympy=None if read else head,
        sympy_forms={**operator.sympy_forms, head: read} if read else operator.sympy_forms,
    )


def checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """For floats and balls, whose comparisons would silently drop a NaN."""
    return lambda *values: function(*map(finite_value, values))


def numeric(
    name: str,
    arity: int,
    *,
    domain: Callable[..., Term],
    exact: Callable[..., Real],
    floating: Callable[..., float],
    precise: Callable[..., Any],
    arrays: Callable[..., tuple[Any, Any]],
    latex: Callable[[latex.Printer, Term], Printed],
    to_sympy: Callable[[Writer, Term], Any],
    from_sympy: str | None = None,
    names: tuple[str, ...] = (),
    tex_names: tuple[str, ...] = (),
    text: Callable[[text.Printer, Term], Printed] = text_call,
    is_integer: Callable[[Term], bool] = never,
    smooth: Smooth | None = None,
    edges: Callable[..., Sequence[tuple[Term, Term]]] = nothing,
    inverses: Callable[[Term], Sequence[Term]] = nothing,
    forms: tuple[Form, ...] = (),
    traits: Trait = Trait.NONE,
    sympy_forms: Mapping[str, Callable[[Reader, Any], Term]] | None = None,
) -> Operator:
    """A function of numbers, with a value where its arguments have one and lie in its domain.

    What is left out is not claimed: the function is then not read, not an integer, or not smooth.
    """
    function = Function(
        exact, floating, precise, arrays, domain, smooth, edges, inverses, tex_names
    )
    return replace(
        formal(name, takes(*[R] * arity, gives=R)),
        names=names,
        arity=arity,
        forms=forms,
        traits=traits,
        is_integer=is_integer,
        defined=where(function.domain),
        function=function,
        value=lambda walk, term, scope: walk.applied(function, term, scope),
        text=text,
        latex=latex,
        to_sympy=to_sympy,
        from_sympy=from_sympy,
        sympy_forms=sympy_forms or {},
    )


def formal(name: str, signature: Signature) -> Operator:
    """An operator with no value of its own to compute, such as a set. It prints as a call.

    The other families start from it, with `dataclasses.replace`.
    """
    return Operator(
        name,
        names=(),
        arity=None,
        forms=(),
        traits=Trait.NONE,
        signature=signature,
        is_integer=never,
        meaning=as_written,
        defined=where(everywhere),
        function=None,
        value=lambda walk, term, _: walk.no_value(term),
        in_world=None,
        text=text_call,
        latex=latex_call(rf"\operatorname{{{name}}}"),
        to_sympy=lambda writer, term: writer.refuse(term),
        from_sympy=None,
        sympy_forms={},
        sympy_node=None,
    )


def binder(
    name: str, head: str, *, body: Sort = R, gives: Sort = R, finite: bool = False, tex: str = ""
) -> Operator:
    """It takes a set, which may have to be `finite`, and a lambda from the set's members.

    It is read and printed as `name(t, x in D)` or `name(t, i, lo, hi)`, and is `head` in sympy.
    """
    tex = tex or rf"\operatorname*{{{name}}}"

    def read(terms: Elaborator, node: Node) -> Term:
        inside = terms.condition if body == C else terms.real
        return make(name, *terms.aggregate(node, inside, finite))

    def read_sympy(reader: Reader, expr: Any) -> Term:
        return reader.binder(
            expr, type(reader).condition if body == C else type(reader).value, finite
        )

    def second(node: Node) -> list[Node]:
        return [child for child in node.children[1:2] if child.kind == "name"]

    operator = replace(
        formal(name, over_a_set(body, gives)),
        forms=(form(name, read, binds=second),),
        meaning=with_its_body,
        defined=defined_on_its_set,
        text=lambda p, term: aggregate_text(p, term, finite or has_index(term.args[1])),
        latex=lambda p, term: _aggregate_latex(p, term, tex, finite),
        to_sympy=sympy_binder(head),
    )
    typeset = tex.replace("{", "{{").replace("}", "}}") + r"_{{{0} \in {1}}}\left({2}\right)"
    plain = f"{name}({{2}}, {{0}} in {{1}})"
    return with_node(operator, head, read_sympy, base="Binder", plain=plain, typeset=typeset)


def constant(name: str, signature: Signature, tex: str, sympy: Callable[[Writer], Any]) -> Operator:
    """A set that has a name."""
    return replace(
        formal(name, signature), latex=latex_call(tex), to_sympy=lambda writer, _: sympy(writer)
    )


def aggregate_text(printer: text.Printer, term: Term, by_ends: bool = True) -> Printed:
    """`sum(t, i in D)`, or with `by_ends` and a range, `sum(t, i, lo, hi)`."""
    domain, body = term.args
    inner = printer.under(body)
    over = printer.binder(inner.bound[-1], domain)
    if domain.op == "range" and by_ends:
        over = f"{inner.bound[-1]}, {printer.listed(domain.args)}"
    return f"{term.op}({inner.show(body.args[0], text.OR)}, {over})", text.ATOM


def _aggregate_latex(printer: latex.Printer, term: Term, head: str, by_ends: bool) -> Printed:
    domain, body = term.args
    inner = printer.under(body)
    over = rf"_{{{inner.variable} \in {printer.show(domain)}}}"
    if domain.op == "range" and by_ends:
        low, high = map(printer.show, domain.args)
        over = f"_{{{inner.variable}={low}}}^{{{high}}}"
    return f"{head}{over} {inner.show(body.args[0], latex.OPEN)}", latex.OPEN
