"""Where Tune's groups of controls stand: under the tab's own, the sliders, then what is seldom needed."""

SLIDERS, EXPRESSION, PICTURE, HELD_OUT, OPTIMISER = range(1, 6)
