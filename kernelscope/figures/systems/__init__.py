"""The drawings of the Systems page."""
