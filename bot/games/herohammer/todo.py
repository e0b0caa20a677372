"""What a hero may still do out of turn: take a held action, or spend Heroic Action Points."""

from collections.abc import Iterator

from bot.features.guides import TodoItem
from bot.games.herohammer.play.actions import TakeOffer
from bot.games.herohammer.play.views import gain_text
from bot.party import access
from bot.party.fight_views import ShowEncounter
from bot.party.party_game import THIS_GAME
from bot.store.context import CampaignContext
from bot.ui.messages import Button
from bot.ui.text import escape
from rules.herohammer import hero_actions
from rules.herohammer.hero_actions import LatestAction
from rules.herohammer.heroes import Hero


def waiting(ctx: CampaignContext) -> Iterator[TodoItem]:
    own = {each.id: each for each in access.own_sheets(ctx) if isinstance(each, Hero)}
    for hero in own.values():
        if hero.holding and hero.encounter and not hero.trouble:
            text = f"{escape(hero.name)} holds an action until the next Phase. `/hero attack` uses it now."
            yield TodoItem(text, Button("Fight", ShowEncounter(THIS_GAME, None, hero.encounter)))
    for latest in ctx.all(LatestAction):
        for offer in hero_actions.open_offers(ctx, latest):
            chance = offer.opening
            if chance.hero in own and not offer.ally:
                use = "turn a hit" if chance.use == "dcv" else "change a roll"
                gain = escape(gain_text(chance, chance.needed))
                text = f"{escape(own[chance.hero].name)} can still {use} with {gain}, until play moves on."
                spend = Button(f"Spend {chance.needed} HAP", TakeOffer(latest.id, offer.index, ally=False))
                yield TodoItem(text, spend)
