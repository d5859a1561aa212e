"""The GM calls for a roll: it waits on the sheets, and the results gather on the dashboard."""
