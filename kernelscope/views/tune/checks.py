"""How good a fit is: the likelihood and its two parts, the errors on unseen rows, and which inputs count."""

from dataclasses import replace

from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Size, Span, Text, number
from kernelscope.figures.tune.checks import error_figure, likelihood_figure, relevance_figure
from kernelscope.formatting import counted, cut_end
from kernelscope.models.fit import Fit
from kernelscope.views.tune.tuned import has_seen_held_rows

_NAME_LENGTH = 20
_ABOUT_EQUAL = 0.85  # starting length scales are rounded, so equal inputs can differ by a tenth


def likelihood_facts(fit: Fit) -> list[Fact]:
    return [Fact("log_likelihood", "log likelihood", number(fit.process.log_likelihood, 4))]


def likelihood_panel(board: Board, fit: Fit, size: Size) -> None:
    plot = likelihood_figure(fit)
    caption = "Missing the data costs fit; being flexible costs complexity."
    board.figure("likelihood", "Likelihood", plot, size=size, caption=caption, facts=likelihood_facts(fit))


def error_panel(board: Board, fit: Fit, size: Size) -> None:
    facts, covered = [], []
    for fact, name, rows in (("loo", "leave-one-out", ~fit.held), ("held_out", "held-out", fit.held)):
        if rows.any():
            score = fit.score(rows)
            tip = "Root-mean-square error, in the data's units."
            facts.append(Fact(f"{fact}_error", name, number(score.error), tip=tip))
            covered.append(f"{score.covered:.0%}")
    plot = error_figure(fit)
    caption: Text = f"Each row predicted without it. In the 95% band: {' and '.join(covered)}."
    if has_seen_held_rows(board, fit.problem):
        facts[-1] = replace(facts[-1], label="held-out, but seen", tone="warn")
        caption = Span(
            "Optimise saw the held-out rows, so that error is too low. Press it again.", color="@warn"
        )
    board.figure("errors", "Error", plot, size=size, caption=caption, facts=facts)


def data_panel(board: Board, fit: Fit, notes: list[str], size: Size) -> None:
    held = int(fit.held.sum())
    count = len(fit.data) - held
    rows = f"{counted(count, 'row')} fitted" + (f", {held:,} held out." if held else ".")
    paragraphs: list[Text] = [Span(rows, "strong"), *notes]
    paragraphs += [
        f"The kernel sees {scale.meaning}." for scale in fit.data.inputs if scale.origin or scale.unit
    ]
    paragraphs.append(Span(f"The prior mean is {number(fit.problem.mean, 4)}.", "muted"))
    dropped = [Fact("dropped", "dropped", f"{fit.data.dropped:,}", "warn")] if fit.data.dropped else []
    board.prose("about", "Data", paragraphs, size=size, facts=dropped)


def relevance_panel(board: Board, fit: Fit, spans: Array, size: Size) -> None:
    names = [scale.name for scale in fit.data.inputs]
    plot = relevance_figure([cut_end(name, _NAME_LENGTH) for name in names], spans)
    alike = spans.min() >= _ABOUT_EQUAL * spans.max()
    facts = [
        Fact("least_relevant", "least", "about equal" if alike else names[spans.argmin()][:_NAME_LENGTH])
    ]
    board.figure(
        "relevance", "Relevance", plot, size=size, caption="An input near zero is ignored.", facts=facts
    )
