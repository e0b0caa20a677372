import pytest

from rules.underhive.sector import open_injuries
from tests.rules.underhive.builders import asked, fighter, now, told
from tests.rules.underhive.sector.builders import awaiting_shift


def test_open_shifts_are_closed_as_rolled_and_named_in_one_post(game, dogs, vex, grub):
    nix = fighter(game, "Nix")
    awaiting_shift(game, vex, grub, "dead")
    awaiting_shift(game, nix, grub, "captured")
    for _ in range(2):
        open_injuries.settle(game)
    assert told(game, open_injuries.ShiftsClosed) == [open_injuries.ShiftsClosed((vex.id, nix.id))]
    assert (now(game, vex).status, now(game, nix).captor, asked(game)) == ("dead", dogs.id, [])


@pytest.mark.parametrize(
    ("rolled", "status"), [("dead", "dead"), ("captured", "captive"), ("recovery", "active")]
)
def test_an_open_shift_counts_as_rolled_only_while_the_books_are_done(game, dogs, vex, grub, rolled, status):
    awaiting_shift(game, vex, grub, rolled)
    with open_injuries.as_rolled(game):
        assert (now(game, vex).status, now(game, vex).captor) == (
            status,
            dogs.id if status == "captive" else None,
        )
    assert (now(game, vex), len(open_injuries.waiting(game))) == (vex, 1)
