import subprocess
import sys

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
