"""From the failures of a run to their few causes."""
