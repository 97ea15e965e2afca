"""A target as a vector."""
