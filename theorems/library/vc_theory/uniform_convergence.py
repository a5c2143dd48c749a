"""The Vapnik-Chervonenkis inequality, as printed and in its sharper forms."""

from theorems.evaluation.world import Sample
from theorems.library.entry import Theorem
from theorems.library.errata import Computed, Erratum, Gap
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, coin_class, table, world

BINARY_CLASS = """
      integer n
      class F
      iid Z[1..n]
      given f(z) == 0 or f(z) == 1 for f in F, z
      define Pn(f) = sum(f(Z[i]), i, 1, n)/n
      define m(f) = E[f(Z[1])]"""
DEVIATION = f"""{BINARY_CLASS}
      define D = sup(abs(Pn(f) - m(f)), f in F)"""
_FAMILIES = ("long_samples.coin_classes", "long_samples.threshold_classes")
_CONSTANT = Gap(
    "vc-constant",
    "The slides prove only 4 S(2n) exp(-n eps^2/8). The printed bound is true all the same: "
    "subtracting 1/2 from every function halves the range of the signed terms.",
)


def _too_fast(exponent: str) -> Variant:
    teaches = "the exponent cannot beat that of one fair coin"
    return Variant(exponent, "-4*n*eps^2", teaches, coin_class(12, "1/2", eps="0.49"))


ghost_hoeffding = Theorem(
    """
    theorem ghost-hoeffding/signs
      integer n
      signs s[1..n]
      given n >= 1, eps > 0, B > 0
      given -B <= c[i] <= B for i in 1..n
      show P(abs(sum(s[i]*c[i], i, 1, n))/n >= eps) <= 2*exp(-n*eps^2/(2*B^2))
      claim -B <= s[i]*c[i] <= B for i in 1..n
      claim P(abs(sum(s[i]*c[i], i, 1, n))/n >= eps)
         == P(abs(sum(s[i]*c[i] - E[s[i]*c[i]], i, 1, n)) >= n*eps)
         <= 2*exp(-n*eps^2/(2*B^2))                                  by hoeffding

    theorem ghost-hoeffding
      integer n
      function f
      iid Z[1..n], W[1..n]
      given n >= 1, eps > 0
      given 0 <= f(z) <= 1 for z
      define Pn = sum(f(Z[i]), i, 1, n)/n
      define Qn = sum(f(W[i]), i, 1, n)/n
      show P(abs(Qn - Pn) >= eps) <= 2*exp(-n*eps^2/2)
      claim P(abs(Qn - Pn) >= eps)
         == P(abs(sum(f(W[i]) - f(Z[i]) - E[f(W[i]) - f(Z[i])], i, 1, n)) >= n*eps)
         <= 2*exp(-n*eps^2/2)                                        by hoeffding
    """,
    chapter="vc-theory",
    title="Hoeffding's inequality for two samples",
    french="Inégalité de Hoeffding pour le double échantillon",
    summary="One function has nearly the same mean on a sample and on its ghost. The same bound "
    "holds when the points are fixed and random signs swap each with its ghost.",
    source=ROSSI.part("II", "proof of the VC inequality"),
    extremal=("long_samples.two_coin_samples",),
    variants=(
        Variant(
            "-n*eps^2/2",
            "-4*n*eps^2",
            "both samples deviate, so their gap is larger than one sample's deviation",
            world(*(Sample((z,), coin("1/2")) for z in "ZW"), f=table({1: 1}), n=1, eps=1),
        ),
    ),
)

