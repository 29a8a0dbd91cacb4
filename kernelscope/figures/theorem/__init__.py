"""The drawings of the Binet-Cauchy page."""
