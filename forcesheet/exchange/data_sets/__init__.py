"""Readers of the files that fill a catalogue."""
