"""What each runtime takes, stated once. docs/guides/targets.md is the manual.

`MICRO.why_not(op)` tells why TFLite Micro does not run an op, and `XNNPACK.partitions(function)`
which ops that delegate takes over.

`__init__.pyi` lists the names. Each is imported when it is first used, to keep start-up short.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
