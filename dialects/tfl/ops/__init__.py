"""The `tfl` ops, one family to a file, and the bases and rules that they share.

An op inherits the fields that its family shares; docs/reference/ops.md lists them in full.
See the [upstream definitions](https://github.com/google-ai-edge/LiteRT/blob/main/tflite/converter/ir/tfl_ops.td).
"""
