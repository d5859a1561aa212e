"""The ready-made campaigns of `serve --demo`, replayed from the files in fixtures/."""
