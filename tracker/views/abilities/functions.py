"""The notation's functions in plain words: `blow 0 + wis bab` is an attack at such a bonus."""

from rules.model.ability import Invoke
from tracker.sheets.attacks import describe_attacks
from tracker.system.text import either

# What is inside a function follows its phrase, after a colon. An empty phrase shows only that.
PHRASES = {
    "alone": "",
    "alter-self": "the looks and hide of a like creature of up to {amount} HD",
    "animate": "animates {amount} {words} objects, or fewer larger ones",
    "animate-dead": "raises undead of up to {amount} HD in all",
    "at-dc": "at DC {amount}",
    "attach": "latches on{each_turn}",
    "beams": "by a die, one or two of",
    "beast-form": "the body of a small animal",
    "bleed": "loses {amount} hp",
    "blow": "{how}attack at {bonus}",
    "bonus-hit-dice": "{amount} bonus Hit Dice",
    "budget": "up to {amount} {measure} in all",
    "call": "calls {amount} × {creatures}",
    "call-planar": "calls an elemental or outsider of up to {amount} HD",
    "chance": "on {amount} or less on d%",
    "check": "on a DC {amount} {scores} check",
    "copy": "a spell of {words}, of up to level {amount}",
    "cut-short": "{lasts} is left at most",
    "deepen": "1 point of the {scores} damage is drain",
    "delay-poison": "poison waits",
    "disjoin": "ends every spell",
    "dispel": "dispel checks at {bonus}",
    "double-if": "doubled if {words}",
    "douse": "dispel checks on fire spells at {bonus}",
    "down-to": "{scores} down to {amount}",
    "drain": "{amount} negative levels{for_time}",
    "enchant": "one weapon is {weapon}",
    "end-nonlethal": "heals all nonlethal damage",
    "engulf": "engulfs, and each turn",
    "free": "frees one who is {words}, or gives several a new save",
    "free-rounds": "{amount} rounds to act in",
    "full-bab": "base attack equals level",
    "grab": "grapple{at_bonus}",
    "grow-vermin": "makes monstrous vermin",
    "half-unless": "halved unless {words}",
    "halved": "halved",
    "harming": "the first, and the rest if that dealt {amount}",
    "held-damage": "the damage of the weapon that holds",
    "images": "{amount} images, up to 8",
    "immunise": "proof against the spells named",
    "lose-level": "loses a level",
    "make-whole": "cures {amount}, and all ability damage",
    "mend": "heals 1 hp for each {amount} of the damage",
    "meteor": "a ray for {amount}, and no save if it hits",
    "next-turn": "on its next turn",
    "outclassing": "no save if the caster level is over {amount} × its HD",
    "outmatch": "at the DC + caster level - its HD",
    "overrule": "ends a weaker caster's {words}",
    "past-sr": "past spell resistance",
    "per-alignment-step": "for each way in which its alignment differs",
    "per-hd": "{lasts} for each of its HD",
    "polymorph": "the body of a creature of up to {amount} HD{for_time}",
    "prolong": "the spell lasts a round longer",
    "pursue": "each round",
    "push": "bull rush{at_bonus}",
    "raise": "back to life, a level lower",
    "rake": "{attacks}",
    "reincarnate": "back to life in a new body, a level lower",
    "resizing": "",
    "restore": "ends negative levels, and restores one score and one level",
    "restore-greater": "ends negative levels, and restores all scores and levels",
    "restore-lesser": "ends a penalty to a score or 1d4 of its damage, and eases fatigue",
    "resurrect": "back to life in full health, a level lower",
    "resurrect-whole": "back to life with nothing lost",
    "rise": "rises as {spawn}",
    "roll-away": "rolled 1d4 × 10 ft., for 1d4 nonlethal each 10",
    "saving": "with {bonus} on the save",
    "send-home": "banishes the extraplanar, Will at -{amount} negates",
    "shadow": "{amount}% real to one who disbelieves",
    "shapechange": "the whole form of any creature of up to {amount} HD",
    "shieldless": "no shield bonus",
    "shorten": "uses up {lasts}",
    "sing": "kept up in a fight",
    "slowed": "slowed{for_time}",
    "split": "splits in two",
    "squeeze": "on a won grapple check",
    "steed": "makes a phantom steed",
    "strike": "{attacks}",
    "summon": "summons {amount} × {creatures}",
    "summon-hale": "summons {amount} × {creatures}, at full hp",
    "summon-listed": "summons from {words} list {amount}",
    "swallow": "swallows ({amount} damage cuts out), and each turn",
    "tagged": "as {words}",
    "take-mind": "the form's {scores}",
    "teleport": "is out of any hold",
    "thorns": "{amount} damage, less its flat-footed AC",
    "trip": "trip{at_bonus}",
    "unbind": "checks at {bonus} to end curses, enchantments and transmutations",
}
_SCORES = {"casting": "casting modifier", "wis": "Wis", "int": "Int", "cha": "Cha", "con": "Con"}
_SILENT_WORDS = ("made", "melee", "natural", "ranged", "or-all")  # They say which weapons suit.
_QUALITIES = {"cudgel": "two sizes larger", "blessed": "good and magic"}


def phrase_of(call: Invoke, amount: str, lasts: str) -> str:
    """Words a call. A function with no phrase is just named, with whatever it was given."""
    amount = " + ".join(_SCORES.get(term, term) for term in amount.split(" + "))
    for_time = f" for {lasts}" if lasts else ""
    if call.function not in PHRASES:
        parts = (call.function.replace("-", " "), amount, ", ".join(call.words))
        return " ".join(filter(None, parts)) + for_time
    bonus = _bonus(call, amount)
    phrase = PHRASES[call.function].format(
        amount=amount,
        bonus=bonus,
        at_bonus=f" at {bonus}" if amount else "",
        lasts=lasts,
        for_time=for_time,
        words=either(list(call.words)) if call.words else "",
        scores="/".join(call.words).title(),
        creatures=either(list(call.words) or ["any creature"]),
        how="".join(f"{word} " for word in ("ranged", "touch") if word in call.words),
        measure="hp" if "hp" in call.words else "HD",
        each_turn=", and each turn" if call.outcomes else "",
        spawn=" ".join(call.words) or "its spawn",
        attacks=describe_attacks(call.attacks) or " ".join(("attack", amount, *call.words)),
        weapon=_enchantment(call, amount),
    )
    return " ".join(phrase.split())


def _bonus(call: Invoke, amount: str) -> str:
    own = {"bab": "base attack", "by hand": "the user's bonus"}
    terms = [own[word] for word in call.words if word in own]
    terms += [term for term in amount.split(" + ") if term not in ("", "0")]
    text = " + ".join(terms) or "0"
    return f"+{text}" if text[0].isdigit() else text


def _enchantment(call: Invoke, amount: str) -> str:
    qualities = [_QUALITIES.get(word, word) for word in call.words if word not in _SILENT_WORDS]
    return " and ".join([f"+{amount}", *qualities] if amount else qualities) or "enchanted"
