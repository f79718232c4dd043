"""The abilities that class features grant. The figures are Open Game Content: docs/OGL.txt."""

from msgspec.structs import replace

from rules.features.feature import Holder
from rules.model import ability as a
from rules.model.amounts import Modifier, Scaled, ScaledModifier, Span, Stat
from rules.model.base import DAY, HOUR, MINUTE, ROUND
from rules.model.keywords import EXTRAORDINARY

BARDIC_MUSIC, QUIVERING_PALM = "bardic music", "quivering palm"
_A_LEVEL = Scaled(step="1")
_RAGE_BONUSES = {0: 2, 11: 3, 20: 4}  # to the Str and Con modifiers and to Will, by level
_ONCE_A_FIGHT = a.Invoke("once-a-fight")
_HAS_VITALS = (
    a.IsOneOf(
        ("construct", "elemental", "ooze", "plant", "undead", "incorporeal", "swarm"), negated=True
    ),
)


def _bonus(
    size: int | Scaled, kind: str, *stats: Stat, against: str | None = None
) -> tuple[ScaledModifier, ...]:
    sign = -1 if isinstance(size, int) and size < 0 else 1
    amount = Scaled(str(abs(size))) if isinstance(size, int) else size
    return tuple(
        ScaledModifier(Modifier(stat, sign, kind, against=against), amount) for stat in stats
    )


def _one_more_every_three(above: int) -> Scaled:
    return Scaled("1", "1", per=3, above=above)


# Barbarian


def rage(holder: Holder) -> a.Ability:
    level = holder.level
    fury = max(bonus for since, bonus in _RAGE_BONUSES.items() if level >= since)
    modifiers = (
        *_bonus(2 * fury, "rage", "str", "con"),
        *_bonus(fury, "morale", "will"),
        *_bonus(-2, "untyped", "ac"),
    )
    if level >= 14:
        modifiers += _bonus(4, "untyped", "will", against="enchantment")
    effect = a.BeginEffect(
        modifiers=modifiers, forbids=("cast",), leaves=None if level >= 17 else "fatigued"
    )
    return a.Ability(
        "rage",
        (_ONCE_A_FIGHT, effect),
        limit=a.Limit(holder.steps),
        tags=(EXTRAORDINARY,),
        harmless=True,
        duration=Span(Scaled(str(3 + fury), score="con"), ROUND),
        text="A barbarian's fury. Below level 17, fatigue follows it for the rest of the fight.",
    )


# Bard


def bardic_music(holder: Holder) -> a.Ability:
    text = "All the songs draw on these uses. Use a song by its own name."
    return a.Ability(BARDIC_MUSIC, limit=a.Limit(holder.level), text=text)


def _song(holder: Holder, song: a.Ability) -> a.Ability:
    return replace(song, limit=a.Limit(holder.level, shared_with=BARDIC_MUSIC), level=holder.level)


def _inspiration(
    name: str, effect: a.BeginEffect, text: str, targets: Scaled | None = None
) -> a.Ability:
    return a.Ability(
        name,
        (effect, a.Invoke("sing")),
        tags=("mind-affecting",),
        harmless=True,
        area=targets is None,
        targets=targets,
        duration=Span.of(5 * ROUND),
        text=f"{text} It lasts while the bard sings, and for 5 rounds after.",
    )


def inspire_courage(holder: Holder) -> a.Ability:
    size = Scaled("1", "1", per=6, above=2)
    modifiers = (
        *_bonus(size, "morale", "attack", "damage"),
        *_bonus(size, "morale", "saves", against="fear"),
        *_bonus(size, "morale", "saves", against="charm"),
    )
    effect = a.BeginEffect(modifiers=modifiers)
    return _song(holder, _inspiration("inspire courage", effect, "A song that heartens allies."))


def inspire_greatness(holder: Holder) -> a.Ability:
    modifiers = (*_bonus(2, "competence", "attack"), *_bonus(1, "competence", "fort"))
    song = _inspiration(
        "inspire greatness",
        a.BeginEffect(modifiers=modifiers),
        "A song that lends 2 Hit Dice.",
        targets=_one_more_every_three(above=9),
    )
    hit_dice = a.Invoke("bonus-hit-dice", Scaled("2d10"))
    return _song(holder, replace(song, outcomes=(*song.outcomes, hit_dice)))


