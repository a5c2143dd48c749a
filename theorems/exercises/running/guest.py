"""The program that runs a student's code, and the encoding of the values that it exchanges.

It is started as a script, knows no answer, and needs nothing of this package. The student's code
can take it over, so whatever it sends is only a claim.
"""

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
from typing import Any

MEMORY_BYTES = 1 << 30
FILE_BYTES = 1 << 20
EXAMPLES = 300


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


def _seed_hypothesis() -> None:
    from hypothesis import HealthCheck, Phase, settings

    settings.register_profile(
        "exercise",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=EXAMPLES,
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
    sys.path += options["path"]
    sys.modules.update(dict.fromkeys(("theorems", "algorithms")))  # type: ignore[arg-type]
    _confine(options["user"], options["seconds"])

    def send(kind: str, value: Any = None) -> None:
        replies.write(json.dumps([kind, encode(value)]).encode() + b"\n")
        replies.flush()

    def bound(**values: Any) -> Any:
        send("bound", values)
        return decode(json.loads(requests.readline()))

    file, source, name, is_property = decode(json.loads(requests.readline()))
    if is_property:
        _seed_hypothesis()
    random.seed(0)
    module = sys.modules["answer"] = types.ModuleType("answer")

    def load() -> None:
        exec(compile(source, file, "exec"), vars(module))
        if not callable(function := getattr(module, name, None)):
            raise NameError(f"{file} must define the function {name}")
        if is_property and not getattr(function, "is_hypothesis_test", False):
            raise TypeError(f"{name} must be a Hypothesis test: put @given(...) above it")

    def attempt(action: Callable[..., Any], *args: Any) -> None:
        try:
            send("value", action(*args))
        except BaseException as error:
            kind = "failed" if isinstance(error, AssertionError) else "error"
            send(kind, _described(error, file, source))

    send("ready")
    attempt(load)
    for line in requests:
        attempt(getattr(module, name), *([bound] if is_property else decode(json.loads(line))))


if __name__ == "__main__":
    main()
