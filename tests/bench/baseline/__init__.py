"""The yardstick: the least that a signed-in write can cost on this server."""