def inspire_heroics(holder: Holder) -> a.Ability:
    effect = a.BeginEffect(modifiers=(*_bonus(4, "morale", "saves"), *_bonus(4, "dodge", "ac")))
    targets = _one_more_every_three(above=15)
    song = _inspiration("inspire heroics", effect, "A song that makes a hero.", targets=targets)
    return _song(holder, song)


def inspire_competence(holder: Holder) -> a.Ability:
    song = a.Ability(
        "inspire competence",
        (a.BeginEffect(modifiers=_bonus(2, "competence", "skills")),),
        affects=(a.IsOneOf(("self",), negated=True),),
        tags=("mind-affecting",),
        harmless=True,
        targets=Scaled("1"),
        duration=Span.of(2 * MINUTE),
        text="A song that helps another at one skill.",
    )
    return _song(holder, song)


def countersong(holder: Holder) -> a.Ability:
    advice = a.Remind("This round, those within 30 ft. may take that as a save against sound.")
    song = a.Ability("countersong", (a.Invoke("perform", outcomes=(advice,)),), harmless=True)
    return _song(holder, song)


def fascinate(holder: Holder) -> a.Ability:
    save = a.SavingThrow("will", on_fail=(a.BeginEffect(conditions=("fascinated",)),))
    song = a.Ability(
        "fascinate",
        (a.Invoke("perform", outcomes=(save,)),),
        tags=("enchantment", "compulsion", "mind-affecting"),
        resistible=True,
        targets=_one_more_every_three(above=1),
        duration=Span(_A_LEVEL, ROUND),
        immunity="on-save",
        text="Listeners sit still. The bard's Perform check is the DC.",
    )
    return _song(holder, song)


