"""Authors' macros: their definitions, and their expansion within a limit."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from theorems.notation import limits
from theorems.notation.errors import NotationError
from theorems.notation.latex.tokens import Token, Tokens, Unread, is_comment, spelled, tokenize

# Starts a token that no source can hold. The rest of it says why a macro was not expanded.
FAILURE = "\\?"
# Gives the tokens of a file that the document names, if it is there and was not yet read.
Loader = Callable[[str, str], list[Token]]
_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DOCUMENT_COMMANDS = tuple(
    rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare")
)
_OPAQUE = (*_DOCUMENT_COMMANDS, r"\DeclarePairedDelimiterX", r"\DeclareMathSymbol")


@dataclass(frozen=True)
class Macro:
    """One with no `body` is defined in a way that is not followed here."""

    body: tuple[Token, ...] | None
    arity: int = 0
    default: tuple[Token, ...] | None = None
    is_fence: bool = False  # it may take a star, or a size in brackets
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
        # `floor` counts the tokens that were left when the outermost macro had its arguments.
        floor, spent = len(tokens.stack), 0
        while tokens:
            is_outermost = len(tokens.stack) <= floor
            token = tokens.take()
            macro = self.known.get(token.text)
            try:
                if macro is None:
                    if not self._obeyed(token, tokens):
                        yield token
                    floor = len(tokens.stack) if is_outermost else min(floor, len(tokens.stack))
                elif macro.is_built_in and macro.body:
                    yield token._replace(text=macro.body[0].text)
                else:
                    body = _instance(macro, token, tokens)
                    floor = len(tokens.stack) if is_outermost else min(floor, len(tokens.stack))
                    spent = len(body) + 1 + (0 if is_outermost else spent)
                    self._charge(len(body) + 1, token)
                    if spent > limits.EXPANSION:
                        del tokens.stack[floor:]
                        self.known[token.text] = Macro(None)
                        raise Unread(f"{token.text} expands to over {limits.EXPANSION} tokens")
                    tokens.push(body)
            except Unread as why:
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
                self._command(text, tokens)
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
                tokens.argument(), tokens.option(), tokens.option()
                tokens.argument(), tokens.argument()
            case r"\iffalse":
                _skip_branch(tokens)
            case r"\input" | r"\include" | r"\subfile":
                tokens.push(self.load(_file_name(tokens), ".tex"))
            case r"\usepackage" | r"\RequirePackage":
                tokens.option()
                for name in spelled(tokens.argument()).split(",")[::-1]:
                    tokens.push(self.load(name.strip(), ".sty"))
            case _:
                return text in (r"\ensuremath", r"\xspace", r"\protect", r"\relax")
        return True

    def _command(self, verb: str, tokens: Tokens) -> None:
        tokens.accept("*"), tokens.option("<", ">")
        name, count = _name(tokens), spelled(tokens.option() or [])
        default = tokens.option()
        body = tuple(token for token in tokens.argument() if not is_comment(token))
        arity = int(count) if count in list("123456789") else 0
        if verb != r"\providecommand" or name not in self.known:
            self.define(name, Macro(body, arity, None if default is None else tuple(default)))

    def _def(self, verb: str, tokens: Tokens) -> None:
        name, parameters = _name(tokens), []
        tokens.skip_spaces()
        while (token := tokens.take()).text != "{":
            parameters.append(token.text)
        body = tuple(token for token in tokens.until("}") if not is_comment(token))
        is_plain = parameters == [f"#{k + 1}" for k in range(len(parameters))]
        is_plain &= verb in (r"\def", r"\gdef")
        self.define(name, Macro(body if is_plain else None, len(parameters)), verb[1] in "gx")


def _name(tokens: Tokens) -> str:
    """A name with an @ is a package's own, and must not pass for the command that it starts with."""
    name = spelled(tokens.argument())
    while tokens.peek() == "@" or ("@" in name and tokens.peek().isalpha()):
        name += tokens.take().text
    if not name.startswith("\\"):
        raise Unread("only a command can be defined")
    return name


def _file_name(tokens: Tokens) -> str:
    tokens.skip_spaces()
    return spelled(tokens.argument() if tokens.peek() == "{" else tokens.until(" "))


def _skip_branch(tokens: Tokens) -> None:
    depth = 1
    while depth:
        text = tokens.take().text
        opens = text.startswith(r"\if") and text not in (r"\iff", r"\ifthenelse")
        depth += opens - (text == r"\fi" or (text == r"\else" and depth == 1))


def _instance(macro: Macro, use: Token, tokens: Tokens) -> list[Token]:
    if macro.body is None:
        raise Unread(f"{use.text} is defined in a way that is not followed")
    if macro.is_fence:
        tokens.accept("*"), tokens.option()
    arguments: list[list[Token]] = []
    if macro.default is not None and macro.arity:
        given = tokens.option()
        arguments.append([_at(use, t) for t in macro.default] if given is None else given)
    arguments += [tokens.argument() for _ in range(macro.arity - len(arguments))]
    values = {f"#{k}": argument for k, argument in enumerate(arguments, 1)}
    size = sum(len(values.get(token.text, "1")) for token in macro.body)
    if size > limits.EXPANSION:
        raise Unread(f"{use.text} expands to over {limits.EXPANSION} tokens")
    return [part for token in macro.body for part in values.get(token.text, [_at(use, token)])]


def _at(use: Token, token: Token) -> Token:
    return use._replace(text=token.text)
