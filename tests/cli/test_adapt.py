import json
import re
import shlex
from pathlib import Path

import pytest
import spacy

from spacy_wsd import WSDError

RESERVE = "bank%1:21:00::"
THINGS = "engine pump valve boiler motor turbine heater fan cooler drill press crane".split()


def sense_ids(text, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn", config=config)
    return {token.text: token._.sense_id for token in nlp(text)}


@pytest.mark.slow
def test_the_recipe_from_text_to_a_model(run, need, root):
    need("torch")
    Path("texts").mkdir()
    for thing in THINGS:
        Path(f"texts/{thing}.txt").write_text(
            f"Ask the bank about the {thing}.\n\nThe bank has no {thing} today.\n"
        )
    page = (root / "docs/recipes.md").read_text("utf-8").partition("## Adapt the model")[2]
    commands = re.findall(r"^python -m spacy_wsd (.*)", page.partition("```\n")[0], re.M)
    sheets, labels, adapt, annotate = (shlex.split(line, comments=True) for line in commands)

    run(*sheets)
    # In these texts a bank is a store of spare parts. All other words are left unclear.
    lines = []
    for word, section in json.loads(Path("sheets/sheet-001.json").read_text()).items():
        answer = section["senses"].index(RESERVE) + 1 if word == "bank" else "u"
        lines.append(" ".join([word, *(f"{i + 1}:{answer}" for i in range(len(section["uses"])))]))
    Path("sheets/sheet-001.answers.txt").write_text("\n".join(lines))
    run(*labels)
    assert re.search(r"before +0\.0%.*\nafter +100\.0%", run(*adapt).stdout)
    assert RESERVE in run(*annotate, "--workers", 1).stdout

    assert sense_ids("The bank has no mixer today.", model="my-model")["bank"] == RESERVE
    kept = sense_ids("The bass swam to the muddy bank of the river.", model="my-model")
    assert kept["bank"] == "bank%1:17:01::"


@pytest.mark.slow
@pytest.mark.parametrize("extend", [False, True])
def test_a_glossarys_senses_get_rows(run, need, extend):
    need("torch")
    Path("terms.csv").write_text(
        "id,lemma,definition\nfast,ZQ,\nslow,ZQ,\nfaeces,stool,solid waste from the bowel\n"
    )
    rows = ["text,word,accept"]
    for thing in THINGS:
        rows += [f"Replace the ZQ of the {thing}.,ZQ,fast", f"The {thing} met our ZQ.,ZQ,slow"]
        rows += [f"Mr ZQ sells a {thing}.,ZQ,none"]
    Path("gold.csv").write_text("\n".join(rows))
    run("adapt", "gold.csv", "-o", "model", "--inventory", "terms.csv", *["--extend"] * extend)
    config = {"model": "model", "inventory": "terms.csv", "extend": extend}
    texts = "Replace the ZQ of the mixer.", "The mixer met our ZQ.", "Mr ZQ sells a mixer."
    assert [sense_ids(text, **config)["ZQ"] for text in texts] == ["fast", "slow", ""]
    assert sense_ids("There was blood in the stool.", **config)["stool"] == "faeces"


def test_other_files_are_never_replaced(run):
    Path("notes").mkdir()
    Path("notes/mine.txt").write_text("mine")
    Path("gold.csv").write_text("text,word,accept\nThe bank.,bank,bank.n.01")
    with pytest.raises(WSDError, match="holds other files"):
        run("adapt", "gold.csv", "-o", "notes")
    with pytest.raises(WSDError, match="would change the input"):
        run("adapt", "gold.csv", "-o", "gold.csv")
