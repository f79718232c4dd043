"""A command's outcomes without its dice: a line or two for each action."""
