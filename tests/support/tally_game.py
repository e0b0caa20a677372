"""The smallest game: a number that goes up."""

from discord import app_commands

from bot.core.dispatch import case_of
from bot.core.requests import Action
from bot.delivery.interactions import respond
from bot.features.guides import Advice, Guide
from bot.features.registry import Game
from bot.ui.messages import Button, Message
from bot.ui.options import Interaction, gm
from bot.ui.rendering import render_event
from rules.play import Event
from rules.state import Record


class Mark(Record, tag="TallyMark"):
    worth: int


class Counted(Event, tag="TallyCounted"):
    total: int


class Count(Action, tag="TallyCount"):
    by: int = 1

    def run(self, ctx):
        ctx.put(Mark(ctx.new_id(), self.by))
        ctx.emit(Counted(sum(each.worth for each in ctx.all(Mark))))


@case_of(render_event)
def show_counted(event: Counted, view):
    return Message(f"The tally is {event.total}.", [Button("Again", Count())])


@app_commands.command(description="Count one")
async def tally(interaction: Interaction):
    await respond(interaction, Count())


@gm.command(name="tally", description="Count several")
async def gm_tally(interaction: Interaction, by: int):
    await respond(interaction, Count(by))


class TallyGuide(Guide):
    pages = ()

    def todo_items(self, ctx):
        return ()

    def own_characters(self, ctx):
        return ()

    def advice(self, ctx):
        return Advice("counting", "Count something.", ["`/tally`"])


TALLY = Game(
    key="tally",
    name="Tally",
    command_hint="/tally",
    guide=TallyGuide(),
    packages={"tests.support": "tally_game"},
)
