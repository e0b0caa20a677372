"""Random play through the real bot. A seed decides the game, every step and every die.

    python -m tests.random_play.running SEEDS

SEEDS is one or more of `7` and `0-99`.
"""

import asyncio
import logging
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import delete

from bot.app import load_features
from bot.demo.simulator import open_simulated_server
from bot.store import models
from bot.store.database import connect
from bot.store.embedded import postgres
from rules.dice import KeyedDice
from tests.random_play import audits
from tests.random_play.openings import OPENINGS, keep_going
from tests.random_play.player import RandomPlayer
from tests.random_play.table import Complaints, Table

# By the seed's last digit. Seasons and battles have the most rules, and so come up twice.
KINDS = [*OPENINGS, "season", "battle"]
STEPS_A_SEED = 300
_STEPS_BETWEEN_RELOADS, _STEPS_SHOWN = 20, 12


async def play(engine, seed, steps, outcomes):
    """Play one campaign, and count what came of each step in `outcomes`."""
    kind, dice, complaints = KINDS[seed % len(KINDS)], Random(f"dice {seed}"), Complaints()
    async with engine.begin() as connection:
        await connection.execute(delete(models.campaigns))
        await connection.execute(delete(models.memos))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(KeyedDice, "draw", lambda _, many, sides: [dice.randint(1, sides) for _ in range(many)])
        patch.setattr(logging.getLogger("bot"), "handlers", [complaints])
        async with open_simulated_server(engine) as stage:
            table = Table(stage, complaints)
            try:
                await _play(table, Random(seed), OPENINGS[kind], steps)
            except Exception as error:
                heading = f"Seed {seed} ({kind}) failed at step {len(table.steps)}, after:"
                error.add_note("\n  ".join([heading, *table.steps[-_STEPS_SHOWN:]]))
                raise
            finally:
                outcomes.update(table.outcomes)


async def _play(table, random, opening, steps):
    await opening.begin(table, random, opening)
    player = RandomPlayer(table, random, opening.system, opening.favourites)
    while len(table.steps) < steps:
        for _ in range(_STEPS_BETWEEN_RELOADS):
            await player.step()
        running = await table.stage.bot.store.campaigns_in(table.stage.guild.id)
        if table.campaign not in [each.id for each in running]:
            return
        await audits.check_reload(table)
        await keep_going(table, random, opening)
    if gm := await table.present_gm():
        await audits.check_export(table, gm)
        await audits.end_everything(table, gm, random, opening.group)
    await audits.check_reload(table)
    await audits.check_log(table)


async def main(seeds):
    """Return the seeds that failed."""
    load_features()
    outcomes, failed = Counter(), []
    with tempfile.TemporaryDirectory() as folder:
        async with postgres(Path(folder)) as url, connect(url) as engine:
            for seed in seeds:
                try:
                    await play(engine, seed, STEPS_A_SEED, outcomes)
                except Exception:
                    failed.append(seed)
                    traceback.print_exc()
                totals = f"{outcomes.total()} steps {dict(outcomes)} in {time.process_time():.0f} s of CPU"
                print(f"After seed {seed}: {totals}. Failed: {failed or 'none'}", flush=True)
    return failed


def _seeds(spans):
    for span in spans:
        first, _, last = span.partition("-")
        yield from range(int(first), int(last or first) + 1)


if __name__ == "__main__":
    sys.exit(bool(asyncio.run(main(_seeds(sys.argv[1:])))))
