"""`tfl-legalize`: replacing what a delegate or an NPU lacks. See docs/guides/legalize.md."""
