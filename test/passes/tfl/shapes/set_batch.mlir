// RUN: edgeir-opt %s -p 'tfl-set-batch{size=4}' --split-input-file --verify-numerics \
// RUN:   --verify-diagnostics | filecheck %s

// The constant stays for the reshape that has no batch.
// CHECK-LABEL: func.func @shared_target(
// CHECK-SAME:    -> (tensor<4x6xf32>, tensor<1x6xf32>)
// CHECK:         %[[OLD:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 6]>
// CHECK:         %[[NEW:.*]] = "tfl.pseudo_const"() <{value = dense<[4, 6]>
// CHECK-NEXT:    "tfl.reshape"(%{{.*}}, %[[NEW]])
// CHECK-NEXT:    "tfl.reshape"(%{{.*}}, %[[OLD]])
func.func @shared_target(%x: tensor<1x2x3xf32>) -> (tensor<1x6xf32>, tensor<1x6xf32>) {
  %w = "tfl.pseudo_const"() {value = dense<1.0> : tensor<6xf32>} : () -> tensor<6xf32>
  %s = "tfl.pseudo_const"() {value = dense<[1, 6]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tfl.reshape"(%x, %s) : (tensor<1x2x3xf32>, tensor<2xi32>) -> tensor<1x6xf32>
  %1 = "tfl.reshape"(%w, %s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<1x6xf32>
  return %0, %1 : tensor<1x6xf32>, tensor<1x6xf32>
}

// -----

// The leading 1 of the target is not the batch, which the transpose has moved.
// CHECK-LABEL: func.func @moved(
// CHECK-SAME:    -> tensor<1x2x4x3xf32>
// CHECK:         dense<[1, 2, 4, 3]>
func.func @moved(%x: tensor<1x2x3xf32>) -> tensor<1x2x1x3xf32> {
  %p = "tfl.pseudo_const"() {value = dense<[1, 0, 2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %s = "tfl.pseudo_const"() {value = dense<[1, 2, 1, 3]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<1x2x3xf32>, tensor<3xi32>) -> tensor<2x1x3xf32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x1x3xf32>, tensor<4xi32>) -> tensor<1x2x1x3xf32>
  // expected-warning @+1 {{output #0 has the batch on axis 2}}
  return %1 : tensor<1x2x1x3xf32>
}

// -----

// CHECK-LABEL: func.func @flat_output(
// CHECK-SAME:    -> tensor<12xf32>
func.func @flat_output(%x: tensor<1x3xf32>) -> tensor<3xf32> {
  %s = "tfl.pseudo_const"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tfl.reshape"(%x, %s) : (tensor<1x3xf32>, tensor<1xi32>) -> tensor<3xf32>
  // expected-warning @+1 {{output #0 has no axis for the batch, so its samples lie in a row}}
  return %0 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @computed_target(
// CHECK-SAME:    -> tensor<4x6xf32>
// CHECK-NEXT:    dense<[4, 6]>
// CHECK-NEXT:    tfl.reshape
// CHECK-NEXT:    return
func.func @computed_target(%x: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %zero = "tfl.pseudo_const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %six = "tfl.pseudo_const"() {value = dense<6> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tfl.shape"(%x) : (tensor<?x2x3xf32>) -> tensor<3xi32>
  %1 = "tfl.gather"(%0, %zero) : (tensor<3xi32>, tensor<1xi32>) -> tensor<1xi32>
  %2 = "tfl.concatenation"(%1, %six) : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %3 = "tfl.reshape"(%x, %2) : (tensor<?x2x3xf32>, tensor<2xi32>) -> tensor<?x6xf32>
  return %3 : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: func.func @old_style_target(
// CHECK:         new_shape = [4, 6]{{.*}} -> tensor<4x6xf32>
func.func @old_style_target(%x: tensor<1x2x3xf32>) -> tensor<1x6xf32> {
  %0 = "tfl.reshape"(%x) {new_shape = [1, 6]} : (tensor<1x2x3xf32>) -> tensor<1x6xf32>
  return %0 : tensor<1x6xf32>
}

// -----

func.func @sum_of_all(%x: tensor<1x3xf32>) -> tensor<f32> {
  %a = "tfl.pseudo_const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{'tfl.sum' op would mix the samples, which lie along axis 0 of operand #0 [1, 3]}}
  %0 = "tfl.sum"(%x, %a) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @samples_against_each_other(%x: tensor<2x3xf32>) -> tensor<2x2xf32> {
  // expected-error @+1 {{'tfl.batch_matmul' op would mix the samples}}
  %0 = "tfl.batch_matmul"(%x, %x) {adj_y = true} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: func.func @joined_along_the_batch(
// CHECK-SAME:    -> tensor<8x3xf32>
func.func @joined_along_the_batch(%x: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.concatenation"(%x, %x) : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  // expected-warning @+1 {{output #0 has no axis for the batch, so its samples lie in a row}}
  return %0 : tensor<2x3xf32>
}

// -----

func.func @interleaved(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %s = arith.constant dense<6> : tensor<1xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  // expected-error @+1 {{'tfl.reshape' op leaves the samples interleaved in output #0}}
  %1 = "tfl.reshape"(%0, %s) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// -----

// For one sample, the move to time-major order is a reshape.
// CHECK-LABEL: func.func @time_major(
// CHECK-NEXT:    dense<[1, 0, 2]>
// CHECK-NEXT:    "tfl.transpose"{{.*}} -> tensor<2x4x5xf32>
// CHECK-NEXT:    "tfl.unpack"
func.func @time_major(%x: tensor<1x2x5xf32>) -> (tensor<1x5xf32>, tensor<1x5xf32>) {
  %s = arith.constant dense<[2, 1, 5]> : tensor<3xi32>
  %0 = "tfl.reshape"(%x, %s) : (tensor<1x2x5xf32>, tensor<3xi32>) -> tensor<2x1x5xf32>
  %1:2 = "tfl.unpack"(%0) {axis = 0 : i32, num = 2 : i32} : (tensor<2x1x5xf32>) -> (tensor<1x5xf32>, tensor<1x5xf32>)
  return %1#1, %1#0 : tensor<1x5xf32>, tensor<1x5xf32>
}

// -----

func.func @split_batch(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %s = "tfl.pseudo_const"() {value = dense<[3, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{'tfl.reshape' op leaves no single axis for the batch}}
  %0 = "tfl.reshape"(%x, %s) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// -----

func.func @weights_for_each_sample(%x: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %w = "tfl.pseudo_const"() {value = dense<[[1.0], [2.0]]> : tensor<2x1xf32>} : () -> tensor<2x1xf32>
  // expected-error @+1 {{'tfl.add' op has an operand #1 that is made for a batch of 2}}
  %0 = tfl.add %x, %w : tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// -----

func.func @custom(%x: tensor<1x3xf32>) -> tensor<1x3xf32> {
  // expected-error @+1 {{'tfl.custom' op has no rule by which 'Mine' keeps samples apart}}
  %0 = "tfl.custom"(%x) {custom_code = "Mine"} : (tensor<1x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// -----

func.func @branch_on_a_sample(%c: tensor<1xi1>, %x: tensor<1x3xf32>) -> tensor<1x3xf32> {
  // expected-error @+1 {{'tfl.if' op decides on one course for all samples}}
  %0 = "tfl.if"(%c) ({
    "tfl.yield"(%x) : (tensor<1x3xf32>) -> ()
  }, {
    "tfl.yield"(%x) : (tensor<1x3xf32>) -> ()
  }) : (tensor<1xi1>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// -----

// LiteRT's atan2 does not broadcast.
// CHECK-LABEL: func.func @constant_that_cannot_broadcast(
// CHECK:         "tfl.atan2"{{.*}} : (tensor<4x2xf32>, tensor<4x2xf32>)
func.func @constant_that_cannot_broadcast(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %c = arith.constant dense<[[1.0, 2.0]]> : tensor<1x2xf32>
  %0 = "tfl.atan2"(%x, %c) : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// -----

// CHECK-LABEL: func.func @scales_along_another_axis(
// CHECK:         "tfl.dequantize"{{.*}} : (tensor<4x2x!quant.uniform<i8:f32:1,
!q = tensor<1x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>
func.func @scales_along_another_axis(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = "tfl.quantize"(%x) <{qtype = !q}> : (tensor<1x2xf32>) -> !q
  %1 = "tfl.dequantize"(%0) : (!q) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}

// -----

!q = tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
func.func @no_new_batch_for_a_result_with_scales_along_it(%x: tensor<2x3xf32>) -> !q {
  // expected-error @+1 {{'tfl.quantize' op has 2 scales along axis 0, so that axis cannot be resized}}
  %0 = "tfl.quantize"(%x) <{qtype = !q}> : (tensor<2x3xf32>) -> !q
  return %0 : !q
}

// -----

!q = tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
// expected-error @+1 {{an argument has 2 scales along axis 0, so that axis cannot be resized}}
func.func @no_new_batch_for_an_input_with_scales_along_it(%x: !q) -> tensor<2x3xf32> {
  %0 = "tfl.dequantize"(%x) : (!q) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
