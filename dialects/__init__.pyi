from .registry import new_context as new_context
from .registry import register_dialect as register_dialect
