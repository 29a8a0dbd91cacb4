"""The drawings of the Mercer page."""
