"""Carries out what the grammar has read. The screen and `do` both send their lines here."""

from tracker.session.outcomes import AskingSide, Attempt, Background, Confirming, Saved, Told
from tracker.session.play import Session

__all__ = ["AskingSide", "Attempt", "Background", "Confirming", "Saved", "Session", "Told"]
