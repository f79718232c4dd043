"""What a weapon's name says about it."""

import re

from rules.model.ability import Grip
from tracker.sheets.vocabulary import ENERGIES, unique

# The first pattern that fits decides, so "short sword" stands before "sword".
_WEAPON_TYPES = (
    (r"\bbites?\b", ("bludgeoning", "piercing", "slashing")),
    (r"morningstar|morning star", ("bludgeoning", "piercing")),
    (r"punching dagger|short ?sword|spiked (?:chain|gauntlet|armor)", ("piercing",)),
    (r"\b(?:(?:fore)?claw|talon|rake|dagger|halberd|scythe)s?\b", ("piercing", "slashing")),
    (
        r"(?:bow|spear|javelin|rapier|lance|trident|ranseur|shuriken|siangham|arrow|sting)s?\b"
        r"|\b(?:pick|dart|gore|horn|tusk|spike|quill|spine|stinger)s?\b",
        ("piercing",),
    ),
    (
        r"(?:sword|axe|scimitar|falchion|glaive|guisarme|kukri|sickle|kama|whip|blade)s?\b",
        ("slashing",),
    ),
    (
        r"(?:club|mace|hammer|flail|staff|nunchaku|gauntlet|butt|tentacle|unarmed strike)s?\b"
        r"|\b(?:slam|slap|tail|hoof|hooves|wing|stamp|ram|rock|sling|sap|sai|fist|arm|vine)s?\b"
        r"|flurry",
        ("bludgeoning",),
    ),
)
_GRIPS: tuple[tuple[str, Grip], ...] = (
    (
        r"great ?(?:sword|axe|club)|falchion|glaive|guisarme|halberd|ranseur|scythe|spiked chain"
        r"|heavy flail|quarterstaff|(?<!short)(?<!short )spear|two-handed",
        "two-handed",
    ),
    (r"unarmed|^flurry(?: of blows)?$|^fists?$", "unarmed"),
    (
        r"dagger|short ?sword|handaxe|kukri|sickle|kama|nunchaku|siangham|\b(?:sap|sai)\b"
        r"|gauntlet|light (?:mace|hammer|pick)|throwing axe",
        "light",
    ),
    (
        r"longsword|battleaxe|mace|morningstar|rapier|scimitar|warhammer|flail|trident|club"
        r"|shortspear|pick|whip",
        "one-handed",
    ),
)
# The SRD's weapons that a feat can name, each with its range increment in feet if it has one.
_INCREMENTS = {
    "dagger": 10, "club": 10, "shortspear": 20, "spear": 20, "dart": 20, "javelin": 30, "sling": 50,
    "heavy crossbow": 120, "light crossbow": 80, "hand crossbow": 30, "throwing axe": 10,
    "light hammer": 20, "trident": 10, "longbow": 100, "shortbow": 60, "sai": 10, "bolas": 10,
    "net": 10, "shuriken": 10,
}  # fmt: skip
_COMPOSITE_EDGE = 10
_OF_SEVERAL_WORDS = (
    *("unarmed strike", "punching dagger", "spiked gauntlet", "light mace", "heavy mace"),
    *("light pick", "heavy pick", "short sword", "longsword", "greatsword", "bastard sword"),
    *("heavy flail", "dire flail", "light shield", "heavy shield", "spiked armor", "spiked chain"),
    *("battleaxe", "greataxe", "greatclub", "longspear", "warhammer", "morningstar"),
    *("dwarven waraxe", "orc double axe", "two-bladed sword", "gnome hooked hammer"),
)
_QUALITIES = {
    r"\bghost touch\b": "ghost-touch",
    r"\+\d": "magic",
    r"\+(?:[6-9]|\d\d)": "epic",
    r"\badamantine\b": "adamantine",
    r"\bcold[ -]iron\b": "cold-iron",
    r"\bsilver(?:ed)?\b": "silver",
    r"\bmerciful\b": "nonlethal",
    r"\bholy\b": "good",
    r"\bunholy\b": "evil",
    r"\baxiomatic\b": "lawful",
    r"\banarchic\b": "chaotic",
}
_LONGEST_FIRST = sorted((*_INCREMENTS, *_OF_SEVERAL_WORDS), key=len, reverse=True)


def weapon_types(name: str, *, touch: bool) -> tuple[str, ...]:
    """Returns slashing and the like or, for a touch, the energy that it is named after."""
    if touch:
        return tuple(word for word in name.split() if word in ENERGIES)[:1]
    return next((types for pattern, types in _WEAPON_TYPES if re.search(pattern, name)), ())


def weapon_qualities(name: str) -> tuple[str, ...]:
    """Returns the magic, material and alignment in a name. A bow's "(+4 Str bonus)" is none."""
    bare = name.partition("(")[0]
    return unique(kind for pattern, kind in _QUALITIES.items() if re.search(pattern, bare))


def is_natural(name: str) -> bool:
    parts = "bite|claw|talon|slam|gore|horn|sting|tail|slap|wing|tentacle|hoof|hooves|rake|touch"
    return bool(re.search(rf"(?:{parts})s?$", name))


def is_ranged(name: str) -> bool:
    missiles = "sling|javelin|dart|shuriken|rock|ray|net|bola|blowgun|pistol|musket|thrown"
    return bool(re.search(rf"(?<!el)bows?\b|\b(?:{missiles})s?\b", name))


def is_touch(name: str) -> bool:
    return bool(re.search(r"\b(?:touch|touches|rays?)$", name))


def grip_of(name: str, *, ranged: bool, touch: bool) -> Grip | None:
    """Returns how a weapon is held, or None where its name doesn't tell."""
    if re.search(r"crossbows?\b|pistol|musket|blowgun", name) or (touch and ranged):
        return "mechanical"
    if ranged:
        return "bow" if re.search(r"bows?\b", name) else "one-handed"
    if is_natural(name):
        return "natural"
    return next((grip for pattern, grip in _GRIPS if re.search(pattern, name)), None)


def rating_of(name: str) -> int | None:
    """Returns a composite bow's Strength rating, or None if its name doesn't give it."""
    if rated := re.search(r"\(\+(\d\d?)(?: str[a-z ]*)?\)", name):
        return int(rated[1])
    return None if re.search(r"composite|mighty", name) else 0


def weapon_of(name: str) -> str:
    """Returns which weapon a name means: `+1 composite longbow` is a longbow, `2 claws` a claw."""
    bare = re.sub(
        r"\b(?:steel|wooden|repeating) | bash| of .*| [+-]\d.*", "", name.partition("(")[0]
    )
    if grip_of(bare.strip(), ranged=False, touch=False) == "unarmed":
        return "unarmed strike"
    letters = re.sub(r"[^a-z]", "", bare)
    named = (each for each in _LONGEST_FIRST if letters.endswith(_run_together(each)))
    return next((each for each in named if len(each) > 4 or each in bare.split()), weapon_key(bare))


def _run_together(weapon: str) -> tuple[str, str]:
    letters = weapon.replace(" ", "").replace("-", "")
    return letters, f"{letters}s"


def increment_of(name: str) -> int | None:
    usual = _INCREMENTS.get(weapon := weapon_of(name))
    is_composite = weapon in ("longbow", "shortbow") and "composite" in name
    return usual and usual + _COMPOSITE_EDGE * is_composite


def weapon_key(name: str) -> str:
    """Returns what `claw`, `claws` and `+1 claw` have in common."""
    last = (name.partition("(")[0].split() or [""])[-1].replace("hooves", "hoof")
    return re.sub(r"(?<!s)s$", "", last)
