"""edgeir: passes on edge neural-network graphs. `__init__.pyi` lists the names.

Even `lazy_loader` waits for their first use, as a command cannot handle Ctrl-C while this runs.
"""


def __getattr__(name: str) -> object:
    import lazy_loader

    load, _, names = lazy_loader.attach_stub(__name__, __file__)
    return names if name == "__all__" else load(name)


def __dir__() -> object:
    return __getattr__("__all__")
