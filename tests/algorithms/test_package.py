import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

import algorithms


def test_import_loads_no_heavy_package():
    code = "import sys, algorithms; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "algorithms" in loaded
    assert not {"numpy", "scipy", "sklearn", "theorems"} & set(loaded)


def test_every_public_name_is_listed_and_resolves():
    assert set(algorithms.__all__) <= set(dir(algorithms))
    assert all(callable(getattr(algorithms, name)) for name in algorithms.__all__)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="Perceptron"):
        _ = algorithms.Perceptron


def test_a_short_name_gives_the_module_itself():
    assert import_module("algorithms.covers") is import_module("algorithms.capacity.covers")
    assert resolve_name("algorithms.hard_margin.NotSeparable") is algorithms.NotSeparable
    with pytest.raises(ModuleNotFoundError):
        import_module("algorithms.perceptron")


def test_no_two_subjects_share_a_short_name():
    files = Path(algorithms.__file__).parent.rglob("[a-z]*.py")
    assert Counter(file.stem for file in files).most_common(1)[0][1] == 1
