from edgeir.dialects import tfl
from edgeir.passes import pattern, pattern_pass, rebuild, require


@pattern
def keep_dims(op: tfl.FullyConnectedOp):
    require(not op.keep_num_dims, "it keeps them already")
    return rebuild(op, keep_num_dims=True)


pattern_pass("keep-dims", keep_dims)
