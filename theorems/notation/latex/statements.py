"""A whole statement, as `terms.latex.statement_latex` prints it, back to lines of the notation."""

from dataclasses import replace

from theorems.notation.latex import conditions, domains
from theorems.notation.latex.context import Context
from theorems.notation.latex.expressions import Writer
from theorems.notation.latex.items import Item, Row, is_name, listed, shape, split
from theorems.notation.latex.names import Names
from theorems.notation.latex.tokens import Unread
from theorems.notation.latex.usage import Usage, stem_of

_KINDS = {
    **{"real function": "function", "vector": "vector", "vector function": "vector function"},
    **{"class": "class", "finite class": "finite class", "real": "real"},
}
_LAWS = {"random": "random", "independent": "independent", "i.i.d.": "iid"}
_LAWS |= {"independent fair signs": "signs"}


def is_statement(row: Row) -> bool:
    return len(row) > 1 and row[0].run == "text" and row[0].text in ("Given", "then")


def lines_of(row: Row) -> list[str]:
    """Raises Unread, or NotationError."""
    lines: list[str] = []
    keyword, usage = "given", Usage.of([row])
    for line in split(row, lambda item: item.is_sign("\\\\"))[0]:
        if is_statement(line):
            keyword, line = "given" if line[0].text == "Given" else "show", line[1:]
        line = tuple(item for item in line if item.kind != "gap")
        declared = (text for text in lines if not text.startswith(("given", "show", "real")))
        context = Context(tuple(declared), is_partial=True)
        names = Names(context, usage)
        writer = Writer(names, is_printed=True)
        text = _declaration(writer, line) if keyword == "given" else ""
        text = text or f"{keyword} {conditions.condition(writer, line)}"
        for use in names.uses.values():
            use.name = context.name_for(use.label) or use.label
        lines.append(names.written(text))
    return lines


def _declaration(writer: Writer, line: Row) -> str:
    def label(row: Row) -> str:
        if not is_name(row):
            raise Unread("a declaration lists something that is not a name")
        return writer.names.label(row[0], row[0].sub)

    def labels(row: Row) -> str:
        return ", ".join(map(label, listed(row)))

    (first, *rest), prose = split(
        line, lambda item: item.kind == "text" and item.text not in ("and", "or")
    )
    words = [item.text for item in prose]
    noun = words[0].removeprefix("a ") if words else ""
    match words:
        case [] if shape(line[-2:]) == r"\in doubleZ":
            return f"integer {labels(line[:-2])}"
        case [] if any(item.is_sign(":=") for item in line):
            return _definition(writer, *split(line, lambda item: item.is_sign(":="))[0][:2])
        case [_] if kind := _KINDS.get(noun) or _KINDS.get(noun.removesuffix("s")):
            return f"{kind} {labels(first)}"
        case [law] if law in _LAWS:
            return f"{_LAWS[law]} {', '.join(_groups(writer, first))}"
        case ["an independent copy of"]:
            copy, original = (_groups(writer, row)[0].partition("[")[0] for row in (first, rest[0]))
            return f"ghost {copy} of {original}"
        case ["learned from"]:
            return f"learner {label(first[:1])} in {label(first[2:])} from {labels(rest[0])}"
        case ["chosen", *_] if "with" in words:
            parts = dict(zip(words, rest, strict=True))
            text = f"choose {label(first[:1])} in {label(first[2:])}"
            text += f" from {labels(parts['from'])}" if "from" in parts else ""
            domains.within(writer, first[0], first[2:])
            tests = (
                f" {w} {conditions.condition(writer, parts[w])}"
                for w in ("with", "when")
                if w in parts
            )
            return text + "".join(tests)
    return ""


def _definition(writer: Writer, head: Row, value: Row) -> str:
    parameters = listed(head[1].parts[0]) if head[1:] and head[1].parts else []
    if not head or not all(map(is_name, parameters)):
        raise Unread("a definition has a parameter that is not a name")
    bound = [domains.bind(writer, x, "") for (x,) in parameters]
    for use, (x,) in zip(bound, parameters, strict=True):
        use.is_integer = stem_of(x) in writer.names.usage.subscripts
    listing = f"({', '.join(use.placeholder for use in bound)})" * bool(bound)
    return f"define {writer.names.label(head[0], head[0].sub)}{listing} = {writer.number(value)}"


def _groups(writer: Writer, row: Row) -> list[str]:
    """`(X_1, Y_1), \\dots, (X_n, Y_n)` is `(X, Y)[1..n]`."""

    def drawn(piece: Row) -> list[Item]:
        inner = listed(piece[0].parts[0]) if len(piece) == 1 and piece[0].parts else [piece]
        if not all(map(is_name, inner)):
            raise Unread("a law is given for something that is not a name")
        return [name for (name,) in inner]

    pieces, groups = listed(row), []
    while pieces:
        is_sample = len(pieces) > 2 and shape(pieces[1]) == r"\dots"
        names = drawn(pieces[0])
        text = ", ".join(writer.names.label(replace(name, sub=None)) for name in names)
        groups.append(f"({text})" if names[1:] else text)
        if is_sample:
            low, high = (writer.number(drawn(pieces[k])[0].sub or ()) for k in (0, 2))
            groups[-1] += f"[{low}..{high}]"
        pieces = pieces[3 if is_sample else 1 :]
    return groups
