"""The campaign as a story: its journal, and what the history says when read by session."""
