"""A command's events in plain words, with the dice and the arithmetic."""

from tracker.views.log.narrator import narrate

__all__ = ["narrate"]
