"""Lines about manoeuvres, holds, opposed checks and turning."""

from collections.abc import Iterator

from rules.model import events as e
from rules.model.effect import Effect
from rules.model.state import State
from rules.srd.links import GRAPPLING, links_of
from rules.stats import Stats
from tracker.views.groups import listed_kin
from tracker.views.lines import Line, name_of, sentence

# What is said of a loss, and of a win.
_RESULTS: dict[e.ManoeuvreKind, tuple[str, str]] = {
    "grapple": ("{who} gets no hold on {target}", "{who} has hold of {target}"),
    "hurt": ("{who} loses the grapple check to {target}", "{who} overpowers {target}"),
    "pin": ("{who} fails to pin {target}", "{who} pins {target} for 1 round"),
    "unpin": ("{who} stays pinned", "{who} breaks the pin, but is still grappling"),
    "free": ("{who} fails to break {target}'s pin", "{who} breaks {target}'s pin on {what}"),
    "escape": ("{who} fails to escape", "{who} breaks free"),
    "climb": ("{who} fails to get out", "{who} climbs back into {target}'s mouth"),
    "attach": ("", "{who} latches on to {target}"),
    "detach": ("", "{who} pulls {target} off"),
    "swallow": ("{who} fails to swallow {target}", "{who} swallows {target}"),
    "engulf": ("", "{who} engulfs {target}"),
    "trip": ("{who} fails to trip {target}", "{who} trips {target}"),
    "stand": ("", "{who} stands up, a move action that provokes attacks of opportunity"),
    "disarm": ("{who} fails to disarm {target}", "{who} knocks {target}'s {what} away"),
    "bullrush": (
        "{who} fails to move {target}, and steps back 5 ft",
        "{who} pushes {target} back 5 ft{further}",
    ),
    "sunder": ("{who} fails to strike {target}'s {what}", "{who} strikes {target}'s {what}"),
    "overrun": ("{who} fails to get past {target}", "{who} overruns {target}"),
    "assist": (
        "{who} is no help to {what}",
        "{who} helps {what}: +2 on the next attack on {target}",
    ),
    "guard": (
        "{who} is no help to {what}",
        "{who} helps {what}: +2 AC against {target}'s next attack",
    ),
    "mount": ("", "{who} mounts {target}"),
    "dismount": ("", "{who} gets down from {target}"),
    "feint": (
        "{target} isn't fooled by {who}",
        "{target} loses Dex to AC against {who}'s next melee attack",
    ),
}
# A spell's own limbs may be one or many, so they are never the subject.
_BY_LIMBS: dict[e.ManoeuvreKind, tuple[str, str]] = {
    "grapple": ("{target} stays free of {what}", "{target} is seized by {what}"),
    "hurt": ("{target} holds off {what}", "{target} is crushed by {what}"),
    "bullrush": ("{target} stands firm against {what}", "{who} pushes {target} back {feet} ft"),
}


def lines(event: e.Event, before: State, after: State) -> Iterator[Line]:
    match event:
        case e.Manoeuvred():
            yield Line(f"{result_text(event, after)}.")
        case e.Opposed(who=who, beaten=beaten, lost_to=lost_to):
            parts = (
                f"{verb} {listed_kin(name_of(after, each) for each in others)}"
                for verb, others in (("beats", beaten), ("loses to", lost_to))
                if others
            )
            yield Line(f"{name_of(after, who)} {', and '.join(parts)}.")
        case e.TurningRolled(who=who, most_hit_dice=most):
            yield Line(f"{name_of(after, who)} can affect those of up to {max(0, most)} Hit Dice.")
        case e.EffectBegan(who=who, effect=effect) | e.EffectChanged(who=who, effect=effect):
            yield from _way_out(effect, name_of(after, who))
        case e.EffectEnded(who=who, effect=ended) if not after.creatures[who].death:
            for effect, _ in links_of(before.creatures[who], "pinned", *GRAPPLING):
                left = Stats(after.creatures[who]).conditions
                if effect.id == ended and effect.conditions[0] not in left:
                    yield Line(f"{name_of(after, who)} is no longer {effect.name}.", "good")


def result_text(event: e.Manoeuvred, state: State) -> str:
    results = _BY_LIMBS.get(event.kind) if event.who is None else None
    return (results or _RESULTS[event.kind])[event.won].format(
        who=sentence(event.what) if event.who is None else name_of(state, event.who),
        target="" if event.target is None else name_of(state, event.target),
        what=event.what,
        feet=event.feet,
        further=f", or up to {event.feet} ft by following" if event.feet > 5 else "",
    )


def _way_out(effect: Effect, name: str) -> Iterator[Line]:
    if effect.link and effect.link.role == "swallowed" and effect.points:
        armor = "" if effect.link.armor_class is None else f", at AC {effect.link.armor_class}"
        yield Line(
            f"{name} can cut a way out with {effect.points} damage "
            f"from a light slashing or piercing weapon{armor}.",
            "warning",
        )
