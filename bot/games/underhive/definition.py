"""What Necromunda adds to the bot."""

from functools import partial

from bot.features.registry import Game
from bot.games.underhive.battles.panels import battle_status
from bot.games.underhive.characters.cast import Fighters
from bot.games.underhive.chronicle.chronicler import UnderhiveChronicler
from bot.games.underhive.guide.guide import UnderhiveGuide
from bot.games.underhive.sector import reopening
from bot.games.underhive.sector.status_post import turn_status
from rules.play import Event, Play
from rules.underhive.battle.rounds import flow
from rules.underhive.catalogue import Catalogue
from rules.underhive.houserules.amending import validate_stored
from rules.underhive.houserules.records import catalogue_of
from rules.underhive.sector import turns
from rules.underhive.sector.bots import answers
from rules.underhive.sector.deck import dealing
from rules.underhive.sector.seasons import finale, renewal


def _begin(ctx: Play[Catalogue]) -> None:
    dealing.add_deck(ctx)
    renewal.set_up_first_season(ctx)


def _opens_turn(event: Event) -> bool:
    return isinstance(event, turns.PhaseOpened) and event.phase == "assessment"


GAME = Game(
    key="underhive",
    name="Necromunda",
    command_hint="/character, /gang and /battle",
    catalogue=catalogue_of,
    validate_import=validate_stored,
    begin=_begin,
    end=finale.end_early,
    is_idle=turns.is_idle,
    move_on=partial(turns.advance, by=None),
    after_answer=flow.resume,
    play_bots=answers.catch_up,
    opens_turn=_opens_turn,
    chronicler=UnderhiveChronicler,
    cast=Fighters(),
    after_undo=reopening.announce,
    guide=UnderhiveGuide(),
    status_posts={"battle": battle_status, "turn": turn_status},
    packages={
        "bot.games.underhive.battles": "actions commands panels stalls views",
        "bot.games.underhive.battles.drafts": "actions panels preview",
        "bot.games.underhive.battles.ending": "actions panels views",
        "bot.games.underhive.battles.field": "actions commands pages views",
        "bot.games.underhive.battles.field.art": "animation drawing",
        "bot.games.underhive.battles.plans": "actions commands digest giving panel views",
        "bot.games.underhive.battles.turns": "actions commands corrections views",
        "bot.games.underhive.characters": "actions commands panels renaming sheet views",
        "bot.games.underhive.gangs": "actions commands roster views",
        "bot.games.underhive.guide": "actions commands news views",
        "bot.games.underhive.houserules": "actions commands files views",
        "bot.games.underhive": "identities import_validation odds",
        "bot.games.underhive.rosters": "actions commands export views",
        "bot.games.underhive.rulings": "actions commands views",
        "bot.games.underhive.sector": "actions commands gang_pages reopening reports status_post views",
        "bot.games.underhive.sector.arbitration": "actions commands views",
        "bot.games.underhive.sector.bots": "actions commands views",
        "bot.games.underhive.sector.confrontations": "actions commands panels views",
        "bot.games.underhive.sector.deck": "actions panels views",
        "bot.games.underhive.sector.downtime": "actions commands views",
        "bot.games.underhive.sector.mail": "actions commands panels views",
        "bot.games.underhive.sector.maps": "actions commands pages picture views",
        "bot.games.underhive.sector.orders": "actions commands panels picking views",
        "bot.games.underhive.sector.seasons": "actions standings timelapse views",
        "bot.games.underhive.sector.trade": "actions commands panels views",
        "rules.underhive": (
            "advancement availability covers creation gangs injuries naming players records starter"
            " succession territory trading"
        ),
        "rules.underhive.battle.combat": "action_base declarations firing perils",
        "rules.underhive.battle.consequences": "areas",
        "rules.underhive.battle": "out_of_battle_attacks",
        "rules.underhive.battle.placement": "deployment",
        "rules.underhive.battle.rounds": "aftermath clock flow prompting",
        "rules.underhive.battle.setup": "challenges editing saved_fields starting",
        "rules.underhive.battle.state": "events orders records",
        "rules.underhive.battle.turn": "fighter_actions",
        "rules.underhive.houserules": "records",
        "rules.underhive.rosters": "arrival",
        "rules.underhive.sector.action": "authorities confrontations outcomes tabletop",
        "rules.underhive.sector.assessment": "absence away briefings conditions orders",
        "rules.underhive.sector": (
            "attendance bot_records closing hexes movement open_injuries records season_records timing turns"
        ),
        "rules.underhive.sector.bots": "joining",
        "rules.underhive.sector.cards": "records",
        "rules.underhive.sector.consolidation": "deals ending errands income markets",
        "rules.underhive.sector.deck": "dealing drawing effects patrols prizes",
        "rules.underhive.sector.land": "control exile gang_positions scouting",
        "rules.underhive.sector.maps": "map_edits setup",
        "rules.underhive.sector.seasons": "finale renewal",
    },
)
