"""A command's outcomes without its dice: a line or two for each action.

`passages` sorts the events into a `Passage` for each action, with an `Account` for each creature.
`wounds`, `conditions` and `rolls` turn an account into phrases, and `telling` gathers those into a
`Telling`. `narrator` then makes the lines, and `summary` makes a single one where they won't fit.
"""
