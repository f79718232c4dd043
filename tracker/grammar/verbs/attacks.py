"""Single and full attacks, and total defence."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.abilities.uses import abilities_of
from rules.features.unarmed import is_weaponless, monk_attacks
from rules.limits import MAX_BONUS
from rules.model import commands as c
from rules.model.ability import Attack, HarmScore, UseAbility
from rules.model.amounts import Damage
from rules.model.base import CreatureId
from rules.model.circumstances import NEED_A_FEAT, NOT_ATTACK_WORDS
from rules.model.creature import Creature
from rules.model.tactics import Tactics
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.srd.attack_words import feat_words
from rules.srd.precision import SNEAK
from rules.srd.weapons import every_attack, is_called
from rules.stats import Stats, stats_of
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.attack_totals import starts_totals, take_totals
from tracker.grammar.context import Context
from tracker.grammar.terms import read_harm
from tracker.grammar.verb import Verbs
from tracker.sheets.enchantments import is_qualities
from tracker.sheets.keys import read_value
from tracker.sheets.vocabulary import DAMAGE_KINDS, one_typo_apart

VERBS = Verbs()
_KEYS = "[WEAPON | +BONUS DICE [KIND…]] [expertise=N] [mod=N] [extra=DICE:KIND] [conceal=N]"
# Each word, and its other spellings.
_WORDS = {
    "flank": ("flanking", "flanked"),
    "charge": ("charging",),
    "cover": (),
    "smite": (),
    "coup": (),
    "defensive": ("defensively",),
    "nonlethal": ("subdual",),
    "lethal": (),
    "touch": (),
    "ranged": (),
    SNEAK: (),
    "nosneak": (),
    "engaged": (),
    "above": (),
    "limb": (),
    "hustling": (),
    "running": (),
    "two-handed": ("2h",),
    "rapid": (),
    "whirlwind": (),
    "awesome": (),
    "spring": (),
    "on-the-run": (),
    "flyby": (),
    "dive": ("diving",),
}
_SORTS_OF_DAMAGE = {SNEAK, "nosneak", "nonlethal", "lethal"}  # `Tactics` has fields for these.
_ONE_BLOW = {"coup": "A coup de grace", "awesome": "An awesome blow", "manyshot": "Manyshot"}
_OF_A_FULL_ATTACK = {"rapid": "A rapid shot", "whirlwind": "A whirlwind attack"}
# The rest of what some are called in full: "coup de grace".
_LONG_NAMES = {
    "coup": ("de", "grace", "grâce"),
    "defensive": ("fight", "fighting"),
    "smite": ("evil", "good"),
    SNEAK: ("attack",),
    "rapid": ("shot",),
    "whirlwind": ("attack",),
    "awesome": ("blow",),
    "spring": ("attack",),
    "flyby": ("attack",),
}
_ANY_WORD = f"[HIT DEALT [crit]] [pa=N] [{'|'.join(_WORDS)}] [range=FEET]"


def weapon_names(context: Context) -> Iterable[str]:
    """Returns everyone's weapons, the default creature's first."""
    creatures = sorted(
        context.state.creatures.values(), key=lambda each: each.id != context.default
    )
    sheets = (Stats(each).sheet for each in creatures)
    return (attack.name.lower() for sheet in sheets for attack in every_attack(sheet))


def _vocabulary(context: Context) -> Iterable[str]:
    """Returns the words to complete. Of those that need a feat, it gives only one's own."""
    own = _words_allowed(context, () if context.default is None else (context.default,))
    usual = (word for word in _WORDS if word not in NEED_A_FEAT)
    return (*weapon_names(context), *own, *usual, "crit")


def _words_allowed(context: Context, attackers: Iterable[CreatureId]) -> list[str]:
    """Returns the attack words that their feats allow, a GM's own among them."""
    creatures = (context.state.creatures[who] for who in attackers)
    allowed = (word for each in creatures for word in feat_words(stats_of(each)))
    return [word for word in allowed if word not in NOT_ATTACK_WORDS]


@VERBS.add(
    f"attack [NAMES] TARGET {_ANY_WORD} [manyshot=N] {_KEYS} [anyway]",
    "Make one attack, rolled or announced: flank, charge, cover, smite, coup de grace, "
    "Power Attack, Combat Expertise, fighting defensively.",
    "attack Brom g1 23 14",
    aliases=("at",),
    words=_vocabulary,
)
def _attack(args: Arguments) -> c.MakeAttack:
    return _read_attack(args, full=args.flag("full"))


@VERBS.add(
    f"full [NAMES] TARGETS {_ANY_WORD} {_KEYS} [skip=N] [anyway]",
    "Make a full attack, which goes on to the next target when one falls. "
    "For two weapons, name both: longsword and dagger.",
    "full Brom g1,g2 flank",
    aliases=("f",),
    words=_vocabulary,
)
def _full(args: Arguments) -> c.MakeAttack:
    return _read_attack(args, full=True)


