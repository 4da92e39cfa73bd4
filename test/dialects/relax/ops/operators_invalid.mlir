// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: !relax.shape<[2]>) {
  // expected-error @+1 {{needs 'x' to be a tensor, but it is !relax.shape<[2]>}}
  %0 = relax.abs %a : (!relax.shape<[2]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.shape<[2]>) {
  // expected-error @+1 {{needs 'x' to be a tensor}}
  %0 = relax.clip %a, min = 0, max = 1 : (!relax.shape<[2]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], i32>) {
  // expected-error @+1 {{needs 'x' to hold floats, but it holds int32}}
  %0 = relax.exp %a : (!relax.tensor<[2], i32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], i1>) {
  // expected-error @+1 {{needs 'data' to hold floats, but it holds bool}}
  %0 = relax.nn.gelu %a : (!relax.tensor<[2], i1>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{has axis 2, outside [-2, 2)}}
  %0 = relax.nn.softmax %a, axis = 2 : (!relax.tensor<[n, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[4], f32>) {
  // expected-error @+1 {{cannot broadcast 'x1' [n, 3] with 'x2' [4]: 3 is not 4}}
  %0 = relax.add %a, %b : (!relax.tensor<[n, 3], f32>, !relax.tensor<[4], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], i1>, %b: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{needs one dtype, but 'x1' has bool and 'x2' has float32}}
  %0 = relax.add %a, %b : (!relax.tensor<[2], i1>, !relax.tensor<[2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], f32, "cuda:0">, %b: !relax.tensor<[2], f32, "llvm:0">) {
  // expected-error @+1 {{has operands on two devices, "cuda:0" and "llvm:0"}}
  %0 = relax.less %a, %b
    : (!relax.tensor<[2], f32, "cuda:0">, !relax.tensor<[2], f32, "llvm:0">) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], f32>, %b: !relax.tensor<[2], f32>, %c: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{needs 'condition' to hold bool, but it holds float32}}
  %0 = relax.where %a, %b, %c
    : (!relax.tensor<[2], f32>, !relax.tensor<[2], f32>, !relax.tensor<[2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[3], i1>, %b: !relax.tensor<[2], f32>, %c: !relax.tensor<[1], f32>) {
  // expected-error @+1 {{cannot broadcast 'condition' [3] with 'x1' and 'x2' [2]: 3 is not 2}}
  %0 = relax.where %a, %b, %c
    : (!relax.tensor<[3], i1>, !relax.tensor<[2], f32>, !relax.tensor<[1], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[], f32>, %b: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{needs 'x1' of rank 1 or more, but it is a scalar}}
  %0 = relax.matmul %a, %b : (!relax.tensor<[], f32>, !relax.tensor<[2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2, n], f32>, %b: !relax.tensor<[n + 1, 2], f32>) {
  // expected-error @+1 {{needs one contracted size, but 'x1' has n and 'x2' has n + 1}}
  %0 = relax.matmul %a, %b
    : (!relax.tensor<[2, n], f32>, !relax.tensor<[n + 1, 2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2, 1, 1], f32>, %b: !relax.tensor<[3, 1, 1], f32>) {
  // expected-error @+1 {{cannot broadcast the batch of 'x1' [2] with that of 'x2' [3]}}
  %0 = relax.matmul %a, %b
    : (!relax.tensor<[2, 1, 1], f32>, !relax.tensor<[3, 1, 1], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[8, 4, 3, 3], f32>) {
  // expected-error @+1 {{needs 'data' of rank 4, but it has rank 2}}
  %0 = relax.nn.conv2d %a, %b
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[8, 4, 3, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 4, 9, 9], f32>, %b: !relax.tensor<[8, 4, 3, 3], f32>) {
  // expected-error @+1 {{needs 'data_layout' to be a layout of the letters NCHW}}
  %0 = relax.nn.conv2d %a, %b, data_layout = "OIHW"
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.tensor<[8, 4, 3, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 4, 9, 9], f32>, %b: !relax.tensor<[8, 4, 3, 3], f32>) {
  // expected-error @+1 {{needs 'padding' to be one, two or four integers that are not negative}}
  %0 = relax.nn.conv2d %a, %b, padding = [1, 1, 1]
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.tensor<[8, 4, 3, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 4, 9, 9], f32>, %b: !relax.tensor<[8, 4, 3, 3], f32>) {
  // expected-error @+1 {{needs 'strides' to be one or two positive integers}}
  %0 = relax.nn.conv2d %a, %b, strides = 0
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.tensor<[8, 4, 3, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 4, 9, 9], f32>, %b: !relax.tensor<[8, 4, 3, 3], f32>) {
  // expected-error @+1 {{needs 'groups' to be a positive integer}}
  %0 = relax.nn.conv2d %a, %b, groups = 0
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.tensor<[8, 4, 3, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 4, 9, 9], f32>, %b: !relax.tensor<[8, 4, 3, 3], f32>) {
  // expected-error @+1 {{needs one count of input channels, but 'data' has 4 and 'weight' has 8}}
  %0 = relax.nn.conv2d %a, %b, groups = 2
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.tensor<[8, 4, 3, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 4, 9, 9], f32>, %b: !relax.tensor<[7, 2, 3, 3], f32>) {
  // expected-error @+1 {{needs the output channels of 'weight' (7) to be a multiple of 'groups' (2)}}
  %0 = relax.nn.conv2d %a, %b, groups = 2
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.tensor<[7, 2, 3, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 4, 9, 9], f32>, %b: !relax.tensor<[8, 4, 3, 3], f32>) {
  // expected-error @+1 {{has a window of 11, but 'data' has only 9 with its padding}}
  %0 = relax.nn.conv2d %a, %b, dilation = 5
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.tensor<[8, 4, 3, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<*, f32>, %b: !relax.tensor<*, f32>) {
  // expected-error @+1 {{needs 'strides' to be one positive integer}}
  %0 = relax.nn.conv1d %a, %b, strides = [1, 1]
    : (!relax.tensor<*, f32>, !relax.tensor<*, f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[1, 4, 2], f32>, %b: !relax.tensor<[3, 1, 1], f32>) {
  // expected-error @+1 {{needs one count of input channels, but 'data' has 4 and 'weight' has 3}}
  %0 = relax.nn.conv1d_transpose %a, %b
    : (!relax.tensor<[1, 4, 2], f32>, !relax.tensor<[3, 1, 1], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[1, 3, 2], f32>, %b: !relax.tensor<[3, 1, 1], f32>) {
  // expected-error @+1 {{needs the input channels of 'weight' (3) to be a multiple of 'groups' (2)}}
  %0 = relax.nn.conv1d_transpose %a, %b, groups = 2
    : (!relax.tensor<[1, 3, 2], f32>, !relax.tensor<[3, 1, 1], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[1, 3, 2], f32>, %b: !relax.tensor<[3, 1, 1], f32>) {
  // expected-error @+1 {{needs 'output_padding' [1] to be below 'strides' [1]}}
  %0 = relax.nn.conv1d_transpose %a, %b, output_padding = 1
    : (!relax.tensor<[1, 3, 2], f32>, !relax.tensor<[3, 1, 1], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[1, 3, 2], f32>, %b: !relax.tensor<[3, 1, 1], f32>) {
  // expected-error @+1 {{has a negative dim in the shape [1, 1, -2]}}
  %0 = relax.nn.conv1d_transpose %a, %b, padding = 2
    : (!relax.tensor<[1, 3, 2], f32>, !relax.tensor<[3, 1, 1], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[1, 2, 9, 9, 3], f32>) {
  // expected-error @+1 {{cannot read 'data': the layout 'NCHW4c' has blocks of 4, not of 3}}
  %0 = relax.nn.max_pool2d %a, layout = "NCHW4c"
    : (!relax.tensor<[1, 2, 9, 9, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 4, 9, 9], f32>, %b: !relax.shape<*>) {
  // expected-error @+1 {{needs 'size' to be a height and a width, but it is *}}
  %0 = relax.image.resize2d %a, %b
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.shape<*>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 4, 9, 9], f32>, %b: !relax.shape<[2, 2]>) {
  // expected-error @+1 {{needs 'roi' to be four numbers}}
  %0 = relax.image.resize2d %a, %b, roi = [0.0]
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.shape<[2, 2]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[3]>) {
  // expected-error @+1 {{needs 'weight' to have the dtype of 'data', float32, but it has unknown}}
  %0 = relax.nn.rms_norm %a, %b : (!relax.tensor<[n, 3], f32>, !relax.tensor<[3]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<*, f32>) {
  // expected-error @+1 {{needs 'weight' of rank 1, but it has an unknown rank}}
  %0 = relax.nn.rms_norm %a, %b
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<*, f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[3], f32>, %c: !relax.tensor<[4], f32>) {
  // expected-error @+1 {{needs one size for axis 1, but 'data' has 3 and 'beta' has 4}}
  %0 = relax.nn.layer_norm %a, %b, %c, axes = -1
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[3], f32>, !relax.tensor<[4], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<*, f32>, %b: !relax.tensor<rank 4, f32>, %c: !relax.tensor<rank 4, f32>) {
  // expected-error @+1 {{needs 'query' of rank 4, but it has an unknown rank}}
  %0 = relax.nn.attention %a, %b, %c
    : (!relax.tensor<*, f32>, !relax.tensor<rank 4, f32>, !relax.tensor<rank 4, f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[1, 5, 2, 8], f32>, %b: !relax.tensor<[1, 7, 2, 8], f32>, %c: !relax.tensor<[2, 7, 2, 8], f32>) {
  // expected-error @+1 {{needs one batch size, but 'query' has 1 and 'value' has 2}}
  %0 = relax.nn.attention %a, %b, %c
    : (!relax.tensor<[1, 5, 2, 8], f32>, !relax.tensor<[1, 7, 2, 8], f32>, !relax.tensor<[2, 7, 2, 8], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[1, 5, 2, 8], f32>, %b: !relax.tensor<[1, 7, 2, 8], f32>, %c: !relax.tensor<[1, 6, 2, 8], f32>) {
  // expected-error @+1 {{needs one sequence length, but 'key' has 7 and 'value' has 6}}
  %0 = relax.nn.attention %a, %b, %c
    : (!relax.tensor<[1, 5, 2, 8], f32>, !relax.tensor<[1, 7, 2, 8], f32>, !relax.tensor<[1, 6, 2, 8], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[1, 5, 2, 8], f32>, %b: !relax.tensor<[1, 7, 2, 4], f32>, %c: !relax.tensor<[1, 7, 2, 8], f32>) {
  // expected-error @+1 {{needs one head depth, but 'query' has 8 and 'key' has 4}}
  %0 = relax.nn.attention %a, %b, %c
    : (!relax.tensor<[1, 5, 2, 8], f32>, !relax.tensor<[1, 7, 2, 4], f32>, !relax.tensor<[1, 7, 2, 8], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[1, 5, 3, 8], f32>, %b: !relax.tensor<[1, 7, 2, 8], f32>, %c: !relax.tensor<[1, 7, 1, 8], f32>) {
  // expected-error @+1 {{needs the heads of 'query' (3) to be a multiple of those of 'key' (2)}}
  %0 = relax.nn.attention %a, %b, %c
    : (!relax.tensor<[1, 5, 3, 8], f32>, !relax.tensor<[1, 7, 2, 8], f32>, !relax.tensor<[1, 7, 1, 8], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 5, 4, 8], f32>, %b: !relax.tensor<[n, m, 2, 8], f32>, %c: !relax.tensor<[n, m, 2, 6], f32>, %d: !relax.tensor<[1, 2, 1, m], f32>) {
  // expected-error @+1 {{needs one count of heads, but 'query' has 4 and 'bias' has 2}}
  %0 = relax.nn.attention_bias %a, %b, %c, %d
    : (!relax.tensor<[n, 5, 4, 8], f32>, !relax.tensor<[n, m, 2, 8], f32>, !relax.tensor<[n, m, 2, 6], f32>, !relax.tensor<[1, 2, 1, m], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 5, 4, 8], f32>, %b: !relax.tensor<[n, m, 2, 8], f32>, %c: !relax.tensor<[n, m, 2, 6], f32>, %d: !relax.tensor<[1, 1, 1, m + 1], f32>) {
  // expected-error @+1 {{needs one sequence length, but 'key' has m and 'bias' has m + 1}}
  %0 = relax.nn.attention_bias %a, %b, %c, %d
    : (!relax.tensor<[n, 5, 4, 8], f32>, !relax.tensor<[n, m, 2, 8], f32>, !relax.tensor<[n, m, 2, 6], f32>, !relax.tensor<[1, 1, 1, m + 1], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[n], f32>) {
  // expected-error @+1 {{needs one rank, but 'predictions' has 2 and 'labels' has 1}}
  %0 = relax.nn.cross_entropy_with_logits %a, %b
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[n], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[m, 4], f32>) {
  // expected-error @+1 {{needs one size along axis 1, but 'predictions' has 3 and 'labels' has 4}}
  %0 = relax.nn.cross_entropy_with_logits %a, %b
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[m, 4], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[n], f32>) {
  // expected-error @+1 {{needs 'targets' to hold integers, but it holds float32}}
  %0 = relax.nn.nll_loss %a, %b
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[n], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[], i64>) {
  // expected-error @+1 {{needs 'targets' to be [n], like 'predictions' without its classes, but it is []}}
  %0 = relax.nn.nll_loss %a, %b
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[], i64>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[n], i64>, %c: !relax.tensor<[4], f32>) {
  // expected-error @+1 {{needs one count of classes, but 'predictions' has 3 and 'weights' has 4}}
  %0 = relax.nn.nll_loss %a, %b, %c
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[n], i64>, !relax.tensor<[4], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[n], i64>) {
  // expected-error @+1 {{needs 'reduction' to be one of "mean", "sum", "none"}}
  %0 = relax.nn.nll_loss %a, %b, reduction = "max"
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[n], i64>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[], f32>) {
  // expected-error @+1 {{needs 'x' of rank 1 or more, but it is a scalar}}
  %0 = relax.ccl.allgather %a, num_workers = 2 : (!relax.tensor<[], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<rank 1, f32>) {
  // expected-error @+1 {{needs the dims of 'x' to be known}}
  %0 = relax.ccl.scatter_from_worker0 %a, num_workers = 2
    : (!relax.tensor<rank 1, f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[4], f32>) {
  // expected-error @+1 {{has axis -1, outside [0, 1)}}
  %0 = relax.ccl.scatter_from_worker0 %a, num_workers = 2, axis = -1
    : (!relax.tensor<[4], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2 * n + 1], f32>) {
  // expected-error @+1 {{needs axis 0 of 'input' (2 * n + 1) to be a multiple of 'num_workers' (2)}}
  %0 = relax.dist.redistribute_replica_to_shard %a, num_workers = 2, axis = 0
    : (!relax.tensor<[2 * n + 1], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[2], i64>) {
  // expected-error @+1 {{needs 'x' of rank 1, but it has rank 2}}
  %0 = relax.take %a, %b : (!relax.tensor<[n, 3], f32>, !relax.tensor<[2], i64>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{needs one length, but 'axes' has 1 and 'begin' has 2}}
  %0 = relax.strided_slice %a, axes = [0], begin = [0, 0], end = [1]
    : (!relax.tensor<[n, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{has a stride of 0 for axis 1}}
  %0 = relax.strided_slice %a, axes = [1], begin = [0], end = [1], strides = [0]
    : (!relax.tensor<[n, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[2], i64>, %c: !relax.tensor<rank 1, i64>, %d: !relax.tensor<[2], i64>) {
  // expected-error @+1 {{needs 'end' to be [2], with an entry for each axis of 'x', but it is rank 1}}
  %0 = relax.dynamic_strided_slice %a, %b, %c, %d
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[2], i64>, !relax.tensor<rank 1, i64>, !relax.tensor<[2], i64>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.tensor<[2], i64>, %c: !relax.tensor<[2], i64>, %d: !relax.tensor<[2], i32>) {
  // expected-error @+1 {{needs 'strides' to hold int64, but it holds int32}}
  %0 = relax.dynamic_strided_slice %a, %b, %c, %d
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[2], i64>, !relax.tensor<[2], i64>, !relax.tensor<[2], i32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[4], f32>, %b: !relax.tensor<[2], i64>, %c: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{has axis 1, outside [-1, 1)}}
  %0 = relax.scatter_elements %a, %b, %c, axis = 1
    : (!relax.tensor<[4], f32>, !relax.tensor<[2], i64>, !relax.tensor<[2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[4], f32>, %b: !relax.tensor<[2], i64>, %c: !relax.tensor<[3], f32>) {
  // expected-error @+1 {{needs one size along axis 0, but 'indices' has 2 and 'updates' has 3}}
  %0 = relax.scatter_elements %a, %b, %c
    : (!relax.tensor<[4], f32>, !relax.tensor<[2], i64>, !relax.tensor<[3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2, 3], f32>, %b: !relax.shape<[4, -1]>) {
  // expected-error @+1 {{needs one count of elements, but 'x' has 6 and 'shape' has 4}}
  %0 = relax.reshape %a, %b : (!relax.tensor<[2, 3], f32>, !relax.shape<[4, -1]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.shape<[-1, -1]>) {
  // expected-error @+1 {{allows one -1 and no other negative entry in 'shape' [-1, -1]}}
  %0 = relax.reshape %a, %b : (!relax.tensor<[n, 3], f32>, !relax.shape<[-1, -1]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<rank 2, f32>, %b: !relax.shape<[-1]>) {
  // expected-error @+1 {{needs the dims of 'x' to work out 'shape' [-1]}}
  %0 = relax.reshape %a, %b : (!relax.tensor<rank 2, f32>, !relax.shape<[-1]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], f32>, %b: !relax.shape<[2, 0]>) {
  // expected-error @+1 {{has a 0 in 'shape' [2, 0] where 'x' [2] has no dim}}
  %0 = relax.reshape %a, %b : (!relax.tensor<[2], f32>, !relax.shape<[2, 0]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[0, 2], f32>, %b: !relax.shape<[0, -1]>) {
  // expected-error @+1 {{cannot work out the -1 in 'shape' [0, -1], since another dim is 0}}
  %0 = relax.reshape %a, %b : (!relax.tensor<[0, 2], f32>, !relax.shape<[0, -1]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{names an axis twice in [0, -3]}}
  %0 = relax.expand_dims %a, axis = [0, -3] : (!relax.tensor<[2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{needs axis 1 of 'x' to be 1, but it is 3}}
  %0 = relax.squeeze %a, axis = [1] : (!relax.tensor<[n, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{needs one rank, but 'x' has 2 and 'axes' has 1}}
  %0 = relax.permute_dims %a, axes = [0] : (!relax.tensor<[n, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{needs one rank, but 'x' has 2 and 'index_map' has 1}}
  %0 = relax.layout_transform %a, index_map = [[i], [i]]
    : (!relax.tensor<[n, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{needs 'index_map' to be a list of distinct indices and a list of dims made of them}}
  %0 = relax.layout_transform %a, index_map = [[i], [j]]
    : (!relax.tensor<[2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], i8>) {
  // expected-error @+1 {{has the 'pad_value' 0.5, but 'x' holds int8}}
  %0 = relax.layout_transform %a, index_map = [[i], [i]], pad_value = 0.5
    : (!relax.tensor<[2], i8>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tuple<>) {
  // expected-error @+1 {{needs at least one tensor}}
  %0 = relax.concat %a : (!relax.tuple<>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tuple<!relax.tensor<[n, 3], f32>, !relax.tensor<[m, 4], f32>>) {
  // expected-error @+1 {{needs one size along axis 1, but 'tensors[0]' has 3 and 'tensors[1]' has 4}}
  %0 = relax.concat %a
    : (!relax.tuple<!relax.tensor<[n, 3], f32>, !relax.tensor<[m, 4], f32>>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tuple<!relax.tensor<[n, 3], f32>, !relax.tensor<[n, 3], f32>>) {
  // expected-error @+1 {{needs an axis for tensors of rank 2}}
  %0 = relax.concat %a, axis = none
    : (!relax.tuple<!relax.tensor<[n, 3], f32>, !relax.tensor<[n, 3], f32>>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[5], f32>) {
  // expected-error @+1 {{cannot cut 5 elements of 'x' into 4 sections of 2}}
  %0 = relax.split %a, indices_or_sections = 4 : (!relax.tensor<[5], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[5], f32>) {
  // expected-error @+1 {{needs 'indices_or_sections' to be a positive count or a list of indices}}
  %0 = relax.split %a, indices_or_sections = 0 : (!relax.tensor<[5], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{needs one rank, but 'data' has 2 and 'pad_width' has 1}}
  %0 = relax.nn.pad %a, pad_width = [1, 1] : (!relax.tensor<[n, 3], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{needs 'pad_width' to be two integers for each axis}}
  %0 = relax.nn.pad %a, pad_width = [1] : (!relax.tensor<[2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.shape<[2]>, %b: !relax.tensor<[1], f32>) {
  // expected-error @+1 {{needs 'fill_value' of rank 0, but it has rank 1}}
  %0 = relax.full %a, %b : (!relax.shape<[2]>, !relax.tensor<[1], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[n, 3], f32>, %b: !relax.shape<[n, 4]>) {
  // expected-error @+1 {{needs 'x' [n, 3] to broadcast to 'shape' [n, 4], but 3 is not known to be 1 or 4}}
  %0 = relax.broadcast_to %a, %b
    : (!relax.tensor<[n, 3], f32>, !relax.shape<[n, 4]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[3], f32>, %b: !relax.shape<[1, 3]>) {
  // expected-error @+1 {{needs 'shape' to broadcast to 'data', but rank 2 is above 1}}
  %0 = relax.collapse_sum_to %a, %b
    : (!relax.tensor<[3], f32>, !relax.shape<[1, 3]>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[3], f32>, %b: !relax.tensor<[n], f32>) {
  // expected-error @+1 {{needs 'collapse_target' [n] to broadcast to 'data' [3], but n is not known to be 1 or 3}}
  %0 = relax.collapse_sum_like %a, %b
    : (!relax.tensor<[3], f32>, !relax.tensor<[n], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{needs 'repeats' to be an integer that is not negative}}
  %0 = relax.repeat %a, repeats = -1 : (!relax.tensor<[2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{needs 'repeats' to be a list of integers that are not negative}}
  %0 = relax.tile %a, repeats = [-1] : (!relax.tensor<[2], f32>) -> !relax.object
  return
}

// -----

func.func @f(%a: !relax.tensor<[2], f32>) {
  // expected-error @+1 {{has axis 1, outside [-1, 1)}}
  %0 = relax.cumsum %a, axis = 1 : (!relax.tensor<[2], f32>) -> !relax.object
  return
}
