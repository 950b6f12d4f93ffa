"""Rules on reference-policy.json."""
