"""The span groups through which callers and corpora speak to a component."""

TARGETS = "wsd_targets"
"""The spans to disambiguate. A label such as `bank.n` fixes lemma and part of speech."""

GOLD = "wsd_gold"
"""One span per acceptable sense, labelled with the sense's id."""

GROUP_MARK = "|"
"""In a gold span's id, between the groups in which an evaluation reports it."""

NO_SENSE = "none"
"""As a gold label: this use has no sense here."""

CLASSES = "wsd_classes"
"""A corpus's own words, labelled `n`, `v`, `a`, `r`, `function`, `name` or `other`."""
