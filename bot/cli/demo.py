"""`hivepost demo`."""

import sys
from typing import Annotated

import typer

from bot.cli.groups import app


@app.command()
def demo(
    browser: Annotated[
        bool | None, typer.Option(help="Then serve a page to play in.", show_default="at a terminal")
    ] = None,
) -> None:
    """Watch a short campaign on a simulated Discord. It needs no token, and keeps nothing."""
    from bot.demo.show import main

    raise typer.Exit(main(browser=sys.stdin.isatty() and sys.stdout.isatty() if browser is None else browser))
