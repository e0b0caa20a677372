"""How many visits a battle takes: `python -m benchmarks.pace bot|rules [BATTLES] [FIRST_SEED]`.

Two players of ten fighters come only when they are called, and do one thing each time. The first time, that
is `/plan` with `ORDERS`, and afterwards it is a tap on Same again. A visit stalls if the battle still waits
for the same fighter's turn. `bot` plays through the real bot, and `rules` gives the rules the same plan.
"""

import asyncio
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from uuid import uuid4

from sqlalchemy import delete

from bot.app import load_features
from bot.demo.simulator import open_simulated_server
from bot.features.campaigns.actions import CampaignRenamed
from bot.games.underhive.battles.plans.phrases import PlanParser
from bot.store import models
from bot.store.context import Caller
from bot.store.database import connect
from bot.store.embedded import postgres
from bot.store.store import Draft
from rules.dice import RandomDice
from rules.play import Play
from rules.state import State
from rules.underhive.battle.field.locations import LOCATIONS
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation import gangs
from rules.underhive.battle.state.actors import everyone
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import standard
from rules.underhive.records import Fighter

ORDERS = "shoot, else advance and shoot, else charge, else advance"
FIELDS = ("random", *LOCATIONS)
PER_SIDE = 10
MOST_ROUNDS = 40


class ThroughRules:
    """One battle, with seeded dice and no bot."""

    def __init__(self, field, seed):
        self.game = game = Play(State(), standard(), 0, RandomDice(seed), RandomDice(~seed))
        game.after_answer = flow.resume
        fighters = [each for name in ("Red", "Blue") for each in gangs.usual(game, name, PER_SIDE)]
        self.id = starting.start(game, fighters, setup=Setup(field=field, seed=seed)).id

    async def look(self):
        return self.game

    async def visit(self, player):
        battle = self.game.get(Battle, self.id)
        own = [each.fighter for each in everyone(self.game, self.id) if each.fighter.player == player]
        given = PlanParser(self.game, battle).plans(ORDERS, own)
        flow.plan(self.game, battle, {fighter.id: plan for fighter, plan in given.items()})


class ThroughBot:
    """One battle, in a campaign of its own. Only the gangs are made behind the bot's back."""

    def __init__(self, server):
        self.server, self.store = server, server.bot.store
        self.gm, self.seats, self.planned = server.seat("GM", moderator=True), {}, set()

    async def start(self, field, seed):
        await self.gm.run("campaign create", name=f"Pace {seed}")
        self.campaign = (await self.store.campaigns_in(self.server.guild.id))[-1].id
        await self.store.write(Caller(str(uuid4()), self.gm.actor.id, campaign=self.campaign), self._found)
        await self.gm.run("battle start", gangs="Red, Blue", name="The fight", field=field, seed=seed)
        self.server.here = self.server.thread("The fight")
        [self.id] = [each.id for each in (await self.look()).all(Battle)]

    async def _found(self, ctx, history):
        for name in ("Red", "Blue"):
            seat = self.server.seat(name)
            player = ctx.enrol(seat.actor.id)
            gangs.usual(ctx, name, PER_SIDE, player)
            self.seats[player.id] = seat
        ctx.emit(CampaignRenamed(), words=ctx.campaign.name)
        return Draft([])

    async def look(self):
        return await self.store.look(self.campaign)

    async def visit(self, player):
        """The first round's calls have no Same again, so there she types the plan."""
        if player in self.planned and (await self.look()).get(Battle, self.id).round > 1:
            await self.seats[player].press("Same again")
        else:
            await self.seats[player].run("plan", orders=ORDERS)
        self.planned.add(player)


async def fight(table):
    """Play to the end or the first stall. Rounds are counted in full, the last one too."""
    visits, waited_for = 0, None
    while not (battle := (state := await table.look()).get(Battle, table.id)).over:
        stalled = waited_for == (battle.round, battle.up[0]) or any(
            state.get(Combatant, id).setback for id in battle.up
        )
        if stalled or battle.round > MOST_ROUNDS:
            ending = "stalled" if stalled else "unfinished"
            return Counter({"battles": 1, "rounds": battle.round, "visits": visits, ending: 1})
        visits, waited_for = visits + 1, (battle.round, battle.up[0])
        await table.visit(state.get(Fighter, battle.up[0]).player)
    return Counter(battles=1, rounds=battle.round, visits=visits)


async def through_rules(battles):
    for field, seed in battles:
        yield field, seed, await fight(ThroughRules(field, seed))


async def through_bot(battles):
    with tempfile.TemporaryDirectory() as folder:
        async with postgres(Path(folder)) as url, connect(url) as engine:
            for field, seed in battles:
                async with engine.begin() as connection:
                    for kept in (models.campaigns, models.memos):
                        await connection.execute(delete(kept))
                async with open_simulated_server(engine) as server:
                    table = ThroughBot(server)
                    await table.start(field, seed)
                    yield field, seed, await fight(table)


async def main(through, battles=200, first=0):
    load_features()
    wanted = [(FIELDS[seed % len(FIELDS)], seed) for seed in range(first, first + battles)]
    totals, worst = defaultdict(Counter), 0
    async for field, seed, tally in {"bot": through_bot, "rules": through_rules}[through](wanted):
        totals[field] += tally
        worst = max(worst, tally["visits"] / tally["rounds"])
        if tally["stalled"] or tally["unfinished"]:
            print(f"seed {seed} on {field}: {dict(tally)}")
    for field, tally in (*totals.items(), ("all", sum(totals.values(), Counter()))):
        print(
            f"{field}: {tally['battles']} battles of {tally['rounds'] / tally['battles']:.1f} rounds, "
            f"{tally['visits'] / tally['rounds']:.2f} visits a round, {tally['stalled']} stalled, "
            f"{tally['unfinished']} unfinished"
        )
    print(f"The worst battle took {worst:.2f} visits a round.")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], *map(int, sys.argv[2:])))
