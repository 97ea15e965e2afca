"""Putting one lemma in another's place, inflected alike."""

from .english import SHORT_SYLLABLE
from .wordnet import WordNet

_ENDINGS = {"n": ("s",), "v": ("s", "ing", "ed"), "a": ("est", "er"), "r": ()}


def ending_of(form: str, lemma: str, pos: str) -> str:
    """The inflection that turned `lemma` into `form`, named by its regular ending; or `""`."""
    options = _ENDINGS[pos]
    if form == lemma or not options:
        return ""
    changed = [a for a, b in zip(form.split(), lemma.split(), strict=False) if a != b]
    if not changed:
        return ""
    return next((ending for ending in options if changed[0].endswith(ending)), options[-1])


def inflect(wordnet: WordNet, lemma: str, pos: str, ending: str) -> list[str]:
    """The forms of a lemma with an ending: `took off` and `taken off` for `take off`, `ed`."""
    if not ending:
        return [lemma]
    if " " in lemma:
        words = lemma.split()
        head = (
            0 if pos == "v" else words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
        )
        forms = inflect(wordnet, words[head], pos, ending)
        return [" ".join([*words[:head], form, *words[head + 1 :]]) for form in forms]
    if irregular := wordnet.irregular_forms(lemma, pos):
        irregular = [form for form in irregular if ending_of(form, lemma, pos) == ending]
    return irregular or [_regular(lemma, pos, ending)]


def _regular(word: str, pos: str, ending: str) -> str:
    if ending != "ing" and word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        if pos == "n" and word.endswith("man") and word != "human":
            return word[:-3] + "men"
        return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if word.endswith("e") and not (ending == "ing" and word.endswith(("ee", "oe", "be"))):
        return word[:-1] + ending
    return word + word[-1] + ending if SHORT_SYLLABLE.fullmatch(word) else word + ending
