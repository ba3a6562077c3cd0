"""Bergsma's patterns in trees."""
