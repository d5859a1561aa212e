from forcesheet.encounters.actions import cast, hits, starting, turns

__all__ = ["cast", "hits", "starting", "turns"]
