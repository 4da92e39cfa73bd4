"""Changing any size of an input, and repairing the ops that hold the old one."""
