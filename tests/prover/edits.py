"""Edits that keep a claim true and no harder, so that none should cost its proof.

Each takes a block's text and a source of randomness, and returns new text, or None if it does not
apply to that block.
"""

import re

from theorems.checking.counterexamples import quick_search
from theorems.notation import NotationError, read_block
from theorems.terms.term import Sort, is_evaluation

# In these, a and b are numbers of the claim, and the names that end in 9 are new.
UNUSED = [
    "zz9 > {a}^2 + exp({b})",
    "sin({a}) + {b}^3 != 7",
    "{a}^2 + {b}^2 <= 10^6",
    "zz9^3 + zz9*{a} == {b} + 1",
    "exp({a}) + cos({b}) < 10^4",
    "0 < yy9 < zz9, log(zz9) <= yy9*{a}^2 + 3",
    "abs({a} - yy9) <= sqrt(1 + {b}^2)",
    "c9[k9] <= {a} + k9*{b} for k9 in 1..5",
    "c9[0] == {a}\ngiven c9[k9] == c9[k9 - 1]^2 + {b} for k9 in 1..4",
    "{a}*k9 <= {a}^2 + k9^2 + exp({b}) for k9",
]
# By the kind of a name s of the claim. Each index runs over 1..n.
UNUSED_OF = {
    "sequence": [
        "{s}[k9] == {s}[k9 - 1] + d9[k9]^2 for k9 in 1..{n}",
        "{s}[k9]^2 <= exp(k9) + zz9 for k9 in 1..{n}",
        "sum({s}[k9]^3, k9, 1, {n}) <= zz9",
    ],
    "variable": ["E[{s}^4] <= zz9", "abs({s}) <= 10^3", "P({s} > k9) <= zz9*exp(-k9) for k9"],
    "sample": [
        "E[{s}[k9]^4] <= zz9 for k9 in 1..{n}",
        "{s}[k9]^2 <= c9[k9] for k9 in 1..{n}",
        "E[exp(sum({s}[k9], k9, 1, {n}))] <= zz9",
    ],
    "vector": ["norm({s} - v9) <= zz9", "inner({s}, v9) == zz9*norm({s})"],
    "vectors": [
        "{s}[k9] == {s}[k9 - 1] + d9[k9]*v9, d9[k9]*inner({s}[k9 - 1], v9) <= 0 for k9 in 1..{n}",
        "inner({s}[k9], v9) >= zz9 for k9 in 1..{n}",
    ],
}
SLACK = ["1", "10^(-9)", "1/7", "zz9^2", "exp(zz9)", "abs({a})", "{a}^2/100"]
TERMS = [
    "pp9*qq9",
    "pp9 + qq9",
    "pp9*sin(pp9)",
    "exp(pp9) - qq9",
    "pp9^3",
    "log(1 + pp9^2) - 1",
    "pp9/3 - 1",
]
FUNCTIONS = ["{x}^3", "2*{x} - 1", "{x}*sin({x})", "exp({x}) - 2", "log(1 + {x}^2) - 1"]
LITERALS = {Sort.INTEGER: ["7", "25", "60", "1000"], Sort.REAL: ["60", "7", "0.01", "0.3", "2.5"]}


def unused(text, random):
    """One hypothesis more, or several, about the claim's own names."""
    statement = read_block(text).statement
    numbers = [s.name for s in _numbers(statement)] or ["yy9"]
    sizes = [s.name for s in _numbers(statement) if s.sort == Sort.INTEGER]
    own = [
        (line, symbol.name)
        for symbol in sorted(statement.symbols)
        for line in UNUSED_OF.get(_kind(statement, symbol), ())
        if sizes or "{n}" not in line
    ]
    added = []
    for _ in range(random.choice([1, 1, 2, 3])):
        line, s = random.choice(own if own and random.random() < 0.7 else [(u, "") for u in UNUSED])
        a, b = random.choice(numbers), random.choice(numbers)
        added.append("given " + line.format(a=a, b=b, s=s, n=sizes and sizes[0]))
    lines = text.split("\n")
    last = next(k for k, line in enumerate(lines) if line.split()[0] in ("claim", "show", "choose"))
    vectors = ["vector v9"] * any("v9" in line for line in added)
    return "\n".join([*vectors, *lines[:last], *added, *lines[last:]])


def slack(text, random):
    """The last relation, made weaker."""
    *above, last = text.split("\n")
    parts = re.fullmatch(r"(.*) (<=|<|==|>=|>) ([^<>=]*?)((?: +(?:for|by) .*)?)", last)
    if not parts or parts[3].count("(") != parts[3].count(")") or text.count("claim") != 1:
        return None
    left, relation, right, rest = parts.groups()
    names = [s.name for s in _numbers(read_block(text).statement)] or ["zz9"]
    extra = random.choice(SLACK).format(a=random.choice(names))
    if relation == "==" and re.search(r"(?m)^ +>=? ", text):
        relation = ">="
    sign = "-" if relation[0] == ">" else "+"
    return "\n".join(
        [*above, f"{left} {relation.replace('==', '<=')} {right} {sign} {extra}{rest}"]
    )


