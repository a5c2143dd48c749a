"""The modules, as a graph of imports. Those under TYPE_CHECKING do not count."""

from graphlib import TopologicalSorter
from importlib import import_module

import grimp
import pytest

from theorems.prover.loading import PROVER
from theorems.prover.table import Table, merged
from theorems.terms.operators import operators

GRAPH = grimp.build_graph(
    "theorems", "algorithms", exclude_type_checking_imports=True, cache_dir=None
)
METHODS = {name for name in GRAPH.modules if "methods" in name.split(".")}


def test_no_modules_import_each_other_in_a_circle():
    imports = {name: GRAPH.find_modules_directly_imported_by(name) for name in GRAPH.modules}
    assert len(list(TopologicalSorter(imports).static_order())) >= len(imports) > 50


def test_only_methods_import_what_is_kept_with_the_methods():
    importers = {by for name in METHODS for by in GRAPH.find_modules_that_directly_import(name)}
    assert importers <= METHODS


def test_nothing_imports_a_module_that_adds_to_the_table():
    tables = {name for name in METHODS if hasattr(import_module(name), "TABLE")}
    assert tables
    assert not {name for name in tables if GRAPH.find_modules_that_directly_import(name)}


def test_the_table_speaks_only_of_declared_operators():
    columns = [column for name, column in vars(PROVER.table).items() if name != "_index"]
    named = {op for column in columns if isinstance(column, dict) for op in column}
    named |= {op for method in PROVER.table.methods for op in method.operators}
    assert named - operators().keys() == {"symbol"}


def test_two_theories_cannot_give_one_operator_its_normal_form():
    table = Table(normal_forms={"exp": PROVER.table.normal_forms["exp"]})
    with pytest.raises(ValueError, match="two tables have normal_forms for exp"):
        merged([table, table])
