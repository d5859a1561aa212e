"""Posts what the shared screen shows to a campaign’s Discord channel."""
