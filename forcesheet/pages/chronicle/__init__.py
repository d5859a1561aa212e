"""The pages under History."""
