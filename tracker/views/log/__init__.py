"""A command's events in plain words: briefly, or with the dice and the arithmetic."""

from tracker.views.log.brief.narrator import narrate_briefly
from tracker.views.log.brief.summary import summary
from tracker.views.log.narrator import narrate

__all__ = ["narrate", "narrate_briefly", "summary"]
