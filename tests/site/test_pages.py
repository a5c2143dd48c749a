from dataclasses import replace

import pytest

from tests.site.reading import SETTINGS, articles_of, sections, verdicts, words
from theorems import library
from theorems.api.verification import Verification
from theorems.checking.results import StepResult
from theorems.checking.verdicts import Verdict
from theorems.library.proofs import Derivation
from theorems.library.properties import Failure, PropertyReport
from theorems.site import listings
from theorems.site.articles import recorded, verified
from theorems.site.chapters import chapters_of
from theorems.site.derivations import Link
from theorems.site.meanings import MEANINGS
from theorems.site.pages import Site
from theorems.site.sheets import markdown_sheet, tex_sheet

LESSONS = "Why this hypothesis, why this constant"


def test_every_verdict_that_reaches_a_page_has_a_meaning():
    assert set(Verdict) - {Verdict.UNREADABLE} <= MEANINGS.keys()
    verified_words = {word for word, meaning in MEANINGS.items() if meaning.tone == "proof"}
    proofs = [verdict for verdict in Verdict if verdict.is_proof]
    assert verified_words == {*proofs, *(f"{verdict} in part" for verdict in proofs)}


def test_a_derivation_gives_each_step_its_verdict_and_reason(articles):
    derivation = sections(articles["chebyshev"], articles["markov"])["Derivation"]
    assert verdicts(derivation) == ["proved", "proved"]
    reasons = derivation.select(".reason")
    assert [words(reason) for reason in reasons] == ["automatic", "by Markov's inequality"]
    assert reasons[1].a["href"] == "markov.html"
    assert len(derivation.select("details:not([open]) .argument")) == 2


def test_a_cited_step_is_not_restated_even_if_it_takes_two_lines():
    lines = ("this holds since", "  step 1 gives a", "      <= b", "  E is linear")
    link = Link(2, None, StepResult(1, "", Verdict.PROVED, explanation=lines), "", (), (1,))
    assert link.argument == ["this holds since", "  step (1) holds", "  E is linear"]


def test_a_conditional_entry_names_what_it_assumes():
    ids = "regularization-vanishes", "continuous-dense-in-l1"
    theorem, density = (recorded(library.get(id)) for id in ids)
    found = sections(theorem, density)
    assert found[""].select_one(".notice a")["href"] == "continuous-dense-in-l1.html"
    assert words(found["Place in the theory"].select_one(".assumed")).endswith("assumed, cited")
    assert "Derivation" not in sections(density, theorem)


def test_an_entry_names_what_uses_it(articles):
    below = sections(articles["sauer-splitting"], articles["sauer"])
    assert below["Place in the theory"].select_one(".after a")["href"] == "sauer.html"


def test_a_variant_shows_its_change_and_its_counterexample(articles):
    dropped, sharpened = sections(articles["markov"])[LESSONS].select(".lesson")
    assert "Drop X≥0" in words(dropped)
    assert "left side is 1/2 and the right side is 1/4" in words(sharpened)
    assert "t = 2" in words(sharpened)


def test_a_variant_that_escaped_is_not_called_refuted(articles):
    markov = articles["markov"]
    escaped = tuple(replace(variant, caught=False) for variant in markov.tests.variants)
    lessons = sections(replace(markov, tests=replace(markov.tests, variants=escaped)))[LESSONS]
    assert verdicts(lessons) == ["unknown"] * len(escaped)


def test_a_counterexample_outranks_the_record_and_the_proof(articles):
    markov = articles["markov"]
    failure = Failure("theorem", None, "markov fails", {"t": "1"}, "markov")
    proof = Derivation(tuple(part.result for part in markov.parts))
    tests = PropertyReport("markov", 1, 1, None, failure, ())
    run = Verification(
        "markov",
        Verdict.REFUTED,
        Verdict.PROVED,
        tests,
        0,
        proof,
        failure.message,
        entry=library.get("markov"),
    )
    article = verified(markov.entry, run)
    assert not article.is_sound
    assert {v for section in sections(article).values() for v in verdicts(section)} == {"refuted"}
    assert "`markov`: **refuted**" in markdown_sheet([article])


