"""Making long lines readable: a repeated part gets a name, and a long relation two lines."""

import re
from collections import Counter
from collections.abc import Iterator

from theorems.prover.explanation_teller import Teller
from theorems.terms.binding import replace
from theorems.terms.term import Sort, Symbol, Term
from theorems.terms.text import to_text

_WIDTH, _SHORTEST_NAMED, _MOST_NAMES = 100, 16, 3
_NAMED = ("sum", "prod", "sup", "inf", "E", "P", "Var", "exp", "log", "sqrt", "div", "add")


def laid_out(lines: list[str], teller: Teller) -> list[str]:
    own = teller.statement.symbols, teller.statement.definitions
    fixed = {symbol for symbols in own for symbol in symbols} - teller.variables
    used = teller.taken | set(re.findall(r"\w+", " ".join(lines)))
    formulas, named = teller.formulas, dict[Term, Term]()
    for letter in [letter for letter in "ABCDMQRSUVW" if letter not in used][:_MOST_NAMES]:
        # A cited step is no cause for a name: the reader has seen it, and the site leaves it out.
        new = [line for line in lines if not re.match(r" +step \d+ gives", line)]
        if not formulas or all(len(line) <= _WIDTH for line in new):
            break
        formula = re.compile("|".join(map(re.escape, sorted(formulas, key=len, reverse=True))))
        shown = (formulas[text] for line in new for text in formula.findall(line))
        counts = Counter(part for term in shown for part in _parts(term, fixed))
        savings = {part: (count - 1) * len(to_text(part)) for part, count in counts.items()}
        if not any(savings.values()):
            break
        part, name = max(savings, key=savings.__getitem__), Symbol(letter)()
        named[name] = part
        fixed.add(name.data)
        shorter = {text: replace(term, {part: name}) for text, term in formulas.items()}
        lines = [_rewritten(line, formula, shorter) for line in lines]
        formulas = {to_text(term): term for term in shorter.values()}
    names = [f"write {to_text(name)} for {to_text(part)}" for name, part in named.items()]
    return [piece for line in (*names, *lines) for piece in _broken(line)]


def _rewritten(line: str, formula: re.Pattern[str], terms: dict[str, Term]) -> str:
    return formula.sub(lambda found: to_text(terms[found[0]]), line)


def _parts(term: Term, fixed: set[Symbol]) -> Iterator[Term]:
    """Each occurrence of a long part that means the same in every line."""
    is_fixed = not term.loose and all(s in fixed or s.sort == Sort.OUTCOME for s in term.symbols)
    if term.op in _NAMED and is_fixed and len(to_text(term)) >= _SHORTEST_NAMED:
        yield term
    for arg in term.args:
        yield from _parts(arg, fixed)


def _broken(line: str) -> list[str]:
    """At the last relation, sum or clause that fits and is outside all brackets."""
    indent = len(line) - len(line.lstrip())
    for joint in (r" (?=[<>=]=? |(?:at|since|which) )", r" (?=[-+] )") * (len(line) > _WIDTH):
        ends = [found.start() for found in re.finditer(joint, line[: _WIDTH + 3])]
        for end in reversed(ends):
            is_outside = sum((c in "([") - (c in ")]") for c in line[:end]) == 0
            if is_outside and indent + _WIDTH // 4 <= end <= _WIDTH:
                first, *rest = _broken(" " * indent + line[end + 1 :])
                return [line[:end], f"    {first}", *rest]
    return [line]
