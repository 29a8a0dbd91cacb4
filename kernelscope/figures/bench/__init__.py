"""The drawings of the Bench page."""
