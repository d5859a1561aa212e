"""People: signing in, API tokens and rate limits."""
