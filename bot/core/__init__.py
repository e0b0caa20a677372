"""What every feature is built on: requests, `case_of` and the table of games."""
