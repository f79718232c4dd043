"""The game's terms as they are typed: damage, scores, conditions and modifiers."""

import re
from collections.abc import Iterable, Mapping
from functools import partial

from rules.features.held import held_by
from rules.model.ability import DamagePart, DealDamage, HarmScore, Outcomes
from rules.model.amounts import Damage, Scaled, ScaledModifier
from rules.model.base import Score
from rules.model.state import State
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.tokens import Token
from tracker.sheets import modifiers
from tracker.sheets.keys import read_name, read_value
from tracker.sheets.phrases import is_nothing, split_list
from tracker.sheets.unknown_words import SHEET_WORDS, Vocabulary, require_known_words
from tracker.sheets.vocabulary import (
    DAMAGE_KINDS,
    SCORE_NAMES,
    SCORE_WORDS,
    one_typo_apart,
    read_damage_kinds,
    unquoted,
)

MODIFIER = re.compile(modifiers.SHORT_MODIFIER, re.IGNORECASE)
OTHER_SPELLINGS = {
    "paralysed": "paralyzed",
    "grappled": "grappling",
    "sleeping": "asleep",
    "ff": "flat-footed",
}
_SAVE_FORM = "A save for half is ref=15, fort=15 or will=15."
_NO_KINDS = {
    **dict.fromkeys(("dc", "save", "ref", "reflex", "fort", "fortitude", "will"), _SAVE_FORM),
    "for": "For damage each turn, use ongoing NAME 1d6 fire 3r.",
    "by": "Name who deals it with by=NAME.",
}


def read_harm(context: Context, amount: str, words: str, *also: str) -> Damage | HarmScore:
    """Reads an amount and the words after it, which are kinds of damage or a score."""
    typed = words.lower().replace(",", " ").split()
    if typed and typed[0] in SCORE_WORDS:
        if typed[1:] not in ([], ["damage"], ["drain"]):
            raise Refusal(f"After a score comes drain or nothing, not '{typed[1][:30]}'.")
        return HarmScore(SCORE_WORDS[typed[0]], Scaled(amount), drain="drain" in typed)
    own = (*_kinds_in(context.state), *also)
    for word in typed:
        if word in _NO_KINDS:
            raise Refusal(f"'{word}' isn't a kind of damage. {_NO_KINDS[word]}")
        is_numbered = word[0].isalpha() and word[-1].isdigit() and context.names_someone(word)
        if word not in (*DAMAGE_KINDS, *own) and (is_numbered or context.names.is_exact(word)):
            raise Refusal(f"'{word}' is a creature. Put commas between the targets: g1,g2.")
    return Damage(amount, read_damage_kinds(words, own))


def _kinds_in(state: State) -> set[str]:
    """Returns the kinds of damage that any creature's defences name, the GM's own included."""
    found: set[str] = set()
    for sheet in (creature.sheet for creature in state.creatures.values()):
        found.update(kind for each in sheet.dr for needed in each.bypass for kind in needed)
        found.update(sheet.resist, sheet.vulnerable, sheet.immune)
        if sheet.regeneration:
            found.update(kind for needed in sheet.regeneration.lethal for kind in needed.split("+"))
    return found


def as_outcomes(harms: Iterable[Damage | HarmScore]) -> Outcomes:
    """Joins all the damage into one hit. Whichever was typed first takes its dice first."""
    harms = list(harms)
    parts = (DamagePart(Scaled(each.amount), each.kinds) for each in harms if type(each) is Damage)
    hit = DealDamage(tuple(parts))
    scores = tuple(each for each in harms if isinstance(each, HarmScore))
    if not hit.parts:
        return scores
    return (hit, *scores) if isinstance(harms[0], Damage) else (*scores, hit)


def read_score(word: str) -> Score:
    return SCORE_NAMES[values.pick(word, SCORE_NAMES, "ability score")]


def read_modifiers(words: Iterable[str]) -> tuple[ScaledModifier, ...]:
    """Reads words such as `attack+2:morale` and `ac-1`."""
    found: list[ScaledModifier] = []
    for word in words:
        if not (read := modifiers.read_modifiers(word.lower())):
            raise Refusal(f"'{word[:30]}' isn't a modifier. Try attack+2:morale or ac-1.")
        found += read
    return tuple(found)


def read_condition(text: str, *, exact: bool = False) -> str:
    """Reads an SRD condition by its start, or else takes the text as the GM's own label."""
    text = OTHER_SPELLINGS.get(text.lower(), text)
    found = values.matches(text, CONDITIONS)
    if found and (not exact or values.words_of(found[0]) == values.words_of(text)):
        return values.pick(text, CONDITIONS, "condition")
    if not exact:
        _refuse_near_miss(text)
    return read_name(text)


def _refuse_near_miss(text: str) -> None:
    """Refuses a label that is so like a condition that it is probably a slip."""
    for name in CONDITIONS:
        if one_typo_apart(text.lower(), name):
            raise Refusal(f"Did you mean {name}? To keep '{text}' as a label, put it in quotes.")
        if name in text.lower().split():
            raise Refusal(
                f"'{text[:40]}' has more in it than {name}. Several conditions take commas, "
                "and a label of your own takes quotes."
            )


def require_known_feats(context: Context, typed: str) -> None:
    """Refuses a feat that has no entry, unless it is in quotes."""
    for feat in () if is_nothing(typed) else split_list(typed):
        if feat == unquoted(feat):
            context.sources.books.require_feat(feat)


def require_known_keys(context: Context, keys: Mapping[str, Token]) -> None:
    """Refuses a feat, a trait, a kind or a tag that nothing acts on, unless it is in quotes."""
    for key, token in keys.items():
        # Quotes around one word are there for no other reason.
        is_own = token.quoted and re.fullmatch(r"[\w-]+", token.text)
        typed = f"'{token.text}'" if is_own else token.text
        if key == "feats":
            require_known_feats(context, token.text)
        elif key == "domains":
            domains = Vocabulary("domain", tuple(context.sources.books.book("domain")))
            require_known_words(read_value(key, token.text), typed, tuple, domains)
        elif key in (*SHEET_WORDS, "dr", "regeneration"):
            names = partial(names_of, context)
            require_known_words(read_value(key, token.text), typed, names, SHEET_WORDS.get(key))
        elif key in ("abilities", "ability"):
            abilities = read_value("abilities", token.text)
            require_known_words(abilities, typed, partial(names_of, context, abilities))


def names_of(context: Context, others: Iterable[str] = ()) -> list[str]:
    """Returns the name of every spell and ability that is known or in play."""
    names = [*context.sources.spells.names(), *context.sources.abilities.names(), *others]
    for creature in context.state.creatures.values():
        abilities = (*held_by(creature.sheet).abilities, *creature.sheet.abilities)
        names += [each.name for each in abilities] + [each.name for each in creature.effects]
    return names
