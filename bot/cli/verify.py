"""`hivepost verify`"""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.groups import AsJson, app
from rules.errors import Refusal
from rules.names import tidy

if TYPE_CHECKING:
    from bot.features.exports.verifying import Report, SealSummary

MOST_FAULTS = 20


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="A file from /campaign export.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Recheck the dice in an exported campaign or log. A fault gives the exit status 1."""
    from bot.features.exports import files, verifying

    try:
        data = file.read_bytes()
    except OSError as error:
        raise Refusal(f"Can't read {file}: {error.strerror}.") from None
    verdict = verifying.verify(files.unpack(data, scale=10))
    if as_json:
        counts = {"checked": verdict.dice(opened=True), "unchecked": verdict.dice(opened=False)}
        typer.echo(json.dumps(counts | asdict(verdict)))
    else:
        typer.echo("\n".join(map(tidy, _report(verdict))))
    raise typer.Exit(bool(verdict.faults))


def _seal_lines(together: list["SealSummary"]) -> Iterator[str]:
    """Yield the seals of one entry, and the hash that stands for them in its post if there are several."""
    from rules.dice.thrown import joint_commitment

    for seal in together:
        state = "opened" if seal.opened else "not opened"
        kind = "Hidden dice seal" if seal.hidden else "Dice seal"
        yield f"{kind} {seal.seal} ({seal.entry}, {state}, {seal.dice:,} dice): {seal.digest}"
    if len(together) > 1:
        numbers = " and ".join(str(seal.seal) for seal in together)
        yield f"Dice seals {numbers}, as posted: {joint_commitment(*(seal.digest for seal in together))}"


def _report(verdict: "Report") -> Iterator[str]:
    yield f"{verdict.campaign}, to entry {verdict.entries}"
    for _, group in groupby(verdict.seals, lambda seal: seal.entry):
        yield from _seal_lines(list(group))
    if verdict.faults:
        yield from verdict.faults[:MOST_FAULTS]
        yield f"FAILED. Faults found: {len(verdict.faults):,}."
        return
    yield f"No fault found. Dice that match their secrets: {verdict.dice(opened=True):,}."
    if unchecked := verdict.dice(opened=False):
        yield f"Not checked, since their seal is not opened: {unchecked:,}."
    if verdict.kept:
        yield f"Not checked, since they were typed in or kept: {verdict.kept:,}."
    yield "Now compare the seals above with their posts in Discord."
