"""Manoeuvres, skill checks and turning."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from rules.limits import MAX_BONUS
from rules.manoeuvres.severing import bond_named, limb_named
from rules.manoeuvres.weapon_contests import weapon_in_hand
from rules.model import commands as c
from rules.model.ability import Ability, Invoke
from rules.model.base import SCORES, CreatureId
from rules.model.circumstances import OF_A_CHECK
from rules.model.gear import Gear
from rules.model.sheet import plain_name
from rules.refusal import Refusal, did_you_mean
from rules.srd.links import GRAPPLING, links_of
from rules.srd.skills import OPPOSITES, SKILLS, WITH_FIELDS
from rules.srd.weapons import every_attack
from rules.stats import stats_of
from tracker.content.gear import gear_named
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Incomplete
from tracker.grammar.context import Context
from tracker.grammar.verb import Verbs
from tracker.grammar.verbs.attacks import weapon_names
from tracker.sheets.vocabulary import SCORE_WORDS
from tracker.system.text import either

VERBS = Verbs()
_SHIELDS = ("shield", "buckler")
_TURNINGS = ("greater", "bolster", "dispel")
_TURNING_TOTALS = "checked=13 dealt=9"


def _bonus(args: Arguments) -> int:
    return args.option_number("mod", -MAX_BONUS) or 0


def _one_of(args: Arguments, *words: str) -> str | None:
    given = [word for word in words if args.flag(word)]
    if len(given) > 1:
        raise Refusal(f"Choose one: {either(given)}.")
    return given[0] if given else None


def _manoeuvre(args: Arguments, kind: c.ManoeuvreVerb) -> c.Manoeuvre:
    """Reads who does it to whom.

    A lone name is the default creature's target. In a grapple, the target may go unsaid.
    """
    default = args.context.default
    if not args.left and default is not None and kind in ("grapple", "pin"):
        first = default
    else:
        args.require("a target")
        first = args.creature()
    _refuse_totals(args)
    may_be_a_weapon = kind in ("trip", "disarm", "sunder") and default not in (None, first)
    if args.left and (args.names_someone() or not may_be_a_weapon):
        who, target = first, args.creature()
    elif default not in (None, first):
        who, target = default or first, first
    elif kind in ("grapple", "pin") and (partner := _sole_partner(args, first)):
        who, target = first, partner
    else:
        raise args.missing("both who does it and a target")
    _refuse_totals(args)
    return c.Manoeuvre(kind, who, target, _bonus(args))


def _refuse_totals(args: Arguments, keys: str = "hit=18 checked=22") -> None:
    if values.is_number(args.peek()) and not args.names_someone():
        raise Refusal(f"Say which roll {args.peek()} is the total of, as in {keys}.")


def _sole_partner(args: Arguments, who: CreatureId) -> CreatureId | None:
    links = links_of(args.state.creatures[who], *GRAPPLING)
    return links[0][1].other if len(links) == 1 else None


@VERBS.add(
    "grapple [NAME] TARGET [lethal|nonlethal] [mod=N] [anyway]",
    "Start a grapple, or deal damage in one.",
    "grapple Brom g1",
)
def _grapple(args: Arguments) -> c.Manoeuvre:
    harm = _one_of(args, "lethal", "nonlethal")
    return replace(_manoeuvre(args, "grapple"), lethal=None if harm is None else harm == "lethal")


@VERBS.add("pin [NAME] TARGET [mod=N] [anyway]", "Pin a grappled foe for a round.", "pin Brom g1")
def _pin(args: Arguments) -> c.Manoeuvre:
    return _manoeuvre(args, "pin")


@VERBS.add(
    "unpin [NAME] TARGET [mod=N] [anyway]",
    "Free the target from a pin, by grappling the one who pins.",
    "unpin Brom Mira",
)
def _unpin(args: Arguments) -> c.Manoeuvre:
    return _manoeuvre(args, "unpin")


@VERBS.add(
    "escape [NAME] [artist|strength] [mod=N] [anyway]",
    "Break a pin or a grapple, or get out of a web.",
    "escape g1",
)
def _escape(args: Arguments) -> c.Escape:
    way = _one_of(args, "artist", "strength")
    return c.Escape(args.creature(), way, _bonus(args))


@VERBS.add("release [NAME] [TARGETS]", "Let go of those whom it holds.", "release Brom")
def _release(args: Arguments) -> c.Release:
    return c.Release(args.creature(), args.named_targets() if args.left else ())


@VERBS.add(
    "trip [NAME] TARGET [WEAPON] [stability] [mod=N] [anyway]",
    "Trip a foe, who may trip back.",
    "trip Brom g1",
    words=weapon_names,
)
def _trip(args: Arguments) -> c.Manoeuvre:
    stable = args.flag("stability")
    return replace(_manoeuvre(args, "trip"), stable=stable, weapon=args.words() or None)


@VERBS.add("stand [TARGETS] [anyway]", "Stand up from prone.", "stand g1")
def _stand(args: Arguments) -> c.Stand:
    return c.Stand(args.targets())


@VERBS.add(
    "disarm [NAME] TARGET [WEAPON] [of=WEAPON] [mod=N] [anyway]",
    "Knock a foe's weapon away. Name either side's weapon. On a trap, it is Disable Device.",
    "disarm Brom g1",
    words=weapon_names,
)
def _disarm(args: Arguments) -> c.Manoeuvre:
    return _weapon_against_weapon(args, "disarm")


def _weapon_against_weapon(args: Arguments, kind: c.ManoeuvreVerb) -> c.Manoeuvre:
    command = _manoeuvre(args, kind)
    own, theirs = args.words().lower() or None, args.option("of")

    def has_it(who: CreatureId) -> bool:
        return any((own or "") in a.name for a in every_attack(args.state.creatures[who].sheet))

    is_theirs = own and (own.endswith(_SHIELDS) or has_it(command.target))
    if is_theirs and not theirs and not has_it(command.who):
        own, theirs = None, own
    return replace(command, weapon=own, their_weapon=theirs)


@VERBS.add(
    "sunder [NAME] TARGET [WEAPON] [of=ITEM] [mod=N] [anyway]",
    "Strike at a foe's weapon, shield or tentacle, or at a web that holds someone.",
    "sunder Brom g1 of=shield",
    words=weapon_names,
)
def _sunder(args: Arguments) -> c.Manoeuvre:
    command = _weapon_against_weapon(args, "sunder")
    return replace(command, item=_item_only_named(args, command.target, command.their_weapon))


def _item_only_named(args: Arguments, owner: CreatureId, wanted: str | None) -> Gear | None:
    """Looks up the hardness of a weapon or a shield that isn't among the sheet's gear."""
    stats = stats_of(args.state.creatures[owner])
    name = (wanted or "").lower()
    is_severed = name and (
        bond_named(args.state, owner, name) or limb_named(args.state, owner, name)
    )
    if is_severed or (name and any(name in each.name for each in stats.sheet.gear)):
        return None
    if name.endswith(_SHIELDS):
        try:
            return gear_named(name)
        except Refusal:
            raise Refusal('Which shield? Give its name, as in of="heavy steel shield".') from None
    weapon = weapon_in_hand(stats, wanted)
    if weapon.grip in ("natural", "unarmed") or weapon.name in (x.name for x in stats.sheet.gear):
        return None
    for known in filter(None, (weapon.name, weapon.weapon)):
        with suppress(Refusal):
            return replace(gear_named(known), name=weapon.name, features=(), weapon=None)
    return None


@VERBS.add(
    "overrun [NAME] TARGET [stability] [mod=N] [anyway]",
    "Knock down a foe who blocks the way. A rider's mount does it.",
    "overrun Brom g1",
)
def _overrun(args: Arguments) -> c.Manoeuvre:
    stable = args.flag("stability")
    return replace(_manoeuvre(args, "overrun"), stable=stable)


@VERBS.add(
    "assist [NAME] ALLY TARGET [ac] [mod=N] [anyway]",
    "Aid another: +2 on the ally's next attack on the target, or with ac against its next.",
    "assist Mira Brom g1",
)
def _assist(args: Arguments) -> c.Manoeuvre:
    kind: c.ManoeuvreVerb = "guard" if args.flag("ac") else "assist"
    named: list[CreatureId] = []
    default = args.context.default
    while args.left and (args.names_someone() or len(named) < 2):
        named.append(args.creature())
    _refuse_totals(args, "hit=14")
    if len(named) == 2 and default is not None and default not in named:
        named.insert(0, default)
    if len(named) != 3:
        raise args.missing("a helper, an ally and a foe")
    return c.Manoeuvre(kind, named[0], named[2], _bonus(args), ally=named[1])


@VERBS.add("mount [NAME] MOUNT [anyway]", "Get into the saddle.", "mount Brom Steed")
def _mount(args: Arguments) -> c.Ride:
    args.require("a mount")
    first, default = args.creature(), args.context.default
    if args.left:
        return c.Ride(first, args.creature())
    if default in (None, first):
        raise args.missing("both a rider and a mount")
    return c.Ride(default or first, first)


@VERBS.add(
    "sprint [TARGETS] [anyway]",
    "Run flat out, with no Dex bonus to AC until the next turn.",
    "sprint Brom",
)
def _sprint(args: Arguments) -> c.Apply:
    return c.Apply(Ability("", (Invoke("run"),)), args.targets())


@VERBS.add("dismount [NAME] [anyway]", "Get down from a mount.", "dismount Brom")
def _dismount(args: Arguments) -> c.Ride:
    return c.Ride(args.creature(), None)


@VERBS.add(
    "bullrush [NAME] TARGET [charge] [stability] [mod=N] [anyway]",
    "Push a foe back.",
    "bullrush Brom g1 charge",
)
def _bull_rush(args: Arguments) -> c.Manoeuvre:
    charge, stable = args.flag("charge"), args.flag("stability")
    return replace(_manoeuvre(args, "bullrush"), charge=charge, stable=stable)


@VERBS.add(
    "feint [NAME] TARGET [mod=N] [anyway]",
    "Bluff a foe out of its Dex bonus against the next melee attack.",
    "feint Brom g1",
)
def _feint(args: Arguments) -> c.Manoeuvre:
    return _manoeuvre(args, "feint")


@VERBS.add(
    "turn [NAME] TARGETS [greater|bolster|dispel] [anyway]",
    "Turn or rebuke undead, the nearest first.",
    "turn Mira g1-3",
)
def _turn(args: Arguments) -> c.Turn:
    way = _one_of(args, *_TURNINGS)
    first = args.named_targets()
    _refuse_totals(args, _TURNING_TOTALS)
    if args.left and len(first) == 1:
        undead = args.named_targets()
        _refuse_totals(args, _TURNING_TOTALS)
        return c.Turn(first[0], undead, way)
    if args.context.default is None or (first == (args.context.default,) and way != "bolster"):
        raise args.missing("both a cleric and the undead")
    return c.Turn(args.context.default, first, way)


def _skills(context: Context) -> Iterable[str]:
    sheets = [each.sheet for each in context.state.creatures.values()]
    own = (plain_name(name) for sheet in sheets for name in (*sheet.checks, *sheet.skills))
    return dict.fromkeys((*SKILLS, *SCORES, *own))


def _read_skill(context: Context, text: str) -> str:
    """Finds a skill or a score by its name, or by the start of it."""
    wanted, known = plain_name(text), list(_skills(context))
    if wanted in SCORE_WORDS:
        return SCORE_WORDS[wanted]
    if wanted in known:
        return wanted
    starting = [name for name in known if name.replace(" ", "").startswith(wanted.replace(" ", ""))]
    if len(starting) == 1 or (starting and starting[0] in WITH_FIELDS and len(wanted) > 2):
        return starting[0]
    if starting:
        raise Incomplete(f"'{text}' could be {either(starting[:6])}.")
    if wanted.partition(" ")[0] in WITH_FIELDS:
        return wanted
    raise Refusal(f"There is no skill '{text[:40]}'.{did_you_mean(wanted, known)}")


@VERBS.add(
    f"check [TARGETS] SKILL [DC] [{'|'.join(OF_A_CHECK)}] [vs=TARGETS:SKILL] [mod=N]",
    "Roll a skill or ability check, against a DC or another's.",
    "check party spot vs=g1:hide",
    words=lambda context: (name.replace(" ", "-") for name in _skills(context)),
)
def _check(args: Arguments) -> c.Check:
    def is_the_skill(word: str) -> bool:
        named = plain_name(word) in (*_skills(args.context), *SCORE_WORDS)
        return not args.names.is_exact(word) and (named or not args.names_someone())

    words = tuple(word for word in OF_A_CHECK if args.flag(word))
    args.require("a skill")
    targets = args.targets(unless=is_the_skill if args.context.default else None)
    text = args.phrase(
        "a skill", lambda word: values.starts_with_digit(word) or word.lower() == "dc"
    )
    skill = _read_skill(args.context, text)
    dc = args.number("a DC") if args.flag("dc") or args.left else args.option_number("dc")
    _refuse_totals(args, "checked=17")
    command = c.Check(targets, skill, dc, bonus=_bonus(args), words=words)
    if (versus := args.option("vs")) is None:
        return command
    if dc is not None:
        raise Refusal("A check is against a DC or against vs=, not both.")
    names, _, opposing = versus.partition(":")
    resolved = (
        who for name in names.split(",") for who in args.context.resolve(name, with_dead=False)
    )
    opponents = tuple(dict.fromkeys(resolved))
    if both := set(opponents) & set(targets):
        raise Refusal(f"{args.state.creatures[min(both)].name} can't be on both sides of a check.")
    opposing = _read_skill(args.context, opposing) if opposing else OPPOSITES.get(skill, skill)
    return replace(command, opponents=opponents, opposing_skill=opposing)
