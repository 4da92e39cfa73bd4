"""`tfl-optimize` and the passes that it runs. `pipeline.py` gives their order."""
