"""What fuzz/damaged_inputs.py can damage. Each module's `target()` gives a `mutation.Target`."""
