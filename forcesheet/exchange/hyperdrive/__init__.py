"""Characters from the Hyperdrive generator's JSON."""
