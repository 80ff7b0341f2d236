"""Where the marks of a class go: a folder, nbgrader or Gradescope."""
