"""Special abilities, read from the words of a stat block into the notation for abilities.

`listing` finds each ability's words, which `wording` makes plain and a `Subject` holds. `kinds`
picks a reader for it, such as one in `holds` or `blows`, or else `general`. The reader returns a
`Draft` in the notation. `omissions` checks that against the text, and `reader` parses it.
"""
