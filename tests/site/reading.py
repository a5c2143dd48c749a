"""Sample input, and a reader's view of a page."""

from bs4 import BeautifulSoup

from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.site.pages import Site
from theorems.site.runs import checked_articles, read_entries

SETTINGS = Settings(examples=10)
TITLE = r'<i>Cours</i> & "TD" *1* $x_2$ 100% \bye {{ 7*7 }} 中'
COMMENT = "Près de 0. <script>alert(1)</script> **bold** $x$ {{ 7*7 }}"
NOTES = f"""\
theorem tangent
  # {COMMENT}
  given x > -1
  claim log(1 + x) <= x

theorem too-far
  given x <= 2
  claim exp(x) <= 1 + x + x^2

theorem second-moment
  random X
  given 0 <= X <= 1
  claim E[X^2] <= E[X]^2 <= E[X]

theorem inégalité/../_index_
  given y > 0
  claim log(y) <= y - 1  by tangent

theorem Tangent
  random X
  given X >= 0
  claim P(X >= 2) <= E[X]/2  by markov
"""


def articles_of(text, path):
    path.write_text(text, encoding="utf-8")
    return list(checked_articles(read_entries([path]), SETTINGS, InProcess()))


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def sections(article, *others):
    """An article's page before Sphinx, by heading."""
    found = Site([article, *others], "", SETTINGS).entry_page(article).sections
    return {s.heading: BeautifulSoup(s.html, "html.parser") for s in found}


def words(element):
    return " ".join(element.get_text().split())


def verdicts(element):
    return [words(badge) for badge in element.select(".verdict")]
