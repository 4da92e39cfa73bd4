// RUN: edgeir-opt %s --split-input-file -p tfl-propagate-transposes --verify-numerics \
// RUN:   | filecheck %s

// CHECK-LABEL: func.func @two_become_one(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.add
// CHECK:         tfl.transpose
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @two_become_one(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tfl.transpose"(%y, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = "tfl.add"(%0, %1) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @to_where_fewer_bytes_are(
// CHECK-NOT:     tfl.transpose
// CHECK:         dense<0>
// CHECK:         tfl.sum
// CHECK:         tfl.transpose
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @to_where_fewer_bytes_are(%x: tensor<2x3x4xf32>) -> tensor<4x3xf32> {
  %p = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %a = arith.constant dense<[-2]> : tensor<1xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %1 = "tfl.sum"(%0, %a) : (tensor<4x2x3xf32>, tensor<1xi32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @ahead_of_a_widening_op(
// CHECK:         tfl.transpose
// CHECK:         tfl.dequantize
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @ahead_of_a_widening_op(%x: tensor<64x96x!quant.uniform<i8:f32, 0.5>>) -> tensor<96x64xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.dequantize"(%x) : (tensor<64x96x!quant.uniform<i8:f32, 0.5>>) -> tensor<64x96xf32>
  %1 = "tfl.transpose"(%0, %p) : (tensor<64x96xf32>, tensor<2xi32>) -> tensor<96x64xf32>
  return %1 : tensor<96x64xf32>
}

// The mean gets slower, but so little that one op fewer is worth it.
// CHECK-LABEL: func.func @small_mean_takes_short_runs(
// CHECK:         "tfl.mean"(%x,
func.func @small_mean_takes_short_runs(%x: tensor<1x4x4x4xf32>) -> tensor<1x4xf32> {
  %p = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
  %a = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<1x4x4x4xf32>, tensor<4xi32>) -> tensor<1x4x4x4xf32>
  %1 = "tfl.mean"(%0, %a) : (tensor<1x4x4x4xf32>, tensor<2xi32>) -> tensor<1x4xf32>
  return %1 : tensor<1x4xf32>
}

// Moving the second add too would need a transpose of %z.
// CHECK-LABEL: func.func @only_part_of_a_region(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.mul
// CHECK:         tfl.transpose
// CHECK:         tfl.add
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @only_part_of_a_region(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>, %z: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tfl.transpose"(%y, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = "tfl.mul"(%0, %1) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %3 = "tfl.add"(%2, %z) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @inner_value_is_an_output(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.neg
// CHECK:         tfl.transpose
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @inner_value_is_an_output(%x: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %1 = "tfl.neg"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = "tfl.abs"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "tfl.transpose"(%2, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  return %1, %3 : tensor<3x3xf32>, tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_axis(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.concatenation{{.*}}axis = 1
// CHECK:         tfl.transpose
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @negative_axis(%x: tensor<1x2x3x2xf32>, %y: tensor<1x2x3x2xf32>) -> tensor<1x3x2x4xf32> {
  %p = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<1x2x3x2xf32>, tensor<4xi32>) -> tensor<1x3x2x2xf32>
  %1 = "tfl.transpose"(%y, %p) : (tensor<1x2x3x2xf32>, tensor<4xi32>) -> tensor<1x3x2x2xf32>
  %2 = "tfl.concatenation"(%0, %1) <{axis = -1 : i32}> : (tensor<1x3x2x2xf32>, tensor<1x3x2x2xf32>) -> tensor<1x3x2x4xf32>
  return %2 : tensor<1x3x2x4xf32>
}

// CHECK-LABEL: func.func @arg_max(
// CHECK-NOT:     tfl.transpose
// CHECK:         dense<0>
// CHECK:         tfl.arg_max
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @arg_max(%x: tensor<3x3xf32>) -> tensor<3xi32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %a = arith.constant dense<-1> : tensor<i32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %1 = "tfl.arg_max"(%0, %a) : (tensor<3x3xf32>, tensor<i32>) -> tensor<3xi32>
  return %1 : tensor<3xi32>
}

// Its other user keeps it as it is.
// CHECK-LABEL: func.func @small_shared_constant(
// CHECK:         dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// CHECK-NOT:     tfl.transpose
// CHECK:         tensor<2x1xf32>
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @small_shared_constant(%x: tensor<2x2xf32>, %y: tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>) {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %k = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  %1 = "tfl.add"(%0, %k) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  %3 = "tfl.add"(%y, %k) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2, %3 : tensor<2x2xf32>, tensor<2xf32>
}

// Its bytes stay the same, so a file holds them once.
// CHECK-LABEL: func.func @shared_vector(
// CHECK-NOT:     tfl.transpose
// CHECK:         tensor<40x1xf32>
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @shared_vector(%x: tensor<40x2xf32>, %y: tensor<40xf32>) -> (tensor<40x2xf32>, tensor<40xf32>) {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %k = arith.constant dense<2.0> : tensor<40xf32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<40x2xf32>, tensor<2xi32>) -> tensor<2x40xf32>
  %1 = "tfl.add"(%0, %k) : (tensor<2x40xf32>, tensor<40xf32>) -> tensor<2x40xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<2x40xf32>, tensor<2xi32>) -> tensor<40x2xf32>
  %3 = "tfl.add"(%y, %k) : (tensor<40xf32>, tensor<40xf32>) -> tensor<40xf32>
  return %2, %3 : tensor<40x2xf32>, tensor<40xf32>
}

// CHECK-LABEL: func.func @float16_stays_packed(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.dequantize{{.*}}(tensor<1x2xf16>) -> tensor<1x2xf32>
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @float16_stays_packed(%x: tensor<?x3x2xf32>) -> tensor<?x3x2xf32> {
  %p = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %h = arith.constant dense<[[1.0], [2.0]]> : tensor<2x1xf16>
  %k = "tfl.dequantize"(%h) : (tensor<2x1xf16>) -> tensor<2x1xf32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<?x3x2xf32>, tensor<3xi32>) -> tensor<?x2x3xf32>
  %1 = "tfl.mul"(%0, %k) : (tensor<?x2x3xf32>, tensor<2x1xf32>) -> tensor<?x2x3xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<?x2x3xf32>, tensor<3xi32>) -> tensor<?x3x2xf32>
  return %2 : tensor<?x3x2xf32>
}

