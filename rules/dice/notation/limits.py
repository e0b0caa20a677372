"""How much one roll may ask for. Every refusal names the limit that it met."""

LENGTH = 500
LABEL_LENGTH = 100
NESTING = 20
REPEATS = 20
DICE = 1_000  # Across all repeats, rerolls and explosions.
SIDES = 1_000_000
EXPLOSIONS = 100  # In a row.
NUMBER = 1_000_000_000_000  # Typed or worked out; also the denominator of a fraction.
