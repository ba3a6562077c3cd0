"""Whole jobs: threads, shards, resuming and clusters."""
