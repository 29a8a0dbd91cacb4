"""Graphs, and what a kernel says about them."""
