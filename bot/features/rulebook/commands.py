"""/rules"""

from discord import app_commands

from bot.core.systems import SYSTEMS
from bot.delivery.answer import Answer
from bot.delivery.interactions import respond
from bot.features.rulebook import views
from bot.features.rulebook.book import book
from bot.ui.messages import SELECT_LIMIT, Message
from bot.ui.options import Interaction, caller_of
from bot.ui.text import clip
from rules.errors import Refusal

MAIN_GAME = "underhive"


@app_commands.command(description="Look up any rule, weapon, skill or table")
@app_commands.describe(
    topic="Its name, more or less (the contents, if left out)",
    game="Which game (this campaign's, if left out)",
)
async def rules(interaction: Interaction, topic: str = "", game: str | None = None) -> None:
    async def without_buttons(answer: Answer) -> None:
        system = game or MAIN_GAME
        await answer.private(0, Message(views.look_up(book(system, None), topic.strip(), system).text))

    await respond(interaction, views.ShowRule(game, (topic,)), outside=without_buttons)


@rules.autocomplete("topic")
async def _topics(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    game = interaction.namespace.game if interaction.namespace.game in SYSTEMS else None
    try:
        async with interaction.client.store.read(caller_of(interaction)) as (ctx, _):
            found = views.book_for(ctx, game)
    except Refusal:
        found = book(game or MAIN_GAME, None)
    topics = found.search(typed) if typed.strip() else [each for each in found.topics if each.kind == "Rule"]
    return [
        app_commands.Choice(name=clip(f"{each.name} · {each.kind}", 100), value=clip(each.name, 100))
        for each in topics[:SELECT_LIMIT]
    ]
