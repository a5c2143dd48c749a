"""The chapters' titles and order."""

from collections.abc import Sequence
from dataclasses import dataclass

from theorems.library import Theorem
from theorems.site.articles import Article

TITLES = {
    "learning-algorithms": "Learning algorithms",
    "risk": "Risk and optimal rules",
    "erm": "Empirical risk minimization",
    "concentration": "Concentration and finite classes",
    "vc-theory": "Vapnik–Chervonenkis theory",
    "covering": "Covering numbers",
    "lower-bounds": "Lower bounds and criteria for learning",
    "complexity-control": "Complexity control",
    "surrogate-losses": "Surrogate losses",
    "svm-consistency": "Consistency of support vector machines",
}


@dataclass(frozen=True)
class Chapter:
    title: str
    articles: tuple[Article, ...]


def chapters_of(articles: Sequence[Article]) -> dict[str, Chapter]:
    """By slug. A user's chapters keep their order, and a built-in one outside the table is last."""
    is_built_in = any(article.is_built_in for article in articles)
    grouped: dict[str, list[Article]] = {slug: [] for slug in TITLES if is_built_in}
    for article in articles:
        grouped.setdefault(article.chapter, []).append(article)
    return {
        slug: Chapter(
            first.file if first.is_one_block else chapter_title(first.entry), tuple(members)
        )
        for slug, members in grouped.items()
        for first in members[:1]
    }


def chapter_title(entry: Theorem) -> str:
    if entry.is_recorded and entry.chapter in TITLES:
        return TITLES[entry.chapter]
    return entry.chapter[:1].upper() + entry.chapter[1:].replace("-", " ")
