"""Each module measures some rows of the table, with `async def measure(options) -> Findings`."""
