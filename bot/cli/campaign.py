"""`hivepost simulate campaign`"""

import json
from typing import Annotated, Any

import typer

from bot.cli.groups import AsJson, simulate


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
    else:
        _print(vars(chronicle))


def _print(summary: dict[str, Any]) -> None:
    counts = (summary["turns"], *(len(summary[key]) for key in ("absences", "confrontations", "annexations")))
    typer.echo("Turns: {}. Absences: {}. Confrontations: {}. Annexations: {}.".format(*counts), nl=False)
    typer.echo(f" Battles: {summary['battles']}.")
    typer.echo(f"{'Gang':<10} {'Rating':>7} {'Territories':>12} {'Wins':>5}  Temperament")
    for row in summary["standings"]:
        typer.echo("{gang:<10} {rating:>7,} {territories:>12} {wins:>5}  {temperament}".format(**row))
