"""Fights, in any system: who is in, the order of turns, targets, and hits that wait."""
