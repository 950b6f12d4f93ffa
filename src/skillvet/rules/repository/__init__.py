"""Rules that look across skills."""
