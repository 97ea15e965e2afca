import textwrap

import pytest

from spacy_wsd.wrapping import passages

PROSE = (
    "After the match they bought a hot dog from the stand near the gate, and then they joined the "
    "car pool that took them back to New York before the last train had left the station."
)


def read(text):
    return [passage for _, passage in passages(enumerate(text.split("\n"), 1))]


@pytest.mark.parametrize(
    "text",
    [
        "hot\ndog\ncar\npool",
        "My parcel has still not come and the day is very hot\nI want my money back.",
        "Where can I find the address of the nearest car\nThe pool was closed.",
        "Shopping list\nhot\ndog\ncar\npool\nThat is all.",
        "why is the weather in the south so very hot\ndog food for a puppy of ten weeks\nwhat now?",
        "I don't know what you mean\nCome here.",
        "Council approves the plan for a new and larger car\nPool reopens after a year of repairs?",
        "- a sauce that is much too spicy and also rather hot\n- dog food and a bowl for water.",
    ],
)
def test_lines_that_stand_alone(text):
    assert read(text) == text.split("\n")


@pytest.mark.parametrize("width", [50, 60, 72, 80, 100])
@pytest.mark.parametrize("case", [str, str.lower])
def test_wrapped_prose(width, case):
    wrapped = textwrap.fill(case(PROSE), width)
    assert read(f"A heading\n{wrapped}\n\nhot\ndog") == ["A heading", wrapped, "hot", "dog"]


@pytest.mark.parametrize("width", range(28, 45, 4))
def test_a_narrow_column_of_prose(width):
    wrapped = textwrap.fill(f"{PROSE} Anna and Tom Baker of Leeds in England said so.", width)
    assert all(passage.endswith(".") for passage in read(wrapped))
