"""What all dialects share, and all that the author of a pattern, an op or a dialect imports.

`__init__.pyi` lists the names. Each is imported when it is first used, to keep start-up short.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
