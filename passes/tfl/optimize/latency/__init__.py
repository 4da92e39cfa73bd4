"""Rewrites that make a model faster on XNNPACK, at the price of operators or bytes.

`attention.py` and `scales.py` have those that cost neither, and so serve every target.
"""
