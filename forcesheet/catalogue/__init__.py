"""What characters are built from: built-in entries, overlaid by a campaign's own."""
