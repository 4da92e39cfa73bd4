// RUN: edgeir-opt %s --split-input-file -p relax-to-tfl --verify-diagnostics

func.func @main(%0: !relax.tensor<[n, 3, 4], f32>) -> !relax.tensor<[2 * n, 3, 4], f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.ccl.allgather': no pattern matches it}}
  %1 = relax.ccl.allgather %0, num_workers = 2 : (!relax.tensor<[n, 3, 4], f32>) -> !relax.tensor<[2 * n, 3, 4], f32>
  %2 = relax.exp %1 : (!relax.tensor<[2 * n, 3, 4], f32>) -> !relax.tensor<[2 * n, 3, 4], f32>
  func.return %2 : !relax.tensor<[2 * n, 3, 4], f32>
}

// -----

func.func @main(%0: !relax.tensor<[2], f64>) -> !relax.tensor<[2], f64> {
  // expected-error @+1 {{failed to legalize operation 'relax.exp': TFLite computes this on f32, not on f64}}
  %1 = relax.exp %0 : (!relax.tensor<[2], f64>) -> !relax.tensor<[2], f64>
  func.return %1 : !relax.tensor<[2], f64>
}

// -----

func.func @main(%0: !relax.tensor<[2]>) -> !relax.tensor<[2]> {
  // expected-error @+1 {{failed to legalize operation 'relax.exp': a dtype is unknown}}
  %1 = relax.exp %0 : (!relax.tensor<[2]>) -> !relax.tensor<[2]>
  func.return %1 : !relax.tensor<[2]>
}

// -----

func.func @main(%0: !relax.tensor<rank 9, f32>) -> !relax.tensor<rank 9, f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.exp': TFLite computes on at most 8 axes}}
  %1 = relax.exp %0 : (!relax.tensor<rank 9, f32>) -> !relax.tensor<rank 9, f32>
  func.return %1 : !relax.tensor<rank 9, f32>
}

// -----

func.func @main(%0: !relax.tensor<[2], f32>, %1: !relax.tensor<[2], i32>) -> !relax.tensor<[2], i1> {
  // expected-error @+1 {{failed to legalize operation 'relax.less': its operands have two dtypes}}
  %2 = relax.less %0, %1 : (!relax.tensor<[2], f32>, !relax.tensor<[2], i32>) -> !relax.tensor<[2], i1>
  func.return %2 : !relax.tensor<[2], i1>
}

// -----

func.func @main(%0: !relax.tensor<*, f32>) -> !relax.tensor<*, f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.nn.softmax': the rank is unknown}}
  %1 = relax.nn.softmax %0 : (!relax.tensor<*, f32>) -> !relax.tensor<*, f32>
  func.return %1 : !relax.tensor<*, f32>
}

// -----

func.func @main(%0: !relax.tensor<rank 6, f32>) -> !relax.tensor<rank 6, f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.matmul': TFLite multiplies on at most 5 axes}}
  %1 = relax.matmul %0, %0 : (!relax.tensor<rank 6, f32>, !relax.tensor<rank 6, f32>) -> !relax.tensor<rank 6, f32>
  func.return %1 : !relax.tensor<rank 6, f32>
}

// -----

func.func @main(%0: !relax.tensor<[n, 4, 7, 6], f32>, %1: !relax.tensor<[h, 4, 1, 1], f32>) -> !relax.tensor<[n, h, 7, 6], f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.nn.conv2d': it needs a filter of static shape}}
  %2 = relax.nn.conv2d %0, %1 : (!relax.tensor<[n, 4, 7, 6], f32>, !relax.tensor<[h, 4, 1, 1], f32>) -> !relax.tensor<[n, h, 7, 6], f32>
  func.return %2 : !relax.tensor<[n, h, 7, 6], f32>
}

// -----

func.func @main(%0: !relax.tensor<[n, 4, 7, 6], f32>) -> !relax.tensor<[n, 4, 5, 4], f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.nn.max_pool2d': its padding is wider than its window}}
  %1 = relax.nn.max_pool2d %0, pool_size = [2, 2], strides = [2, 2], padding = [2, 2, 2, 2], ceil_mode = true : (!relax.tensor<[n, 4, 7, 6], f32>) -> !relax.tensor<[n, 4, 5, 4], f32>
  func.return %1 : !relax.tensor<[n, 4, 5, 4], f32>
}

