"""The judges. Each turns a model into inputs, and answers into a verdict."""
