from edgeir.passes import pattern_pass
from edgeir.passes.tfl.shapes.normalize import PATTERNS, global_pool_is_mean

pattern_pass("normalize", *PATTERNS, global_pool_is_mean)
