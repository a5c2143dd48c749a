"""Whole sites, as files and in a browser. They share a file so that each is built few times."""

import json
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.site.browser import open_browser, visit
from tests.site.reading import COMMENT, TITLE, page, verdicts, words

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(params=["library_site", "notes_site"])
def site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def browser(program):
    with open_browser(program("chromium", "chromium-browser"), program("chromedriver")) as opened:
        yield opened


def test_no_link_is_broken_and_nothing_is_loaded_from_outside(site):
    pages = {path: page(path) for path in site.rglob("*.html")}
    ids = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in pages.items()}
    followed = 0
    for path, soup in pages.items():
        for tag in soup.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag.get("src"))
            if url.scheme or url.netloc:
                assert tag.name == "a", (path, tag)
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert target.is_file() and target.is_relative_to(site), (path, tag)
            assert not url.fragment or url.fragment in ids[target], (path, tag)
            followed += 1
    assert followed > 200


def test_the_front_page_has_every_entry_with_its_verdict(library_site, articles):
    front = page(library_site / "index.html")
    listed = {row.a["href"]: verdicts(row) for row in front.select(".entries li")}
    assert listed == {f"entries/{id}.html": [a.status] for id, a in articles.items()}
    counts = [words(count) for count in front.select(".counts > a")]
    assert counts == ["5 proved"]


def test_the_errata_are_linked_from_the_front_page_and_the_navigation(library_site, notes_site):
    front = page(library_site / "index.html")
    assert front.select('article [href="errata.html"]')
    assert front.select('.sidebar-tree [href="errata.html"]')
    assert not (notes_site / "errata.html").exists()


def test_the_manual_is_part_of_the_library_site(library_site):
    written = {path.stem for path in DOCS.glob("*.md")} - {"inequalities"}
    assert {path.stem for path in (library_site / "manual").glob("*.html")} == written


def test_the_font_comes_with_its_license(site):
    fonts = {path.name for path in (site / "_static" / "fonts").iterdir()}
    assert {"latinmodern-math.otf", "GUST-FONT-LICENSE.txt"} <= fonts


def test_users_text_stays_text(notes_site):
    assert words(page(notes_site / "index.html").h1).startswith(TITLE)
    assert words(page(notes_site / "entries/tangent.html").select_one(".lead")) == COMMENT
    odd = page(notes_site / "entries/inegalite-index.html")
    assert words(odd.h1).startswith("inégalité/../_index_")
    assert "<b>my `notes` & é_1.thm" in words(odd.select_one(".sidebar-tree"))
    for path in notes_site.rglob("*.html"):
        html = path.read_text(encoding="utf-8")
        assert not any(markup in html for markup in ("<i>Cours", "<script>alert", "<b>my")), path


def test_names_that_differ_only_in_case_get_a_page_each(notes_site):
    titles = [words(page(notes_site / f"entries/{id}.html").h1) for id in ("tangent", "tangent-2")]
    assert titles == ["tangent¶", "Tangent¶"]


def test_a_refuted_statement_is_refuted_on_every_page(notes_site):
    entry = page(notes_site / "entries/too-far.html").article
    assert set(verdicts(entry)) == {"refuted"}
    assert "x = 2" in words(entry.select_one(".notice"))
    for name in "index.html", "sheet.html":
        link = page(notes_site / name).article.select_one('[href="entries/too-far.html"]')
        assert verdicts(link.parent) == ["refuted"]
    assert r"\entry{too-far}{refuted}" in (notes_site / "sheet.tex").read_text()


def test_a_true_statement_with_a_false_step_says_so(notes_site):
    entry = page(notes_site / "entries/second-moment.html").article
    assert verdicts(entry) == ["refuted", "refuted", "proved"]
    assert "Refuted at step 1 of its derivation" in words(page(notes_site / "sheet.html"))


def test_the_tex_sheet_compiles(site, program, tmp_path):
    command = [
        program("pdflatex"),
        "-interaction=nonstopmode",
        "-halt-on-error",
        site / "sheet.tex",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert (tmp_path / "sheet.pdf").stat().st_size > 10_000


def requested(browser):
    events = [json.loads(line["message"])["message"] for line in browser.get_log("performance")]
    sent = [event for event in events if event["method"] == "Network.requestWillBeSent"]
    return {event["params"]["request"]["url"] for event in sent}


def test_pages_fit_a_phone_and_load_with_no_error_and_no_network(browser, site):
    browser.get("about:blank")
    requested(browser)
    paths = [*site.glob("*.html"), *site.glob("entries/*.html"), *site.glob("manual/site.html")]
    for path in paths:
        visit(browser, path.as_uri(), width=360)
        assert browser.get_log("browser") == [], path
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360, path
    urls = requested(browser)
    assert any(url.endswith("latinmodern-math.otf") for url in urls)
    assert all(url.startswith((site.as_uri(), "data:")) for url in urls), urls


def test_math_is_typeset_in_the_shipped_font(browser, library_site):
    visit(browser, (library_site / "entries/chebyshev.html").as_uri())
    top, bottom = (part.rect for part in browser.find_elements("css selector", "mfrac > *")[:2])
    assert top["height"] > 0 and top["y"] + top["height"] <= bottom["y"]
    fonts = browser.execute_script("return [...document.fonts].map(f => [f.family, f.status])")
    assert fonts == [["Latin Modern Math", "loaded"]]
    assert "\\" not in browser.find_element("css selector", ".statement").text


def test_a_figure_follows_the_theme(browser, library_site):
    colors = set()
    for scheme in "light", "dark":
        visit(browser, (library_site / "entries/sauer.html").as_uri(), scheme=scheme)
        curve = browser.find_element("css selector", 'figure path[style*="series-1"]')
        colors.add(curve.value_of_css_property("stroke"))
    assert len(colors) == 2 and "none" not in colors


def search(browser, site, query):
    visit(browser, (site / "index.html").as_uri())
    browser.find_element("css selector", "input.sidebar-search").send_keys(query + "\n")
    done = "return document.querySelector('.search-summary')?.innerText.includes('finished')"
    WebDriverWait(browser, 60, 0.05).until(lambda _: browser.execute_script(done))
    assert browser.get_log("browser") == []
    return [link.text for link in browser.find_elements("css selector", "ul.search a")]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("Sauer's lemma", "Sauer's lemma"),
        ("Inégalité de Bienaymé-Tchebychev", "Chebyshev's inequality"),
        ("admissibilite du cout charniere", "The hinge loss is admissible"),
    ],
)
def test_search_finds_an_entry_in_english_and_in_french(browser, library_site, query, title):
    assert search(browser, library_site, query)[0] == title


def test_search_finds_a_users_theorem(browser, notes_site):
    assert search(browser, notes_site, "inegalite") == ["inégalité/../_index_"]
