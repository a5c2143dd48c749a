"""The chapters' titles and order."""

from collections.abc import Iterable
from dataclasses import dataclass

from theorems.site.articles import Article

TITLES = {
    "learning-algorithms": "Learning algorithms",
    "risk": "Risk and optimal rules",
    "concentration": "Concentration and finite classes",
    "vc-theory": "Vapnik–Chervonenkis theory",
    "covering": "Covering numbers",
    "surrogate-losses": "Surrogate losses",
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
        slug: Chapter(members[0].file or TITLES.get(slug) or _spelled_out(slug), tuple(members))
        for slug, members in grouped.items()
        if members
    }


def _spelled_out(slug: str) -> str:
    return slug.replace("-", " ").capitalize()
