"""Posts about bots that join or take over a gang, and a bot's line on its gang's sheet."""

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.context import Context, View
from bot.ui.rendering import render_event
from bot.ui.text import escape, listing
from rules.underhive.records import Gang
from rules.underhive.sector.assessment import judgement
from rules.underhive.sector.bot_records import Temperament, bot_of
from rules.underhive.sector.bots import joining
from rules.underhive.sector.records import current_turn

REPUTATIONS: dict[Temperament, str] = {
    "settler": "They want land, and more land",
    "raider": "They would sooner take a hex than find one",
    "warden": "They guard what is theirs, and pick few fights",
    "avenger": "They never forget who hit them",
    "trader": "They count credits, and hire with every one",
}


@case_of(render_event)
def show_bot_event(event: joining.BotEvent, view: View) -> str:
    ways = f"{REPUTATIONS[event.temperament]} ({event.temperament}, {event.level} bot)."
    if isinstance(event, joining.BotTookOver):
        return f"A bot now runs **{view.name(event.gang)}**. {ways}"
    house = words.of_house(view.ctx.catalogue, event.house)
    return f"**{view.name(event.gang)}** {house} move in. {ways}"


def bot_line(ctx: Context, gang: Gang) -> str | None:
    """Return a bot's line for its gang's sheet. Grudges come from public events alone."""
    bot = bot_of(ctx, gang.id)
    if bot is None:
        return None
    grudges = judgement.grudges(ctx, gang.id).most_common(3) if current_turn(ctx) else []
    foes = listing(escape(ctx.get(Gang, id).name) for id, _ in grudges)
    grudge = f" · bears a grudge against {foes}" if grudges else ""
    return f"**Bot** {bot.temperament}, {bot.level}{grudge}"
