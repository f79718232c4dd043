"""The screen. Only this package imports Textual."""

import os

# A repaint waits for Textual's next frame. Frames come only when something has changed.
os.environ.setdefault("TEXTUAL_FPS", "240")
