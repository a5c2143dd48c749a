"""The pages of definitions, cited results, experiments, lemmas and errata."""

import doctest
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from tests.site.reading import SETTINGS, sections, verdicts, words
from theorems import library
from theorems.api.errata import CAVEAT, errata
from theorems.api.verification import Verification
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import InProcess
from theorems.library.proofs import Derivation
from theorems.library.properties import run_properties
from theorems.site import listings, mathml
from theorems.site.articles import recorded, verified
from theorems.site.pages import Site
from theorems.site.runs import checked_articles
from theorems.site.sheets import markdown_sheet, tex_sheet

LESSONS = "Why this hypothesis, why this constant"
KINDS = (
    *("covering-number", "vc-dimension", "talagrand-tail"),
    *("vector-space-vc", "majority-rule", "packing-covering"),
)


@pytest.fixture(scope="module")
def kinds():
    entries = [library.get(id) for id in KINDS]
    return {article.id: article for article in checked_articles(entries, SETTINGS, InProcess())}


def test_a_definition_shows_its_formula_example_and_functions(kinds):
    found = sections(kinds["covering-number"])
    assert "N(ε,A)" in words(found["Definition"])
    assert "covering_number(corners, Fraction(1, 3))" in words(found["Example"])
    assert "def least_cover(" in words(found["Algorithms"])


@pytest.mark.parametrize("id", ["vc-dimension"])
def test_a_finite_consequence_is_labelled_and_has_no_verdict(kinds, id):
    _, statement, *_ = sections(kinds[id]).values()
    result, *blocks = statement.select(".statement")
    assert result.select(".written math") and len(blocks) == len(library.get(id).blocks)
    assert all(words(block).startswith("Finite consequence, only tested") for block in blocks)
    assert verdicts(statement) == []


def test_lemmas_are_folded_below_the_main_proof(kinds):
    found = sections(kinds["majority-rule"])
    assert len(found["Statement"].select(".statement")) == 1
    derivation = found["Derivation"]
    assert derivation.find().name != "details"
    link = derivation.select_one('.reason [href^="#lemma"]')["href"]
    assert derivation.select(f"details.lemma:not([open]) {link} .statement")


def test_experiments_are_listed_and_the_false_ones_are_lessons(kinds):
    found = sections(kinds["vector-space-vc"])
    _, true = found["The test"].select(".experiments li")
    assert "no weights give the signs" in words(true) and "5 exact cases" in words(true)
    *_, edit, experiment = found[LESSONS].select(".lesson")
    assert (verdicts(edit), verdicts(experiment)) == (["refuted"], ["fails"])
    assert "features:" in words(experiment)
    assert "A gap in the printed argument" in words(found["Errata and gaps"])


def test_a_false_block_of_its_own_is_typeset_whole(kinds):
    found = sections(kinds["talagrand-tail"])
    assert "Define" in words(found[LESSONS].select_one(".false"))
    assert verdicts(found["Errata and gaps"]) == ["argued"]


def test_sampled_cases_are_not_called_exact(kinds):
    article = kinds["vector-space-vc"]
    sampled = tuple(replace(e, monte_carlo="beyond 5 sigma") for e in article.entry.experiments)
    found = sections(replace(article, entry=replace(article.entry, experiments=sampled)))
    assert "exact" not in words(found["The test"])
    assert all("Monte-Carlo: beyond 5 sigma" in words(found[s]) for s in ("The test", LESSONS))


def test_a_failed_experiment_is_shown_with_its_case():
    entry = library.get("interpolation-overfits")
    entry = replace(entry, experiments=(replace(entry.experiments[1], teaches=""),))
    tests = run_properties(entry)
    run = Verification(
        entry.id, Verdict.FAILED, entry.verdict, tests, 0, Derivation(), "it broke", entry=entry
    )
    found = sections(verified(entry, run))
    assert "sample:" in words(found[""].select_one(".notice.fault"))
    assert verdicts(found["The test"]) == ["failed"]


@pytest.mark.parametrize("id", KINDS)
def test_the_python_runs_for_every_kind_of_entry(kinds, id, capsys):
    names = {}
    exec(listings.usage(kinds[id]).replace("deadline=None", "deadline=None, max_examples=3"), names)
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert len(tests) == bool(library.get(id).testable_blocks)
    for test in tests:
        test()
    assert capsys.readouterr().out.strip()


def test_every_example_runs_as_shown_with_nothing_imported():
    for entry in library.entries():
        test = doctest.DocTestParser().get_doctest(listings.example(entry), {}, entry.id, None, 0)
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
        assert not runner.run(test).failed


def test_the_errata_page_has_each_finding_with_its_own_verdict():
    site = Site([recorded(entry) for entry in library.entries()], "", SETTINGS)
    page = BeautifulSoup("".join(s.html for s in site.errata_page().sections), "html.parser")
    assert CAVEAT in words(page)
    for finding in errata(library.entries()):
        shown = page.find(id=finding.id)
        assert verdicts(shown) == [finding.verdict]
        assert ("On paper" in words(shown)) == (finding.verdict == "argued")
        assert shown.a["href"] == f"entries/{finding.entry}.html"
        assert [words(side) for side in shown.select("b")] == [finding.left, finding.right]
    assert len(page.find(id="pollard-needs-iid").select(".case li")) < 10


def test_a_note_gets_its_signs_and_stays_text():
    html = mathml.sentence("for <b> x_i^2 <= eps, see `a_b`")
    assert html == "For &lt;b&gt; x<sub>i</sub><sup>2</sup> ≤ ε, see <code>a_b</code>."


def test_a_partial_entry_says_so_wherever_its_title_stands():
    entries = library.select(["backpropagation", "markov"])
    site = Site(list(checked_articles(entries, SETTINGS, InProcess())), "", SETTINGS)
    pages = {
        page.name: BeautifulSoup("".join(s.html for s in page.sections), "html.parser")
        for page in site.pages()
    }
    counts = [words(count) for count in pages["index"].select(".counts a")]
    assert counts == ["1 proved", "1 proved in part"]
    for name in "index", "sheet", "chapters/learning-algorithms":
        title = pages[name].select_one('[href$="backpropagation.html"]')
        assert verdicts(title.parent) == ["proved in part"]
    for name in "entries/backpropagation", "sheet", "chapters/learning-algorithms":
        assert library.get("backpropagation").missing in words(pages[name])
    assert verdicts(pages["entries/backpropagation"].select_one(".byline")) == ["proved in part"]


def test_a_page_and_the_sheets_say_which_mean_is_taken_as_finite():
    entry = library.get("markov")
    (article,) = checked_articles([entry], SETTINGS, InProcess())
    assert "Assuming E[X] is finite." in words(sections(article)["Statement"])
    assert "Assuming E[X] is finite." in tex_sheet([article], "")
    assert "Assuming `E[X] is finite`." in markdown_sheet([recorded(entry)])
