"""Edits to what an application sees of a model: its inputs, outputs and signatures."""
