"""`hivepost roll` and `hivepost odds dice`."""

import sys
from typing import Annotated

import typer

from bot.cli.groups import AsJson, app, odds, print_odds

Notation = Annotated[list[str], typer.Argument(help="Such as 2d6+1, d66 or 4d6kh3.", show_default=False)]

# A minus sign in the notation is not an option.
_ALLOW_MINUS = {"ignore_unknown_options": True}


@app.command(context_settings=_ALLOW_MINUS)
def roll(expression: Notation) -> None:
    """Roll dice."""
    from rules import dice

    typer.echo(dice.roll(" ".join(expression)))


@odds.command("dice", context_settings=_ALLOW_MINUS)
def odds_dice(expression: Notation, as_json: AsJson = False) -> None:
    """The chance of each total."""
    from rules.dice import chances

    found = chances(" ".join(expression))
    sys.set_int_max_str_digits(0)
    for note in found.notes:
        typer.echo(note, err=True)
    notes = {} if found.exact else {"trials": found.trials}
    if not found.exact:
        typer.echo(f"Too many cases to count, so this is from {found.trials:,} trials.", err=True)
    print_odds({str(total): chance for total, chance in found.outcomes.items()}, as_json, **notes)