def term(text, random):
    """A term in the place of a number."""
    if not (numbers := _numbers(read_block(text).statement)):
        return None
    symbol = random.choice(numbers)
    if symbol.sort == Sort.INTEGER:
        return "integer m9\n" + _put(text, symbol.name, random.choice(["(m9 + 1)", "(2*m9)"]))
    return _put(text, symbol.name, f"({random.choice(TERMS)})")


def family(text, random):
    """A function of a random variable, or of each member of a sequence, in its place."""
    statement = read_block(text).statement
    kinds = ("sequence", "variable", "sample")
    names = [s.name for s in sorted(statement.symbols) if _kind(statement, s) in kinds]
    if not names or re.search(r"(?m)^(signs|ghost|learner|choose) |\| ", text):
        return None
    read, value = rf"\b{random.choice(names)}\b(\[[^\[\]]*\])?(?! :=)", random.choice(FUNCTIONS)
    return "\n".join(
        line
        if line.startswith(("random ", "independent ", "iid "))
        else re.sub(read, lambda found: f"({value.format(x=found[0])})", line)
        for line in text.split("\n")
    )


def literal(text, random):
    """A written number in the place of a named one, at which the hypotheses can hold."""
    numbers = _numbers(read_block(text).statement)
    options = [(s.name, value) for s in numbers for value in LITERALS[s.sort]]
    for name, value in random.sample(options, min(4, len(options))):
        edited = _put(text, name, value)
        try:
            if quick_search(read_block(edited).statement, 0, 20_000)[1]:
                # Nobody would write a hypothesis such as 60 >= 1.
                return re.sub(r"(?m)^given [^a-zA-Z\n]*\n|(?<=^given )[^a-zA-Z,\n]*, ", "", edited)
        except NotationError:
            continue
    return None


def renamed(text, random, statement=None):
    """Other names, in another alphabetical order."""
    statement = statement or read_block(text).statement
    symbols = sorted({*statement.symbols, *statement.definitions})
    names = [s.name for s in symbols if not is_evaluation(s)]
    letters = random.sample("abcdfghjklmnpqrstuvwxyzABCDFGHJKLMN", len(names))
    new = {name: f"{letter}8" for name, letter in zip(names, letters, strict=True)}
    return re.sub(r"(?<![\w-])[\w-]+ :=|by [\w-]+|\w+", lambda m: new.get(m[0], m[0]), text)


def reordered(text, random):
    """Each run of `given` lines in another order."""

    def shuffled(run):
        lines = [part for line in run[0].splitlines() for part in _one_by_one(line)]
        return "\n".join(random.sample(lines, len(lines))) + "\n"

    edited = re.sub(r"(?m)(^given .*\n)+", shuffled, text)
    return edited if edited.count("given") > 1 else None


EDITS = {edit.__name__: edit for edit in (unused, slack, term, family, literal, renamed, reordered)}


def bare(source):
    """A block's lines without its header, comments and margin."""
    lines = (line.partition("#")[0].rstrip().removeprefix("  ") for line in source.split("\n"))
    return "\n".join(line for line in lines if line and not line.startswith("theorem "))


def _numbers(statement):
    plain = (s for s in sorted(statement.symbols) if not s.arguments and s.sort in LITERALS)
    return [symbol for symbol in plain if symbol.name not in statement.vectors]


def _kind(statement, symbol):
    if symbol.name in statement.vectors:
        return {(): "vector", (Sort.INTEGER,): "vectors"}.get(symbol.arguments)
    kinds = {(Sort.INTEGER,): "sequence", (Sort.OUTCOME,): "variable"}
    return (kinds | {(Sort.INTEGER, Sort.OUTCOME): "sample"}).get(symbol.arguments)


def _put(text, name, value):
    lines = []
    for line in text.split("\n"):
        if line.startswith("integer "):
            others = [other for other in re.findall(r"\w+", line)[1:] if other != name]
            lines += [f"integer {', '.join(others)}"] * bool(others)
        else:
            lines.append(re.sub(rf"\b{name}\b(?! :=)", value, line))
    return "\n".join(lines)


def _one_by_one(line):
    if re.search(r"\b(for|when)\b", line):
        return [line]
    parts = re.split(r", (?![^()\[\]]*[)\]])", line.removeprefix("given "))
    is_balanced = all(part.count("(") == part.count(")") for part in parts)
    return [f"given {part}" for part in parts] if is_balanced else [line]
