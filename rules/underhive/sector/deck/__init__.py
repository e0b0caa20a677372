"""The deck of events: one is dealt as each turn opens, and the authorities move by themselves."""
