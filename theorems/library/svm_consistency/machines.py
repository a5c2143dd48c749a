"""Kernel machines, and how rich their space is."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, vectors, world

_RUNS = "svm_consistency.richness"

regularized_kernel_machine = Theorem(
    id="regularized-kernel-machine",
    chapter="svm-consistency",
    title="Regularized kernel machine",
    french="Machine à noyau régularisée",
    summary="It minimizes a mean loss plus a penalty on the norm, over the space of a kernel. With "
    "the squared norm as the penalty, the hinge loss gives the SVM and the square loss gives "
    "kernel ridge.",
    source=ROSSI.part("IV", "support vector machines"),
    verdict=Verdict.DEFINITION,
    formula=r"""
        \min_{g \in \mathcal{H},\ b \in \mathbb{R}}\
        \frac{1}{n} \sum_{i=1}^n a(g(x_i) + b, y_i) + \Omega(\lambda_n, \lVert g\rVert)
        """,
    implemented_by=("svm.SVM", "least_squares.KernelRidge"),
    example="""
    >>> machine = algorithms.SVM(lam=0.25, kernel="linear").fit([[0], [2]], [-1, 1])
    >>> machine.decision_function([[0], [2]]).round(6).tolist()  # g(x) = x and b = -1
    [-1.0, 1.0]
    >>> round(machine.objective_, 6)  # no loss, and the penalty lam |g|^2
    0.25
    """,
)

rkhs_infinite_vc = Theorem(
    """
    theorem rkhs-infinite-vc
      integer n
      vector function Phi
      define K(s, t) = inner(Phi(s), Phi(t))
      given sum(M[j, k]*K(x[j], x[i]), j, 1, n) == indicator(k == i) for i in 1..n, k in 1..n
      define g = sum(y[k]*sum(M[j, k]*Phi(x[j]), j, 1, n), k, 1, n)
      show inner(g, Phi(x[i])) == y[i] for i in 1..n
      claim inner(g, Phi(x[i])) == sum(y[k]*sum(M[j, k]*K(x[j], x[i]), j, 1, n), k, 1, n)
         == sum(y[k]*indicator(k == i), k, 1, n) == y[i] for i in 1..n
    """,
    chapter="svm-consistency",
    title="A kernel's space shatters every set",
    french="Dimension de VC infinie de l'espace d'un noyau",
    summary="If the Gram matrix of n points has an inverse M, some g takes any given values y "
    "there, and so any signs. When that holds for all distinct points of an infinite set, the "
    "signs of the space have an infinite VC dimension.",
    source=ROSSI.part("IV", "consistency of the SVM"),
    missing="The proof gives a function with any chosen values on n points, from an inverse of "
    "their Gram matrix. The conclusion, that the VC dimension is infinite, is not stated.",
    extremal=("kernel_balls.invertible_grams",),
    variants=(
        Variant(
            "== indicator(k == i)",
            ">= indicator(k == i)",
            "two points with the same features cannot get opposite signs",
            world(
                **vectors(Phi={0: (1,)}), n=2, x=table({}), y=table({1: 1, 2: -1}), M=table({}, 1)
            ),
        ),
    ),
    experiments=(
        Experiment(
            "the Gaussian SVM with a hard margin gives distinct points any signs",
            f"{_RUNS}.any_signs",
        ),
        Experiment(
            "the linear one does too",
            f"{_RUNS}.any_signs",
            options={"kernel": "linear"},
            teaches="its Gram matrices are singular beyond the dimension",
        ),
    ),
)

universal_kernel = Theorem(
    id="universal-kernel",
    chapter="svm-consistency",
    title="Universal kernel",
    french="Noyau universel",
    summary="A kernel on a compact metric space is universal if its feature map is continuous and "
    "its space is dense among the continuous functions. The Gaussian kernel is, on any compact "
    "part of a Euclidean space. On a finite set, this says that the Gram matrix is invertible.",
    source=ROSSI.part("IV", "hypotheses"),
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &K \text{ on a compact metric space } \mathcal{X} \text{ is universal if }
    x \mapsto K(x, \cdot) \text{ is continuous and} \\
    &\forall f \in C(\mathcal{X}),\ \inf_{g \in \mathcal{H}} \sup_{x \in \mathcal{X}}
    |f(x) - \langle g, K(x, \cdot)\rangle| = 0 \\
    &\text{the Gaussian kernel on a compact subset of } \mathbb{R}^d \text{ is universal}
    \end{aligned}""",
    implemented_by=("kernels.gaussian_kernel", "rkhs.Expansion"),
    experiments=(
        Experiment(
            "on a finite set, a Gaussian expansion is within 1e-6 of any function",
            f"{_RUNS}.any_values",
        ),
        Experiment(
            "a polynomial expansion of degree 2 is too",
            f"{_RUNS}.any_values",
            options={"kernel": "polynomial"},
            teaches="a space of finite dimension is not dense",
        ),
    ),
)
