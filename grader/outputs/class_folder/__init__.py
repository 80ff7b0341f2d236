"""The folder that `grade` writes."""
