"""Plays a fight out many times by the real rules, and reports how it tends to go."""
