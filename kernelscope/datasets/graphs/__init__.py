"""Built-in graphs: families with a size, molecules, and sets in known classes."""
