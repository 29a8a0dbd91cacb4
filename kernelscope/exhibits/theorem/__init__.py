"""What the Binet-Cauchy page computes, one module a tab."""
