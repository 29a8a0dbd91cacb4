"""What the Systems page computes."""
