"""Spycraft 2.0: Force Manipulation and Acrobatics."""
