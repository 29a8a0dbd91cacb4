"""The worked examples of the teaching pages, computed but not drawn."""
