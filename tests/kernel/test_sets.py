"""The side conditions that sets, sequences and the theories' lemmas bring to the kernel."""

import pytest

from tests.kernel.vocabulary import instance, replay, x
from theorems.kernel import Proof, Refused
from theorems.kernel.sorts import Sorter
from theorems.terms.formulas import SCHEMAS, eq, every, le, over
from theorems.terms.term import INTEGERS, OUTCOMES, REALS, TRUE, Sort, Symbol, lift, make
from theorems.theories.probability.measurability import needs_measurability

S, FAMILY = Symbol("S", Sort.SET)(), make("subsets", REALS)
X = Symbol("X", Sort.REAL, (Sort.OUTCOME,))


@pytest.mark.parametrize(
    "term",
    [
        make("in", x, FAMILY),
        make("card", FAMILY),
        make("subsets", FAMILY),
        make("union", S, OUTCOMES),
        over("sum", FAMILY, lambda part: make("card", part)),
        over("forall", FAMILY, lambda part: le(0, part)),
        over("sequence", REALS, lambda u: u),
        over("sequence", S, lambda u: u),
        make("sequences", REALS, REALS),
    ],
    ids=str,
)
def test_an_ill_formed_set_is_refused(term):
    with pytest.raises(Refused, match="ill-formed"):
        Sorter().sort(term)


def test_two_chosen_sets_need_not_agree():
    def chosen(shift):
        return make("card", over("some_set", FAMILY, lambda part: make("in", x + shift, part)))

    with pytest.raises(Refused, match="need not agree"):
        SCHEMAS["congruence"](chosen(0), chosen(1))


def test_only_a_set_of_reals_is_an_instance_for_all_subsets():
    universal = every(FAMILY, lambda part: make("finite", part))
    replay(instance("specialize", universal, S))
    for element in (OUTCOMES, x, FAMILY):
        with pytest.raises(Refused):
            replay(instance("specialize", universal, element))


def test_only_an_integer_is_an_instance_over_some_integers():
    for domain in (make("onward", 1), over("filter", INTEGERS, lambda k: le(0, k))):
        with pytest.raises(Refused, match="integers only"):
            SCHEMAS["specialize"](every(domain, lambda k: le(0, k)), x)


@pytest.mark.parametrize("label", ["no-such-lemma", "exp-tangent"])
def test_a_lemma_gives_only_its_instances(label):
    with pytest.raises(Refused):
        replay(Proof("theory", eq(0, 1), args=(lift(0), lift(1)), label=label))


def test_a_mean_over_any_subset_needs_measurability():
    def chance(part):
        return over("E", OUTCOMES, lambda w: make("indicator", make("in", X(w), part))).args[1]

    assert not needs_measurability([make("E", chance(S))], [TRUE])
    assert needs_measurability([every(FAMILY, lambda part: le(0, make("E", chance(part))))], [TRUE])