vc_expected_trace = Theorem(
    f"""
    theorem vc-expected-trace{DEVIATION}
      given n >= 1, eps > 0
      show P(D > eps) <= 8*E[card(trace(F, Z))]*exp(-n*eps^2/8)
      signs s[1..n]
      define R(f) = abs(sum(s[i]*(f(Z[i]) - 1/2), i, 1, n))/n
      claim P(R(f) >= eps/4 given Z) <= 2*exp(-n*eps^2/8) for f in F by ghost-hoeffding/signs
      claim P(sup(R(f), f in trace(F, Z)) >= eps/4 given Z)
         <= sum(P(R(f) >= eps/4 given Z), f in trace(F, Z))
         <= card(trace(F, Z))*2*exp(-n*eps^2/8)
      claim sup(R(f), f in F) <= sup(R(f), f in trace(F, Z))
      claim when n*eps^2 >= 2: P(D > eps)
         <= 4*P(sup(R(f), f in F) > eps/4)                           by rademacher-symmetrization
         <= 4*P(sup(R(f), f in trace(F, Z)) >= eps/4)
         == 4*E[P(sup(R(f), f in trace(F, Z)) >= eps/4 given Z)]
         <= 8*E[card(trace(F, Z))]*exp(-n*eps^2/8)
      claim when n*eps^2 < 2: P(D > eps) <= 1 <= 8*E[card(trace(F, Z))]*exp(-n*eps^2/8)
    """,
    chapter="vc-theory",
    title="The VC inequality with the mean number of traces",
    french="Inégalité de Vapnik-Chervonenkis avec le nombre moyen de traces",
    summary="Given the sample, a binary class is only as large as its set of traces, so a union "
    "bound over those controls its correlation with random signs.",
    source=ROSSI.part("II", "remark on the VC inequality"),
    roles=("uniform_deviation", "traces"),
    extremal=_FAMILIES,
    variants=(_too_fast("-n*eps^2/8"),),
    gaps=(_CONSTANT,),
)

vc_inequality = Theorem(
    f"""
    theorem vc-inequality{DEVIATION}
      given n >= 1, eps > 0
      show P(D > eps) <= 8*growth(F, n)*exp(-n*eps^2/8)
      claim E[card(trace(F, Z))] <= growth(F, n)
      claim P(D > eps) <= 8*E[card(trace(F, Z))]*exp(-n*eps^2/8)     by vc-expected-trace
         <= 8*growth(F, n)*exp(-n*eps^2/8)
    """,
    chapter="vc-theory",
    title="The Vapnik-Chervonenkis inequality",
    french="Inégalité de Vapnik-Chervonenkis",
    summary="The frequencies of a class of events are all near their probabilities, whatever the "
    "law, unless the growth function outweighs an exponential in n.",
    source=ROSSI.part("II", "uniform convergence"),
    roles=("uniform_deviation", "growth"),
    extremal=_FAMILIES,
    variants=(_too_fast("-n*eps^2/8"),),
    gaps=(_CONSTANT,),
)

