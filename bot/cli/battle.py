"""`hivepost simulate battle` and `hivepost odds river`."""

import json
from typing import Annotated

import typer

from bot.cli.groups import AsJson, odds, print_odds, simulate
from rules.errors import Refusal

LIQUIDS = "harmless, boiling, sewage, chemical, boiling_chemical or burning_sewage"


@simulate.command()
def battle(
    fighters: Annotated[int, typer.Option(help="Fighters on each side.")] = 10,
    seed: Annotated[int, typer.Option(help="The same seed plays the same battle.")] = 1,
    river: Annotated[str, typer.Option(help=f"One of {LIQUIDS}; or rolled.")] = "",
    current: Annotated[str, typer.Option(help="none, weak, medium, strong or rolled.")] = "none",
    scenario: Annotated[str, typer.Option(help="Such as gang_fight, raid or purge.")] = "gang_fight",
    field: Annotated[str, typer.Option(help="random, or a ready-made field such as foundry.")] = "random",
    as_json: AsJson = False,
) -> None:
    """Play a mapped battle between two players who plan ahead, and count how often it waits for them."""
    from rules.underhive.battle.setup.staging import Setup
    from rules.underhive.battle.simulation.running import simulate

    setup = Setup(scenario, field, river=river, current=current)  # type: ignore[arg-type]
    report = simulate(fighters, seed, setup)
    if as_json:
        typer.echo(json.dumps(report._asdict()))
        return
    typer.echo(f"{f'{report.winner} wins' if report.winner else 'A draw'} in round {report.rounds}.")
    typer.echo(f"Play waited for a person {report.waits} times; by hand, {report.waits_by_hand} times.")
    typer.echo(f"A default settled {report.defaulted:.1%} of {report.turns} turns.")


@odds.command()
def river(
    kind: Annotated[str, typer.Option(help=f"One of {LIQUIDS}.")],
    toughness: Annotated[int, typer.Option(min=1, max=10)],
    as_json: AsJson = False,
) -> None:
    """One recovery phase in a river."""
    from rules.underhive.battle.field import liquids
    from rules.underhive.odds import of_river

    if kind not in liquids.LIQUIDS:
        raise Refusal(f"A river is {LIQUIDS}.")
    print_odds(of_river(kind, toughness), as_json)
