"""Select, run, suppress and fix."""
