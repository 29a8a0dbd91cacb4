"""What is fitted to data: Gaussian processes to tables and systems to series, and their exported code."""
