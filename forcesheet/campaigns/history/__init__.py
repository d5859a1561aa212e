"""Reading the history, and going back in it: the timeline, search, past sheets and undo."""
