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
        error = "" if study.question.classify else " error"
        text = self._text(study.validated, self.assessed.validation.predicted)
        found = [Fact("validated", "cross-validated", text, tip=tip)]
        if board.get(settings.TUNED) or not study.question.classify:
            tip += " The settings were chosen on those same items, so expect less of new ones."
            found = [Fact("validated", f"validated{error}, but seen", text, "warn", tip)]
        if self.test is None:
            return found
        mark, doubt = self._test_mark()
        tip = f"{measure} on the {len(study.test):,} {study.plural} set aside, and its 95% interval. {doubt}"
        text = self._text(study.test, self.test.values)
        return [Fact("test", f"test{error}{mark}", text, "warn" if mark else "good", tip), *found]

    def _test_mark(self) -> tuple[str, str]:
        """What follows the test score's name, and why."""
        board, study = self.board, self.study
        if board.cached("bench.copied", study, lambda: copied(study)):
            return ", but seen", "Some of them are copies of training ones."
        if settings.has_seen_test(board, study):
            return ", but seen", "The model was tuned on some of them. Find best starts afresh."
        if (looks := settings.looks(board, study)) > 1:
            return f", 1 of {looks} looks", "If you pick the best of several looks, it flatters."
        return "", ""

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
    tested = [each.settings for each in tried.attempts(board, study) if each.test is not None]
    was_tested, score = now in tested, None
    looks = max(settings.looks(board, study), len(tested))  # the leaderboard outlasts a change of target
    if len(study.test) and (was_tested or board.memory.get(tried.TEST_NEXT) == (study, model)):
        trial.test = trial.predict("test", study.test)
        score = scores.scored(study, study.test, trial.test.values).value
        looks += not was_tested
    settings.set_looks(board, study, looks)
    by = next(
        (f"{key}:" for key in settings.model_edits(board)),
        "by hand:" if board.get(settings.TUNED) else "first guess",
    )
    tried.record(board, study, model, result.validation, by, score)
    return trial