vc_inequality_sharp = Theorem(
    f"""
    theorem vc-inequality-sharp/signs{BINARY_CLASS}
      signs s[1..n]
      given n >= 1
      define R(f) = u*sum(s[i]*(f(Z[i]) - 1/2), i, 1, n)
      define Top = sup(R(f), f in F)
      show E[exp(Top)] <= growth(F, n)*exp(n*u^2/8)
      claim E[exp(R(f)) given Z] == prod(E[exp(u*s[i]*(f(Z[i]) - 1/2)) given Z], i, 1, n)
         <= prod(exp(u^2/8), i, 1, n) == exp(n*u^2/8) for f in F
      claim Top <= sup(R(f), f in trace(F, Z)) <= log(sum(exp(R(f)), f in trace(F, Z)))
      claim exp(Top) <= sum(exp(R(f)), f in trace(F, Z))
      claim E[exp(Top) given Z] <= E[sum(exp(R(f)), f in trace(F, Z)) given Z]
         == sum(E[exp(R(f)) given Z], f in trace(F, Z))
         <= card(trace(F, Z))*exp(n*u^2/8) <= growth(F, n)*exp(n*u^2/8)
      claim E[exp(Top)] == E[E[exp(Top) given Z]] <= growth(F, n)*exp(n*u^2/8)

    theorem vc-inequality-sharp/moments{BINARY_CLASS}
      given n >= 1
      define A = sup(t*(Pn(f) - m(f)), f in F)
      show E[exp(A)] <= growth(F, n)*exp(t^2/(2*n))
      ghost W of Z
      signs s[1..n]
      define Qn(f) = sum(f(W[i]), i, 1, n)/n
      define Gap = sup(t*(Pn(f) - Qn(f)), f in F)
      define Signed = sup(t*sum(s[i]*(f(Z[i]) - f(W[i])), i, 1, n)/n, f in F)
      define Rz = sup(2*t/n*sum(s[i]*(f(Z[i]) - 1/2), i, 1, n), f in F)
      define Rw = sup(-2*t/n*sum(s[i]*(f(W[i]) - 1/2), i, 1, n), f in F)
      claim t*(Pn(f) - m(f)) == E[t*(Pn(f) - Qn(f)) given Z] <= E[Gap given Z] for f in F
      claim A <= E[Gap given Z]
      claim exp(A) <= exp(E[Gap given Z]) <= E[exp(Gap) given Z]
      claim exp(Signed) <= exp((Rz + Rw)/2) <= (exp(Rz) + exp(Rw))/2
      claim E[exp(Rz)] <= growth(F, n)*exp(t^2/(2*n))                by vc-inequality-sharp/signs
      claim E[exp(Rw)] <= growth(F, n)*exp(t^2/(2*n))                by vc-inequality-sharp/signs
      claim E[exp(A)] <= E[E[exp(Gap) given Z]] == E[exp(Gap)] == E[exp(Signed)]
         <= (E[exp(Rz)] + E[exp(Rw)])/2 <= growth(F, n)*exp(t^2/(2*n))

    theorem vc-inequality-sharp{DEVIATION}
      given n >= 1, eps > 0
      show P(D >= eps) <= 2*growth(F, n)*exp(-n*eps^2/2), E[D] <= sqrt(2*log(2*growth(F, n))/n)
      define A(u) = sup(u*(Pn(f) - m(f)), f in F)
      claim when t > 0: exp(t*D) <= exp(max(A(t), A(-t))) <= exp(A(t)) + exp(A(-t))
      claim when t > 0: E[exp(t*D)] <= E[exp(A(t))] + E[exp(A(-t))]
         <= 2*growth(F, n)*exp(t^2/(2*n))                            by vc-inequality-sharp/moments
      claim P(D >= eps) <= exp(-n*eps^2)*E[exp(n*eps*D)]             by chernoff-method
         <= 2*growth(F, n)*exp(-n*eps^2/2)
      define v = sqrt(2*n*log(2*growth(F, n)))
      claim v > 0
      claim v*E[D] <= log(E[exp(v*D)]) <= log(2*growth(F, n)*exp(v^2/(2*n))) == v^2/n
      claim E[D] <= v/n == sqrt(2*log(2*growth(F, n))/n)
    """,
    chapter="vc-theory",
    title="The VC inequality with sharper constants",
    french="Inégalité de Vapnik-Chervonenkis, constantes améliorées",
    summary="Symmetrizing an exponential moment, and not a probability, loses no factor in front "
    "and only a factor 4 in the exponent. This form is not in the lecture.",
    source=ROSSI.part("II", "uniform convergence"),
    roles=("growth",),
    extremal=_FAMILIES,
    variants=(
        _too_fast("-n*eps^2/2"),
        Variant(
            "growth(F, n))/n)",
            "growth(F, n)))/n",
            "the mean deviation falls with the square root of n",
            coin_class(16, "1/2", eps=1),
        ),
    ),
    gaps=(_CONSTANT,),
)

vc_double_sample = Theorem(
    f"""
    theorem vc-double-sample{DEVIATION}
      given n >= 1, eps > 0
      show P(D > eps) <= 4*growth(F, 2*n)*exp(-n*eps^2/8)
      claim P(D > eps) <= P(D >= eps)
         <= 2*growth(F, n)*exp(-n*eps^2/2)                           by vc-inequality-sharp
         <= 2*growth(F, n)*exp(-n*eps^2/8) <= 4*growth(F, 2*n)*exp(-n*eps^2/8)
    """,
    chapter="vc-theory",
    title="The VC inequality on a double sample",
    french="Inégalité de Vapnik-Chervonenkis par le double échantillon",
    summary="The lecture reaches this form by a union bound over the traces on a sample and its "
    "ghost. Here it follows from the sharper inequality, since the growth function increases.",
    source=ROSSI.part("II", "proof of the VC inequality"),
    roles=("uniform_deviation", "growth"),
    extremal=_FAMILIES,
    variants=(_too_fast("-n*eps^2/8"),),
    errata=(
        Erratum(
            "vc-union-bound-random-set",
            printed="P(sup_f |P'_n f - P_n f| >= eps/2) <= S(2n) P(|P'_n f - P_n f| >= eps/2)",
            correction="the traces depend on the sample, so condition on the 2n points and swap "
            "each pair by a random sign before the union bound",
            refutation=Computed(
                "claim some <= traces*each",
                "vc_theory.random_union.singletons",
                "the singletons of 18 equally likely points, with n = 2 and eps = 1; `some` is the "
                "left side, `traces` is S(2n), and `each` the probability for any one function",
            ),
        ),
    ),
)
