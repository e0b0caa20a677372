"""How rolls and dice secrets read."""

from bot.store.seals import Sealed, Unsealed
from bot.table.rolls.actions import DiceRolled
from bot.table.rolls.replaying import replay
from bot.ui.telling import Voice, tell
from bot.ui.text import escape, small
from rules.dice import Rolled, ScriptedDice, note_on


def roll_text(who: str, rolled: Rolled, reason: str, *, secret: bool) -> str:
    first, newline, rest = rolled.markdown(escape).partition("\n")
    because = f" · {escape(reason)}" if reason else ""
    text = f"{who} {'secretly rolls' if secret else 'rolls'} {first}{because}{newline}{rest}"
    return f"{text}\n{small(escape(note))}" if (note := note_on(reason)) else text


@tell.register
def _(event: DiceRolled, voice: Voice) -> str:
    voice.dice_shown = True
    typed, _, reason = voice.told.words.partition("\n")
    faces = ScriptedDice(*(face for each in voice.told.rolls for face in each.faces))
    rolled, words = replay(event.bare, typed, event.notation, faces)
    reason = " · ".join(filter(None, (words, reason)))
    return roll_text(voice.author, rolled, reason, secret=voice.told.audience is not None)


@tell.register
def _(event: Sealed, voice: Voice) -> str:
    return small(f"{'Hidden dice' if event.hidden else 'Dice'} seal {event.seal}: {event.digest}")


@tell.register
def _(event: Unsealed, voice: Voice) -> str:
    return small(f"Seal {event.seal} is opened. Its secret was {event.secret}")
