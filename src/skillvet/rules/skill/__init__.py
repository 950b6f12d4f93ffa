"""Rules on SKILL.md."""
