"""The pipeline of the app and the command line: clips, their observations, systems and Gram matrix."""
