"""`check` and `explore`, for a notebook or a prompt."""
