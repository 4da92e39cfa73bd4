"""The `relax` ops, one family to a file, and the bases and rules that they share.

See the [upstream definitions](https://github.com/apache/tvm/tree/main/python/tvm/relax/op).
"""
