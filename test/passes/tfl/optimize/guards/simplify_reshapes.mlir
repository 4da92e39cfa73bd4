// RUN: edgeir-opt %s -p tfl-simplify-reshapes --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @layer_of_a_vector(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.fully_connected %a, %c1, %none
func.func @layer_of_a_vector(%x: tensor<4xf32>) -> tensor<1x3xf32> {
  %c0 = tfl.pseudo_const dense<[1, 4]> : tensor<2xi32>
  %a = tfl.reshape %x, %c0
  %c1 = tfl.pseudo_const dense<1.0> : tensor<3x4xf32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %a, %c1, %none
  return %y : tensor<1x3xf32>
}

// -----

// CHECK-LABEL: @second_result_after_a_view(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.fully_connected %a, %c1, %none
func.func @second_result_after_a_view(%x: tensor<1x2x4xf32>) -> tensor<2x3xf32> {
  %c0 = tfl.pseudo_const dense<[2, 4]> : tensor<2xi32>
  %a = tfl.reshape %x, %c0
  %c1 = tfl.pseudo_const dense<1.0> : tensor<3x4xf32>
  %none = tfl.no_value -> none
  %y, %workspace = tfl.fully_connected %a, %c1, %none -> (tensor<2x3xf32>, tensor<2x4xf32>)
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @second_result_before_a_view(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.reshape %a, %c1
func.func @second_result_before_a_view(%x: tensor<1x2x4xf32>) -> tensor<1x2x3xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<3x4xf32>
  %none = tfl.no_value -> none
  %a, %workspace = tfl.fully_connected %x, %c0, %none -> (tensor<2x3xf32>, tensor<2x4xf32>)
  %c1 = tfl.pseudo_const dense<[1, 2, 3]> : tensor<3xi32>
  %y = tfl.reshape %a, %c1
  return %y : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @layer_as_a_vector(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.reshape %a, %c1
func.func @layer_as_a_vector(%x: tensor<4xf32>) -> tensor<3xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<3x4xf32>
  %none = tfl.no_value -> none
  %a = tfl.fully_connected %x, %c0, %none
  %c1 = tfl.pseudo_const dense<[3]> : tensor<1xi32>
  %y = tfl.reshape %a, %c1
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @pad_at_a_high_rank(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.pad %a, %c1
// CHECK: tfl.reshape %p, %c2
func.func @pad_at_a_high_rank(%x: tensor<1x1x1x1x4xf32>) -> tensor<1x1x1x1x6xf32> {
  %c0 = tfl.pseudo_const dense<[4]> : tensor<1xi32>
  %a = tfl.reshape %x, %c0
  %c1 = tfl.pseudo_const dense<[[1, 1]]> : tensor<1x2xi32>
  %p = tfl.pad %a, %c1
  %c2 = tfl.pseudo_const dense<[1, 1, 1, 1, 6]> : tensor<5xi32>
  %y = tfl.reshape %p, %c2
  return %y : tensor<1x1x1x1x6xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @pad_gives_a_scalar(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.pad %a, %c1
// CHECK: tfl.reshape %p, %c2
func.func @pad_gives_a_scalar(%x: tensor<1x1x!r>) -> tensor<!q> {
  %c0 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %a = tfl.reshape %x, %c0
  %c1 = tfl.pseudo_const dense<[[0, 0]]> : tensor<1x2xi32>
  %p = tfl.pad %a, %c1 -> tensor<1x!q>
  %c2 = tfl.pseudo_const dense<> : tensor<0xi32>
  %y = tfl.reshape %p, %c2 -> tensor<!q>
  return %y : tensor<!q>
}

// -----

// CHECK-LABEL: @shared_input_of_a_pad(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.pad %a, %c1
// CHECK: tfl.reshape %p, %c2
// CHECK: tfl.reverse_v2 %a, %c3
func.func @shared_input_of_a_pad(%x: tensor<2x2xf32>) -> (tensor<1x6xf32>, tensor<4xf32>) {
  %c0 = tfl.pseudo_const dense<[4]> : tensor<1xi32>
  %a = tfl.reshape %x, %c0
  %c1 = tfl.pseudo_const dense<[[1, 1]]> : tensor<1x2xi32>
  %p = tfl.pad %a, %c1
  %c2 = tfl.pseudo_const dense<[1, 6]> : tensor<2xi32>
  %y = tfl.reshape %p, %c2
  %c3 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %z = tfl.reverse_v2 %a, %c3
  return %y, %z : tensor<1x6xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @pack_at_a_high_rank(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.reshape %z, %c1
// CHECK: tfl.pack %a, %b
func.func @pack_at_a_high_rank(%x: tensor<2x2x2x2xf32>, %z: tensor<2x2x2x2xf32>) -> tensor<2x16xf32> {
  %c0 = tfl.pseudo_const dense<[16]> : tensor<1xi32>
  %a = tfl.reshape %x, %c0
  %c1 = tfl.pseudo_const dense<[16]> : tensor<1xi32>
  %b = tfl.reshape %z, %c1
  %y = tfl.pack %a, %b {axis = 0, values_count = 2}
  return %y : tensor<2x16xf32>
}

// -----

// CHECK-LABEL: @views_change_a_dynamic_size(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.reshape %z, %c1
// CHECK: tfl.pack %a, %b
func.func @views_change_a_dynamic_size(%x: tensor<?x4xf32>, %z: tensor<?x4xf32>) -> tensor<2x?x2xf32> {
  %c0 = tfl.pseudo_const dense<[-1, 2]> : tensor<2xi32>
  %a = tfl.reshape %x, %c0
  %c1 = tfl.pseudo_const dense<[-1, 2]> : tensor<2xi32>
  %b = tfl.reshape %z, %c1
  %y = tfl.pack %a, %b {axis = 0, values_count = 2}
  return %y : tensor<2x?x2xf32>
}

// -----

// CHECK-LABEL: @move_to_a_high_rank(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.relu %a
func.func @move_to_a_high_rank(%x: tensor<2x2x2x2x2xf32>) -> tensor<32xf32> {
  %c0 = tfl.pseudo_const dense<[32]> : tensor<1xi32>
  %a = tfl.reshape %x, %c0
  %y = tfl.relu %a
  return %y : tensor<32xf32>
}

// -----

// CHECK-LABEL: @dequantised_weights(
// CHECK: tfl.dequantize %c0
// CHECK: tfl.reshape %x, %c1
// CHECK: tfl.add %a, %w
// CHECK: tfl.reshape %b, %c2
func.func @dequantised_weights(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<6xf16>
  %w = tfl.dequantize %c0 -> tensor<6xf32>
  %c1 = tfl.pseudo_const dense<[6]> : tensor<1xi32>
  %a = tfl.reshape %x, %c1
  %b = tfl.add %a, %w
  %c2 = tfl.pseudo_const dense<[2, 3]> : tensor<2xi32>
  %y = tfl.reshape %b, %c2
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @atan2_does_not_broadcast(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.atan2 %a, %z
// CHECK: tfl.reverse_v2 %a, %c1
func.func @atan2_does_not_broadcast(%x: tensor<4xf32>, %z: tensor<1x4xf32>) -> (tensor<1x4xf32>, tensor<1x4xf32>) {
  %c0 = tfl.pseudo_const dense<[1, 4]> : tensor<2xi32>
  %a = tfl.reshape %x, %c0
  %y = tfl.atan2 %a, %z
  %c1 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %e = tfl.reverse_v2 %a, %c1
  return %y, %e : tensor<1x4xf32>, tensor<1x4xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @quantised_broadcast(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.add %a, %z
func.func @quantised_broadcast(%x: tensor<4x!q>, %z: tensor<2x4x!r>) -> tensor<2x4x!r> {
  %c0 = tfl.pseudo_const dense<[1, 4]> : tensor<2xi32>
  %a = tfl.reshape %x, %c0
  %y = tfl.add %a, %z -> tensor<2x4x!r>
  return %y : tensor<2x4x!r>
}
