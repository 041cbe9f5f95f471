"""Groundswell beside its peers. bench/compare runs it."""
