"""`hivepost simulate`"""

import json
from typing import Annotated

import typer

from bot.cli.groups import LIQUIDS, AsJson, simulate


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


@simulate.command()
def campaign(
    gangs: Annotated[int, typer.Option(min=2, max=100, help="How many gangs play.")] = 8,
    turns: Annotated[int, typer.Option(min=1, max=1000, help="How many turns. A year is 26.")] = 26,
    absent: Annotated[float, typer.Option(min=0, max=1, help="The chance that a gang misses a turn.")] = 0.2,
    seed: Annotated[int, typer.Option(help="The same seed plays the same campaign.")] = 1,
    tabletop: Annotated[bool, typer.Option(help="Make up battles' results, which is far quicker.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play a whole map campaign, by the same rules as the bot."""
    from rich.console import Console
    from rich.progress import Progress

    from rules.underhive.sector import simulation

    chronicle = simulation.Chronicle()
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Turns", total=turns)
        start = simulation.founded(gangs, seed)
        for game in simulation.play(start, turns, absent, seed, at_a_table=tabletop):
            chronicle.note(game)
            bar.update(task, completed=chronicle.turns)
    if as_json:
        typer.echo(json.dumps(vars(chronicle)))
        return
    typer.echo(
        f"Turns: {chronicle.turns}. Absences: {len(chronicle.absences)}."
        f" Confrontations: {len(chronicle.confrontations)}. Annexations: {len(chronicle.annexations)}."
        f" Battles: {chronicle.battles}."
    )
    typer.echo(f"{'Gang':<10} {'Rating':>7} {'Territories':>12} {'Wins':>5}  Temperament")
    for row in chronicle.standings:
        typer.echo("{gang:<10} {rating:>7,} {territories:>12} {wins:>5}  {temperament}".format(**row))
