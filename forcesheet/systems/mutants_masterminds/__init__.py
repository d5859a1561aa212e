"""Mutants & Masterminds 2E sheets, Knowledge checks and astrogation."""
