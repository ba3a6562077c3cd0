"""Bergsma's web patterns in running text."""
