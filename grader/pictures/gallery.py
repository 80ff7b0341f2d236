"""Which plots suit a function, from the kind of its check. A class shares the model's work."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from grader.bank.prepared import Prepared
from grader.calls import Answer
from grader.checks.pointwise import Pointwise
from grader.checks.protocol import TOLERANCE, Check, clearest
from grader.checks.roles import (
    ChainStep,
    ConfidenceInterval,
    Estimator,
    HypothesisTest,
    PosteriorDensity,
    Roc,
)
from grader.language import tr
from grader.models.inputs import Setting
from grader.models.laws import DiscreteLaw
from grader.models.model import Model
from grader.pictures import chains, estimators
from grader.pictures.agreement import agreement
from grader.pictures.caller import COARSE, Caller
from grader.pictures.inference import Coverage, Power, roc
from grader.pictures.plot import Plot, Series, number
from grader.pictures.posteriors import Posterior
from grader.pictures.shrinkage import RelativeRisk, applies
from grader.pictures.study import Study

View = Callable[[], Plot | None]


def model_of(check: Check) -> Model | None:
    """What simulates the check's samples, if anything does."""
    return check.model if isinstance(check.model, Model) else None


def with_density_prior(model: Model | None, setting: Setting) -> Model | None:
    """The model, if its posterior is one curve."""
    if model is None or model.priors is None or np.ndim(setting.get("theta", ())):
        return None
    return None if isinstance(model.prior(setting), DiscreteLaw) else model


class Gallery:
    def __init__(self, prepared: Prepared) -> None:
        self._prepared, self._name = prepared, prepared.function.name
        self._posteriors: dict[int, Posterior] = {}
        self._judge = prepared.trial.judge if isinstance(prepared.trial.judge, Pointwise) else None
        case, names = prepared.trial.cases[0], set(prepared.function.parameters)
        model, self._role = model_of(prepared.check), prepared.check.role
        self._curve: Coverage | Power | RelativeRisk | None = None
        if model and isinstance(self._role, ConfidenceInterval):
            self._curve = Coverage(model, self._role, prepared.trial.cases)
        elif model and isinstance(self._role, HypothesisTest):
            self._curve = Power(model, self._role, prepared.trial.cases)
        elif model and isinstance(self._role, Estimator) and applies(model, self._role, case):
            self._curve = RelativeRisk(model, self._role, case)
        if set(prepared.shapes) - {None} != {()}:
            model = None
        self._bayes = with_density_prior(model, case) if "data" in case else None
        # A posterior depends on nothing but what the function receives.
        self._unmentioned = set(case) - {*names, "n", "theta"} if self._bayes else set()
        self._study = None
        if model and isinstance(self._role, Estimator) and not model.only_chosen:
            data = {*model.parts(case), *dict(model.summaries)}
            # A function may be shown no data, or more than the model offers.
            if data & names and names <= {*data, *model.ranges}:
                self._study = Study(model, self._role, unmentioned=self._unmentioned)

    def views(self, answers: Sequence[Answer], ask: Caller, *, fine: bool) -> Iterator[View]:
        """The most telling first. `answers` are those that were marked, in the trial's order."""
        count, each = ask.counts() if fine else COARSE
        study = self._study
        if self._curve:
            yield partial(self._curve.plot, ask, each)
        elif isinstance(self._role, ChainStep):
            yield partial(chains.histogram, ask, self._role, self._prepared.trial.cases[0], each)
        elif self._judge and isinstance(self._role, Roc):
            yield partial(self._roc, answers, ask, self._role)
        elif self._bayes and isinstance(self._role, PosteriorDensity):
            yield partial(self._density, answers, ask)
        elif self._bayes and isinstance(self._role, Estimator):
            yield partial(self._estimate, answers)
            if study:
                yield partial(estimators.risk_against_rival, study, ask, each)
        elif study and study.estimation.rival:
            yield partial(estimators.risk_against_rival, study, ask, each)
            yield partial(_distribution, study, ask, count)
        elif study:
            yield partial(_distribution, study, ask, count)
            yield partial(estimators.variance_against_bound, study, ask, each, study.sizes())
        if self._judge:
            yield partial(agreement, self._name, self._judge, answers)

    def _case(self, answers: Sequence[Answer]) -> tuple[int, bool]:
        """That of the verdict's example, or else a middling one; and whether it is wrong."""
        assert self._judge
        errors = np.array([self._judge.error(*one) for one in enumerate(answers)])
        if errors.max() > TOLERANCE:
            return clearest(self._judge.cases, errors), True
        cases = [index for index, answer in enumerate(answers) if answer is not None]
        return sorted(cases, key=self._size)[len(cases) // 2], False

    def _size(self, case: int) -> int:
        return len(self._prepared.trial.cases[case]["data"])

    def _roc(self, answers: Sequence[Answer], ask: Caller, role: Roc) -> Plot:
        assert self._judge
        truths = np.array(self._judge.values, float)
        # The widest gap that the eye can see, or else the point nearest the middle.
        case = np.lexsort([-abs(truths - 0.5), abs(truths - np.array(answers)).round(2)])[-1]
        return roc(ask, role, self._judge.cases[case], truths[case])

    def _posterior(self, case: int) -> Posterior:
        assert self._bayes
        if case not in self._posteriors:
            values = self._prepared.trial.cases[case]
            self._posteriors[case] = Posterior(self._bayes, values, self._unmentioned)
        return self._posteriors[case]

    def _estimate(self, answers: Sequence[Answer]) -> Plot | None:
        assert self._judge
        case, wrong = self._case(answers)
        answer, truth = answers[case], self._judge.values[case]
        if answer is None:
            return None
        marks = []
        if wrong and truth is not None:
            label = tr("the model's value: ", "valeur du modèle : ") + number(truth, 4)
            marks.append(Series(label, "model too", "vertical", float(truth)))
        return self._posterior(case).with_estimates(self._name, float(answer), *marks)

    def _density(self, answers: Sequence[Answer], ask: Caller) -> Plot:
        posterior = self._posterior(self._case(answers)[0])
        return posterior.with_density(self._name, ask(posterior.cases))


def _distribution(study: Study, ask: Caller, count: int) -> Plot:
    return estimators.distribution(ask.name, estimators.run_on(study.scene(count), ask), study)
