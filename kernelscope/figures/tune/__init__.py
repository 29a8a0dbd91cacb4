"""The drawings of the Tune page."""
