"""`hivepost doctor`"""

import typer

from bot.cli.groups import app


@app.command()
def doctor() -> None:
    """Check the database, the token, permissions and stuck posts. A fault gives the exit status 1."""
    from bot.host.doctor import main

    raise typer.Exit(main())
