"""Takes what an actor's buffs add out of its totals, as a sheet holds only what lasts."""

from collections import Counter, defaultdict

from rules.model.base import SAVES, SCORES, Score, modifier_of
from rules.refusal import Refusal
from tracker.importers.foundry.formulas import OddFormula, number_of
from tracker.importers.foundry.items import Actor
from tracker.importers.json_data import Node

_NORMAL, _TOUCH, _FLAT = (f"ac.{kind}.total" for kind in ("normal", "touch", "flatFooted"))
# The totals under `attributes` that Foundry adds each target of a change to
_TOTALS = {
    "ac": f"{_NORMAL} {_TOUCH} {_FLAT}",
    **dict.fromkeys(("aac", "sac", "nac"), f"{_NORMAL} {_FLAT}"),
    "pac": _NORMAL,
    "tch": _TOUCH,
    "mhp": "hp.max",
    "init": "init.total",
    "attack": "attack.general",
    "mattack": "attack.melee",
    "rattack": "attack.ranged",
    "damage": "damage.general",
    "wdamage": "damage.weapon",
    "sdamage": "damage.spell",
    "babattack": "bab.total cmb.total",
    "cmb": "cmb.total",
    "spellResistance": "sr.total",
    "allSavingThrows": " ".join(f"savingThrows.{save}.total" for save in SAVES),
    **{str(save): f"savingThrows.{save}.total" for save in SAVES},
    **dict.fromkeys(("landSpeed", "allSpeeds", "speed"), "speed.land.total"),
}
_STACKING = ("", "untyped", "dodge", "circumstance", "penalty")
_WORN = {"armor": "aac", "shield": "sac"}


def take_buffs_out(actor: Actor) -> Counter[Score]:
    """Lowers the totals, and returns what the buffs add to each score."""
    try:
        gains = _gains(actor)
    except OddFormula:
        names = ", ".join(buff["name"].text[:40] for buff in actor.buffs[:10])
        raise Refusal(
            f"its totals can't be worked out without its buffs ({names}). "
            "Switch them off, and export again."
        ) from None
    by_target: Counter[str] = Counter()
    for (target, kind), gain in gains.items():
        by_target[target] += gain
        for path in _TOTALS.get(target, "").split():
            actor.system["attributes"].lower(path, 0 if (path, kind) == (_FLAT, "dodge") else gain)
    for code in actor.system["skills"].keys:
        ability = actor.system[f"skills.{code}.ability"].text
        score = actor.system[f"abilities.{ability}.total"].number
        gain = sum(by_target[each] for each in ("skills", f"skill.{code}", f"{ability}Skills"))
        gain += modifier_of(score) - modifier_of(score - by_target[ability])
        actor.system.lower(f"skills.{code}.mod", gain)
    return Counter({score: by_target[score] for score in SCORES if by_target[score]})


def _gains(actor: Actor) -> dict[tuple[str, str], int]:
    """Returns what the buffs add beyond what lasts, by target and type of bonus."""
    passing, lasting = _changes(actor.buffs), _changes(actor.lasting_items)
    reshaped = any(buff.system["buffType"].text == "shapechange" for buff in actor.buffs)
    if reshaped or any(target == "size" or "replace" in kind for target, kind in passing):
        raise OddFormula
    lasting["nac", "base"].append((actor.system["attributes.naturalAC"], Node(None)))
    for worn in (item.system for item in actor.lasting_items):
        for kind, place in (("base", "armor.value"), ("enh", "armor.enh")):
            lasting[_WORN.get(worn["equipmentType"].text, ""), kind].append((worn[place], worn))

    def best(changes: list[tuple[Node, Node]], kind: str) -> int:
        amounts = [0, *(number_of(formula, actor, item) for formula, item in changes)]
        return sum(amounts) if kind in _STACKING else max(amounts) + min(amounts)

    rivals = {key: [] if key[1] in _STACKING else lasting[key] for key in passing}
    return {
        key: best(passing[key] + rivals[key], key[1]) - best(rivals[key], key[1]) for key in passing
    }


def _changes(items: list[Node]) -> dict[tuple[str, str], list[tuple[Node, Node]]]:
    """Returns each formula with its item. A row has a formula, a group, a target and a type."""
    changes = defaultdict(list)
    for item in items:
        for row in item.system["changes"].children:
            changes[row[2].text, row[3].text].append((row[0], item.system))
    return changes
