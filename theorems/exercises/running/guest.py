"""The program that runs a student's code, and the encoding of the values that it exchanges.

It is started as a script, knows no answer, and needs nothing of this package. The student's code
can take it over, so whatever it sends is only a claim.
"""

import ast
import json
import numbers
import os
import random
import sys
import traceback
import types
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

# What an answer may import besides the standard library, and the modules that those need.
PACKAGES = ("numpy", "scipy", "sympy", "mpmath", "hypothesis")
NEEDED = ("sortedcontainers", "attr", "attrs", "_hypothesis_globals", "_hypothesis_ftz_detector")
MEMORY_BYTES = 1 << 30
FILE_BYTES = 1 << 20


def encode(value: Any) -> Any:
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, numbers.Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        return top if isinstance(value, numbers.Integral) else {"fraction": [top, bottom]}
    if isinstance(value, Mapping):
        return {"dict": [[encode(k), encode(v)] for k, v in value.items()]}
    if isinstance(value, tuple):
        return {"tuple": [encode(item) for item in value]}
    if isinstance(value, set | frozenset):
        return {"set": sorted(map(encode, value), key=repr)}
    if isinstance(value, list | range | Iterator):
        return [encode(item) for item in value]
    if hasattr(value, "__float__"):
        return float(value)
    raise TypeError(f"a {type(value).__name__} is not plain data: use numbers, lists, sets, dicts")


def decode(data: Any) -> Any:
    match data:
        case list():
            return [decode(item) for item in data]
        case {"fraction": [int(top), int(bottom)]} if bottom:
            return Fraction(top, bottom)
        case {"dict": list(pairs)}:
            return {decode(key): decode(value) for key, value in pairs}
        case {"tuple": list(items)}:
            return tuple(map(decode, items))
        case {"set": list(items)}:
            return set(map(decode, items))
        case dict():
            raise ValueError("not an encoded value")
    return data


def _confine(user: int | None, seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    # With no second process or thread, the limits on one process bound the whole.
    limits = {
        resource.RLIMIT_NPROC: 0,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: 64,
        resource.RLIMIT_FSIZE: FILE_BYTES,
    }
    if sys.platform == "linux":
        limits[resource.RLIMIT_AS] = MEMORY_BYTES
    for limit, value in limits.items():
        resource.setrlimit(limit, (value, value))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))


class _Packages:
    """Finds the allowed packages and no other, so that what else is installed changes no mark."""

    def __init__(self, path: list[str]):
        self.path = path

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self.path) if name in PACKAGES + NEEDED else None


class _Imports(ast.NodeTransformer):
    """Leaves out the imports that would fail, so that one costs a mark only if it is used."""

    def __init__(self) -> None:
        self.left_out: dict[str, str] = {}

    def visit_Try(self, node: ast.Try) -> ast.AST:
        return node  # The student may have a plan for the failure.

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST:
        for alias in node.names[:]:
            package = (getattr(node, "module", None) or alias.name).partition(".")[0]
            if package not in {*sys.stdlib_module_names, *PACKAGES, *NEEDED}:
                self.left_out[alias.asname or alias.name.partition(".")[0]] = package
                node.names.remove(alias)
        return node if node.names else ast.copy_location(ast.Pass(), node)

    visit_ImportFrom = visit_Import

    def explained(self, error: BaseException) -> BaseException:
        if isinstance(error, NameError) and (package := self.left_out.get(error.name or "")):
            allowed = f"use only the standard library, {', '.join(PACKAGES)}"
            missing = ModuleNotFoundError(f"{package} cannot be imported here: {allowed}")
            return missing.with_traceback(error.__traceback__)
        return error


def _described(error: BaseException, file: str, source: str) -> str:
    """The error and the student's own line, with no library's traceback."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, message = [error.lineno or 1], error.msg
    if isinstance(error, MemoryError):
        message = f"the limit is {MEMORY_BYTES >> 20} MB"
    text = type(error).__name__ + (f": {message[:300]}" if message else "")
    with suppress(IndexError):
        text += f"\n{file}, line {lines[-1]}: " + source.split("\n")[lines[-1] - 1].strip()[:200]
    return text


def _seed_hypothesis(examples: int) -> None:
    from hypothesis import HealthCheck, Phase, settings

    # It would draw this program's constants too, or not, going by where the file lies.
    del sys.modules[__name__].__file__
    settings.register_profile(
        "exercise",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=examples,
        phases=[Phase.explicit, Phase.generate, Phase.target],
        report_multiple_bugs=False,
        suppress_health_check=[HealthCheck.too_slow],
    )
    settings.load_profile("exercise")


def main() -> None:
    options = json.loads(sys.argv[1])
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.meta_path.append(_Packages(options["path"]))
    _confine(options["user"], options["seconds"])

    def send(kind: str, value: Any = None) -> None:
        replies.write(json.dumps([kind, encode(value)]).encode() + b"\n")
        replies.flush()

    def bound(**values: Any) -> Any:
        send("bound", values)
        return decode(json.loads(requests.readline()))

    file, source, name, examples = decode(json.loads(requests.readline()))
    if is_property := examples > 0:
        _seed_hypothesis(examples)
    imports = _Imports()
    module = sys.modules["answer"] = types.ModuleType("answer")

    def load() -> None:
        exec(compile(imports.visit(ast.parse(source, file)), file, "exec"), vars(module))
        if not callable(function := getattr(module, name, None)):
            raise NameError(f"{file} must define the function {name}")
        if is_property and not getattr(function, "is_hypothesis_test", False):
            raise TypeError(f"{name} must be a Hypothesis test: put @given(...) above it")

    def attempt(action: Callable[..., Any], *args: Any) -> None:
        random.seed(0)
        try:
            send("value", action(*args))
        except BaseException as error:
            kind = "failed" if isinstance(error, AssertionError) else "error"
            send(kind, _described(imports.explained(error), file, source))

    send("ready")
    attempt(load)
    for line in requests:
        attempt(getattr(module, name), *([bound] if is_property else decode(json.loads(line))))


if __name__ == "__main__":
    main()
