"""Commands of format 1."""

import msgspec

from tracker.content.catalogue import our_catalogue
from tracker.store.format_1 import figures
from tracker.store.format_1.figures import Json

# In format 1, a changed score didn't carry through to these totals.
_TOTALS = ["hp", "fort", "ref", "will", "ac", "touch", "flat", "init", "attacks", "full_attacks"]
_TACTICS = ("bonus", "miss_chance", "extra")


def translate_command(old: Json) -> None:
    match old["do"]:
        case "add" | "plan":
            figures.recruits(old["recruits"])
            for _, edits in old.get("updates", []):
                figures.sheet(edits)
        case "rise":
            figures.recruits([old["recruit"]])
        case "set":
            old["given"] = [*_TOTALS, "heal"]
            for _, edits in old["edits"]:
                figures.sheet(edits)
        case "dmg":
            half = old.pop("half", None)
            old["outcomes"] = [figures.hit(old.pop("parts"))]
            old["save"] = half and [half["save"], half["dc"]]
        case "ability":
            old.update(do="dmg", outcomes=figures.harms([old.pop("harm")]))
        case "poison":
            old.update(do="apply", ability=figures.poison_ability(old.pop("poison")))
        case "temp":
            old["lasts"] = figures.span(old.pop("seconds", None))
        case "cond":
            old["conditions"] = [old.pop("condition")]
            old["lasts"] = figures.span(old.pop("seconds", None))
        case "uncond":
            old["names"] = [old.pop("name")]
        case "effect":
            outcome = _own_effect(old.pop("effect"), old.pop("seconds", None))
            old.update(do="apply", ability={"name": "", "outcomes": [outcome]})
        case "attack":
            for attack in old.get("routine", []):
                figures.attack(attack)
            # Sneak attack dice were typed then, so the rules must not add them.
            tactics = {key: old.pop(key) for key in _TACTICS if key in old} | {"sneak": False}
            old.update(attackers=[old.pop("who")], targets=[old.pop("target")], tactics=tactics)
        case "apply":
            _application(old)
        case "cast" if old.get("then"):
            _application(old["then"])


def _own_effect(effect: Json, seconds: int | None) -> Json:
    figures.qualities(effect)
    modifiers = [
        {
            "modifier": each | {"amount": -1 if each.get("amount", 0) < 0 else 1},
            "size": {"base": str(abs(each.get("amount", 0)))},
        }
        for each in effect.get("modifiers", [])
    ]
    temp_hp = {"base": str(effect["temp_hp"])} if effect.get("temp_hp") else None
    lasts = figures.span(seconds)
    return effect | {"does": "effect", "modifiers": modifiers, "temp_hp": temp_hp, "lasts": lasts}


def _application(old: Json) -> None:
    """Puts the spell itself in a command that only named it."""
    name, abilities = old.pop("spell"), our_catalogue("abilities")
    content = abilities if name in abilities.entries else our_catalogue("spells")
    # It is in today's format already, and as raw JSON it passes the later translations untouched.
    old["ability"] = msgspec.Raw(msgspec.json.encode(content.ability(name)))
    old["choice"] = old.pop("variant", None)
    old["lasts"] = figures.span(old.pop("seconds", None))
