"""What to do next in a Necromunda campaign, by role and by phase."""

from bot.features.guides import STORY_FOR_GMS, STORY_FOR_PLAYERS, Advice
from bot.features.story.views import join_button
from bot.games.underhive import lookup
from bot.games.underhive.battles.lookup import battle_here
from bot.games.underhive.battles.panels import ShowBattle
from bot.games.underhive.context import Context
from bot.games.underhive.gangs.roster import ListGangs, ShowGang
from bot.games.underhive.guide.actions import TakeReadyGang
from bot.games.underhive.guide.views import first_fight_button
from bot.games.underhive.sector.maps.pages import map_button
from bot.ui.messages import Button, Style
from bot.ui.text import escape
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Party
from rules.underhive.sector.records import Phase, current_turn

Lines = tuple[str, ...]

FOR_NEWCOMERS = (
    "`/quickstart gang` gives you an armed gang, named as you like",
    "`/character create` makes one character of your own",
    "`/gang create hired:True` gives you 1,000 credits to hire with",
    "`/roster import` reads a gang from your club's sheet",
)
IN_BATTLE = (
    "`/shoot`, `/melee` and `/power` each settle a whole attack",
    "`/move` walks, runs or braces",
    "`/plan` gives your next turn ahead, so that nobody waits for you",
    "`/battle hide` and `/battle overwatch` lie in wait",
)
# The first line of each is the next step. None is story play.
FOR_PLAYERS: dict[Phase | None, Lines] = {
    None: (
        "Post in character, and roll when it matters.",
        *STORY_FOR_PLAYERS,
        "`/battle start` calls for a fight",
        "`/character shop` buys and sells, and `/downtime` runs an errand",
    ),
    "assessment": (
        "Give your orders. A gang that gives no word gets the absence D12.",
        "`/orders` has your report, trade and orders, and can suggest them",
        "`/sector events` lists this turn's prizes and hazards",
        "`/ask` puts a question to the GM, and has your news",
        "`/away` leaves standing orders",
    ),
    "movement": (
        "Orders are taking effect, and nothing is asked of you.",
        "`/orders` shows yours, and `/map` where everyone is",
    ),
    "action": (
        "Fight your battles, then say that you are done.",
        "`/confront` settles a fight for a hex, here or on a real table",
        "`/battle start` calls for any other fight",
        "`/orders done:True` ends your phase",
    ),
    "consolidation": (
        "Read your report, spend your credits, then say that you are done.",
        "`/orders` has the report",
        "`/trade` has rare offers, the surgeon and captives",
        "`/character shop` and `/gang hire` spend",
        "`/advance` rolls an advance",
    ),
}
TIMING = "`/gm advance` closes the phase now, and `/gm extend` gives more time"
FOR_GMS: dict[Phase | None, Lines] = {
    None: (
        "Players join with `/quickstart gang`. Run a story for as long as you like.",
        *STORY_FOR_GMS,
        "`/battle start` starts a fight, and `/field import` adds your own map",
        "`/gm advance` starts a season, and `/gang bot` adds rivals",
        "`/sector` changes the map, and `/houserules` the rules",
    ),
    "assessment": (
        "Gangs are giving orders, and /todo shows who is late.",
        "`/sector questions` has their questions, and `/sector brief` gives news",
        "`/sector events` has the event deck, and `/gang bot` adds rivals",
        TIMING,
    ),
    "movement": ("Nothing is asked of the players.", "`/gm advance` opens Action"),
    "action": (
        "Gangs are fighting, and /todo shows who is late.",
        "`/confront` starts or rules on a fight for a hex",
        TIMING,
    ),
    "consolidation": (
        "Gangs are trading and advancing, and /todo shows who is late.",
        "`/gm advance` opens the next turn now",
    ),
}
FIXES = "`/gm undo` takes back a slip, and `/gm edit` changes any fact"


def advise(ctx: Context) -> Advice:
    turn, battle, gangs = current_turn(ctx), battle_here(ctx), lookup.my_gangs(ctx)
    phase = turn.phase if turn else None
    moment = f"turn {turn.number}, {turn.phase.title()}" if turn else "story play"
    all_gangs = Button("Gangs", ListGangs())
    if not (gangs or ctx.is_gm):
        if ctx.all(Party):
            return Advice(moment, "Press Join, and choose a class and a name.", (), [join_button()])
        ready = Button("Take a ready gang", TakeReadyGang(), Style.MAIN)
        return Advice(moment, "You need someone to play.", FOR_NEWCOMERS, [ready, all_gangs])
    # A campaign that lives in single threads fights its battles in them too.
    if battle and not battle.over and (ctx.lane == battle.scene or not ctx.campaign.channel):
        return _in_battle(ctx, battle)
    step, *commands = (*FOR_GMS[phase], FIXES) if ctx.is_gm else FOR_PLAYERS[phase]
    if ctx.is_gm and not turn and ctx.all(Party):
        step = "Players press Join. Open a scene, and tell the story."
    if ctx.is_gm and turn and gangs:
        step, *commands = FOR_PLAYERS[phase]
        commands += [TIMING, FIXES]
    if not ctx.is_gm and not lookup.my_fighters(ctx):
        command = "`/gang hire`" if gangs[0].hired else "`/character create`"
        step = f"You have no fighter to play. Add one with {command}."
        commands = commands if turn else []
    roster = Button("My gang", ShowGang(gangs[0].id)) if gangs else all_gangs
    return Advice(moment, step, commands, [*first_fight_button(ctx), roster, *map_button(ctx)])


def _in_battle(ctx: Context, battle: Battle) -> Advice:
    gm = ("`/gm correct` replays an attack with the right range or cover", "`/battle end` ends it", FIXES)
    extra = gm if ctx.is_gm else ("`/battle autopilot` plays for you, and `/battle bottle` gives up",)
    return Advice(
        f"{escape(battle.name)}, round {battle.round}",
        "When you are called, press Take turn, or type a command.",
        [*IN_BATTLE, *extra],
        [Button("Battle", ShowBattle(battle.id), Style.MAIN)],
    )
