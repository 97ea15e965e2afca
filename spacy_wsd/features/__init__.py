"""The features of UBC-ALM, their SVD, and the spaces that they make."""
