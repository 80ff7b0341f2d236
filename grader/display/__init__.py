"""What every view shares: templates, formulas, statuses and credits."""
