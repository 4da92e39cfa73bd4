"""The `tosa` ops, one family to a file, each with its shape rule and its axis map."""
