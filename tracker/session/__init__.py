"""Carries out what the grammar has read. The screen and `do` both send their lines here."""

from tracker.session.play import Session
from tracker.session.replies import AskingSide, Attempt, Background, Confirming, Saved, Told

__all__ = ["AskingSide", "Attempt", "Background", "Confirming", "Saved", "Session", "Told"]
