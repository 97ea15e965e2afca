import html
import re

import pytest

from spacy_wsd import WSDError
from spacy_wsd.corpora.markup import read_html, read_markdown, read_subtitles

MARKDOWN = """---
title: x
---
# Café

A [bank](http://bank.example "bank") is <b>steep</b>, ~~wet~~ and **green**[1] &amp;
runs `git pull` ![logo](a.png)daily.

```py
print(bank)
```

| one | two |
|---|---|

- hot
- dog

<div>Raw <i>block</i><script>var bank</script></div>
"""
HTML = """<!DOCTYPE html><title>Café</title><style>p {color: red}</style>
<p>A <a href="bank" title="a > b">bank</a>
  is <b>st</b>eep<sup>[2]</sup> &amp; caf&eacute;s<!-- bank --> run <code>git pull</code>.
<pre>print(bank)</pre><ul><li>hot<li>dog</ul>a < b<br>AT&T"""
SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>We sat on the
river bank.</i>

2
00:00:03,000 --> 00:00:04,000
- It is hot
- Dog days
3
0:00:05,000 --> 0:00:06,000
42
"""
VTT = """WEBVTT

NOTE a bank

intro
00:01.000 --> 00:02.000 align:start
<v Ann>Fish <00:01.500><c>&amp; chips</c>
"""
CASES = [
    (
        read_markdown,
        MARKDOWN,
        {
            4: ["Café"],
            6: ["A bank is steep, wet and green &\nruns git pull daily."],
            13: ["one", "two"],
            16: ["hot"],
            17: ["dog"],
            19: ["Raw block"],
        },
    ),
    (
        read_html,
        HTML,
        {
            1: ["Café"],
            2: ["A bank is steep & cafés run git pull."],
            4: ["hot", "dog", "a < b", "AT&T"],
        },
    ),
    (
        read_subtitles,
        SRT,
        {3: ["We sat on the river bank."], 8: ["- It is hot"], 9: ["- Dog days"], 12: ["42"]},
    ),
    (read_subtitles, VTT, {7: ["Fish & chips"]}),
]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(("read", "source", "lines"), CASES, ids=["md", "html", "srt", "vtt"])
def test_prose_and_its_places(read, source, lines, ending):
    source = source.replace("\n", ending)
    found = read(source)
    assert [(p.line, p.text) for p in found] == [(n, t) for n, own in lines.items() for t in own]
    for _, text, (starts, ends, code), _ in found:
        assert [text[a:b] for a, b in code] == ["git pull"] * ("git" in text)
        for word in re.finditer(r"(?!git|pull)\b\w+", text):
            raw = source[starts[word.start()] : ends[word.end() - 1]]
            assert html.unescape(re.sub("<.*?>", "", raw)) == word[0]


def test_subtitles_have_times():
    assert read_subtitles(VTT)[0].fields == {"time": "00:01.000"}
    with pytest.raises(WSDError, match="not SRT"):
        read_subtitles("Just prose.")
