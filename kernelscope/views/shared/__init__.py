"""The controls and panels that several pages have."""
