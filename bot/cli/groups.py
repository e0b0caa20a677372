"""The command groups, and how their commands print odds and refusals."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from rules.errors import Refusal

LIQUIDS = "harmless, boiling, sewage, chemical, boiling_chemical or burning_sewage"
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


class _GroupThatPrintsRefusals(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            typer.echo(refusal, err=True)
            raise typer.Exit(2) from None


app = typer.Typer(cls=_GroupThatPrintsRefusals, add_completion=False, pretty_exceptions_enable=False)
odds = typer.Typer(help="Give exact chances, from the same rules that roll.", no_args_is_help=True)
simulate = typer.Typer(help="Play whole battles and campaigns, with no Discord.", no_args_is_help=True)
app.add_typer(odds, name="odds")
app.add_typer(simulate, name="simulate")


@app.callback(invoke_without_command=True)
def run(context: typer.Context) -> None:
    """A Discord bot for play-by-post campaigns. With no command, run the bot."""
    if context.invoked_subcommand is None:
        from bot.host.runner import main

        raise typer.Exit(main())


def print_odds(outcomes: Mapping[str, Fraction], as_json: bool, **notes: object) -> None:
    fractions = {name: f"{chance.numerator}/{chance.denominator}" for name, chance in outcomes.items()}
    if as_json:
        typer.echo(json.dumps({"outcomes": fractions} | notes))
        return
    width = max(map(len, outcomes))
    for name, chance in outcomes.items():
        typer.echo(f"{name.replace('_', ' '):>{width}} {float(chance):8.2%}  {fractions[name]}")
