"""The bundled exercises. Each chapter is a module here that defines EXERCISES."""

CHAPTERS = (
    "risk",
    "concentration",
    "erm",
    "vc-theory",
    "covering",
    "lower-bounds",
    "learning-algorithms",
    "complexity-control",
    "surrogate-losses",
    "svm-consistency",
)
