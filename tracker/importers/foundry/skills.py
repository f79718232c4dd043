"""An actor's skill totals."""

from tracker.importers.characters import Character
from tracker.importers.foundry.items import Actor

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


def take_skills(actor: Actor, found: Character) -> None:
    for code, name in _SKILLS.items():
        skill = actor.system[f"skills.{code}"]
        found.take_skill(name, skill["mod"].figure, skill["rank"].text)
