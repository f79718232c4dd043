"""Takes what an actor's buffs add out of its totals, as a sheet holds only what lasts."""

from collections import Counter, defaultdict

from rules.model.base import SAVES, SCORES, Score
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


def take_buffs_out(actor: Actor) -> dict[Score, int]:
    """Lowers the totals, and returns what the buffs add to each score."""
    scores: Counter[Score] = Counter()
    for (target, kind), gain in _gains(actor).items():
        for path in _TOTALS.get(target, "").split():
            actor.system["attributes"].lower(path, 0 if (path, kind) == (_FLAT, "dodge") else gain)
        for code in actor.system["skills"].keys:
            ability = actor.system[f"skills.{code}.ability"].text
            if target in ("skills", f"skill.{code}", f"{ability}Skills"):
                actor.system.lower(f"skills.{code}.mod", gain)
        scores.update({score: gain for score in SCORES if score == target})
    return scores


def _gains(actor: Actor) -> dict[tuple[str, str], int]:
    """Returns what the buffs add beyond what lasts, by target and type of bonus."""
    passing = _changes(actor, actor.buffs)
    lasting = _changes(actor, actor.lasting_items, only=set(passing))
    lasting["nac", "base"].append(actor.system["attributes.naturalAC"].number)
    for worn in (item.system for item in actor.lasting_items):
        for kind, place in (("base", "armor.value"), ("enh", "armor.enh")):
            lasting[_WORN.get(worn["equipmentType"].text, ""), kind].append(worn[place].number)

    def stacked(kind: str, amounts: list[int]) -> int:
        return sum(amounts) if kind in _STACKING else max([0, *amounts]) + min([0, *amounts])

    return {
        key: stacked(key[1], amounts + lasting[key]) - stacked(key[1], lasting[key])
        for key, amounts in passing.items()
    }


def _changes(
    actor: Actor, items: list[Node], only: set[tuple[str, str]] | None = None
) -> dict[tuple[str, str], list[int]]:
    """Reads rows of a formula, a group, a target and a type of bonus."""
    changes: dict[tuple[str, str], list[int]] = defaultdict(list)
    for item in items:
        try:
            if only is None and item.system["buffType"].text == "shapechange":
                raise OddFormula
            for row in item.system["changes"].children:
                target, kind = key = row[2].text, row[3].text
                if only is None and (target == "size" or "replace" in kind):
                    raise OddFormula
                if only is None or key in only:
                    changes[key].append(number_of(row[0], actor, item.system))
        except OddFormula:
            names = ", ".join(
                buff["name"].text[:40] for buff in ([item] if only is None else actor.buffs)
            )
            raise Refusal(
                f"its totals can't be had without {names}. Switch that off, and export again."
            ) from None
    return changes
