"""Rosters in and out: a gang from a spreadsheet, as a spreadsheet, and on paper."""
