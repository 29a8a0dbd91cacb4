"""What the Graphs page computes."""
