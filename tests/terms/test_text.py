import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.generators import statements, worlds
from theorems.evaluation.judgement import judge
from theorems.notation import read_block
from theorems.terms.text import statement_lines


def reread(statement):
    return read_block("\n".join(statement_lines(statement))).statement


@pytest.mark.parametrize("random", [False, True])
@given(data=st.data())
def test_a_printed_statement_reads_back_with_its_meaning(random, data):
    statement, world = data.draw(statements(random=random)), data.draw(worlds(random))
    before, after = judge(statement, world), judge(reread(statement), world)
    assert before.status == after.status
