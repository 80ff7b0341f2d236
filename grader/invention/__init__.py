"""Inventing exercises: what a statement gives. Solutions are derived in `solutions/invent`."""
