"""A synthetic collection of clips, drawn by code."""
