"""What belongs to one visitor, and how long it is kept."""
