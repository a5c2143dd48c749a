"""The `thm:` comments of a document, rewritten as `notation.upgrade` rewrites a block."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import partial

from theorems.notation.documents.passages import MOST_LINES, Passages
from theorems.notation.documents.pieces import Comment, Piece
from theorems.notation.latex.context import Context
from theorems.notation.upgrade import upgrade_lines
from theorems.outline import LINE_END

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


def upgrade_document(text: str, pieces: Iterable[Piece], is_notebook: bool) -> str:
    """`pieces` are those of `text`. The comments of the files that it inputs are left alone."""
    mentions = (mention for passage in Passages(pieces).all for mention in passage.mentions)
    contexts = (each for m in mentions for each in (m.section, (*m.section, *m.comments)))
    rewritten: dict[Comment, str] = {}
    for comments in dict.fromkeys(contexts):
        if len(comments) <= MOST_LINES:
            _rewrite([c for c in comments if not re.match(r"skip\b", c.text)], rewritten)
    lines = re.split(f"({LINE_END.pattern})", text)
    for comment, new in rewritten.items():
        if new != comment.text and not comment.file:
            replace = partial(_in_json if is_notebook else _in_text, old=comment.text, new=new)
            lines[2 * comment.line - 2] = replace(lines[2 * comment.line - 2])
    return "".join(lines)


def _rewrite(comments: Sequence[Comment], rewritten: dict[Comment, str]) -> None:
    # A line that is repeated counts once.
    current = {c.text: rewritten.get(c, c.text).split("; ") for c in reversed(comments)}
    texts = list(dict.fromkeys(comment.text for comment in comments))
    context = Context(tuple(current[text][0] for text in texts))
    declared = Context(tuple(part for parts in current.values() for part in parts)).reals
    reals, lines = upgrade_lines(list(enumerate(context.notation, 1)), True, declared)
    for text, (_, line) in zip(texts, lines, strict=True):
        current[text][0] = line or current[text][0]
    for comment in comments:
        rewritten[comment] = "; ".join(current[comment.text])
    if reals:
        rewritten[comments[-1]] += f"; real {', '.join(reals)}"


def _in_text(line: str, old: str, new: str) -> str:
    words = r"\s+".join(map(re.escape, old.split()))
    whole = rf"((?:^|;|thm:)\s*(?:section\s+)?){words}(?=\s*(?:;|-->|$))"
    return re.sub(whole, lambda found: found[1] + new, line, flags=re.MULTILINE)


def _in_json(line: str, old: str, new: str) -> str:
    def literal(found: re.Match[str]) -> str:
        before = json.loads(found[0])
        after = _in_text(before, old, new)
        return found[0] if after == before else json.dumps(after, ensure_ascii=found[0].isascii())

    return _JSON_STRING.sub(literal, line)
