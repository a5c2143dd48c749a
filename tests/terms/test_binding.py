import pickle

from hypothesis import given

from tests.generators import REAL_NAMES, terms
from theorems.terms.binding import apply, bind, fresh, shift, substitute
from theorems.terms.term import Sort

x, y = REAL_NAMES
some_terms = terms(depth=2, random=True)


@given(some_terms, some_terms)
def test_binding_then_applying_is_substituting(term, value):
    assert x not in bind(x, term).symbols
    assert apply(bind(x, term), value) == substitute(term, {x: value})


@given(some_terms)
def test_the_name_of_a_bound_variable_does_not_matter(term):
    other = fresh("x", Sort.REAL, term, x())
    assert bind(x, term) == bind(other, substitute(term, {x: other()}))


@given(some_terms)
def test_substitution_is_simultaneous(term):
    swap = {x: y(), y: x()}
    assert substitute(substitute(term, swap), swap) == term


@given(some_terms)
def test_substitution_under_a_binder_captures_nothing(term):
    assert apply(substitute(bind(x, x() + y()), {y: term}), y()) == y() + term


@given(some_terms)
def test_shifts_add_up_and_terms_survive_pickling(term):
    body = bind(x, term).args[0]
    assert shift(shift(body, 1), 2) == shift(body, 3)
    assert pickle.loads(pickle.dumps(term)) == term
