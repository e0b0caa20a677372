"""The picture of a model or a character."""

from rules.state import Record, State


class Portrait(Record):
    """`image` is a small WebP, in base 64. Discord's links expire, so the picture itself is kept."""

    subject: int
    history: int
    image: str

    @property
    def parent(self) -> int:
        return self.subject

    @property
    def scope(self) -> int:
        return self.history


def portrait_of(state: State, subject: int) -> Portrait | None:
    return next(iter(state.under(Portrait, subject)), None)
