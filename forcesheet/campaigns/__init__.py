"""The core: campaigns, characters, the clock and the history. It names no rule system."""
