from edgeir.passes import pattern_pass
from edgeir.passes.tfl.shapes.normalize import gather_nd_is_reshape, splice_is_update

pattern_pass("normalize", gather_nd_is_reshape, splice_is_update)
