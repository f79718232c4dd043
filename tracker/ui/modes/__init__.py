"""What the keys mean just now: play, a question, a list to pick from, a replay."""
