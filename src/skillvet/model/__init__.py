"""Skill, policy, reference and configuration: what the rules read."""
