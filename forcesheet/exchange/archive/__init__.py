"""A whole campaign as one file. Nothing here names a model of a rule system."""
