import json
import re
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
    nlp.add_pipe("wsd_knn", config={"inventory": str(path), "closed": True})
    return render(nlp("A <script>alert(1)</script> tag & more."), page=True)


def test_text_stays_text(page):
    assert "<script" not in page and '"><b><' not in page
    assert "&lt;script&gt;alert(1)" in page and page._repr_html_() == page


def test_the_text_is_clean_unless_ids_are_asked_for(nlp):
    doc = nlp("She is on the river bank with 2 dogs.")
    assert re.findall(r"<mark[^>]*>(\w+)", render(doc)) == ["river", "bank", "dogs"]
    assert "bank.n.01" not in render(doc) and "<small>bank.n.01" in render(doc, ids=True)
    assert "sloping land" in render(doc) and "up on the bank" in render(doc)


def test_doubt_is_visible():
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_first_sense")
    doc = nlp("A giraffe and a jack.")
    assert re.findall(r'<mark class="doubt"[^>]*>(\w+)', render(doc)) == ["jack"]
    assert render(doc).count("a guess") == render(doc).count("could also mean") == 1


@pytest.fixture
def browse(need, tmp_path):
    with need("playwright.sync_api").sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)

        def show(page, **device):
            (tmp_path / "page.html").write_text(page, "utf-8")
            tab = browser.new_page(**device)
            tab.goto((tmp_path / "page.html").as_uri())
            return tab

        yield show


@pytest.mark.slow
def test_keyboard_and_mouse(page, browse):
    tab = browse(page)
    card = tab.get_by_role("tooltip", include_hidden=True)
    assert not card.is_visible() and tab.title() == "Word senses"
    tab.keyboard.press("Tab")
    assert card.is_visible() and "%" in card.inner_text()
    tab.evaluate("document.activeElement.blur()")
    assert not card.is_visible()
    tab.hover("mark")
    assert card.is_visible()


@pytest.mark.slow
@pytest.mark.parametrize("width", [320, 820])
def test_touch_in_the_dark(nlp, browse, width):
    page = render(
        nlp("She sat on the river bank and watched the boats drift past. " * 2), page=True
    )
    screen = {"width": width, "height": 640}
    tab = browse(page, viewport=screen, has_touch=True, is_mobile=True, color_scheme="dark")
    card = tab.get_by_role("tooltip")
    for word in tab.locator("mark").all():
        word.tap()
        box = card.bounding_box()
        assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= 640 - box["height"]
        assert word.evaluate("mark => getComputedStyle(mark).color") == "rgb(255, 255, 255)"
        tab.touchscreen.tap(2, 2)
        assert card.count() == 0
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
