"""Where Tune's groups of controls stand: under the tab's own, the sliders, then what is seldom needed."""

SLIDERS, TARGET, HELD_OUT, PICTURE, EXPRESSION, OPTIMISER = range(1, 7)
