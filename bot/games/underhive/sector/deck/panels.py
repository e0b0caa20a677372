"""/sector events: what is running, who has won objectives, and for the GM, what comes next."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import Context
from bot.games.underhive.sector.deck import actions
from bot.games.underhive.sector.maps.pages import map_button
from bot.games.underhive.words import name_of
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Select, SelectOption, Style, lines
from bot.ui.rendering import render_reply
from bot.ui.text import escape, small
from rules.underhive.sector.cards import wording
from rules.underhive.sector.cards.records import in_play, is_on, objectives_won
from rules.underhive.sector.deck import drawing


def running(ctx: Context, *, objectives_only: bool = False) -> list[str]:
    """Return a line for each event that is running."""
    return [
        f"**{escape(card.name)}**, until turn {played.last} ends. "
        + escape(wording.effects(card, ctx.catalogue, ctx.named(played.gang or 0) or "", played.spot))
        for played, card in in_play(ctx)
        if card.goal or not objectives_only
    ]


class ShowEvents(Page, tag="ShowEvents"):
    def show(self, ctx: Context) -> Message:
        won = [f"{name_of(ctx, gang)} {count}" for gang, count in objectives_won(ctx).most_common()]
        text, controls = _for_the_gm(ctx) if ctx.is_gm else ("", [])
        body = lines(
            "### Events",
            running(ctx) or ("None is running." if is_on(ctx) else ""),
            "" if is_on(ctx) else "Events are off.",
            f"**Objectives won** {' · '.join(won)}" if won else "",
            text,
        )
        return Message(body, [*controls, *map_button(ctx)])


def _for_the_gm(ctx: Context) -> tuple[str, list[Button | Select]]:
    if not is_on(ctx):
        return "", [Button("Turn events on", actions.SwitchDeck(on=True), Style.GO)]
    off = Button("Turn events off", actions.SwitchDeck(on=False))
    if not ctx.viewer.all_seeing:
        return small("You play, so you get no preview. If you choose the next event, all are told."), [off]
    card = drawing.upcoming(ctx)
    others = [each for each in drawing.remaining_for_next(ctx) if each != card]
    options = [SelectOption(each.key, each.name, each.headline) for each in others[:SELECT_LIMIT]]
    swap = Select("Swap it for…", actions.ChooseNextCard(), options)
    if card is None:
        return "The next event has yet to be drawn.", [swap, Button("Draw it", actions.VetoNextCard()), off]
    preview = lines(
        f"### Next: {escape(card.name)}",
        escape(wording.sentence(card)),
        escape(wording.effects(card, ctx.catalogue)),
        small("Only you can see this. Its gang and hex are picked as the turn opens."),
    )
    return preview, [swap, Button("Veto", actions.VetoNextCard(card.key), Style.DANGER), off]


@case_of(render_reply)
def reply_to_deck_change(
    action: actions.ChooseNextCard | actions.VetoNextCard, ctx: Context
) -> Message | None:
    return ShowEvents().show(ctx) if ctx.viewer.all_seeing else None
