"""The private pages that show the whole field, and a replay."""

from bot.games.underhive.battles.field.picture import picture
from bot.games.underhive.battles.field.replay import replay
from bot.games.underhive.battles.lookup import find_battle
from bot.games.underhive.context import Context
from bot.games.underhive.words import river_words
from bot.runtime.threads import in_thread
from bot.store.history import History
from bot.ui.messages import Button, Message, Page, lines
from bot.ui.text import escape, small
from rules.errors import Refusal
from rules.underhive.battle.setup import editing
from rules.underhive.battle.state.records import Battle

KEY = (
    "Barrels are partial cover (5+), and crates heavy (4+). Gantries have striped edges, and yellow ladders. "
    "An orange bar is a shut door, and green posts an open one. "
    "A dark token loses a turn, a crossed one is Down, and a dashed one is hidden. Each drop is a wound."
)


def picture_buttons(battle: Battle) -> list[Button]:
    """Return the buttons that go under a public picture."""
    if battle.battlefield is None:
        return []
    again = Button("Replay the battle" if battle.over else "Replay", ShowReplay(battle.id, battle.over))
    return [Button("Whole field", ShowField(battle.id)), again]


class ShowField(Page, tag="ShowField"):
    battle: int | None = None

    def show(self, ctx: Context) -> Message:
        battle = find_battle(ctx, self.battle)
        editing.battlefield(ctx, battle)
        river = small(f"A {river_words(battle.river)}.") if battle.river else None
        return Message(lines(f"### {escape(battle.name)}", river, small(KEY)), upload=picture(ctx, battle))


class ShowReplay(Page, tag="ShowReplay"):
    """Show a replay of the `whole` battle, or else of the last finished round and this one so far."""

    long = True

    battle: int
    whole: bool = False

    async def open(self, ctx: Context, history: History) -> Message:
        battle = find_battle(ctx, self.battle)
        editing.battlefield(ctx, battle)
        first = 1 if self.whole else max(1, battle.round - 1)
        entries = await history.in_scene(ctx.viewer, str(battle.scene))
        if (animation := await in_thread(replay, ctx, battle, entries, first)) is None:
            if first == 1:
                raise Refusal("Nobody has been seen to move or attack, so there is nothing to replay.")
            return await ShowReplay(battle.id, whole=True).open(ctx, history)
        rounds = f"Round {first}" if first == battle.round else f"Rounds {first} to {battle.round}"
        more = [Button("From the start", ShowReplay(battle.id, whole=True))] if first > 1 else []
        return Message(
            lines(f"### {escape(battle.name)}", small(f"{rounds}, as you saw it.")), more, animation
        )
