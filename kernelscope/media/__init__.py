"""From video files to short runs of small upright frames at one rate, and back to playable previews."""
