"""The posterior of each part of a sum, apart."""

import math

from kernelscope.board import Board, Fact, number
from kernelscope.figures import axis, band, color, figure, line, plain, points
from kernelscope.models.fit import Z95, Fit
from kernelscope.models.hyperparameters import TermName
from kernelscope.views.tune.posterior import Curve


def panels(board: Board, fit: Fit, curve: Curve, names: list[TermName]) -> None:
    columns = 1 if len(names) <= 3 else 2
    size = (12 // columns, max(12 // math.ceil(len(names) / columns), 4))
    x, fitted = curve.shown(curve.X), ~fit.held
    key = (fit.kernel, fit.problem.key, curve.X.tobytes())
    components = board.cached("tune.parts", key, lambda: fit.process.components(curve.X))
    level = fit.problem.mean
    for i, (name, (mean, sd, noisy_sd)) in enumerate(zip(names, components, strict=True)):
        if not sd.any() and not mean.any() and noisy_sd.any():
            misses = (fit.data.y - fit.unseen.mean)[fitted]
            dots = points(
                curve.shown(fit.data.X[fitted]), misses, color=color(i), size=7 if len(misses) <= 200 else 4
            )
            traces = [band(x, -Z95 * noisy_sd, Z95 * noisy_sd, color=color(i, 0.15)), dots]
            caption, spread = "Its 95% band, and each row's leave-one-out error.", float(noisy_sd.mean())
        else:
            caption = "Mean and 95% band" + (", with the data's mean level." if level else ".")
            mean, level = mean + level, 0.0
            traces = [
                band(x, mean - Z95 * sd, mean + Z95 * sd, color=color(i, 0.2)),
                line(x, mean, color=color(i)),
            ]
            spread = float(mean.std())
        plot = figure(*traces, y=axis(plain(fit.data.target)), **curve.layout())
        facts = [Fact(f"part{i + 1}_size", "standard deviation", number(spread))]
        board.figure(f"part{i + 1}", name.title, plot, size=size, caption=caption, facts=facts)
