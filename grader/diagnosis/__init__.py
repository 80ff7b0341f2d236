"""Saying what is wrong with a failing function, with no solutions at hand."""