// CHECK-LABEL: func.func @scales_follow(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.quantize{{.*}} -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01:1>>
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @scales_follow(%x: tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<i8:f32, 0.5:1>> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tfl.quantize"(%0) <{qtype = tensor<3x2x!quant.uniform<i8:f32, 0.5:1>>}> : (tensor<3x2xf32>) -> tensor<3x2x!quant.uniform<i8:f32, 0.5:1>>
  %2 = "tfl.transpose"(%1, %p) : (tensor<3x2x!quant.uniform<i8:f32, 0.5:1>>, tensor<2xi32>) -> tensor<2x3x!quant.uniform<i8:f32, 0.5:1>>
  return %2 : tensor<2x3x!quant.uniform<i8:f32, 0.5:1>>
}

// CHECK-LABEL: func.func @unit_axes_with_a_dynamic_batch(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.pad{{.*}} -> tensor<?x7x1xf32>
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @unit_axes_with_a_dynamic_batch(%x: tensor<?x4x1xf32>) -> tensor<?x7x1xf32> {
  %p = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %m = arith.constant dense<[[0, 0], [0, 0], [1, 2]]> : tensor<3x2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<?x4x1xf32>, tensor<3xi32>) -> tensor<?x1x4xf32>
  %1 = "tfl.pad"(%0, %m) : (tensor<?x1x4xf32>, tensor<3x2xi32>) -> tensor<?x1x7xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<?x1x7xf32>, tensor<3xi32>) -> tensor<?x7x1xf32>
  return %2 : tensor<?x7x1xf32>
}

// CHECK-LABEL: func.func @chain_is_a_reshape(
// CHECK-NOT:     tfl.transpose
// CHECK:         dense<[-1, 6, 4]>
// CHECK:         tfl.reshape
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @chain_is_a_reshape(%x: tensor<?x2x3x4xf32>) -> tensor<?x6x4xf32> {
  %p = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %q = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
  %s = arith.constant dense<[-1, 4, 6]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %q) : (tensor<?x2x3x4xf32>, tensor<4xi32>) -> tensor<?x4x2x3xf32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<?x4x2x3xf32>, tensor<3xi32>) -> tensor<?x4x6xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<?x4x6xf32>, tensor<3xi32>) -> tensor<?x6x4xf32>
  return %2 : tensor<?x6x4xf32>
}

