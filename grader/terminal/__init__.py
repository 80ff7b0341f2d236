"""The bank and its verdicts as they read in a terminal."""
