"""Small edits of a function's code: to repair a student's, and to mutate a reference."""
