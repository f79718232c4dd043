"""Takes buffs, conditions and harms out of an actor's totals, as a sheet holds only what lasts."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rules.model.base import SAVES, SCORES, Score, modifier_of
from rules.refusal import Refusal
from tracker.content.usual import usual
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


def take_passing_out(actor: Actor) -> dict[Score, int]:
    """Restores the totals, but for what comes through the scores, and returns those changes."""
    try:
        gains = _gains(actor)
    except OddFormula:
        names = ", ".join(buff["name"].text[:40] for buff in actor.buffs[:10])
        raise Refusal(
            f"its totals can't be worked out without its buffs ({names}). "
            "Switch them off, and export again."
        ) from None
    by_target: Counter[str] = Counter()
    for (target, kind), gain in (*gains.items(), *_harms(actor)):
        # Foundry keeps a penalty to a score apart from its total.
        by_target[target] += 0 if target in SCORES and kind == "penalty" else gain
        for path in _TOTALS.get(target, "").split():
            actor.system["attributes"].lower(path, 0 if (path, kind) == (_FLAT, "dodge") else gain)
    for code in actor.system["skills"].keys:
        ability = actor.system[f"skills.{code}.ability"].text
        gain = sum(by_target[each] for each in ("skills", f"skill.{code}", f"{ability}Skills"))
        actor.system.lower(f"skills.{code}.mod", gain)
    changes = {score: by_target[score] - _score_lost(actor, score) for score in SCORES}
    if not set(actor.conditions).isdisjoint(usual("foundry")["without dex"]):
        dex = modifier_of(actor.system["abilities.dex.total"].number or None)
        limit = actor.system["attributes.maxDexBonus"].number or dex
        for path in (_NORMAL, _TOUCH):
            actor.system["attributes"].lower(path, -max(0, min(dex, limit)))
    return changes


def _harms(actor: Actor) -> Iterator[tuple[tuple[str, str], int]]:
    """Yields what Foundry has added for conditions and negative levels, by target and type."""
    known = usual("foundry")["conditions"]
    if others := [name[:40] for name in actor.conditions if name not in known]:
        raise Refusal(
            f"its totals can't be worked out without its conditions ({', '.join(others[:10])}). "
            "Switch them off, and export again."
        )
    times = dict.fromkeys(actor.conditions, 1)
    times["negative level"] = actor.system["attributes.energyDrain"].number
    for name, count in times.items():
        yield from (((target, "penalty"), count * each) for target, each in known[name].items())


def _score_lost(actor: Actor, score: Score) -> int:
    """Lowers a score to the one that Foundry has reckoned with, and returns all it has lost."""
    own, total = actor.system[f"abilities.{score}"], f"abilities.{score}.total"
    apart = sum(abs(own[kind].number) for kind in ("damage", "penalty", "userPenalty"))
    lost = apart + abs(own["drain"].number)
    if lost and own["value"].number and actor.system[total].number <= apart:
        raise Refusal(f"its {score.title()} is down to 0. Restore it, and export again.")
    actor.system.lower(total, apart if actor.system[total].number else 0)
    return lost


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
