import json
import shutil

import pytest
import spacy

from spacy_wsd import render


@pytest.fixture
def page(tmp_path):
    rows = [
        {
            "id": '"><b>',
            "lemma": "tag",
            "definition": "<script>document.title='x'</script> a label",
        },
        {"id": "game", "lemma": "tag", "definition": "a game in which children chase each other"},
    ]
    (path := tmp_path / "terms.jsonl").write_text("\n".join(map(json.dumps, rows)))
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn", config={"inventory": str(path)})
    return render(nlp("A <script>alert(1)</script> tag & more."), page=True)


def test_text_stays_text(page):
    assert "<script" not in page and '"><b><' not in page
    assert "&lt;script&gt;alert(1)" in page and page._repr_html_() == page


def test_in_a_browser(page, need, tmp_path):
    browsers = need("playwright.sync_api")
    (tmp_path / "page.html").write_text(page)
    with browsers.sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        tab = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=flags
        ).new_page()
        tab.goto((tmp_path / "page.html").as_uri())
        card = tab.get_by_role("tooltip", include_hidden=True)
        assert not card.is_visible() and tab.title() == "Word senses"
        tab.keyboard.press("Tab")
        assert card.is_visible()
        assert all(text in card.inner_text() for text in ("<script>", "children chase", "%"))
        tab.evaluate("document.activeElement.blur()")
        assert not card.is_visible()
        tab.hover("mark")
        assert card.is_visible()
