"""The usual questions, each a few lines of a model, a quantity and a judge."""
