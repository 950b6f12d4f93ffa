"""Sections to compact rules. `check` and `registry` share this extractor, so what is linted is what ships."""
