"""An actor's attacks. Foundry stores their parts and no totals, so they are summed as it does."""

import re

from rules.dice import Dice
from rules.monsters.natural_weapons import SECONDARY_PENALTY, natural_damage
from rules.srd.natures import ALIGNMENTS, size_modifier
from rules.srd.totals import iterative_bonuses, iteratives_at
from tracker.content.usual import usual
from tracker.importers.characters import Character
from tracker.importers.foundry.formulas import OddFormula, dice_of, modifier, number_of
from tracker.importers.foundry.items import Actor
from tracker.importers.json_data import Node
from tracker.sheets.vocabulary import DAMAGE_KINDS, WEAPON_TYPE_LETTERS, kind_of

_MODES = {"mwak": "melee", "rwak": "ranged", "msak": "melee", "rsak": "ranged"}
_FILLERS = ("damage", "energy", "or", "and", "untyped", "base")
_MATERIALS = {
    "isAdamantineEquivalent": "adamantine",
    "isAlchemicalSilverEquivalent": "silver",
    "isColdIronEquivalent": "cold iron",
}
_STRENGTH_SHARES = {"": 2, "0": 0, "0.5": 1, "1": 2, "1.5": 3, "2": 4}
_BY_ATTACK_ORDER = "-1"  # a share of Strength that follows from being sole, primary or secondary


def is_rolled(item: Node) -> bool:
    return item.system["actionType"].text in _MODES


def take_attacks(actor: Actor, found: Character) -> None:
    rolled = [*filter(is_rolled, actor.items_of("attack"))]
    reader = _AttackReader(actor, found)
    by_id = {item["_id"].text: reader.take(item) for item in rolled}
    for item in actor.items_of("full-attack"):
        found.take("full_attack", _routine(item, by_id, found))
    notes = ((item["name"].text, item.system["effectNotes"].text) for item in rolled)
    found.keep("On a hit", (f"{name} ({note})" for name, note in notes if note))
    if not rolled:
        found.keep("Weapons", (item["name"].text for item in actor.items_of("weapon")))
        return
    for item in actor.lasting_items:
        scopes = (row[0] or row["itemType"] for row in item.system["combatChanges"].children)
        if any(scope.text in ("attack", "all") for scope in scopes):
            found.unread.append(f"what {item['name'].text} adds to attacks")


def _routine(item: Node, attacks: dict[str, str], found: Character) -> str:
    parts = []
    for slot in item.system["attacks"].children:
        if not slot["id"]:
            continue
        text, count = attacks.get(slot["id"].text), slot["count"].number
        # Foundry adds the penalties for two weapons only as it rolls.
        if not text or slot["attackMode"].text not in ("", "primary"):
            found.unread.append(f"full attack: {item['name'].text}")
            return ""
        parts.append(f"{count} {text}" if count > 1 else text)
    return " and ".join(parts)


