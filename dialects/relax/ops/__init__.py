"""The `relax` ops, one family to a file, and the bases and rules that they share."""
