"""What belongs to one visitor: data sets, their settings and running jobs; and how long these are kept."""
