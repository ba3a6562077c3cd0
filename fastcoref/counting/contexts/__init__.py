"""Dependency paths and slots, for `count --contexts`."""
