"""The tuning bench: learners, honest scores and a search, for any kind of item."""
