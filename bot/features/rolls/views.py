"""How rolls and dice secrets read."""

from bot.core.dispatch import case_of
from bot.features.rolls.actions import DiceRolled
from bot.features.rolls.replaying import replay
from bot.store.posts import Card
from bot.store.seals import Sealed, Unsealed
from bot.ui.messages import Message
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import escape, listing, small
from rules.dice import Rolled, ScriptedDice, note_on
from rules.dice.thrown import joint_commitment

# 128 bits, in hexadecimal digits.
POSTED_DIGITS = 32


def roll_text(who: str, rolled: Rolled, reason: str, *, secret: bool) -> str:
    first, newline, rest = rolled.markdown(escape).partition("\n")
    because = f" · {escape(reason)}" if reason else ""
    text = f"{who} {'secretly rolls' if secret else 'rolls'} {first}{because}{newline}{rest}"
    return f"{text}\n{small(escape(note))}" if (note := note_on(reason)) else text


@case_of(render_event)
def show_dice_rolled(event: DiceRolled, view: RenderContext) -> str:
    view.dice_shown = True
    typed, _, reason = view.recorded.words.partition("\n")
    reason, _, substitutions = reason.partition("\n")
    faces = ScriptedDice(*(face for each in view.recorded.rolls for face in each.faces))
    rolled, words = replay(event.bare, typed, event.notation, faces)
    reason = " · ".join(filter(None, (words, reason)))
    text = roll_text(view.author, rolled, reason, secret=view.recorded.audience is not None)
    return f"{text}\n{small(escape(substitutions))}" if substitutions else text


@case_of(render_event)
def show_sealed(event: Sealed, view: RenderContext) -> str | Message:
    """Render a seal: the first half of its digest in a post's footer, or all of it in the log."""
    name = f"{'Hidden dice' if event.hidden else 'Dice'} seal {event.seal}"
    if not view.live:
        return small(f"{name}: {event.digest}")
    # Seals that are made together share one hash, which keeps the footer short.
    digest, together = event.digest, [it.event for it in view.ctx.events if isinstance(it.event, Sealed)]
    if len(together) > 1:
        name = f"Dice seals {listing(str(each.seal) for each in together)}"
        digest = joint_commitment(*(each.digest for each in together))
    return Message("", card=Card(footer=f"{name}: {digest[:POSTED_DIGITS]}"))


@case_of(render_event)
def show_unsealed(event: Unsealed, view: RenderContext) -> str | Message:
    if not view.live:
        return small(f"Seal {event.seal} is opened. Its secret was {event.secret}")
    return Message("", card=Card(footer=f"Seal {event.seal} is opened in /log"))
