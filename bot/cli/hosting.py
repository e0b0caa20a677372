"""`hivepost demo`, `backup`, `restore` and `doctor`."""

import sys
from pathlib import Path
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


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file or a folder. By default, the backups folder.")
    ] = None,
) -> None:
    """Save every campaign to one file. The bot may keep running."""
    from bot.host import backup_restore

    typer.echo(backup_restore.run(backup_restore.back_up(file)))


@app.command()
def restore(
    file: Annotated[Path | None, typer.Argument(help="The backup. Leave it out to list them.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the campaigns that are there, after saving them.")
    ] = False,
) -> None:
    """Put a backup back. Stop the bot first."""
    from bot.host import backup_restore

    typer.echo(backup_restore.run(backup_restore.restore(file, replace=replace)))


@app.command()
def doctor() -> None:
    """Check the database, the token, permissions and stuck posts. A fault gives the exit status 1."""
    from bot.host.doctor import main

    raise typer.Exit(main())
