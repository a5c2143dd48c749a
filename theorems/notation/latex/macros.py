"""Authors' macros: their definitions, and their expansion within a limit."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from theorems.notation import limits
from theorems.notation.errors import NotationError
from theorems.notation.latex import conditionals
from theorems.notation.latex.symbols import ROWS
from theorems.notation.latex.tokens import Token, Tokens, Unread, is_comment, spelled, tokenize

# Starts a token that no source can hold. The rest of it says why a macro was not expanded.
FAILURE = "\\??"
# Ends the reason of a failure that a file is the cause of.
NOT_FOUND = " is not found, so its formulas and macros are not read"
# Gives the tokens of a file that the document names, unless it was read before. Raises Unread.
Loader = Callable[[str, str], list[Token]]
_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DOCUMENT_COMMANDS = tuple(
    rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare")
)
_OPAQUE = (*_DOCUMENT_COMMANDS, r"\DeclarePairedDelimiterX", r"\DeclareMathSymbol")
_DEFINING = (*_COMMANDS, *_OPAQUE, r"\def", r"\gdef", r"\edef", r"\let", r"\DeclareMathOperator")
_OPENS_MATH = re.compile(rf"\\\[|\$|\\begin ?\{{(?:{'|'.join(sorted(ROWS))})\*?\}}")


class _Made(Token):
    """A token that an expansion made, unlike those that the author wrote there."""

    __slots__ = ()


@dataclass(frozen=True)
class Macro:
    """One with no `body` is defined in a way that is not followed here."""

    body: tuple[Token, ...] | None
    arity: int = 0
    default: tuple[Token, ...] | None = None
    is_fence: bool = False  # it may take a star, or a size in brackets
    has_overlay: bool = False  # Beamer's `<2->` is one more argument
    is_built_in: bool = False  # `\let` made it a name for what `body` meant before any definition


class Macros:
    """With `scoped`, a definition ends with its group or environment, as in TeX."""

    def __init__(self, load: Loader = lambda name, suffix: [], scoped: bool = True):
        self.known: dict[str, Macro] = {}
        self.hidden: list[dict[str, Macro | None]] = []
        self.load, self.scoped = load, scoped
        self.total = 0

    def define(self, name: str, macro: Macro, is_global: bool = False) -> None:
        if self.hidden and not is_global:
            self.hidden[-1].setdefault(name, self.known.get(name))
        self.known[name] = macro

    def expand(self, source: Iterable[Token]) -> Iterator[Token]:
        """The tokens that are left once definitions are taken in and macros replaced."""
        tokens = Tokens(source)
        # The last macro that the author wrote, and how many tokens have been made since.
        outermost, spent = "", 0
        while tokens:
            token = tokens.take()
            name = token.text + _environment(token, tokens)
            macro = self.known.get(name) or self.known.get(token.text)
            if macro and macro.is_built_in and macro.body:
                token, macro = token._replace(text=macro.body[0].text), None
            try:
                if macro is None:
                    if not self._obeyed(token, tokens):
                        yield token
                    continue
                if not isinstance(token, _Made):
                    outermost, spent = name if name in self.known else token.text, 0
                if name != token.text and name in self.known:
                    tokens.argument()
                body = _instance(macro, token, tokens)
                spent += 1 + sum(isinstance(part, _Made) for part in body)
                self._charge(len(body) + 1, token)
                if spent > limits.EXPANSION:
                    while tokens and isinstance(tokens.stack[-1], _Made):
                        tokens.take()
                    self.known[outermost] = Macro(None)
                    raise Unread(f"{outermost} expands to over {limits.EXPANSION} tokens")
                tokens.push(body)
            except Unread as why:
                yield token
                yield token._replace(text=FAILURE + str(why))

    def _charge(self, count: int, token: Token) -> None:
        self.total += count
        if self.total > limits.ALL_EXPANSIONS:
            message = f"the macros expand to over {limits.ALL_EXPANSIONS} tokens: split this file"
            raise NotationError(message, token.line)

    def _obeyed(self, token: Token, tokens: Tokens) -> bool:
        """Whether `token` was an order to TeX, which leaves nothing on the page."""
        match text := token.text:
            case "{" | r"\begin" | r"\begingroup" if self.scoped:
                self.hidden.append({})
                return False
            case "}" | r"\end" | r"\endgroup" if self.hidden:
                for name, before in self.hidden.pop().items():
                    self.known.pop(name, None)
                    self.known |= {name: before} if before else {}
                return False
            case _ if text in _COMMANDS:
                tokens.accept("*")
                is_beamers = tokens.option("<", ">") is not None
                name, macro = _name(tokens), _definition(tokens)
                if text != r"\providecommand" or name not in self.known:
                    self.define(name, replace(macro, has_overlay=is_beamers))
            case r"\def" | r"\gdef" | r"\edef" | r"\xdef":
                self._def(text, tokens)
            case r"\let":
                name, _, meant = _name(tokens), tokens.accept("="), tokens.argument()[:1]
                alias = Macro(tuple(meant), is_built_in=True)
                self.define(name, self.known.get(spelled(meant), alias))
            case r"\DeclareMathOperator":
                tokens.accept("*")
                name, word = _name(tokens), tokens.argument()
                self.define(name, Macro((*tokenize(r"\operatorname{"), *word, *tokenize("}"))))
            case r"\DeclarePairedDelimiter":
                name, left, right = _name(tokens), tokens.argument(), tokens.argument()
                body = *tokenize(r"\left"), *left, *tokenize(r"#1\right"), *right
                self.define(name, Macro(body, 1, is_fence=True))
            case _ if text in _OPAQUE:
                self.define(_name(tokens), Macro(None))
                while tokens.accept("{"):
                    tokens.until("}")
            case r"\newenvironment" | r"\renewenvironment":
                self._define_environment(tokens)
            case r"\newif":
                flag = _name(tokens)
                self.define(flag, Macro(tuple(tokenize(r"\iffalse")), is_built_in=True))
                for value in ("true", "false"):
                    setting = tokenize(rf"\let{flag}\if{value}")
                    self.define(f"\\{flag[3:]}{value}", Macro(tuple(setting)))
            case _ if conditionals.is_conditional(text):
                self._choose(token, tokens)
            case r"\unless":
                self._choose(token._replace(text=text + tokens.take().text), tokens)
            case r"\input" | r"\include" | r"\subfile":
                tokens.push(self.load(_file_name(tokens), ".tex"))
            case r"\import" | r"\subimport":
                folder = _file_name(tokens).removesuffix("/") or "."
                tokens.push(self.load(f"{folder}/{_file_name(tokens)}", ".tex"))
            case r"\usepackage" | r"\RequirePackage":
                tokens.option()
                for name in spelled(tokens.argument()).split(",")[::-1]:
                    tokens.push(self.load(name.strip(), ".sty"))
            case _:
                return text in (r"\ensuremath", r"\xspace", r"\protect", r"\relax")
        return True

    def _define_environment(self, tokens: Tokens) -> None:
        """Only one that opens a formula is replaced. Any other keeps its name, such as `proof`."""
        tokens.accept("*"), tokens.option("<", ">")
        name, opening, closing = spelled(tokens.argument()), _definition(tokens), tokens.argument()
        if _OPENS_MATH.search(spelled(opening.body or ())):
            self.define(rf"\begin{{{name}}}", opening)
            self.define(rf"\end{{{name}}}", Macro(tuple(closing)))

    def _choose(self, test: Token, tokens: Tokens) -> None:
        """Leave only the branch that TeX would take, or none if that is not known."""
        if conditionals.is_braced(test.text, tokens):
            is_true, branches = None, [conditionals.braced(tokens)]
        else:
            is_true = conditionals.outcome(test.text, tokens, self.known)
            branches, count = conditionals.branches(tokens, self.known)
            self._charge(count, test)
        if not branches:
            raise Unread(r"a \fi is missing")
        if is_true is not None:
            tokens.push(branches[not is_true])
            return
        commands = [x.text for branch in branches for x in branch if x.text[0] == "\\"]
        for verb, name in pairwise(commands):
            if verb in _DEFINING:
                self.define(name, Macro(None))
        raise conditionals.undecided(test)

    def _def(self, verb: str, tokens: Tokens) -> None:
        name = _name(tokens)
        tokens.skip_spaces()
        parameters = [token.text for token in tokens.until("{")]
        body = tuple(token for token in tokens.until("}") if not is_comment(token))
        is_plain = parameters == [f"#{k + 1}" for k in range(len(parameters))]
        is_plain &= verb in (r"\def", r"\gdef")
        self.define(name, Macro(body if is_plain else None, len(parameters)), verb[1] in "gx")


def _name(tokens: Tokens) -> str:
    """A name with an @ is a package's own, and must not pass for the command it starts with."""
    name = spelled(tokens.argument())
    while tokens.peek() == "@" or ("@" in name and tokens.peek().isalpha()):
        name += tokens.take().text
    if not name.startswith("\\"):
        raise Unread("only a command can be defined")
    return name


