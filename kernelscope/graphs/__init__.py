"""Graphs for the app: built-in families, files, layouts and drawings."""
