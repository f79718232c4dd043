"""The numbers in force, each with its labelled steps."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from rules.features.favored import favored_modifiers
from rules.features.held import Held, ModifiersByStat, held_by
from rules.kept import MOST_KEPT, kept, kept_by_identity, kept_property
from rules.limits import MAX_CREATURES
from rules.model.ability import Attack
from rules.model.amounts import Modifier, Operation, Scaled, Stat, Switch
from rules.model.base import SCORES, SIZES, Save, Score, modifier_of
from rules.model.creature import Creature
from rules.model.effect import Effect, Origin
from rules.model.predicates import ANY_TIME, Predicate, Situation
from rules.model.sheet import Form, Sheet, Sight
from rules.scaling import score_for, size_on
from rules.srd.conditions import CONDITIONS, MARKS, conditions_of, plight_of
from rules.srd.footing import air_penalty, footing_of
from rules.srd.forms import shaped
from rules.srd.natures import (
    Nature,
    grapple_size_modifier,
    nature_of,
    size_of,
)
from rules.srd.senses import needs_light, sight_of
from rules.srd.weapons import aims_by_dex, strength_damage
from rules.stacking import NOT_AGAINST_TOUCH, Sourced, Term, Total, stacked, total_of

_GRAPPLING = Situation.of("grapple", using=("grapple",))
_SAVE_SCORES: dict[Save, Score] = {"fort": "con", "ref": "dex", "will": "wis"}
_SCALINGS: dict[Operation, Callable[[int], int]] = {
    "halve": lambda score: max(score // 2, min(score, 1)),
    "lose-third": lambda score: score - score // 3,
    "keep-two-thirds": lambda score: max(score * 2 // 3, min(score, 1)),
    "zero": lambda _: 0,
}


def _stops_a_touch(bonus: Sourced, *, incorporeal: bool) -> bool:
    """Tells whether a bonus counts against a touch. Force stops an incorporeal one."""
    of_force = bool(bonus.effect and "force" in bonus.effect.origin.tags)
    of_force |= bool(bonus.modifier.when and "incorporeal" in bonus.modifier.when.against)
    return bonus.modifier.type not in NOT_AGAINST_TOUCH or (incorporeal and of_force)


def _slowed(speed: int, modifier: Modifier) -> int:
    """Returns the speed after one slowing. Half a speed is a whole 5 ft, and at least that."""
    if modifier.operation == "halve":
        return max(speed // 10 * 5, min(speed, 5))
    return min(speed, modifier.amount) if modifier.operation == "at-most" else 0


@kept_by_identity
def _shapes_of(sheet: Sheet) -> Callable[[Form], Sheet]:
    return kept_by_identity(partial(shaped, sheet))


class Stats:
    """One creature's numbers, worked out as they are asked for."""

    __slots__ = ("__dict__", "creature")  # `stats_of` shares all but the creature.

    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.sheet = self._own_sheet = creature.sheet  # Holding it keeps its id from other sheets.
        for effect in creature.effects:
            if effect.form:
                self.sheet = _shapes_of(creature.sheet)(effect.form)
        self.answers: dict[object, Any] = {}

    @kept_property
    def conditions(self) -> list[str]:
        suspects = {*self.creature.ability_damage, *self.creature.ability_drain}
        suspects.update(score for score, points in self.sheet.scores.items() if points == 0)
        zeroed: list[str] = [score for score in suspects if self.points_left(score) == 0]
        found = conditions_of(self.creature, zeroed)
        if "invisible" in found and "outlined" in self.traits:
            found.remove("invisible")
        if "dark" in self.creature.scene and {"blinded", "dead"}.isdisjoint(found):
            found += ["blinded"] * needs_light(self.senses, self.traits)
        return found

    @kept_property
    def senses(self) -> Sight:
        return sight_of(self.sheet, self.traits)

    @kept_property
    def nature(self) -> Nature:
        return nature_of(self.sheet)

    @kept_property
    def held(self) -> Held:
        return held_by(self.sheet)

    @property
    def sources(self) -> tuple[Effect, ...]:
        """Returns all that gives it modifiers, traits and defences: its features and effects."""
        return (*self.held.sources, *self.creature.effects)

    @kept_property
    def traits(self) -> frozenset[str]:
        given = (trait for source in self.sources for trait in source.traits)
        found = self.nature.traits.union(self.sheet.traits, given)
        return found - {"blindsight"} if "senses-dulled" in found else found

    @kept_property
    def has_special_effects(self) -> bool:
        """Tells whether any effect does more than change its numbers."""
        return any(
            each.traits or each.ends_on or each.reminders or each.points or each.link or each.zone
            or each.dormant or each.origin.tags or not MARKS.issuperset(each.conditions)
            for each in self.creature.effects
        )  # fmt: skip

    @kept_property
    def immunities(self) -> frozenset[str]:
        quelled = "antimagic" in self.traits
        working = (x for x in self.sources if not (quelled and "supernatural" in x.traits))
        given = (threat for source in working for threat in source.immune)
        return self.nature.immune.union(self.sheet.immune, given)

    def immune_to(self, *threats: str) -> bool:
        return not self.immunities.isdisjoint(threats)

    @kept_property
    def timeless(self) -> bool:
        """Tells whether time stands still for it, as it does in stone or in stasis."""
        return "timeless" in self.traits or "petrified" in self.conditions

    @kept_property
    def incorporeal(self) -> bool:
        return "incorporeal" in self.traits or "incorporeal" in self.conditions

    @property
    def swims(self) -> bool:
        return not self.own_words.isdisjoint(("aquatic", "water", "swims"))

    @property
    def moves_freely(self) -> bool:
        return self.incorporeal or self.immune_to("hindering")

    @kept_property
    def size(self) -> int:
        """Returns the size in force, as an index into `SIZES`."""
        return max(0, min(size_of(self.sheet) + self._change("size"), len(SIZES) - 1))

    @property
    def base_attack(self) -> int:
        return self.sheet.bab + self._change("bab")

    @kept_property
    def fast_healing(self) -> int:
        return self.sheet.fast_healing + self._change("fast_healing")

    @property
    def spell_resistance(self) -> int | None:
        return self.spell_resistance_against(())

    def spell_resistance_against(self, threats: Collection[str]) -> int | None:
        """Sources don't add up: the highest counts."""
        given = self._modifiers(("sr",), Situation.of(against=threats))
        # A feature's resistance is a sum that a level goes into, so negative levels lower it.
        lost = self.lost_levels if given else 0
        amounts = (each.modifier.amount - (lost if each.scaled else 0) for each in given)
        return max([self.sheet.sr or 0, *amounts]) or None

    # Ability scores

    @kept
    def points_left(self, score: Score) -> int | None:
        """Returns what ability damage can still take. Penalties stop at 1, so they don't count."""
        found = self._unpenalised(score)
        return None if found is None else found.value

    def score_total(self, score: Score) -> Total | None:
        found = self._unscaled(score)
        if found is None:
            return None
        for each in self._modifiers((score,), scaling=True):
            scaled = _SCALINGS[each.modifier.operation](found.value)
            found = found.plus_term(each.term(scaled - found.value))
        return found

    def score(self, score: Score) -> int | None:
        return self._scores[score]

    @kept_property
    def _scores(self) -> dict[Score, int | None]:
        scores = {score: self.sheet.score(score) for score in SCORES}
        for score in SCORES:
            if score in self._changed and (found := self.score_total(score)):
                scores[score] = found.value
        return scores

    def _unpenalised(self, score: Score) -> Total | None:
        base = self.sheet.score(score)
        if base is None:
            return None
        bonuses = (
            each
            for each in self._effect_modifiers
            if each.modifier.stat == score and each.modifier.amount > 0 and not each.modifier.when
        )
        return (
            total_of("sheet", base)
            .joined(stacked(bonuses, self._on_sheet(score)))
            .plus("ability damage", -self.creature.ability_damage.get(score, 0), "harm")
            .plus("ability drain", -self.creature.ability_drain.get(score, 0), "harm")
            .at_least(0, "damage stops at 0")
        )

    def _unscaled(self, score: Score) -> Total | None:
        found = self._unpenalised(score)
        if found is None or found.value == 0:
            return found
        penalties = (each for each in self._modifiers((score,)) if each.modifier.amount < 0)
        return found.joined(stacked(penalties)).at_least(1, "penalties stop at 1")

    @kept
    def _carried(self, score: Score) -> Term:
        """Returns how far a score's modifier is from that in the sheet's totals."""
        now = self.score(score)
        moved = modifier_of(now) - self.sheet.modifier(score)
        return Term(f"{score.title()} {now}", moved, follows=score)

    def modifier_in(self, amount: Scaled) -> int:
        """Returns the modifier in force of the score that an amount names, if it names one."""
        score = score_for(amount, self.sheet)
        return modifier_of(self.score(score)) if score else 0

    # Hit points, level and speed

    @kept_property
    def hp_shift(self) -> int:
        """Returns what Constitution and effects add to current and maximum hit points alike."""
        return self._con_hp + self._change("max_hp")

    @kept_property
    def _con_hp(self) -> int:
        if "con" not in self._changed:
            return 0
        # A halved score is a weakness, not a wound: it leaves hit points alone.
        con = self._unscaled("con")
        change = modifier_of(con.value if con else None) - self.sheet.modifier("con")
        # The maximum keeps 1 a level.
        return max(self.sheet.level * change, min(0, self.sheet.level - self.sheet.hp))

    def max_hp_total(self) -> Total:
        return (
            total_of("sheet", self.sheet.hp)
            .plus("Constitution", self._con_hp, "con")
            .joined(self.terms("max_hp"))
            .at_least(1, "at least 1")
        )

    @kept_property
    def max_hp(self) -> int:
        return self.max_hp_total().value

    @kept
    def effective_level(self) -> Total:
        found = total_of("level", self.sheet.level).joined(self.terms("level"))
        return found.at_least(0, "at least 0")

    @property
    def lost_levels(self) -> int:
        return self.sheet.level - self.effective_level().value

    @property
    def hit_dice(self) -> int:
        return self.sheet.level + self.total("hit_dice")

    def speed(self) -> Total:
        found = total_of("sheet", self.sheet.speed).joined(self.terms("speed"))
        return self._hindered(found.at_least(0, "at least 0"), "speed")

    def fly_speed(self) -> Total:
        changes = [(each.label, each.modifier.amount) for each in self._modifiers(("flight",))]
        best = max([("sheet", self.sheet.fly), *changes], key=lambda each: each[1])
        found = self._hindered(self._hastened(total_of(*best)), "speed", "flight")
        for label, amount in changes:
            found = found.plus(label, min(0, amount))
        return found.at_least(0, "at least 0")

    def swim_speed(self) -> Total:
        return self._hindered(self._hastened(total_of("sheet", self.sheet.swim)), "speed")

    def _hastened(self, speed: Total) -> Total:
        return speed.joined(self.terms("other_speeds")).plus(
            "at most doubled", min(0, speed.value - self.total("other_speeds"))
        )

    def _hindered(self, found: Total, *stats: Stat) -> Total:
        """Returns a speed after all that halves or limits it."""
        scalings = self._modifiers(stats, scaling=True)
        once_each = {(each.label, each.modifier.operation): each for each in scalings}
        for each in sorted(once_each.values(), key=lambda each: each.modifier.operation != "halve"):
            slowed = _slowed(found.value, each.modifier)
            if each.condition == "blinded" and self.has("feels-the-way"):
                slowed = max(slowed, found.value * 3 // 20 * 5)
            found = found.plus_term(each.term(slowed - found.value))
        return found

    # Rolls

    def save(self, save: Save, against: Collection[str] = ()) -> Total | None:
        base: int | None = getattr(self.sheet, save)
        if base is None:
            return None
        score = "cha" if save == "will" and "wills-by-cha" in self.traits else _SAVE_SCORES[save]
        found = total_of("sheet", base).plus_term(self._carried(score))
        return found.joined(self.terms(save, "saves", situation=Situation.of(against=against)))

    def check(self, base: int, situation: Situation = ANY_TIME) -> Total:
        return total_of("sheet", base).joined(self.terms("checks", situation=situation))

    def skill(self, base: int, score: Score, situation: Situation = ANY_TIME) -> Total:
        found = total_of("sheet", base).plus_term(self._carried(score))
        return found.joined(self.terms("checks", "skills", situation=situation))

    @kept
    def initiative(self) -> Total:
        # Initiative is a Dexterity check, so what hampers checks hampers it.
        found = total_of("sheet", self.sheet.init).plus_term(self._carried("dex"))
        return found.joined(self.terms("init", "checks"))

    @kept
    def attack(self, base: int, situation: Situation) -> Total:
        """Returns a printed bonus with all that the creature itself adds to it now."""
        ranged = "ranged" in situation.words
        by_dex = aims_by_dex(self.sheet, situation) or "weapon-finesse" in self.traits
        found = total_of("sheet", base).plus_term(self._carried("dex" if by_dex else "str"))
        found = found.plus("air mastery", air_penalty(self.own_words, situation))
        return found.joined(
            self.terms("attack", "bab", "ranged" if ranged else "melee", situation=situation)
        )

    def damage(self, attack: Attack | None = None, situation: Situation = ANY_TIME) -> Total:
        """Returns what is added to an attack's printed damage, or to a one-handed weapon's."""
        carried = self._carried("str")
        change = carried.amount
        if attack and change:
            printed = self.sheet.modifier("str")
            now, was = (
                strength_damage(self.sheet, attack, each) for each in (printed + change, printed)
            )
            change = now - was
        found = Total(()).plus(carried.label, change, "str")
        found = found.plus("air mastery", air_penalty(self.own_words, situation))
        return found.joined(self.terms("damage", situation=situation))

    def grapple(self) -> Total:
        sheet, size = self.sheet, size_of(self.sheet)
        found = total_of("sheet", sheet.grapple or 0)
        if sheet.grapple is None:
            usual = sheet.bab + sheet.modifier("str") + grapple_size_modifier(size)
            found = total_of("sheet", usual).joined(
                self.held.terms("grapple", situation=_GRAPPLING)
            )
        if "underwater" in self.creature.scene and not (self.swims or self.moves_freely):
            found = found.plus("underwater", -2)
        return (
            found.plus_term(self._carried("str"))
            .plus("size", grapple_size_modifier(self.size) - grapple_size_modifier(size))
            .joined(self.terms("grapple", "bab", "checks", situation=_GRAPPLING))
        )

    # Armor Class

    def armor_class(
        self, *, touch: bool = False, unready: bool = False, situation: Situation = ANY_TIME
    ) -> Total:
        """Returns the AC.

        With `unready` it is the flat-footed one, whatever the creature's state.
        """
        return self._armor_class(touch, unready, situation)

    @kept
    def _armor_class(self, touch: bool, unready: bool, situation: Situation) -> Total:
        sheet, dex = self.sheet, self.sheet.dex_to_ac(self.sheet.modifier("dex"))
        only_force = "incorporeal" in situation.against and "melee" in situation.words
        if not touch and "gaseous" in self.conditions:  # Of all armor, only force still counts.
            touch = only_force = True
        found = total_of("sheet", sheet.touch_ac if touch else sheet.ac)
        carried = self._carried("dex")
        change = sheet.dex_to_ac(sheet.modifier("dex") + carried.amount) - dex
        denial = self.dex_denied_by(unready)
        if denial:
            # With uncanny dodge the printed flat-footed AC still has the Dex bonus in it.
            lost = max(sheet.ac - sheet.flat_ac, dex if "uncanny-dodge" in self.traits else 0)
            found = found.plus_term(Term(f"{denial}: no Dex bonus", -lost, condition=denial))
            change = min(dex + change, 0) - min(dex, 0)
        if denial in ("helpless", "pinned") and sheet.score("dex") is not None:
            change = modifier_of(0) - min(dex, 0)
            found = found.plus_term(Term(f"{denial}: as with Dex 0", change, condition=denial))
        else:
            found = found.plus(carried.label, change, "dex")

        def judged(step: Term) -> Term:
            if denial and step.type == "dodge" and step.amount > 0:
                return replace(step, left_out=f"no dodge bonus while {denial}")
            return step

        candidates = [
            each
            for each in self._modifiers(("ac",), situation)
            if not touch or _stops_a_touch(each, incorporeal=only_force)
        ]
        by_gear = self._on_sheet("ac")
        for kind, points in sheet.ac_parts.items():
            whole = points + sheet.ac_parts.get(f"{kind} enhancement", 0) * (kind != "natural")
            by_gear[kind] = max(whole, by_gear.get(kind, 0))
        worn = {
            kind: points
            for kind, points in by_gear.items()
            if not (touch and kind in NOT_AGAINST_TOUCH)
        }
        for each in candidates if len(candidates) > 1 else ():
            # Mage armor can't be enhanced, so a vestment must first make up what that adds.
            if (kind := each.modifier.type) in ("armor", "shield"):
                had, beyond = (
                    by_gear.get(f"{kind} enhancement", 0),
                    each.modifier.amount - by_gear.get(kind, 0),
                )
                worn[f"{kind} enhancement"] = max(worn.get(f"{kind} enhancement", 0), had + beyond)
        moved = self._moved_by_scores(("ac",), situation)
        return found.joined(map(judged, (*moved, *stacked(candidates, worn))))

    def dex_denied_by(self, unready: bool) -> str | None:
        """Returns the condition that takes its Dex bonus. `unready` counts as flat-footed."""
        is_caught = unready and "uncanny-dodge" not in self.traits
        return self._dex_denial or ("flat-footed" if is_caught else None)

    @kept_property
    def _dex_denial(self) -> str | None:
        conditions = self.conditions
        for name in ("helpless", "pinned"):
            if name in conditions:
                return name
        for name in conditions:
            if name in CONDITIONS and CONDITIONS[name].denies_dex:
                return name
        if "flat-footed" in conditions and "uncanny-dodge" not in self.traits:
            return "flat-footed"
        return None

    # Modifiers

    @kept_property
    def _effect_modifiers(self) -> list[Sourced]:
        return [
            Sourced(each, effect.name, effect)
            for effect in self.creature.effects
            for each in effect.modifiers
        ]

    @kept_property
    def _by_stat(self) -> ModifiersByStat:
        """Returns every modifier that the sheet's totals don't hold."""
        causes = {name: effect for effect in self.creature.effects for name in effect.conditions}
        found = self._effect_modifiers + [
            Sourced(each, name, causes.get(name), name)
            for name in self.conditions
            if name in CONDITIONS
            for each in CONDITIONS[name].modifiers
        ]
        if self.sheet.favored:
            found += (Sourced(each, "favored enemy") for each in favored_modifiers(self.sheet))
        by_stat = dict(self.held.added)
        for each in found:
            by_stat[each.modifier.stat] = [*by_stat.get(each.modifier.stat, ()), each]
        return by_stat

    @kept_property
    def _changed(self) -> set[str]:
        """Returns the numbers that may differ from the sheet's. The others need no working out."""
        return {*self._by_stat, *self.creature.ability_damage, *self.creature.ability_drain}

    @kept_property
    def own_words(self) -> frozenset[str]:
        """Returns the words that are true of it, for its own predicates and for others' `vs`."""
        named = (effect.name.lower() for effect in self.creature.effects)
        named = (each for name in named for each in (name, name.replace(" ", "-")))  # as after vs
        words = self.held.own_words.union(self.conditions, self.traits, named, self.creature.scene)
        return words.union(footing_of(words))

    def holds(self, predicate: Predicate | None, situation: Situation) -> bool:
        return predicate is None or predicate.holds(situation, self.own_words, self.held.figures)

    def all_modifiers(self, *stats: Stat | Switch) -> list[Sourced]:
        """Returns the modifiers to these figures that it has, whenever they count."""
        return [each for stat in stats for each in self._by_stat.get(stat, ())]

    def _modifiers(
        self,
        stats: tuple[Stat | Switch, ...],
        situation: Situation = ANY_TIME,
        *,
        scaling: bool = False,
    ) -> list[Sourced]:
        return [
            self._with_score_in_force(each) if each.scaled and each.scaled.size.score else each
            for stat in stats
            for each in self._by_stat.get(stat, ())
            if (each.modifier.operation != "add") == scaling
            and self.holds(each.modifier.when, situation)
        ]

    def _with_score_in_force(self, each: Sourced) -> Sourced:
        assert each.scaled
        size = size_on(self.sheet, each.scaled.size, each.level, self.modifier_in(each.scaled.size))
        return replace(
            each, modifier=replace(each.modifier, amount=each.scaled.modifier.amount * size)
        )

    def _moved_by_scores(self, stats: tuple[Stat, ...], situation: Situation) -> list[Term]:
        """Returns how far scores have moved the features' bonuses that the totals hold."""
        moved = []
        for stat in stats:
            for each in self.held.fitting(self.held.counted.get(stat, ()), situation):
                if each.scaled and (score := score_for(each.scaled.size, self.sheet)):
                    change = self._with_score_in_force(each).modifier.amount - each.modifier.amount
                    moved += [Term(each.label, change, follows=score)] if change else []
        return moved

    def _change(self, stat: Stat) -> int:
        return self.total(stat) if stat in self._changed else 0

    def terms(self, *stats: Stat, situation: Situation = ANY_TIME) -> list[Term]:
        """Returns what its features, effects and conditions add to the sheet's figure."""
        if not self.held.counted and self._changed.isdisjoint(stats):
            return []
        found = self._modifiers(stats, situation)
        on_sheet = self._on_sheet(*stats, situation=situation)
        return self._moved_by_scores(stats, situation) + stacked(found, on_sheet)

    def _on_sheet(self, *stats: Stat, situation: Situation = ANY_TIME) -> dict[str, int]:
        """Returns the bonuses of features and gear that the sheet's total holds, by type."""
        counted = self.held.terms(*stats, situation=situation)
        return {each.type: each.amount for each in counted if not each.left_out}

    def total(self, stat: Stat, situation: Situation = ANY_TIME) -> int:
        if stat not in self._by_stat and stat not in self.held.counted:
            return 0
        return Total(tuple(self.terms(stat, situation=situation))).value

    def has(self, switch: Switch, situation: Situation = ANY_TIME) -> bool:
        return switch in self._by_stat and bool(self._modifiers((switch,), situation))

    def words_of(self, switch: Switch, situation: Situation = ANY_TIME) -> list[str]:
        """Returns the words that a switch such as `allows` gives it."""
        found = self._modifiers((switch,), situation) if switch in self._by_stat else ()
        return [each.modifier.type for each in found]


@kept_by_identity
def _gist(effect: Effect) -> bytes:
    """Returns all that a creature's numbers take from an effect: not its time, nor its user."""
    if effect.points is None and "used" not in effect.ends_on:  # What gets used up is told apart.
        origin = Origin(effect.origin.ability, tags=effect.origin.tags)
        effect = replace(
            effect, id=0, began=0, ends=None, next_repeat=None, temp_hp=0, origin=origin
        )
    return msgpack.encode(replace(effect, source=None) if effect.stacks else effect)


_latest: dict[int, Stats] = {}
_worked_out: dict[object, dict[str, Any]] = {}  # by all that the numbers follow from


def stats_of(creature: Creature) -> Stats:
    """Returns a creature's numbers, which it shares with all who have had the same basis.

    Most wounds and turns change none of that, and a forecast meets the same few again and again.
    """
    place = creature.id % MAX_CREATURES  # So a long campaign's dead don't pile up.
    known = _latest.get(place)
    if known and known.creature is creature:
        return known
    basis = (
        id(creature.sheet),
        plight_of(creature),
        creature.scene,
        *map(_gist, creature.effects),
    )
    if creature.ability_damage or creature.ability_drain:
        basis += (*creature.ability_damage.items(),), (*creature.ability_drain.items(),)
    if shared := _worked_out.get(basis):
        stats = object.__new__(Stats)
        stats.creature, stats.__dict__ = creature, shared
    else:
        if len(_worked_out) >= MOST_KEPT:
            _worked_out.clear()
        stats = Stats(creature)
        _worked_out[basis] = vars(stats)
    _latest[place] = stats
    return stats
