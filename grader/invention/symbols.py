"""The letters in which the catalogue is written."""

from grader.invention.formulas import symbol

X = symbol("x")  # an observation
THETA = symbol("theta", r"\theta")  # the parameter to estimate
Y = symbol("y")  # the observation in its family's usual form
PHI = symbol("phi", r"\varphi")  # the family's usual parameter
REST = symbol("rest", r"(1 - \varphi)")  # 1 - φ, which each parametrisation writes its own way
LEVEL = symbol("level")  # of a quantile
OBSERVATION = symbol("x", "X_i")
