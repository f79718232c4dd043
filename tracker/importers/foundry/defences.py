"""An actor's defences: its own, those of its active items, and those typed as text."""

from tracker.importers.findings import Findings, named_qualities
from tracker.importers.foundry.formulas import OddFormula, number_of
from tracker.importers.foundry.nodes import Actor, Node, words_of
from tracker.sheets.phrases import split_list
from tracker.sheets.vocabulary import kind_of

_SPELLINGS = {
    "any": "-",
    "coldiron": "cold-iron",
    "paralyze": "paralysis",
    "petrify": "petrification",
}


def take_defences(actor: Actor, found: Findings, features: list[str]) -> None:
    """Reads them all, once the type is known. `features` names its special qualities."""
    defences = _Defences(actor, found)
    defences.read_own()
    for item in actor.active_items:
        for holder in (item, *item.system["enhancements.items"].children):
            defences.read_item(holder.system)
    traits = actor.system["traits"]
    named = named_qualities(features, found)
    immune = (*_listed(traits["di"]), *_listed(traits["ci"]), *split_list(named["immune"]))
    vulnerable = (*_listed(traits["dv"]), *split_list(named["vulnerable"]))
    # Of two resistances to one energy, the last stands.
    resist = (*split_list(f"{named['resist']}, {traits['eres'].text}"), *defences.resistances())
    typed = split_list(traits["dr"].text.lower().removeprefix("dr"), r"[;,](?= ?(?:dr )?\d)")
    found.take_each("dr", (*defences.reductions(), *(dr.removeprefix("dr ") for dr in typed)))
    found.take_each("resist", resist)
    found.take_each("immune", (*defences.immune, *immune))
    found.take_each("vulnerable", (*defences.vulnerable, *vulnerable))
    found.take_each("traits", split_list(named["traits"]))
    found.keep("Resists", [traits["cres"].text])
    amounts = {"sr": actor.system["attributes.sr.total"], "fast_healing": traits["fastHealing"]}
    found.values |= {key: amount.text for key, amount in amounts.items() if amount.text != "0"}
    if traits["regen"].text not in ("", "0"):
        found.values["regeneration"] = f"{traits['regen'].text}/{', '.join(defences.lethal)}"


def _listed(trait: Node) -> list[str]:
    return [*map(_kind, trait["value"].children), *split_list(trait["custom"].text)]


def _kind(code: Node) -> str:
    kind = kind_of(words_of(code.text).removeprefix("energy-").removeprefix("damage-"))
    kind = kind.removeprefix("dr-")
    return _SPELLINGS.get(kind, kind)


class _Defences:
    """Gathers an actor's defences. Like ones don't add up, so it keeps the highest."""

    def __init__(self, actor: Actor, found: Findings) -> None:
        self.actor, self.found = actor, found
        self.reduced: dict[str, int] = {}  # by the kind that overcomes it
        self.alternatives: list[str] = []  # kinds of which any one overcomes them all
        self.resisted: dict[str, int] = {}
        self.immune: list[str] = []
        self.vulnerable: list[str] = []
        self.lethal: list[str] = []  # to a creature that regenerates

    def read_own(self) -> None:
        for place in (self.actor.system, self.actor.system["attributes"]):
            self._raise(self.reduced, "-", place["damageReduction.any"])
            for entry in place["damageReduction.types"].children:
                kind = _kind(entry["uid"])
                self._raise(self.reduced, kind, entry["value"])
                _mark(kind, (self.alternatives, entry["or"]), (self.lethal, entry["lethal"]))
                if entry["immunity"]:
                    self.found.unread.append(f"immunity to weapons that are not {kind}")
            for entry in place["energyResistance"].children:
                kind = _kind(entry["uid"])
                self._raise(self.resisted, kind, entry["value"])
                self._mark_energy(kind, entry["immunity"], entry["vulnerable"], entry["half"])
                _mark(kind, (self.lethal, entry["lethal"]))

    def read_item(self, item: Node) -> None:
        """Reads an item's rows, each a list of an amount, a kind and then switches."""
        for row in item["resistances"].children:
            self._mark_energy(_kind(row[1]), row[2], row[3], row[4])
            self._raise(self.resisted, _kind(row[1]), row[0], item)
        for row in item["damageReduction"].children:
            self._raise(self.reduced, _kind(row[1]), row[0], item)
            if row[2]:
                self.found.unread.append(f"immunity to weapons that are not {_kind(row[1])}")

    def reductions(self) -> list[str]:
        either = [kind for kind in self.reduced if kind in self.alternatives]
        by_amount: dict[int, list[str]] = {}
        for kind, amount in self.reduced.items():
            if kind != "-" and kind not in either:
                by_amount.setdefault(amount, []).append(kind)
        reductions = [f"{amount}/{' and '.join(kinds)}" for amount, kinds in by_amount.items()]
        if either:
            reductions.append(f"{max(self.reduced[kind] for kind in either)}/{' or '.join(either)}")
        if "-" in self.reduced:
            reductions.append(f"{self.reduced['-']}/-")
        return reductions

    def resistances(self) -> list[str]:
        return [f"{kind}:{amount}" for kind, amount in self.resisted.items()]

    def _raise(
        self, amounts: dict[str, int], kind: str, formula: Node, item: Node | None = None
    ) -> None:
        try:
            amount = number_of(formula, self.actor, item or Node(None))
        except OddFormula:
            self.found.unread.append(f"a defence ({kind}): {formula.text}")
            return
        if kind and amount > amounts.get(kind, 0):
            amounts[kind] = amount

    def _mark_energy(self, kind: str, immune: Node, vulnerable: Node, halved: Node) -> None:
        _mark(kind, (self.immune, immune), (self.vulnerable, vulnerable))
        if halved:
            self.found.unread.append(f"half damage from {kind}")


def _mark(kind: str, *switches: tuple[list[str], Node]) -> None:
    for kinds, switch in switches:
        if kind and switch:
            kinds.append(kind)
