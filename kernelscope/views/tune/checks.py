"""How good a fit is: the likelihood and its two parts, the errors on unseen rows, and which inputs count."""

from kernels import Kernel
from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Size, Span, Text, number
from kernelscope.board.content import Tone
from kernelscope.figures.tune.checks import error_figure, likelihood_figure, relevance_figure
from kernelscope.formatting import counted, cut_end
from kernelscope.models.fit import Fit
from kernelscope.models.holdout import copied
from kernelscope.models.scores import Score, held_out_score, left_out_score
from kernelscope.views.shared.diagnostics import diagnostics
from kernelscope.views.tune.source import ChosenData
from kernelscope.views.tune.tuned import Sight, sight_of_fitted_rows, sight_of_held_rows

_NAME_LENGTH = 20
_ABOUT_EQUAL = 0.85  # starting length scales are rounded, so equal inputs can differ by a tenth
_NO_GAIN = 0.97  # of the error of always saying the mean
_LEFT_OUT = (
    "Root-mean-square error in the data's units, with each row left out in turn. "
    "The choice of the kernel saw these rows, so it tends to be too low."
)
_HELD_OUT = "Root-mean-square error in the data's units, on rows that are not fitted."
_ABOUT_SIGHT = {
    Sight.BLIND: "The kernel saw the fitted rows alone, so the held-out error is the fair one.",
    Sight.MAYBE: "This kernel may have been set with the held-out rows in view.",
    Sight.SEEN: "Optimise saw the held-out rows, so that error is too low. Press it again.",
}


def likelihood_facts(fit: Fit) -> list[Fact]:
    tip = "Of the target's logarithm, so not to be compared with a fit to the target." * fit.problem.log
    return [Fact("log_likelihood", "log likelihood", number(fit.process.log_likelihood, 4), tip=tip)]


def likelihood_panel(board: Board, fit: Fit, size: Size) -> None:
    plot = likelihood_figure(fit)
    caption = "Missing the data costs fit; being flexible costs complexity."
    board.figure("likelihood", "Likelihood", plot, size=size, caption=caption, facts=likelihood_facts(fit))


def error_panel(board: Board, fit: Fit, source: ChosenData, start: Kernel, size: Size) -> None:
    """`start` is the first guess of the kernel."""
    holdout = source.holdout
    scores = {"leave-one-out": left_out_score(fit)}
    sight = sight_of_fitted_rows(board, fit.kernel, start)
    facts = [
        Fact("loo_error", f"leave-one-out{sight.value}", number(scores["leave-one-out"].error), tip=_LEFT_OUT)
    ]
    no_gain = _no_gain(scores["leave-one-out"], source) if sight is Sight.SEEN else None
    caption: Text = no_gain or "The kernel was chosen on these rows. For a fair test, hold some out."
    if fit.held.any():
        scores["held-out"] = score = held_out_score(fit, holdout)
        sight = sight_of_held_rows(board, fit.kernel, start, source.unedited)
        words = _ABOUT_SIGHT[sight]
        if copies := board.cached("tune.copied", fit.problem.key, lambda: copied(fit.data, fit.held)):
            sight, words = (
                Sight.SEEN,
                f"{copies:,} of the test rows are also training rows. Remove the copies.",
            )
        elif sight is Sight.BLIND and board.settings.get("edits"):
            sight, words = Sight.MAYBE, "Points were edited by hand, with the held-out rows in view."
        if score.uncertainty is None:
            words += " Hold out more to learn its uncertainty."
        tone: Tone = "warn" if sight is Sight.SEEN else "plain"
        facts.append(Fact("held_out_error", f"held-out{sight.value}", number(score.error), tone, _HELD_OUT))
        if not no_gain or sight is not Sight.BLIND:
            caption = Span(words, color="@warn" if sight is Sight.SEEN else "")
    board.figure("errors", "Error", error_figure(fit, scores), size=size, caption=caption, facts=facts)


def _no_gain(score: Score, source: ChosenData) -> Span | None:
    if not score.error > _NO_GAIN * score.baseline_error > 0:
        return None
    cure = "Try another kernel." if source.example else "Try “More inputs”, or another kernel."
    return Span(f"This predicts hardly better than the mean. {cure}", color="@warn")


def data_panel(board: Board, fit: Fit, source: ChosenData, forecast: str, size: Size) -> None:
    held = int(fit.held.sum())
    rows = f"{counted(len(fit.data) - held, 'row')} fitted"
    rows += f", {held:,} held out: {source.holdout.words}." if held else "."
    paragraphs: list[Text] = [Span(rows, "strong")]
    if fit.orders_text:
        cure = "Put CategoryKernel on them with OnColumns, or start again."
        paragraphs.append(
            Span(f"This kernel takes text inputs for numbers, in their order. {cure}", color="@warn")
        )
    if fit.inducing:
        paragraphs.append(
            f"The fit uses {fit.inducing:,} inducing points, so the likelihood is a lower bound."
        )
    if fit.is_coarse:
        cure = "Press Optimise, or lengthen the length scales."
        paragraphs.append(Span(f"Those are too few for this kernel's detail. {cure}", color="@warn"))
    paragraphs += filter(None, [forecast, *source.notes])
    paragraphs += [
        f"The kernel sees {scale.meaning}." for scale in fit.data.inputs if scale.origin or scale.unit
    ]
    with diagnostics(board):
        board.remark(f"The prior mean is {number(fit.problem.mean, 4)}.")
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
