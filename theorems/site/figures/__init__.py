"""Figures. Every module of this folder is loaded, so a new one only needs `@figure("id")`."""

from functools import cache
from importlib import import_module
from itertools import islice
from pkgutil import iter_modules

from theorems.site.articles import Article
from theorems.site.figures.plots import REGISTRY, Figure, Maker
from theorems.site.figures.two_sides import two_sides

_MOST = 6


def figures_of(article: Article) -> list[Figure]:
    """An entry's own figures, or else the sides of its inequalities in one variable."""
    if article.is_built_in and (makers := registered().get(article.id)):
        # Their captions take the statement for true.
        return [] if article.tone == "fault" else [_made(make) for make in makers]
    return list(islice((found for part in article.parts for found in two_sides(part)), _MOST))


@cache
def registered() -> dict[str, list[Maker]]:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return REGISTRY


@cache
def _made(make: Maker) -> Figure:
    return make()
