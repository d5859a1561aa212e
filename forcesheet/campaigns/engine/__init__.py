"""What the write path is made of: rights, previews, the clock, and announcing changes."""
