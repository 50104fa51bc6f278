"""Rulesets as mappings and as rule files."""
