"""What the Mercer page computes."""
