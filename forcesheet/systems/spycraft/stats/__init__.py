"""Rows turned into the values that the rules take, and the figures derived from them."""
