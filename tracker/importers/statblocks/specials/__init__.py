"""Special abilities, from our entry for an SRD creature, or else from the words of its block.

`listing` finds each ability's words, and `subject` spells them one way. `forms` knows some whole
texts. `phrases` cuts any other into known phrases, and `paragraphs` joins those into the notation.
What is not wholly understood goes to `unread`. The patterns are in `content/wordings.toml`.
"""
