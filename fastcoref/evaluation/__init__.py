"""Metrics, error analysis and cross-validation."""
