"""Template tags, gathered into one library by `templatetags/sheet.py`."""
