"""What the zip and the autograder agree on."""

PLAN = "plan.toml"
SETTINGS = "settings.json"  # holds the seed
EXERCISES = "exercises"

# Gradescope's default is 600 seconds, after which it gives no result at all.
GRADING_SECONDS = 480
