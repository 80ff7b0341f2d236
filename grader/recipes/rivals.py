"""The names of quantities that get confused with the answers of several recipes."""

from grader.language import Text

BOUND = Text("the Cramér-Rao bound", "la borne de Cramér-Rao")
ML_ESTIMATE = Text("the maximum-likelihood estimate", "l'estimation du maximum de vraisemblance")
SAMPLE_MEAN = Text("the sample mean", "la moyenne empirique")