@VERBS.add(
    "cleave [NAME] TARGET [HIT DEALT [crit]] [WORD…] [anyway]",
    "Make the extra attack that dropping a foe has earned. It takes an attack's words and dice.",
    "cleave Brom g2",
    words=_vocabulary,
)
def _follow_up(args: Arguments) -> c.MakeAttack:
    earners = [x for x in args.state.creatures.values() if any(e.follow_up for e in x.effects)]
    if len(earners) == 1:  # It may have dropped its foe out of its turn.
        args.context = replace(args.context, selected=earners[0].id)
    return replace(_read_attack(args, full=False), follows_up=True)


@VERBS.add(
    "aoo NAMES TARGET [moving] [HIT DEALT [crit]] [WEAPON] [WORD…] [anyway]",
    "Make an attack of opportunity. Say moving if the target is leaving a square.",
    "aoo Brom g1 moving",
    words=_vocabulary,
)
def _opportunity(args: Arguments) -> c.MakeAttack:
    words = ("moving", "opportunity") if args.flag("moving") else ("opportunity",)
    command = _read_attack(args, full=False)
    if "charge" in command.tactics or "coup" in command.tactics:
        raise Refusal("An attack of opportunity is one plain blow, and no charge or coup de grace.")
    return replace(command, tactics=replace(command.tactics, words=command.tactics.words + words))


@VERBS.add("dodge [NAME] TARGET [anyway]", "Name the foe that a creature dodges.", "dodge Brom g1")
def _choose_foe(args: Arguments) -> c.ChooseFoe:
    dodgers, foes = _attackers_and_targets(args)
    if len(dodgers) > 1 or len(foes) > 1:
        raise Refusal("One creature dodges one foe.")
    return c.ChooseFoe(dodgers[0], foes[0])


@VERBS.add(
    "defend [TARGETS] [anyway]",
    "Total defence: +4 dodge AC and no attacks, until the next turn.",
    "defend Brom",
    aliases=("defence", "defense"),
)
def _defend(args: Arguments) -> c.Defend:
    return c.Defend(args.targets())


def _read_attack(args: Arguments, *, full: bool) -> c.MakeAttack:
    said = {word for word, others in _WORDS.items() if args.flag(word, *others)}
    attackers, targets = _attackers_and_targets(args)
    said.update(word for word in _words_allowed(args.context, attackers) if args.flag(word))
    said.update(["charge"] if "dive" in said else ())
    is_manyshot = args.flag("manyshot") or "manyshot" in said
    arrows = args.option_number("manyshot", 2) or (2 if is_manyshot else 1)
    said.update(["manyshot"] if arrows > 1 else ())
    args.take(lambda word: any(word.lower() in _LONG_NAMES.get(each, ()) for each in said))
    _refuse_slips(args)
    if len(targets) > 1 and not full and len(attackers) == 1:
        raise Refusal("One attack has one target. To go on from one to the next, use full.")
    for word, what in (_ONE_BLOW if full else _OF_A_FULL_ATTACK).items():
        if word in said:
            sort = "one blow, so use attack" if full else "a full attack, so use full"
            raise Refusal(f"{what} is {sort}.")
    routine = _typed_routine(args, attackers[0], said) if _starts_a_bonus(args.peek()) else ()
    weapon = args.words(until=starts_totals) or None
    weapon, off_hand = _hands(args, attackers[0], weapon, full=full)
    kinds = take_totals(args, is_coup="coup" in said, is_one_swing=not full and len(attackers) == 1)
    # With no weapon to say which dice they are, the first `damage=` stands as a number.
    armed = (_is_armed(args.state.creatures[who]) for who in attackers)
    unarmed = not (routine or weapon or any(armed))
    # Typed figures may be of a weapon that was never entered.
    if unarmed and {"hit", "dealt", "damage"}.isdisjoint(args.dice):
        sheets = (args.state.creatures[who].sheet for who in attackers)
        weapon = "unarmed" if all(map(is_weaponless, sheets)) else None
    rolled = args.dice.get("damage", ()) if unarmed else ()
    if rolled:
        args.dice["damage"] = rolled[1:]
    return c.MakeAttack(
        attackers,
        targets,
        routine,
        weapon,
        off_hand,
        full,
        tactics=replace(_tactics(args, said, kinds), arrows=arrows),
        skipped=(args.option_number("skip", 1, 100) or 0) if full else 0,
        announced=len(args.dice.get("hit", ())) if len(attackers) == 1 else 0,
        rolled_damage=rolled[0] if rolled and isinstance(rolled[0], int) else None,
    )


