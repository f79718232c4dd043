"""The words that start a command, which no creature's label may be.

They are listed here because the first frame draws the labels before the verbs are loaded.
A test holds the list to the verbs.
"""

_SHORT_FORMS = frozenset("a ap at c d f h i n p pc r rm s u xp".split())  # noqa: SIM905
_NAMES = """
    ability accept act add agenda aid alias ally amend aoo apply assist attack award branch bring
    bullrush care cast check cleave cond damage decline defence defend defense delay details disarm
    disease dismiss dismount dmg dodge done drain edit effect end escape exert exit export fall
    feint flee forecast full give grapple hazard heal help hide history import info init invite keep
    levelup library mount move next note odds ongoing overrun pin plan plans poison powers prepare
    quit ready redo release remove rename renew replay rest reveal rise roll save savefight
    saveparty say scene select set setting settings sheet sprint stand start status stow strike
    sunder surrender take temp tend theme time trap trip tune turn uncond undo unpin unplan unseat
    use wait wake wear wield why
""".split()  # noqa: SIM905
LEAST_LETTERS = 3  # of a command's name, for it to answer


def may_be_a_command(word: str) -> bool:
    if len(word) < LEAST_LETTERS:
        return word in _SHORT_FORMS
    return any(name.startswith(word) for name in _NAMES)
