"""Pages that need no server: the board plays replies that were computed ahead. See docs/publishing.md."""
