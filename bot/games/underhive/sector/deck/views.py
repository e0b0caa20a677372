"""How events, their prizes and the moves of the authorities read."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import View
from bot.ui.messages import lines
from bot.ui.rendering import render_event
from bot.ui.text import count, escape, small
from rules.underhive.catalogue import Card
from rules.underhive.sector.cards import wording
from rules.underhive.sector.deck import dealing, drawing, effects, patrols, prizes


def _card(view: View, key: str) -> Card:
    """Return an event's card, or a placeholder if house rules have since removed it."""
    return view.ctx.catalogue.events.get(key) or Card(key, "An event since removed")


@case_of(render_event)
def show_card_played(event: dealing.CardPlayed, view: View) -> str:
    card, gang = _card(view, event.card), view.ctx.named(event.gang or 0) or ""
    does = escape(wording.effects(card, view.ctx.catalogue, gang, event.spot, continued=event.continued))
    # The dice that placed it are for the log.
    view.dice_shown = view.live
    if event.continued:
        left = "ending this turn" if event.turns_left == 1 else f"{event.turns_left} turns left"
        return small(f"**{escape(card.name)}**, {left}. {does}")
    story = escape(wording.sentence(card, gang, event.spot))
    lasts = f" Lasts {count(event.turns_left, 'turn')}." if event.turns_left > 1 else ""
    return lines(f"**{escape(card.name)}.** {story}", small(does + lasts) if does else "")


@case_of(render_event)
def show_card_effect(
    event: effects.FightersAfflicted | effects.HazardSpread | prizes.PrizeWon | patrols.ForceMoved, view: View
) -> str:
    match event:
        case effects.FightersAfflicted():
            view.dice_shown = view.live
            fate = "In the cells" if event.jailed else "Struck down"
            return small(f"{fate}: {view.names(event.fighters)}.")
        case effects.HazardSpread():
            loss = f", which {view.name(event.owner)} loses until it ends" if event.owner else ""
            return small(f"It spreads to **{event.spot}**{loss}.")
        case prizes.PrizeWon():
            card = _card(view, event.card)
            prize = escape(wording.reward(card, view.ctx.catalogue))
            return f"**{view.name(event.gang)} wins an objective.** {escape(card.name)} pays {prize}."
        case patrols.ForceMoved():
            hunt = f", on the trail of {view.name(event.quarry)}" if event.quarry else ""
            return small(f"{view.name(event.gang)}: now in **{event.spot}**{hunt}.")


@case_of(render_event)
def show_deck_event(
    event: drawing.DeckSwitched | drawing.NextCardSet | drawing.CardVetoed, view: View
) -> str:
    match event:
        case drawing.DeckSwitched(on=True):
            return f"{view.author} turns events on. One is dealt as each turn opens."
        case drawing.DeckSwitched():
            return f"{view.author} turns events off. Any that are running go on to their end."
        case drawing.CardVetoed():
            return f"{view.author} vetoes the next event."
        case drawing.NextCardSet(chosen=True):
            return f"{view.author}, as GM, chooses the next event: {escape(_card(view, event.card).name)}."
        case drawing.NextCardSet():
            name = escape(_card(view, event.card).name) if event.card else "none"
            return f"The next event is drawn: {name}."
