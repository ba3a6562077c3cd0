"""Learners. They know matrices and groups, and nothing of language."""
