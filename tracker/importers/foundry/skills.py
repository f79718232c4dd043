"""An actor's skill totals."""

from tracker.importers.findings import Findings
from tracker.importers.foundry.nodes import Actor

# By D35E's codes. Crafts, professions and performances have no bearing on a fight.
_SKILLS = {
    "apr": "appraise",
    "blc": "balance",
    "blf": "bluff",
    "clm": "climb",
    "coc": "concentration",
    "dsc": "decipher script",
    "dip": "diplomacy",
    "dev": "disable device",
    "dis": "disguise",
    "esc": "escape artist",
    "fog": "forgery",
    "gif": "gather information",
    "han": "handle animal",
    "hea": "heal",
    "hid": "hide",
    "int": "intimidate",
    "jmp": "jump",
    "lis": "listen",
    "mos": "move silently",
    "opl": "open lock",
    "rid": "ride",
    "src": "search",
    "sen": "sense motive",
    "slt": "sleight of hand",
    "spl": "spellcraft",
    "spt": "spot",
    "sur": "survival",
    "swm": "swim",
    "tmb": "tumble",
    "umd": "use magic device",
    "uro": "use rope",
    "kar": "knowledge (arcana)",
    "kdu": "knowledge (dungeoneering)",
    "kna": "knowledge (nature)",
    "kpl": "knowledge (the planes)",
    "kre": "knowledge (religion)",
    "klo": "knowledge (local)",
}


def take_skills(actor: Actor, found: Findings) -> None:
    skills = ((name, actor.system[f"skills.{code}"]) for code, name in _SKILLS.items())
    found.take_checks((name, skill["mod"].text, skill["rank"].number > 0) for name, skill in skills)
