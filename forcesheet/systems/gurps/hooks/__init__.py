"""What the core calls: after an edit, before an undo, and on the clock or a session."""
