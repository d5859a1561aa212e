"""Characters from OggDude's generator, whose keys Hyperdrive uses too."""
