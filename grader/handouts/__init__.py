"""What students are given: stubs, notebooks and pages."""
