"""Founding, joining, leaving and deleting campaigns."""
