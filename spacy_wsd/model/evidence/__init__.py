"""The named terms whose sum is an option's logit, one to a file."""
