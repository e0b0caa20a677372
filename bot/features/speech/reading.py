"""A recorded post as its readers get it: who speaks, the prose with its results, and the dice behind them."""

import re
from contextlib import suppress

from bot.features.rolls.replaying import replay
from bot.features.speech import prose
from bot.features.speech.actions import Spoke
from bot.store.context import CampaignContext
from bot.ui.text import escape
from rules import former_names, names
from rules.dice import Rolled, ScriptedDice, roll
from rules.errors import Refusal
from rules.play import RecordedEvent
from rules.value import Value

NARRATOR, GONE = "Narrator", "(words removed)"
_FIRST_BOLD = re.compile(r"\*\*(.+?)\*\*")


class Speech(Value):
    """A post to show. `name` is plain text. `prose` is Markdown with stored mentions, or empty if removed."""

    name: str
    prose: str
    dice: str


def read(ctx: CampaignContext, event: Spoke, recorded: RecordedEvent, seq: int | None = None) -> Speech:
    alias, said = event.alias_and_prose(recorded.words)
    if event.speaker:
        name = former_names.name_after(ctx, event.speaker, seq) or "(undone)"
    else:
        name = (alias or "Someone") if event.aliased else NARRATOR
    if not event.markdown:
        return Speech(name, escape(said), "")
    if not event.dice:
        return Speech(name, said, "")
    shown = [each.markdown(escape) for each in _replayed(event, recorded, prose.rolls_in(said))]
    results = (found[1] if (found := _FIRST_BOLD.search(each)) else "?" for each in shown)
    hidden = dict(enumerate(prose.spoilered_rolls(said)))
    dice = (f"🎲 ||{each}||" if hidden.get(at) else f"🎲 {each}" for at, each in enumerate(shown))
    return Speech(name, prose.with_results(said, results), "\n".join(dice))


def _replayed(event: Spoke, recorded: RecordedEvent, typed: list[str]) -> list[Rolled]:
    """Roll each again on its own faces, with its labels and reason while those are still stored."""
    faces = [face for each in recorded.rolls for face in each.faces]
    rolled = []
    for at, bare in enumerate(event.dice):
        dice = ScriptedDice(*faces)
        result = replay(bare, "", event.notation, dice)[0]
        with suppress(Refusal, LookupError, ValueError):
            labelled = result if typed[at] == bare else roll(names.tidy(typed[at]), ScriptedDice(*faces))
            if labelled.bare == bare:
                result = labelled
        rolled.append(result)
        faces = faces[len(faces) - len(dice.left) :]
    return rolled
