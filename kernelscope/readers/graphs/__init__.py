"""Graphs from edge lists, GraphML and TU data sets."""
