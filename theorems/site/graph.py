"""Which results rest on which, read off the proofs that the kernel accepted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from theorems import library
from theorems.library.proofs import entry_of
from theorems.site.articles import Article, homes_of


@dataclass(frozen=True)
class Node:
    """A result with no `page` here has an `origin`. A built-in one is at its recorded verdict."""

    title: str
    status: str
    page: str = ""
    origin: str = "library"


class Graph:
    def __init__(self, articles: Sequence[Article]):
        self.nodes = {a.id: Node(a.title, a.status, f"{a.id}.html") for a in articles}
        self.users: dict[str, list[Node]] = {article.id: [] for article in articles}
        for article in articles:
            cited = {article.links.get(name) for name in _cited(article)}
            for id in self.users.keys() & cited - {article.id}:
                self.users[id].append(self.nodes[article.id])

    def node(self, article: Article, name: str) -> Node:
        """The result that a proof of this article knows by this name."""
        if node := self.nodes.get(article.links.get(name, "")):
            return node
        built_in = (entry for entry in library.entries() if entry.id == entry_of(name))
        home = homes_of(article).get(name) if name in article.links else None
        if entry := home or next(built_in, None):
            if entry.is_recorded:
                return Node(entry.title, entry.status)
            return Node(entry.title, "imported", origin=entry.path.name if entry.path else "")
        return Node(name, "cited", origin="literature")

    def assumed(self, article: Article) -> list[Node]:
        return list(dict.fromkeys(self.node(article, name) for name in article.assumes))

    def used(self, article: Article) -> list[Node]:
        """What it cites, then what it assumes through those."""
        nodes = dict.fromkeys(self.node(article, n) for n in (*_cited(article), *article.assumes))
        return [node for node in nodes if node != self.nodes[article.id]]


def _cited(article: Article) -> list[str]:
    return [name for part in article.parts if part.result for name in part.result.uses]