// -----

func.func @main(%0: !relax.tensor<[n, 2, h, 4], f32>) -> !relax.tensor<[n, 2, 2, 2], f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.nn.adaptive_avg_pool2d': it needs a static height and width}}
  %1 = relax.nn.adaptive_avg_pool2d %0, output_size = [2, 2] : (!relax.tensor<[n, 2, h, 4], f32>) -> !relax.tensor<[n, 2, 2, 2], f32>
  func.return %1 : !relax.tensor<[n, 2, 2, 2], f32>
}

// -----

func.func @main(%0: !relax.tensor<[n, 4, 7, 6], f32>) -> !relax.tensor<[n, 4, n, 2], f32> {
  %1 = relax.shape values = [n, 2] : () -> !relax.shape<[n, 2]>
  // expected-error @+1 {{failed to legalize operation 'relax.image.resize2d': it needs a static size}}
  %2 = relax.image.resize2d %0, %1, method = "cubic" : (!relax.tensor<[n, 4, 7, 6], f32>, !relax.shape<[n, 2]>) -> !relax.tensor<[n, 4, n, 2], f32>
  func.return %2 : !relax.tensor<[n, 4, n, 2], f32>
}

// -----

func.func @main(%0: !relax.tensor<[n, 3, 4], f32>, %1: !relax.tensor<[n, 3, 4], i32>) -> !relax.tensor<[n, 3, 4], f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.scatter_elements': TFLite has no scatter by mean}}
  %2 = relax.scatter_elements %0, %1, %0, reduction = "mean" : (!relax.tensor<[n, 3, 4], f32>, !relax.tensor<[n, 3, 4], i32>, !relax.tensor<[n, 3, 4], f32>) -> !relax.tensor<[n, 3, 4], f32>
  func.return %2 : !relax.tensor<[n, 3, 4], f32>
}

// -----

func.func @main(%0: !relax.tensor<[n, 3, 4], f32>) -> !relax.tensor<rank 3, f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.unique': TFLite finds only unique elements, not slices}}
  %1 = relax.unique %0, axis = 0 : (!relax.tensor<[n, 3, 4], f32>) -> !relax.tensor<rank 3, f32>
  func.return %1 : !relax.tensor<rank 3, f32>
}

// -----

func.func @main(%0: !relax.tensor<[n, 3, 4], f32>, %1: !relax.tensor<rank 2, f32>) -> !relax.tensor<rank 2, f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.collapse_sum_like': it needs known dims}}
  %2 = relax.collapse_sum_like %0, %1 : (!relax.tensor<[n, 3, 4], f32>, !relax.tensor<rank 2, f32>) -> !relax.tensor<rank 2, f32>
  func.return %2 : !relax.tensor<rank 2, f32>
}

// -----

func.func @main(%0: !relax.tensor<[n * n], f32>) -> !relax.shape<[n]> {
  // expected-error @+1 {{failed to legalize operation 'relax.shape': nothing before it binds the symbol 'n'}}
  %1 = relax.shape values = [n] : () -> !relax.shape<[n]>
  func.return %1 : !relax.shape<[n]>
}

// -----

func.func @main(%0: !relax.object) -> !relax.tensor<[2], f32> {
  // expected-error @+1 {{failed to legalize operation 'relax.match_cast': TFLite has no values of unknown kind}}
  %1 = relax.match_cast %0 : (!relax.object) -> !relax.tensor<[2], f32>
  func.return %1 : !relax.tensor<[2], f32>
}

// -----

!t = !relax.tensor<rank 4, f32>
func.func @main(%0: !t) -> !t {
  // expected-error @+1 {{failed to legalize operation 'relax.nn.attention': it decomposes only with known dims}}
  %1 = relax.nn.attention %0, %0, %0 : (!t, !t, !t) -> !t
  func.return %1 : !t
}

// -----

!t = !relax.tensor<[1, 2, 2, 2], i32>
func.func @main(%0: !t) -> !t {
  // expected-error @+1 {{failed to legalize operation 'relax.nn.attention': it decomposes only with known dims and float}}
  %1 = relax.nn.attention %0, %0, %0 : (!t, !t, !t) -> !t
  func.return %1 : !t
}
