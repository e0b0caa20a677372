"""`hivepost verify`, `backup` and `restore`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.groups import AsJson, app
from rules.errors import Refusal

MOST_FAULTS = 20


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="A file from /campaign export.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Recheck the dice in an exported campaign or log. A fault gives the exit status 1."""
    from bot.table.exports import files, verifying
    from rules.names import tidy

    try:
        data = file.read_bytes()
    except OSError as error:
        raise Refusal(f"Can't read {file}: {error.strerror}.") from None
    verdict = verifying.verify(files.unpack(data, scale=10))
    checked, unchecked = verdict.dice(opened=True), verdict.dice(opened=False)
    if as_json:
        typer.echo(json.dumps({"checked": checked, "unchecked": unchecked} | asdict(verdict)))
    else:
        lines = [f"{verdict.campaign}, to entry {verdict.entries}"]
        for seal in verdict.seals:
            state = "opened" if seal.opened else "not opened"
            kind = "Hidden dice seal" if seal.hidden else "Dice seal"
            lines.append(f"{kind} {seal.seal} ({seal.entry}, {state}, {seal.dice:,} dice): {seal.digest}")
        lines += verdict.faults[:MOST_FAULTS]
        if verdict.faults:
            lines.append(f"FAILED. Faults found: {len(verdict.faults):,}.")
        else:
            lines.append(f"No fault found. Dice that match their secrets: {checked:,}.")
            lines += [f"Not checked, since their seal is not opened: {unchecked:,}."] * bool(unchecked)
            lines += [f"Not checked, since they were typed in or kept: {verdict.kept:,}."] * bool(
                verdict.kept
            )
            lines.append("Now compare the seals above with their posts in Discord.")
        typer.echo("\n".join(map(tidy, lines)))
    raise typer.Exit(bool(verdict.faults))


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file or a folder. By default, the backups folder.")
    ] = None,
) -> None:
    """Save every campaign to one file. The bot may keep running."""
    from bot import safekeeping

    typer.echo(safekeeping.run(safekeeping.back_up(file)))


@app.command()
def restore(
    file: Annotated[Path | None, typer.Argument(help="The backup. Leave it out to list them.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the campaigns that are there, after saving them.")
    ] = False,
) -> None:
    """Put a backup back. Stop the bot first."""
    from bot import safekeeping

    typer.echo(safekeeping.run(safekeeping.restore(file, replace=replace)))