def _definition(tokens: Tokens) -> Macro:
    """What follows the name in `\\newcommand{name}[arity][default]{body}`."""
    count, default = spelled(tokens.option() or []), tokens.option()
    body = tuple(token for token in tokens.argument() if not is_comment(token))
    arity = int(count) if count in list("123456789") else 0
    return Macro(body, arity, None if default is None else tuple(default))


def _environment(token: Token, tokens: Tokens) -> str:
    """The name in braces that follows, if `token` begins or ends an environment."""
    if token.text not in (r"\begin", r"\end"):
        return ""
    found = re.match(r"\{[\w*]+\}", spelled(tokens.stack[:-40:-1]))
    return found[0] if found else ""


def _file_name(tokens: Tokens) -> str:
    tokens.skip_spaces()
    if tokens.peek() == "{":
        return spelled(tokens.argument())
    name = []
    while re.fullmatch(r"[\w./-]", tokens.peek()):
        name.append(tokens.take())
    return spelled(name)


def _instance(macro: Macro, use: Token, tokens: Tokens) -> list[Token]:
    if macro.body is None:
        raise Unread(f"{use.text} is defined in a way that is not followed")
    if macro.is_fence:
        tokens.accept("*"), tokens.option()
    overlay = _overlay(use, tokens) if macro.has_overlay else []
    arguments: list[list[Token]] = []
    if macro.default is not None and macro.arity:
        given = tokens.option()
        arguments.append([_at(use, t.text) for t in macro.default] if given is None else given)
    arguments += [tokens.argument() for _ in range(macro.arity - len(arguments))]
    if macro.has_overlay:
        arguments.append(overlay or _overlay(use, tokens))
    values = {f"#{k}": argument for k, argument in enumerate(arguments, 1)}
    size = sum(len(values.get(token.text, "1")) for token in macro.body)
    if size - sum(map(len, arguments)) > limits.EXPANSION:
        raise Unread(f"{use.text} expands to over {limits.EXPANSION} tokens")
    body: list[Token] = []
    for token in macro.body:
        body += values.get(token.text, [_at(use, token.text)])
        if token.text in values:  # Any further use of this argument is a copy.
            values[token.text] = [_Made(*part) for part in values[token.text]]
    return body


def _overlay(use: Token, tokens: Tokens) -> list[Token]:
    found = re.match(r"<[\d+.,()-]+>", "".join(token.text for token in tokens.stack[:-40:-1]))
    return [_at(use, tokens.take().text) for _ in found[0]] if found else []


def _at(use: Token, text: str) -> Token:
    return _Made(text, use.line, use.file)
