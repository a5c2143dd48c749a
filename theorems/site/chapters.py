"""The chapters' titles and order."""

from collections.abc import Iterable
from dataclasses import dataclass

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


def chapters_of(articles: Iterable[Article]) -> dict[str, Chapter]:
    """By slug. A chapter outside the table comes last, titled by its slug or its file's name."""
    grouped: dict[str, list[Article]] = {slug: [] for slug in TITLES}
    for article in articles:
        grouped.setdefault(article.chapter, []).append(article)
    return {
        slug: Chapter(members[0].file or title_of(slug), tuple(members))
        for slug, members in grouped.items()
        if members
    }


def title_of(slug: str) -> str:
    return TITLES.get(slug) or slug.replace("-", " ").capitalize()
