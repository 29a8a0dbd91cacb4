"""Where a board is shown."""