def mass_suggestion(holder: Holder) -> a.Ability:
    return a.Ability(
        "mass suggestion",
        (a.SavingThrow("will", on_fail=(a.BeginEffect("suggestion", secret=True),)),),
        affects=(a.IsOneOf(("fascinated",)),),
        tags=("enchantment", "compulsion", "mind-affecting", "language-dependent"),
        resistible=True,
        duration=Span(_A_LEVEL, HOUR),
        level=holder.level,
        dc=max(0, 10 + holder.effective_level // 2 + holder.cha),
        text="The fascinated follow a course that sounds reasonable. It takes no use of music.",
    )


def suggestion(holder: Holder) -> a.Ability:
    return replace(mass_suggestion(holder), name="suggestion", targets=Scaled("1"))


def song_of_freedom(holder: Holder) -> a.Ability:
    return _song(holder, a.Ability("song of freedom", casts="break enchantment"))


# Druid


def _shape(holder: Holder, name: str, learned_at: dict[str, int]) -> a.Ability:
    known = tuple(word for word, level in learned_at.items() if level <= holder.level)
    return a.Ability(
        name,
        (a.Invoke("wild-shape", words=known),),
        limit=a.Limit(holder.steps),
        harmless=True,
        duration=Span(_A_LEVEL, HOUR),
        level=holder.level,
        text="Name the form with creature=. It heals as a night's rest does.",
    )


def wild_shape(holder: Holder) -> a.Ability:
    sizes = {"tiny": 11, "small": 5, "medium": 5, "large": 8, "huge": 15}
    return _shape(holder, "wild shape", {"animal": 5, "plant": 12, **sizes})


def elemental_shape(holder: Holder) -> a.Ability:
    return _shape(
        holder,
        "elemental shape",
        {"elemental": 16, "small": 16, "medium": 16, "large": 16, "huge": 20},
    )


# Monk


def flurry_of_blows(_: Holder) -> a.Ability:
    text = "A full attack with more unarmed strikes."
    return a.Ability("flurry of blows", (a.Invoke("flurry"),), targets=Scaled("1"), text=text)


def _unarmed_strike(*then: a.Outcome) -> a.Outcomes:
    return (a.Invoke("strike", words=("unarmed",), outcomes=(a.Branch(_HAS_VITALS, then),)),)


def _monks_dc(level: int, holder: Holder) -> int:
    return max(0, 10 + (level - holder.drained) // 2 + holder.wis)


def stunning_fist(holder: Holder) -> a.Ability:
    """Builds the feat's ability. Its holder's `level` is the monk level."""
    stun = a.BeginEffect(lasts=Span.of(ROUND), conditions=("stunned",))
    save = a.SavingThrow("fort", on_fail=(stun,))
    uses = holder.level + (holder.character_level - holder.level) // 4
    return a.Ability(
        "stunning fist",
        _unarmed_strike(save),
        limit=a.Limit(uses),
        tags=(EXTRAORDINARY,),
        targets=Scaled("1"),
        dc=_monks_dc(holder.character_level, holder),
        text="An unarmed strike that stuns. A miss spends it too.",
    )


def quivering_palm(holder: Holder) -> a.Ability:
    return a.Ability(
        QUIVERING_PALM,
        _unarmed_strike(a.BeginEffect(secret=True)),
        limit=a.Limit(1, "week"),
        targets=Scaled("1"),
        duration=Span(_A_LEVEL, DAY),
        level=holder.level,
        text="An unarmed strike that marks its victim. Use will to die when the monk chooses.",
    )


def will_to_die(holder: Holder) -> a.Ability:
    return a.Ability(
        "will to die",
        (a.EndEffects((QUIVERING_PALM,)), a.SavingThrow("fort", on_fail=(a.Slay(),))),
        affects=(a.IsOneOf((QUIVERING_PALM,)),),
        tags=("death",),
        dc=_monks_dc(holder.level, holder),
        text="The monk sets off a quivering palm.",
    )


def wholeness_of_body(holder: Holder) -> a.Ability:
    return a.Ability(
        "wholeness of body",
        (a.Invoke(a.SPEND, outcomes=(a.Cure(_A_LEVEL),)),),
        limit=a.Limit(2 * holder.effective_level),
        affects=(a.IsOneOf(("self",)),),
        harmless=True,
        text="The monk heals what the wound needs, or the amount that you give.",
    )


def abundant_step(holder: Holder) -> a.Ability:
    text = f"The monk moves as by dimension door, at caster level {holder.level // 2}."
    return a.Ability("abundant step", limit=a.Limit(1), text=text)


def empty_body(holder: Holder) -> a.Ability:
    ethereal = a.BeginEffect(lasts=Span(_A_LEVEL, ROUND), traits=("ethereal",))
    return a.Ability(
        "empty body",
        (a.Invoke(a.SPEND, outcomes=(ethereal,)),),
        limit=a.Limit(holder.level),
        harmless=True,
        text="The monk is ethereal for the number of rounds that you give.",
    )


# Paladin


def smite_evil(holder: Holder) -> a.Ability:
    modifiers = (
        *_bonus(max(0, holder.cha), "untyped", "attack"),
        *_bonus(_A_LEVEL, "untyped", "damage"),
    )
    return a.Ability(
        "smite evil",
        (a.BeginEffect(modifiers=modifiers),),
        trigger="smite",
        limit=a.Limit(holder.steps),
        affects=(a.IsOneOf(("evil",)),),
        level=holder.level,
        text="Add the word smite to a melee attack.",
    )


def lay_on_hands(holder: Holder) -> a.Ability:
    return a.Ability(
        "lay on hands",
        (a.Invoke(a.SPEND, outcomes=(a.Cure(_A_LEVEL, "positive"),)),),
        limit=a.Limit(holder.effective_level * max(0, holder.cha)),
        aim=a.Aim(),
        harmless=True,
        targets=Scaled("1"),
        text="It heals what the wound needs, or the amount that you give. It harms the undead.",
    )


def aura_of_courage(_: Holder) -> a.Ability:
    modifiers = _bonus(4, "morale", "saves", against="fear")
    return a.Ability(
        "aura of courage",
        (a.BeginEffect(modifiers=modifiers, ends_on=("fight-end", "user-gone")),),
        harmless=True,
        area=True,
        text="It helps allies within 10 ft. Use uncond for one who moves away.",
    )


def remove_disease(holder: Holder) -> a.Ability:
    return a.Ability(
        "remove disease",
        (a.EndEffects(("diseased",)),),
        limit=a.Limit(holder.steps, "week"),
        harmless=True,
        targets=Scaled("1"),
        text="It cures every disease, as the spell does.",
    )


def _for_anyone(ability: a.Ability, name: str = "") -> a.Ability:
    outcomes = tuple(each for each in ability.outcomes if each != _ONCE_A_FIGHT)
    return replace(ability, name=name or ability.name, outcomes=outcomes, limit=None, level=None)


# What the GM can apply to any creature, or give to one by name.
APPLIABLE = (
    _for_anyone(rage(Holder(1))),
    _for_anyone(rage(Holder(11)), "greater rage"),
    _for_anyone(rage(Holder(20)), "mighty rage"),
    *(
        _for_anyone(song(Holder(1)))
        for song in (inspire_courage, inspire_competence, inspire_greatness, inspire_heroics)
    ),
    aura_of_courage(Holder(3)),
)
