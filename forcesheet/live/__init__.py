"""The socket that tells open pages what changed. Pages then fetch it themselves."""