// CHECK-LABEL: func.func @chain_needs_one_transpose(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.reshape
// CHECK:         tfl.transpose
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @chain_needs_one_transpose(%x: tensor<5x6x4xf32>) -> tensor<2x3x4x5xf32> {
  %p = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %q = arith.constant dense<[0, 1, 3, 2]> : tensor<4xi32>
  %s = arith.constant dense<[2, 3, 5, 4]> : tensor<4xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<5x6x4xf32>, tensor<3xi32>) -> tensor<6x5x4xf32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<6x5x4xf32>, tensor<4xi32>) -> tensor<2x3x5x4xf32>
  %2 = "tfl.transpose"(%1, %q) : (tensor<2x3x5x4xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %2 : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @softmax_keeps_its_axis(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.softmax
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @softmax_keeps_its_axis(%x: tensor<3x3x3xf32>) -> tensor<3x3x3xf32> {
  %p = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  %1 = "tfl.softmax"(%0) : (tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  return %2 : tensor<3x3x3xf32>
}

// CHECK-LABEL: func.func @sinks_so_that_ops_may_fuse(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.mul
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.relu
// CHECK:         tfl.transpose
func.func @sinks_so_that_ops_may_fuse(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %k = arith.constant dense<[1.0, -2.0]> : tensor<2xf32>
  %0 = "tfl.add"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.transpose"(%0, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = "tfl.mul"(%1, %k) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %3 = "tfl.relu"(%2) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// -----

// Nothing below may change.

// XNNPACK transposes floats, and leaves plain integers to a slower kernel.
// CHECK-LABEL: func.func @negative_narrower_but_slower(
// CHECK:         tfl.cast
// CHECK:         tfl.transpose
func.func @negative_narrower_but_slower(%x: tensor<2x3xi8>) -> tensor<3x2xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.cast"(%x) : (tensor<2x3xi8>) -> tensor<2x3xf32>
  %1 = "tfl.transpose"(%0, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// Without the transpose, the mean would have 4,096 runs of 4 elements.
// CHECK-LABEL: func.func @negative_mean_would_have_short_runs(
// CHECK:         %[[T:.*]] = "tfl.transpose"(%x,
// CHECK:         "tfl.mean"(%[[T]],
func.func @negative_mean_would_have_short_runs(%x: tensor<1x1024x4x4xf32>) -> tensor<1x4xf32> {
  %p = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
  %a = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<1x1024x4x4xf32>, tensor<4xi32>) -> tensor<1x4x4x1024xf32>
  %1 = "tfl.mean"(%0, %a) : (tensor<1x4x4x1024xf32>, tensor<2xi32>) -> tensor<1x4xf32>
  return %1 : tensor<1x4xf32>
}

// CHECK-LABEL: func.func @negative_nothing_to_gain(
// CHECK:         tfl.transpose
// CHECK:         tfl.neg
func.func @negative_nothing_to_gain(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tfl.neg"(%0) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_sinking_needs_another_transpose(
// CHECK:         tfl.transpose
// CHECK:         tfl.mul
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @negative_sinking_needs_another_transpose(%x: tensor<3x3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.neg"(%x) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "tfl.transpose"(%0, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %2 = "tfl.mul"(%1, %y) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_sinking_leaves_a_transpose_behind(
// CHECK:         tfl.transpose
// CHECK:         tfl.relu
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @negative_sinking_leaves_a_transpose_behind(%x: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.neg"(%x) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "tfl.transpose"(%0, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %2 = "tfl.relu"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %1, %2 : tensor<3x3xf32>, tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_sinking_moves_more_bytes(
// CHECK:         tfl.transpose
// CHECK:         tfl.add
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @negative_sinking_moves_more_bytes(%x: tensor<2x3xf32>) -> tensor<4x3x2xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %k = arith.constant dense<1.0> : tensor<4x1x1xf32>
  %0 = "tfl.neg"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.transpose"(%0, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = "tfl.add"(%1, %k) : (tensor<3x2xf32>, tensor<4x1x1xf32>) -> tensor<4x3x2xf32>
  return %2 : tensor<4x3x2xf32>
}

// CHECK-LABEL: func.func @negative_fewer_bytes_but_more_ops(
// CHECK-NOT:     tfl.transpose
// CHECK:         tfl.add
// CHECK:         tfl.transpose
func.func @negative_fewer_bytes_but_more_ops(%x: tensor<40x2xf32>, %y: tensor<40x2xf32>) -> tensor<42x40xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %m = arith.constant dense<[[0, 0], [0, 40]]> : tensor<2x2xi32>
  %0 = "tfl.pad"(%x, %m) : (tensor<40x2xf32>, tensor<2x2xi32>) -> tensor<40x42xf32>
  %1 = "tfl.pad"(%y, %m) : (tensor<40x2xf32>, tensor<2x2xi32>) -> tensor<40x42xf32>
  %2 = "tfl.add"(%0, %1) : (tensor<40x42xf32>, tensor<40x42xf32>) -> tensor<40x42xf32>
  %3 = "tfl.transpose"(%2, %p) : (tensor<40x42xf32>, tensor<2xi32>) -> tensor<42x40xf32>
  return %3 : tensor<42x40xf32>
}

// CHECK-LABEL: func.func @negative_softmax_would_lose_its_axis(
// CHECK:         tfl.transpose
// CHECK:         tfl.softmax
// CHECK:         tfl.transpose
func.func @negative_softmax_would_lose_its_axis(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %1 = "tfl.softmax"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_vector_at_run_time(
// CHECK:         tfl.transpose
// CHECK:         tfl.add
// CHECK:         tfl.transpose
func.func @negative_vector_at_run_time(%x: tensor<3x3xf32>, %y: tensor<3xf32>) -> tensor<3x3xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %1 = "tfl.add"(%0, %y) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_select_by_rows(
// CHECK:         tfl.transpose
// CHECK:         tfl.select
// CHECK:         tfl.transpose
func.func @negative_select_by_rows(%x: tensor<3x3xf32>, %c: tensor<3xi1>) -> tensor<3x3xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %n = "tfl.neg"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "tfl.select"(%c, %0, %n) : (tensor<3xi1>, tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_padding_at_run_time(
// CHECK:         tfl.transpose
// CHECK:         tfl.pad
// CHECK:         tfl.transpose
func.func @negative_padding_at_run_time(%x: tensor<3x3xf32>, %c: tensor<2x2xi1>) -> tensor<?x?xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %m = "tfl.cast"(%c) : (tensor<2x2xi1>) -> tensor<2x2xi32>
  %1 = "tfl.pad"(%0, %m) : (tensor<3x3xf32>, tensor<2x2xi32>) -> tensor<?x?xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

// LiteRT's kernels for different axes round differently.
// CHECK-LABEL: func.func @negative_quantized_mean(
// CHECK:         tfl.transpose
// CHECK:         tfl.mean
// CHECK:         tfl.transpose
func.func @negative_quantized_mean(%x: tensor<3x3x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<1x3x!quant.uniform<i8:f32, 0.5:1>> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3x!quant.uniform<i8:f32, 0.5:1>>, tensor<2xi32>) -> tensor<3x3x!quant.uniform<i8:f32, 0.5:1>>
  %a = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.mean"(%0, %a) <{keep_dims = true}> : (tensor<3x3x!quant.uniform<i8:f32, 0.5:1>>, tensor<1xi32>) -> tensor<3x1x!quant.uniform<i8:f32, 0.5:1>>
  %2 = "tfl.transpose"(%1, %p) : (tensor<3x1x!quant.uniform<i8:f32, 0.5:1>>, tensor<2xi32>) -> tensor<1x3x!quant.uniform<i8:f32, 0.5:1>>
  return %2 : tensor<1x3x!quant.uniform<i8:f32, 0.5:1>>
}

// CHECK-LABEL: func.func @negative_new_axis_in_a_slice(
// CHECK:         tfl.transpose
// CHECK:         tfl.strided_slice
// CHECK:         tfl.transpose
func.func @negative_new_axis_in_a_slice(%x: tensor<3x3xf32>) -> tensor<3x1xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %b = arith.constant dense<[0, 1]> : tensor<2xi32>
  %e = arith.constant dense<[1, 2]> : tensor<2xi32>
  %s = arith.constant dense<1> : tensor<2xi32>
  %1 = "tfl.strided_slice"(%0, %b, %e, %s) <{new_axis_mask = 1 : i32, shrink_axis_mask = 2 : i32}> : (tensor<3x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x3xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<3x1xf32>
  return %2 : tensor<3x1xf32>
}

// CHECK-LABEL: func.func @negative_large_shared_constant(
// CHECK:         tfl.transpose
// CHECK:         tfl.add
// CHECK:         tfl.transpose
func.func @negative_large_shared_constant(%x: tensor<8x9xf32>, %y: tensor<9x8xf32>) -> (tensor<8x9xf32>, tensor<9x8xf32>) {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %k = arith.constant dense<1.0> : tensor<9x8xf32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<8x9xf32>, tensor<2xi32>) -> tensor<9x8xf32>
  %1 = "tfl.add"(%0, %k) : (tensor<9x8xf32>, tensor<9x8xf32>) -> tensor<9x8xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<9x8xf32>, tensor<2xi32>) -> tensor<8x9xf32>
  %3 = "tfl.mul"(%y, %k) : (tensor<9x8xf32>, tensor<9x8xf32>) -> tensor<9x8xf32>
  return %2, %3 : tensor<8x9xf32>, tensor<9x8xf32>
}

// CHECK-LABEL: func.func @negative_shared_float16(
// CHECK:         tfl.transpose
// CHECK:         tfl.mul
// CHECK:         tfl.transpose
func.func @negative_shared_float16(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %h = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf16>
  %k = "tfl.dequantize"(%h) : (tensor<3xf16>) -> tensor<3xf32>
  %m = "tfl.mul"(%0, %k) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %1 = "tfl.add"(%m, %k) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_scales_along_an_axis(
// CHECK:         tfl.transpose
// CHECK:         tfl.dequantize
// CHECK:         tfl.transpose
func.func @negative_scales_along_an_axis(%x: tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>) -> tensor<2x2xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>, tensor<2xi32>) -> tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>
  %1 = "tfl.dequantize"(%0) : (tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>) -> tensor<2x2xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_reshape_mixes_the_axes(
// CHECK:         tfl.transpose
// CHECK:         tfl.reshape
// CHECK:         tfl.transpose
func.func @negative_reshape_mixes_the_axes(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %s = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_reshape_changes_a_dynamic_size(
// CHECK:         tfl.transpose
// CHECK:         tfl.reshape
// CHECK:         tfl.transpose
func.func @negative_reshape_changes_a_dynamic_size(%x: tensor<4x?xf32>) -> tensor<2x?xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %s = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<4x?xf32>, tensor<2xi32>) -> tensor<?x4xf32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<?x4xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<?x2xf32>, tensor<2xi32>) -> tensor<2x?xf32>
  return %2 : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @negative_no_transpose_kernel_for_the_type(
// CHECK:         tfl.transpose
// CHECK:         tfl.cast
func.func @negative_no_transpose_kernel_for_the_type(%x: tensor<2x3xf32>) -> tensor<3x2xf16> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tfl.cast"(%0) : (tensor<3x2xf32>) -> tensor<3x2xf16>
  return %1 : tensor<3x2xf16>
}

// -----

// CHECK-LABEL: func.func @weights_with_a_scale_for_each_column(
// CHECK-NOT:     tfl.transpose{{\b}}
// CHECK:         tfl.dequantize{{.*}}tensor<3x2x!quant.uniform<i8:f32:0,
// CHECK:         tfl.fully_connected{{\b}}
// CHECK-NOT:     tfl.transpose{{\b}}
// CHECK:         return
func.func @weights_with_a_scale_for_each_column(%0: tensor<4x2xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01,2.000000e+00}>>, value = dense<[[0, 1, 2], [3, 4, 5]]> : tensor<2x3xi8>}> : () -> tensor<2x3x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01,2.000000e+00}>>
  %2 = "tfl.dequantize"(%1) : (tensor<2x3x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01,2.000000e+00}>>) -> tensor<2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.transpose"(%2, %3) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %5 = "tfl.no_value"() <{value}> : () -> none
  %6 = "tfl.fully_connected"(%0, %4, %5) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x2xf32>, tensor<3x2xf32>, none) -> tensor<4x3xf32>
  func.return %6 : tensor<4x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_weights_in_both_layouts(
// CHECK:         tfl.dequantize{{\b}}
// CHECK:         tfl.transpose{{\b}}
// CHECK:         tfl.fully_connected{{\b}}
// CHECK:         tfl.fully_connected{{\b}}
// CHECK:         return
func.func @negative_weights_in_both_layouts(%0: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %1 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01,2.000000e+00}>>, value = dense<[[0, 1, 2], [3, 4, 5]]> : tensor<2x3xi8>}> : () -> tensor<2x3x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01,2.000000e+00}>>
  %2 = "tfl.dequantize"(%1) : (tensor<2x3x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01,2.000000e+00}>>) -> tensor<2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.transpose"(%2, %3) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %5 = "tfl.no_value"() <{value}> : () -> none
  %6 = "tfl.fully_connected"(%0, %4, %5) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x2xf32>, tensor<3x2xf32>, none) -> tensor<4x3xf32>
  %7 = "tfl.no_value"() <{value}> : () -> none
  %8 = "tfl.fully_connected"(%6, %2, %7) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x3xf32>, tensor<2x3xf32>, none) -> tensor<4x2xf32>
  func.return %8 : tensor<4x2xf32>
}
