"""The socket that sends open pages their changed partials, and other clients the ids."""
