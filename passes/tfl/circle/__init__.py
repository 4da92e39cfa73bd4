"""Passes between Circle's own operators and the TFLite formulas that they stand for."""
