"""A party from CSV or xlsx, a row to a character, and the empty file to fill in."""
