"""The posterior of each part of a sum, apart."""

import math

from kernelscope.board import Board, Fact, number
from kernelscope.figures.tune.posterior import noise_figure, part_figure
from kernelscope.models.curve import Curve
from kernelscope.models.fit import Fit
from kernelscope.models.hyperparameters import TermName

_ROUND_OFF = 1e-11


def panels(board: Board, fit: Fit, curve: Curve, names: list[TermName]) -> None:
    columns = 1 if len(names) <= 3 else 2
    size = (12 // columns, max(12 // math.ceil(len(names) / columns), 4))
    key = (fit.kernel, fit.problem.key, curve.X.tobytes())
    components = board.cached("tune.parts", key, lambda: fit.process.components(curve.X))
    level = fit.problem.mean
    for i, (name, (mean, sd, noisy_sd)) in enumerate(zip(names, components, strict=True)):
        if not sd.any() and not mean.any() and noisy_sd.any():
            plot = noise_figure(fit, curve, noisy_sd, i)
            caption, spread = "Its 95% band, and each row's leave-one-out error.", float(noisy_sd.mean())
        else:
            caption = "Mean and 95% band" + (", with the data's mean level." if level else ".")
            mean, level = mean + level, 0.0
            is_flat = mean.std() < _ROUND_OFF * abs(mean).max()
            plot, spread = part_figure(fit, curve, mean, sd, i), 0.0 if is_flat else float(mean.std())
        facts = [Fact(f"part{i + 1}_size", "standard deviation", number(spread))]
        board.figure(f"part{i + 1}", name.title, plot, size=size, caption=caption, facts=facts)
