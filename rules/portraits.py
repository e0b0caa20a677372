"""The picture of a model or a character."""

from rules.references import Owner, SafeText
from rules.state import Attached, State


class Portrait(Attached, tag="Portrait"):
    """A character's picture, as a small WebP in base 64. It is kept here because Discord's links expire."""

    subject: Owner
    image: SafeText


def portrait_of(state: State, subject: int) -> Portrait | None:
    return state.first_under(Portrait, subject)