@pytest.mark.parametrize("verdict", ["definition", "cited"])
@pytest.mark.parametrize("text", ["", "theorem notion\n  claim x <= x + y^2"])
def test_an_unchecked_entry_is_never_shown_as_verified(verdict, text):
    entry = replace(
        library.get("markov"), text=text, id="notion", variants=(), verdict=verdict, chapter="new"
    )
    tests = PropertyReport("notion", 0, 0, None, None, ())
    article = verified(
        entry, Verification("notion", verdict, verdict, tests, 0, Derivation(), entry=entry)
    )
    found = sections(article)
    heading = "Definition" if verdict == "definition" else "Statement"
    assert list(found) == ["", *[heading] * bool(text), "From Python"]
    assert verdicts(found[""]) == [verdict]
    assert not any(section.select(".proof") for section in found.values())
    sheet = next(p for p in Site([article], "", SETTINGS).pages() if p.name == "sheet")
    assert f">{verdict}<" in sheet.sections[-1].html
    assert f"{{{verdict}}}" in tex_sheet([article], "")


def test_a_new_chapter_comes_last_with_a_title():
    markov = recorded(library.get("markov"))
    chapters = chapters_of(
        [
            replace(
                markov,
                chapter="online-learning",
                entry=replace(markov.entry, chapter="online-learning"),
            ),
            markov,
        ]
    )
    titles = [chapter.title for chapter in chapters.values()]
    assert titles == ["Concentration and finite classes", "Online learning"]


def test_a_reused_name_links_to_the_block_that_was_cited(tmp_path):
    lemma = "theorem lemma\n  claim cosh(x) <= exp(x^2/2)\n"
    user = "theorem user\n  claim cosh(2*y) <= exp(2*y^2) by lemma\n"
    found = articles_of(f"theorem lemma\n  claim x <= 0\n{lemma}{user}", tmp_path / "a.thm")
    assert [(a.id, a.verdict) for a in found[:2]] == [("lemma", "refuted"), ("lemma-2", "proved")]
    assert found[2].links == {"lemma": "lemma-2"}


def test_each_block_of_a_plain_file_has_a_page_with_its_tests(tmp_path):
    text = "theorem a/one\n  claim exp(x) > 0\ntheorem a/two\n  claim exp(2*y) > 0 by a/one\n"
    found = articles_of(text, tmp_path / "notes.thm")
    assert [article.id for article in found] == ["a-one", "a-two"]
    assert all(article.verdict == "proved" and article.tests.cases for article in found)


def test_a_refuted_block_is_not_taken_for_the_built_in_result_of_its_name(tmp_path):
    text = "theorem markov\n  claim x <= 0\n"
    text += "theorem t\n  random X\n  given X >= 0\n  claim P(X >= 2) <= E[X]/2\n"
    false, user = articles_of(text, tmp_path / "a.thm")
    assert user.verdict == "proved" and false.id not in user.links.values()


def test_no_page_is_named_as_a_windows_device(tmp_path):
    [article] = articles_of("theorem Aux\n  claim 1 <= 2\n", tmp_path / "a.thm")
    assert (article.title, article.id) == ("Aux", "aux-2")


def test_a_step_under_a_condition_shows_it(tmp_path):
    text = "theorem t\n  show abs(x) >= x\n  claim when x < 0: abs(x) >= 0 >= x\n"
    [article] = articles_of(text, tmp_path / "a.thm")
    assert words(sections(article)["Derivation"]).startswith("When x<0:")


@pytest.mark.parametrize("id", ["hinge-admissibility", "sauer-splitting"])
def test_the_python_on_a_page_runs(articles, id, capsys):
    names = {}
    exec(listings.usage(articles[id]), names)
    names["test_it_holds"]()
    assert str(library.get(id).statement) in capsys.readouterr().out
