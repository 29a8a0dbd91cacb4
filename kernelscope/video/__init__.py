"""From video files to clips, from clips to systems, and from systems to a Gram matrix."""
