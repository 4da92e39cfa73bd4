"""Changing the number of samples that a model takes."""
