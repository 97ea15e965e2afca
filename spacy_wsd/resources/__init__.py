"""What the papers' methods look up: domains, relations, relatives and phrase counts."""
