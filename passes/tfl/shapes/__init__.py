"""Passes that infer shapes, or give a model inputs of other sizes."""
