"""What the templates and dialogs get."""