def _hands(
    args: Arguments, who: CreatureId, typed: str | None, *, full: bool
) -> tuple[str | None, str | None]:
    """Parts `longsword and dagger` into the two weapons, unless one weapon has that name."""
    first, joined, second = (typed or "").lower().partition(" and ")
    own = every_attack(stats_of(args.state.creatures[who]).sheet)
    if not joined or any(is_called(each, typed or "") for each in own):
        return typed, None
    if not full:
        raise Refusal("Two weapons make a full attack, so use full.")
    return first, second


def _is_armed(creature: Creature) -> bool:
    sheet, granted = stats_of(creature).sheet, (each.attacks for each in stats_of(creature).sources)
    return bool(every_attack(sheet) or monk_attacks(sheet, full=False) or any(granted))


def _refuse_slips(args: Arguments) -> None:
    """Refuses a word one typo from an attack word, unless it is a weapon, such as a torch."""
    for word in (token.text.lower() for token in args.left):
        if word == "power":
            raise Refusal("Power Attack takes its number: pa=3.")
        meant = [each for each in _WORDS if one_typo_apart(word, each)]
        if meant and not any(word in each for each in (*weapon_names(args.context), *DAMAGE_KINDS)):
            raise Refusal(f"'{word}' looks like a slip. Did you mean {meant[0]}?")


def _tactics(args: Arguments, said: set[str], kinds: tuple[str, ...]) -> Tactics:
    extras = [
        read_harm(args.context, values.read_amount(amount), words.replace(":", " "), SNEAK)
        for amount, _, words in (item.partition(":") for item in args.option_items("extra") or ())
    ]
    return Tactics(
        tuple(sorted(said - _SORTS_OF_DAMAGE)),
        feet=args.option_number("range"),
        bonus=args.option_number("mod", -MAX_BONUS) or 0,
        miss_chance=args.option_number("conceal", 0, 100) or 0,
        extra=tuple(each for each in extras if isinstance(each, Damage)),
        riders=tuple(each for each in extras if isinstance(each, HarmScore)),
        kinds=kinds,
        power_attack=args.option_number("pa", 1) or 0,
        expertise=args.option_number("expertise", 1) or args.option_number("ce", 1) or 0,
        sneak=_one_of(said, SNEAK, "nosneak"),
        nonlethal=_one_of(said, "nonlethal", "lethal"),
    )


def _one_of(said: set[str], yes: str, no: str) -> bool | None:
    if yes in said and no in said:
        raise Refusal(f"Say {yes} or {no}, not both.")
    return yes in said if said & {yes, no} else None


def _starts_a_bonus(word: str) -> bool:
    return word.startswith(("+", "-")) and values.starts_with_digit(word)


def _typed_routine(args: Arguments, who: CreatureId, said: set[str]) -> tuple[Attack, ...]:
    bonus, hit = args.word("an attack bonus"), args.words().lower()
    mode = "".join(f" {word}" for word in ("ranged", "touch") if word in said)
    # After typed dice, nonlethal says what the weapon deals, and the bonus is as typed.
    if "nonlethal" in said and hit:
        said.remove("nonlethal")
        dice, _, rest = hit.partition(" ")
        hit = f"{dice} nonlethal {rest}"
    routine: tuple[Attack, ...] = read_value("attacks", f"attack {bonus}{mode} {hit}")
    own = abilities_of(args.state.creatures[who], RULES)
    for rider in (rider for attack in routine for rider in attack.riders):
        if not isinstance(rider, UseAbility) or "plus" in hit.split():
            continue
        if values.starts_with_digit(rider.name):
            raise Refusal("After a typed attack, give totals by key: hit=23 dealt=14.")
        if rider.name not in own and not is_qualities(rider.name):
            raise Refusal(
                f"'{rider.name}' isn't a kind of damage. For what else the hit brings, "
                f"type plus {rider.name}."
            )
    return routine


def _attackers_and_targets(args: Arguments) -> tuple[c.Targets, c.Targets]:
    """Reads both. A lone name is the target of the selected or current creature."""
    args.require("a target")
    first, fight = args.targets(), args.state.fight
    defaults = (args.context.default, fight.turn if fight else None)
    default = next((who for who in defaults if who is not None and who not in first), None)
    is_figure = starts_totals(args.peek()) or _starts_a_bonus(args.peek())
    word_follows = bool(args.left) and (not is_figure or args.names.is_exact(args.peek()))
    if word_follows and (args.names_someone() or default is None):
        targets = args.targets()
        if len(first) > 1 and not set(first).isdisjoint(targets):
            raise Refusal("The target is among the attackers.")
        return first, targets
    if default is None:
        raise args.missing("both an attacker and a target")
    return (default,), first
