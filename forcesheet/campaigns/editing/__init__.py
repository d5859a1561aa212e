"""Edits to sheets and settings, and portraits."""
