"""All that an exercise and its solutions may import. docs/api.md describes each name.

Banks outlive releases, so each name here is kept.
"""

from grader.arrays import Array, Matrix, Sample, Vector
from grader.bank.exercise import question
from grader.bank.solutions import Right, Wrong
from grader.calls import Formula
from grader.checks.averages import Average, on_average
from grader.checks.conditions import Condition, satisfies
from grader.checks.draws import Follows, distributed
from grader.checks.equality import equals
from grader.checks.invariance import keeps_law
from grader.checks.optimum import maximises, minimises
from grader.checks.pointwise import Truth
from grader.checks.protocol import Check
from grader.checks.reference import matches_reference
from grader.checks.roles import Estimator, Roc
from grader.language import Text
from grader.models.censoring import Censored
from grader.models.data_law import DataLaw
from grader.models.dependent import Gaussian, Sequential
from grader.models.families import (
    Bernoulli,
    Beta,
    Binomial,
    Cauchy,
    Exponential,
    Gamma,
    InverseGamma,
    Mirrored,
    Normal,
    Pareto,
    Poisson,
    Rayleigh,
    Uniform,
)
from grader.models.independent import IID, Draws, Independent
from grader.models.inputs import Between, EitherSign, Inputs, Integers, OneOf
from grader.models.laws import Finite, Law, LogDensity, LogMass
from grader.models.model import Bayes
from grader.models.samples import ML, MMSE
from grader.numerics.derivatives import derivative, limit
from grader.numerics.estimate import Estimate
from grader.numerics.interval import NON_NEGATIVE, POSITIVE, REALS, UNIT, Interval
from grader.numerics.quadrature import Density
from grader.numerics.search import crossing
from grader.recipes import (
    affine,
    chains,
    distribution,
    information,
    least_squares,
    matrices,
    maximum,
    moments,
    posterior,
    risk,
    sufficiency,
    textbook,
)
from grader.recipes.estimators import dominates, unbiased
from grader.recipes.inference import covers, rejects

__all__ = [
    "IID",
    "ML",
    "MMSE",
    "NON_NEGATIVE",
    "POSITIVE",
    "REALS",
    "UNIT",
    "Array",
    "Average",
    "Bayes",
    "Bernoulli",
    "Beta",
    "Between",
    "Binomial",
    "Cauchy",
    "Censored",
    "Check",
    "Condition",
    "DataLaw",
    "Density",
    "Draws",
    "EitherSign",
    "Estimate",
    "Estimator",
    "Exponential",
    "Finite",
    "Follows",
    "Formula",
    "Gamma",
    "Gaussian",
    "Independent",
    "Inputs",
    "Integers",
    "Interval",
    "InverseGamma",
    "Law",
    "LogDensity",
    "LogMass",
    "Matrix",
    "Mirrored",
    "Normal",
    "OneOf",
    "Pareto",
    "Poisson",
    "Rayleigh",
    "Right",
    "Roc",
    "Sample",
    "Sequential",
    "Text",
    "Truth",
    "Uniform",
    "Vector",
    "Wrong",
    "affine",
    "chains",
    "covers",
    "crossing",
    "derivative",
    "distributed",
    "distribution",
    "dominates",
    "equals",
    "information",
    "keeps_law",
    "least_squares",
    "limit",
    "matches_reference",
    "matrices",
    "maximises",
    "maximum",
    "minimises",
    "moments",
    "on_average",
    "posterior",
    "question",
    "rejects",
    "risk",
    "satisfies",
    "sufficiency",
    "textbook",
    "unbiased",
]
