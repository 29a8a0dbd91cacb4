"""The model on the sliders, with its cross-validated score, and its test score once that is asked for."""

from dataclasses import dataclass
from functools import partial

from kernels.core.arrays import Array
from kernelscope.board import Board, Fact
from kernelscope.board.work import compute
from kernelscope.models.bench import scores
from kernelscope.models.bench.cautions import copied
from kernelscope.models.bench.outcome import Assessed, assessed, predicted
from kernelscope.models.bench.predictor import Predictions
from kernelscope.models.bench.study import Study
from kernelscope.models.bench.task import Model, take
from kernelscope.views.bench import settings, tried

_ITEMS_IN_PAGE = 2_500  # more are fitted by a job


@dataclass
class Trial:
    board: Board
    study: Study
    model: Model
    assessed: Assessed
    test: Predictions | None = None

    def predict(self, name: str, items: Array) -> Predictions:
        study = self.study
        work = partial(predicted, study.task, self.model, self.assessed.validation, take(study.items, items))
        heavy = len(study.task) > _ITEMS_IN_PAGE or None
        return compute(
            self.board, f"bench.{name}", (study, self.model), f"Predicting {study.plural}", work, heavy=heavy
        )

    def facts(self) -> list[Fact]:
        """Each score with its interval. One that has seen its items says so."""
        board, study = self.board, self.study
        measure = "Accuracy" if study.question.classify else "Root-mean-square error"
        folds = len(set(study.task.validated.folds))
        tip = f"{measure} over {folds} folds of the training {study.plural}, and its 95% interval."
        if len(study.validated) < len(study.training):
            tip += f" It is of a random {len(study.validated):,} of them."
        text = self._text(study.validated, self.assessed.validation.predicted)
        found = [Fact("validated", "cross-validated", text, tip=tip)]
        if board.get(settings.TUNED) or not study.question.classify:
            tip += " The settings were chosen on those same items, so expect less of new ones."
            found = [Fact("validated", "validated, but seen", text, "warn", tip)]
        if self.test is None:
            return found
        label, doubt = self._test_label()
        tip = f"{measure} on the {len(study.test):,} {study.plural} set aside, and its 95% interval. {doubt}"
        text = self._text(study.test, self.test.values)
        return [Fact("test", label, text, "good" if label == "test" else "warn", tip), *found]

    def _test_label(self) -> tuple[str, str]:
        """What the test score is called, and why."""
        board, study = self.board, self.study
        if board.cached("bench.copied", study, lambda: copied(study)):
            return "test, but seen", "Some of them are copies of training ones."
        if settings.has_seen_test(board, study):
            return "test, but seen", "The model was tuned on some of them. Find best starts afresh."
        if (looks := settings.looks(board)) > 1:
            return f"test, 1 of {looks} looks", "If you pick the best of several looks, it flatters."
        return "test", ""

    def _text(self, items: Array, values: Array) -> str:
        estimate = scores.scored(self.study, items, values)
        return (
            f"{scores.score_text(self.study, estimate.value)} ({scores.interval_text(self.study, estimate)})"
        )


def open_trial(board: Board, study: Study, model: Model) -> Trial:
    """Score the model, and put it on the leaderboard."""
    if board.pressed(tried.TEST):  # kept, as the view may break off for a job
        board.memory[tried.TEST_NEXT] = (study, model)
    work = partial(assessed, study.task.validated, model)
    result: Assessed = compute(board, "bench.assessed", (study, model), "Cross-validating", work)
    if result.grams is not study.task.validated.grams:
        study.task.validated.grams.adopt(result.grams)
    trial, now = Trial(board, study, model, result), tried.position(board, study, model)
    was_tested = any(each.settings == now and each.test is not None for each in tried.attempts(board, study))
    score = None
    if len(study.test) and (was_tested or board.memory.get(tried.TEST_NEXT) == (study, model)):
        trial.test = trial.predict("test", study.test)
        score = scores.scored(study, study.test, trial.test.values).value
        board.set(settings.LOOKS, settings.looks(board) + (not was_tested))
    board.get(settings.LOOKS)
    by = next(
        (f"{key}:" for key in settings.model_edits(board)),
        "by hand:" if board.get(settings.TUNED) else "first guess",
    )
    tried.record(board, study, model, result.validation, by, score)
    return trial
