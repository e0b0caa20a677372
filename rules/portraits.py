"""The picture of a model or a character."""

from rules.references import Owner, SafeText
from rules.state import Attached, State


class Portrait(Attached, tag="Portrait"):
    """`image` is a small WebP, in base 64. Discord's links expire, so the picture itself is kept."""

    subject: Owner
    image: SafeText


def portrait_of(state: State, subject: int) -> Portrait | None:
    return state.first_under(Portrait, subject)
