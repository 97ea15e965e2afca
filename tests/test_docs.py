"""The Python in the README and the docs runs, and prints what its `# ->` comments say."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```(python|csv title=\S+)\n(.*?)^```", re.S | re.M)
PAGES = [
    page
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
    if "```python" in page.read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_page(page, python, need, tmp_path):
    code = ""
    for kind, block in BLOCK.findall(page.read_text("utf-8")):
        if kind == "python":
            code += block
        else:
            (tmp_path / kind.partition("=")[2]).write_text(block, "utf-8")
    if "en_core_web_sm" in code:
        need("en_core_web_sm")
    printed = python("-X", "utf8", "-c", code, cwd=tmp_path).stdout.splitlines()
    expected = re.findall(r"# -> (.*)", code)
    assert expected and [line for line in expected if line not in printed] == []