class _AttackReader:
    def __init__(self, actor: Actor, found: Character) -> None:
        self.actor, self.found = actor, found
        attacks = (item.system for item in actor.items_of("attack"))
        self.natural = [attack for attack in attacks if attack["attackType"].text == "natural"]
        # Compendium monsters write the penalty into the bonus, and mark any attack as primary.
        primary = [attack for attack in self.natural if attack["primaryAttack"]]
        self.marks_secondaries = any(attack["attackBonus"].text[:1] != "-" for attack in primary)
        flags = [item.system["changeFlags"] for item in actor.lasting_items]
        eased = usual("foundry")["secondary"]
        own = (penalty for flag, penalty in eased.items() if any(each[flag] for each in flags))
        self.secondary_penalty: int = max(own, default=SECONDARY_PENALTY)

    def take(self, item: Node) -> str:
        """Takes the attack, and returns its notation."""
        name, attack = item["name"].text, item.system
        mode = _MODES[attack["actionType"].text]
        try:
            totals = "/".join(map(str, self._bonuses(attack, self._bonus(attack, mode))))
            hit = self._hit(name, attack)
        except OddFormula as formula:
            self.found.unread.append(f"attack: {name} ({formula})")
            return ""
        touch = " touch" if attack["ability.vsTouchAc"] else ""
        return self.found.take_attack(name, totals, mode + touch, hit)

    def _sum(self, attack: Node, *formulas: Node) -> int:
        return sum(number_of(formula, self.actor, attack) for formula in formulas)

    def _is_secondary(self, attack: Node) -> bool:
        is_natural = attack["attackType"].text == "natural"
        return is_natural and self.marks_secondaries and attack["primaryAttack"].is_false

    def _bonus(self, attack: Node, mode: str) -> int:
        own = self.actor.system["attributes"]
        bonus = self._sum(attack, own["bab.total"], own["attack.general"], own[f"attack.{mode}"])
        bonus += self._sum(attack, attack["attackBonus"])
        bonus += self._sum(attack, attack["enh"]) or int(bool(attack["masterwork"]))
        bonus += modifier(self.actor, attack["ability.attack"].text)
        bonus += usual("foundry")["not proficient"] if attack["proficient"].is_false else 0
        bonus += self.secondary_penalty if self._is_secondary(attack) else 0
        return bonus + size_modifier(self.actor.size)

    def _bonuses(self, attack: Node, first: int) -> tuple[int, ...]:
        listed = [first + self._sum(attack, part[0]) for part in attack["attackParts"].children]
        scaling = attack["autoScaleOption"].text
        scales = attack["attackType"].text == "weapon" and scaling != "never"
        if scaling == "always" or (scales and not (self.actor.is_npc and listed)):
            base = self.actor.system["attributes.bab"]
            return iterative_bonuses(
                first, iteratives_at((base["nonepic"] or base["total"]).number)
            )
        return (first, *listed)

    def _hit(self, name: str, attack: Node) -> str:
        parts = [part for part in attack["damage.parts"].children if part[0].text]
        if not parts:
            return ""
        first = dice_of(parts[0][0], self.actor, attack).plus(self._damage_bonus(attack))
        score = 10 + 2 * modifier(self.actor, attack["ability.damage"].text)
        first = natural_damage(first, score, self._halves(attack))
        extras = []
        for part in parts[1:]:
            dice, kinds = dice_of(part[0], self.actor, attack), self._kinds(name, part)
            if dice.groups or kinds:
                extras.append(" ".join((str(dice), *kinds)))
            else:
                first = first.plus(dice.bonus)
        if not first.groups:
            first = Dice((), max(1, first.bonus))
        threat = self._sum(attack, attack["ability.critRange"]) or 20
        multiplier = self._sum(attack, attack["ability.critMult"]) or 2
        kinds = [
            *self._kinds(name, parts[0]),
            *_qualities(attack, self._sum(attack, attack["enh"])),
        ]
        return " plus ".join((" ".join((f"{first}/{threat}-20/x{multiplier}", *kinds)), *extras))

    def _damage_bonus(self, attack: Node) -> int:
        own = self.actor.system["attributes.damage"]
        is_weapon = attack["actionType"].text in ("mwak", "rwak")
        general = (own["general"], own["weapon" if is_weapon else "spell"])
        return self._sum(attack, attack["enh"], *general)

    def _halves(self, attack: Node) -> int:
        """Returns how many halves of its score's bonus the damage gains."""
        share = attack["ability.damageMult"].text
        if share in _STRENGTH_SHARES:
            return _STRENGTH_SHARES[share]
        if share != _BY_ATTACK_ORDER:
            raise OddFormula(f"damageMult {share}")
        if self._is_secondary(attack):
            return 1
        is_sole = attack["attackType"].text == "natural" and len(self.natural) == 1
        return 3 if is_sole else 2

    def _kinds(self, name: str, part: Node) -> list[str]:
        """Reads a part's kinds of damage from its id, such as `energy-fire`, or else its label."""
        label = part[2].text or part[1].text
        words = [word for word in re.findall(r"[a-z]+", label.lower()) if word not in _FILLERS]
        kinds = [WEAPON_TYPE_LETTERS.get(word.upper()) or kind_of(word) for word in words]
        if any(kind not in DAMAGE_KINDS for kind in kinds):
            self.found.unread.append(f"the kind of {name}'s {part[0].text}: {label}")
        return [kind for kind in kinds if kind in DAMAGE_KINDS]


def _qualities(attack: Node, enhancement: int) -> list[str]:
    """Returns what the weapon counts as against damage reduction."""
    marks = {
        "magic": enhancement > 0 or attack["magic"] or attack["epic"],
        "epic": enhancement > 5 or attack["epic"],
        "nonlethal": attack["nonLethal"],
        **{kind: attack[f"alignment.{kind}"] for kind in ALIGNMENTS},
        **{kind: attack["material"].system[flag] for flag, kind in _MATERIALS.items()},
    }
    return [kind for kind, marked in marks.items() if marked]
