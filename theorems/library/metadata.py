"""The blocks of one entry, with their lines of metadata, to a `Theorem`."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem, definitions_for
from theorems.library.errata import Computed, Erratum, Gap
from theorems.library.experiments import Experiment
from theorems.library.roles import ROLES, UnknownRole, require_roles
from theorems.library.sources import Source
from theorems.library.variants import Variant
from theorems.outline import Field, Part

_LISTS = {
    **{key: key for key in ("assumes", "on_paper", "roles", "untestable", "groups", "strategies")},
    "algorithms": "implemented_by",
}
_OF_ERRATA = ("printed", "correction", "refuted", "computed", "argued")
_OF_CODE = ("strategies", "experiment", "teaches")
_STATUSES = ("proved", "conditional", "tested", "cited", "definition")
_EDIT = re.compile(r"without (?P<dropped>.+)|with (?P<new>.+?) instead of (?P<old>.+)|that (.+)")


class BadMetadata(ValueError):
    def __init__(self, line: int, message: str):
        super().__init__(message)
        self.line = line


def entry_of_parts(
    id: str, parts: Sequence[Part], definitions: Sequence[Part], code: str, /, **place: Any
) -> Theorem:
    """`definitions` are those in view, and `code` is the package of its chapter's Python, if any.

    Raises BadMetadata, as may its variants and errata.
    """
    stated = [part for part in parts if part.is_begun]
    fields: dict[str, Any] = {}
    false: list[tuple[Field, Part]] = []
    errata: list[tuple[Part, dict[str, Field]]] = []
    gaps: list[Gap] = []
    experiments: list[Experiment] = []
    for k, part in enumerate(parts):
        if any(part.name == other.name for other in parts[:k]):
            raise BadMetadata(part.line, f"two blocks are named {part.name}: rename one")
        for field in part.fields:
            if field.key == "false":
                false.append((field, part))
            elif field.key == "gap":
                gaps.append(Gap(*_before_and_after_colon(field)))
            elif field.key in _OF_CODE and not code:
                continue
            elif field.key == "experiment":
                experiments.append(_experiment(field, code))
            elif field.key == "teaches":
                experiments[-1] = replace(experiments[-1], teaches=field.text)
            elif field.key == "erratum":
                errata.append((part, {"erratum": field}))
            elif field.key in _OF_ERRATA:
                if not errata:
                    raise BadMetadata(field.line, f"put `erratum NAME` above `{field.key}`")
                errata[-1][1][field.key] = field
            else:
                name, value = _value(field)
                if name in fields:
                    raise BadMetadata(field.line, f"{id} has two `{field.key}` lines: keep one")
                fields[name] = value

    if tried := [each.role for each in experiments if each.role and not each.teaches]:
        fields["roles"] = tuple(dict.fromkeys([*fields.get("roles", ()), *tried]))

    def text() -> str:
        blocks = "\n\n".join(_block(part, id) for part in stated)
        return "\n".join([*definitions_for(blocks, definitions), "", blocks])

    def variants() -> tuple[Variant, ...]:
        found = (_variant(field, part, definitions) for field, part in false)
        return tuple(
            replace(v, refuted_at=partial(_witness, code, f"{id}: {v.name}")) for v in found
        )

    defaults: dict[str, Any] = {"title": id, "french": "", "summary": "", "source": Source("")}
    defaults["verdict"] = Verdict.PROVED if stated else Verdict.CITED
    return Theorem(
        text,
        has_status="verdict" in fields,
        variants=variants,
        errata=lambda: tuple(_erratum(*found, definitions, code) for found in errata),
        gaps=tuple(gaps),
        experiments=tuple(experiments),
        **defaults | fields | place,
    )


def _block(part: Part, id: str) -> str:
    lines = [line.rstrip() for _, line in part.notation]
    while lines[-1].lstrip()[:1] in ("", "#"):  # They lead into the next block.
        lines.pop()
    return "\n".join([f"theorem {part.name or id}", *lines])


def _value(field: Field) -> tuple[str, Any]:
    """The name and the value of a field of `Theorem`."""
    key, text = field.key, field.text
    if key in _LISTS:
        names = tuple(text.replace(",", " ").split())
        try:
            require_roles(names if key == "roles" else (), ROLES, "the library")
        except UnknownRole as error:
            raise BadMetadata(field.line, str(error)) from None
        return _LISTS[key], names
    if key == "status":
        if text not in _STATUSES:
            raise BadMetadata(field.line, f"a status is one of {', '.join(_STATUSES)}")
        return "verdict", Verdict(text)
    if key == "source":
        return key, Source.read(text)
    return key, "\n".join(field.lines) if key == "example" else text


def _before_and_after_colon(field: Field) -> tuple[str, str]:
    """The colon of a `when`, a quantifier or a set belongs to the notation."""
    text, opened, end = field.text, 0, len(field.text)
    for found in re.finditer(r"\b(?:when|forall|exists)\b|[∀∃]|\{\w+'* in |:(?!=)", text):
        if found[0] == ":":
            end = found.start()
        opened += -1 if found[0] == ":" else 1
        if opened < 0:
            break
    return text[:end].strip(), text[end + 1 :].strip()


def _witness(code: str, key: str) -> Any:
    """The world that a chapter stores under this key, if any."""
    found = import_module(f"{code}.witnesses").WORLDS.get(key) if code else None
    return found() if callable(found) else found


def _experiment(field: Field, code: str) -> Experiment:
    """As in `module.function(option=value): what it checks`."""
    call, checks = _before_and_after_colon(field)
    name, _, given = call.partition("(")
    options = {}
    if given and isinstance(parsed := ast.parse(call, mode="eval").body, ast.Call):
        options = {str(each.arg): ast.literal_eval(each.value) for each in parsed.keywords}
    sampling, role = options.pop("monte_carlo", ""), options.pop("role", "")
    return Experiment(checks, f"{code}.{name}", options=options, monte_carlo=sampling, role=role)


def _lines(text: str) -> str:
    return "\n".join(line.strip() for line in text.split(";"))


def _variant(field: Field, part: Part, definitions: Sequence[Part]) -> Variant:
    edit, teaches = _before_and_after_colon(field)
    if not (found := _EDIT.fullmatch(edit)):
        forms = "`without HYPOTHESIS`, `with NEW instead of OLD` or `that LINE; LINE`"
        raise BadMetadata(field.line, f"after `{field.key}`, write {forms}, then `: WHY`")
    name = part.name.partition("/")[2]
    if found[4]:
        lines = [*definitions_for(found[4], definitions), _lines(found[4])]
        return replace(Variant.stating("\n".join(lines), teaches), part=name)
    if not part.is_begun:
        raise BadMetadata(field.line, "put this line in the block whose statement it changes")
    return Variant(found["dropped"] or found["old"], found["new"] or "", teaches, part=name)


def _erratum(
    part: Part, fields: Mapping[str, Field], definitions: Sequence[Part], code: str
) -> Erratum:
    texts = {key: field.text for key, field in fields.items()}
    id = texts["erratum"]
    refutation: Variant | Computed
    if "computed" in fields and code:
        claim, setting = _before_and_after_colon(fields["computed"])
        refutation = Computed(_lines(claim), partial(_witness, code, id), setting)
    elif "refuted" in fields:
        variant = _variant(fields["refuted"], part, definitions)
        refutation = replace(variant, refuted_at=partial(_witness, code, id))
    else:
        raise BadMetadata(fields["erratum"].line, f"add a `refuted` line to the erratum {id}")
    printed, correction, argued = (texts.get(k, "") for k in ("printed", "correction", "argued"))
    return Erratum(id, printed=printed, correction=correction, refutation=refutation, argued=argued)
