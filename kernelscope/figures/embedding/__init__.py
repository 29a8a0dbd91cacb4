"""The drawings of embedded and clustered items, whatever they are."""
