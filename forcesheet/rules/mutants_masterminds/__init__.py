"""Mutants & Masterminds 2E with the Star Wars skills."""
