// RUN: edgeir-opt %s -p tfl-fuse-windows --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @dynamic_window(
// CHECK: tfl.pad %x, %c0
// CHECK: tfl.conv_2d %p, %w, %none
func.func @dynamic_window(%x: tensor<1x4x4x1xf32>, %w: tensor<1x?x?x1xf32>) -> tensor<1x?x?x1xf32> {
  %c0 = tfl.pseudo_const dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>
  %p = tfl.pad %x, %c0
  %none = tfl.no_value -> none
  %y = tfl.conv_2d %p, %w, %none {padding = "VALID", stride_h = 1, stride_w = 1}
  return %y : tensor<1x?x?x1xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>
!u32 = !quant.uniform<i32:f32, 0.25>

// CHECK-LABEL: @stored_zero_is_no_zero(
// CHECK: tfl.padv2 %x, %c0, %c1
// CHECK: tfl.conv_2d %p, %c2, %c3
func.func @stored_zero_is_no_zero(%x: tensor<1x4x4x1x!r>) -> tensor<1x4x4x1x!r> {
  %c0 = tfl.pseudo_const dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>
  %c1 = tfl.pseudo_qconst dense<0> : tensor<i8> -> tensor<!r>
  %p = tfl.padv2 %x, %c0, %c1 -> tensor<1x6x6x1x!r>
  %c2 = tfl.pseudo_qconst dense<1> : tensor<1x3x3x1xi8> -> tensor<1x3x3x1x!q>
  %c3 = tfl.pseudo_qconst dense<0> : tensor<1xi32> -> tensor<1x!u32>
  %y = tfl.conv_2d %p, %c2, %c3 {padding = "VALID", stride_h = 1, stride_w = 1} -> tensor<1x4x4x1x!r>
  return %y : tensor<1x4x4x1x!r>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>
!u32 = !quant.uniform<i32:f32, 0.25>

// CHECK-LABEL: @pad_rescales(
// CHECK: tfl.pad %x, %c0
// CHECK: tfl.conv_2d %p, %c1, %c2
func.func @pad_rescales(%x: tensor<1x4x4x1x!r>) -> tensor<1x4x4x1x!q> {
  %c0 = tfl.pseudo_const dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>
  %p = tfl.pad %x, %c0 -> tensor<1x6x6x1x!q>
  %c1 = tfl.pseudo_qconst dense<1> : tensor<1x3x3x1xi8> -> tensor<1x3x3x1x!q>
  %c2 = tfl.pseudo_qconst dense<0> : tensor<1xi32> -> tensor<1x!u32>
  %y = tfl.conv_2d %p, %c1, %c2 {padding = "VALID", stride_h = 1, stride_w = 1} -> tensor<1x4x4x1x!q>
  return %y : tensor<1x4x4x1x!q>
}

// -----

// CHECK-LABEL: @padding_is_a_variable(
// CHECK: tfl.space_to_batch_nd %x, %c0, %v
// CHECK: tfl.conv_2d %b, %c1, %none
// CHECK: tfl.batch_to_space_nd %c, %c2, %v
func.func @padding_is_a_variable(%x: tensor<1x8x8x1xf32>) -> tensor<1x?x?x1xf32> {
  %v = tfl.pseudo_const {tfl.is_variable} dense<0> : tensor<2x2xi32>
  %c0 = tfl.pseudo_const dense<[2, 2]> : tensor<2xi32>
  %b = tfl.space_to_batch_nd %x, %c0, %v
  %c1 = tfl.pseudo_const dense<1.0> : tensor<1x3x3x1xf32>
  %none = tfl.no_value -> none
  %c = tfl.conv_2d %b, %c1, %none {padding = "VALID", stride_h = 1, stride_w = 1}
  %c2 = tfl.pseudo_const dense<[2, 2]> : tensor<2xi32>
  %y = tfl.batch_to_space_nd %c, %c2, %v
  return %y : tensor<1x?x?x1xf32>
}

// -----

// CHECK-LABEL: @padding_of_unknown_shape(
// CHECK: tfl.space_to_batch_nd %x, %c0, %p
// CHECK: tfl.conv_2d %b, %c1, %none
// CHECK: tfl.batch_to_space_nd %c, %c2, %p
func.func @padding_of_unknown_shape(%x: tensor<1x8x8x1xf32>, %p: tensor<?x2xi32>) -> tensor<1x?x?x1xf32> {
  %c0 = tfl.pseudo_const dense<[2, 2]> : tensor<2xi32>
  %b = tfl.space_to_batch_nd %x, %c0, %p
  %c1 = tfl.pseudo_const dense<1.0> : tensor<1x3x3x1xf32>
  %none = tfl.no_value -> none
  %c = tfl.conv_2d %b, %c1, %none {padding = "VALID", stride_h = 1, stride_w = 1}
  %c2 = tfl.pseudo_const dense<[2, 2]> : tensor<2xi32>
  %y = tfl.batch_to_space_nd %c, %c2, %p
  return %y : tensor<1x?x?x1xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>
!u32 = !quant.uniform<i32:f32, 0.25>

// CHECK-LABEL: @view_rescales(
// CHECK: tfl.space_to_batch_nd %x, %c0, %c1
// CHECK: tfl.expand_dims %b, %c2
// CHECK: tfl.conv_2d %e, %c3, %c4
// CHECK: tfl.squeeze %c
// CHECK: tfl.batch_to_space_nd %s, %c5, %c6
func.func @view_rescales(%x: tensor<1x8x1x!r>) -> tensor<1x4x1x!q> {
  %c0 = tfl.pseudo_const dense<[2]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<0> : tensor<1x2xi32>
  %b = tfl.space_to_batch_nd %x, %c0, %c1 -> tensor<2x4x1x!r>
  %c2 = tfl.pseudo_const dense<1> : tensor<i32>
  %e = tfl.expand_dims %b, %c2 -> tensor<2x1x4x1x!q>
  %c3 = tfl.pseudo_qconst dense<1> : tensor<1x1x3x1xi8> -> tensor<1x1x3x1x!q>
  %c4 = tfl.pseudo_qconst dense<0> : tensor<1xi32> -> tensor<1x!u32>
  %c = tfl.conv_2d %e, %c3, %c4 {padding = "VALID", stride_h = 1, stride_w = 1} -> tensor<2x1x2x1x!q>
  %s = tfl.squeeze %c {squeeze_dims = [1]} -> tensor<2x2x1x!q>
  %c5 = tfl.pseudo_const dense<[2]> : tensor<1xi32>
  %c6 = tfl.pseudo_const dense<0> : tensor<1x2xi32>
  %y = tfl.batch_to_space_nd %s, %c5, %c6 -> tensor<1x4x1x!q>
  return %y : tensor<1x4x1x!q>
}

// -----

// CHECK-LABEL: @blocks_along_one_axis(
// CHECK: tfl.space_to_batch_nd %x, %c0, %c1
// CHECK: tfl.conv_2d %b, %c2, %none
// CHECK: tfl.batch_to_space_nd %c, %c3, %c4
func.func @blocks_along_one_axis(%x: tensor<1x8x8x1xf32>) -> tensor<1x4x6x1xf32> {
  %c0 = tfl.pseudo_const dense<[2]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<0> : tensor<1x2xi32>
  %b = tfl.space_to_batch_nd %x, %c0, %c1
  %c2 = tfl.pseudo_const dense<1.0> : tensor<1x3x3x1xf32>
  %none = tfl.no_value -> none
  %c = tfl.conv_2d %b, %c2, %none {padding = "VALID", stride_h = 1, stride_w = 1}
  %c3 = tfl.pseudo_const dense<[2]> : tensor<1xi32>
  %c4 = tfl.pseudo_const dense<0> : tensor<1x2xi32>
  %y = tfl.batch_to_space_nd %c, %c3, %c4
  return %y : tensor<1x4x6x1xf32>
}

// -----

// CHECK-LABEL: @convolution_pads(
// CHECK: tfl.space_to_batch_nd %x, %c0, %c1
// CHECK: tfl.conv_2d %b, %c2, %none
// CHECK: tfl.batch_to_space_nd %c, %c3, %c4
func.func @convolution_pads(%x: tensor<1x8x8x1xf32>) -> tensor<1x8x8x1xf32> {
  %c0 = tfl.pseudo_const dense<[2, 2]> : tensor<2xi32>
  %c1 = tfl.pseudo_const dense<0> : tensor<2x2xi32>
  %b = tfl.space_to_batch_nd %x, %c0, %c1
  %c2 = tfl.pseudo_const dense<1.0> : tensor<1x3x3x1xf32>
  %none = tfl.no_value -> none
  %c = tfl.conv_2d %b, %c2, %none {padding = "SAME", stride_h = 1, stride_w = 1}
  %c3 = tfl.pseudo_const dense<[2, 2]> : tensor<2xi32>
  %c4 = tfl.pseudo_const dense<0> : tensor<2x2xi32>
  %y = tfl.batch_to_space_nd %c, %c3, %c4
  return %y : tensor<1x8x8x1xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>
!u32 = !quant.uniform<i32:f32, 0.25>

// CHECK-LABEL: @move_rescales(
// CHECK: tfl.space_to_batch_nd %x, %c0, %c1
// CHECK: tfl.conv_2d %b, %c2, %c3
// CHECK: tfl.batch_to_space_nd %c, %c4, %c5
func.func @move_rescales(%x: tensor<1x8x8x1x!r>) -> tensor<1x4x4x1x!q> {
  %c0 = tfl.pseudo_const dense<[2, 2]> : tensor<2xi32>
  %c1 = tfl.pseudo_const dense<0> : tensor<2x2xi32>
  %b = tfl.space_to_batch_nd %x, %c0, %c1 -> tensor<4x4x4x1x!q>
  %c2 = tfl.pseudo_qconst dense<1> : tensor<1x3x3x1xi8> -> tensor<1x3x3x1x!q>
  %c3 = tfl.pseudo_qconst dense<0> : tensor<1xi32> -> tensor<1x!u32>
  %c = tfl.conv_2d %b, %c2, %c3 {padding = "VALID", stride_h = 1, stride_w = 1} -> tensor<4x2x2x1x!q>
  %c4 = tfl.pseudo_const dense<[2, 2]> : tensor<2xi32>
  %c5 = tfl.pseudo_const dense<0> : tensor<2x2xi32>
  %y = tfl.batch_to_space_nd %c, %c4, %c5 -> tensor<1x4x4x1x!q>
  return %y : tensor<1x4x4x1x!q>
}
