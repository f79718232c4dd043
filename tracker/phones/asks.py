"""A question in words for its player. The rules' own words name foes and their spells."""

from rules.model.base import SAVE_NAMES, SCORES
from rules.questions import ChoiceNeeded, RollNeeded
from rules.srd.skills import SKILLS
from tracker.phones.messages import Ask
from tracker.session.questions import OpenQuestion
from tracker.views.lines import sentence

_SPOKEN_DICE = {"1d10": "d10", "1d20": "d20", "1d100": "d%"}
_TITLES = {
    "initiative": "Initiative",
    "save": "Saving throw",
    "stabilise": "Roll to stabilise",
    "wake": "Roll to recover",
    "attack": "Attack roll",
    "confirm": "Confirm the critical hit",
    "miss": "Miss chance",
    "sr": "Caster level check",
    "check": "The check that the GM calls for",
    "control": "Control check",
    "drain": "Spell drain",
    "levels": "Negative levels",
    "hours": "Hours of rest saved",
}
# A purpose is shown only if it is one of these, or is about the player's own spells.
_PLAIN_PURPOSES = {
    *(f"{name} check" for name in (*SKILLS, *SCORES, "grapple", "turning")),
    *("damage", "sneak attack damage", "healing", "temporary hp", "hit dice turned"),
    "hit points for the new level",
}
# These choose among the player's own spells and scores. Any other choice is left to the GM.
_OWN_CHOICES = ("lose", "spell", "score")


def ask_of(asked: OpenQuestion, who: str) -> Ask | None:
    question = asked.question
    if isinstance(question, ChoiceNeeded):
        if question.key not in _OWN_CHOICES:
            return None
        return Ask(asked.id, who, f"Choose {question.purpose}", options=question.options)
    dice = _SPOKEN_DICE.get(str(question.dice), str(question.dice))
    prompt = "Your total, with every bonus" if asked.wants_total else f"Your {dice}, with no bonus"
    return Ask(
        asked.id,
        who,
        _title(asked, question),
        prompt,
        dice if question.dice.groups else "",
        naturals=asked.wants_total and question.total_key in ("hit", "confirmed", "saved"),
        threatens=asked.wants_total and question.total_key == "hit",
    )


def _title(asked: OpenQuestion, question: RollNeeded) -> str:
    if asked.save:
        return f"{SAVE_NAMES[asked.save]} save"
    if question.key == "spells":
        return f"Roll {question.purpose}"
    if question.purpose.lower() in _PLAIN_PURPOSES:
        return sentence(question.purpose)
    return "Damage" if question.total_key == "dealt" else _TITLES.get(question.key, "Your roll")
