"""Running an installation: serving, upgrading, backing up, and what every reply passes through."""
