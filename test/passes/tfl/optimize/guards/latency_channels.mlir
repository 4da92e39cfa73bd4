// RUN: edgeir-opt %s -p tfl-reduce-latency --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @reshape_moves_pixels(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.reshape %j, %c0
// CHECK: tfl.transpose %r, %c1
// CHECK: tfl.reshape %t, %c2
// CHECK: tfl.conv_2d %s, %c3, %c4
func.func @reshape_moves_pixels(%a: tensor<1x16x16x4xf32>, %b: tensor<1x16x16x4xf32>) -> tensor<1x8x32x4xf32> {
  %j = tfl.concatenation %a, %b {axis = 3}
  %c0 = tfl.pseudo_const dense<[1, 16, 16, 2, 4]> : tensor<5xi32>
  %r = tfl.reshape %j, %c0
  %c1 = tfl.pseudo_const dense<[0, 1, 2, 4, 3]> : tensor<5xi32>
  %t = tfl.transpose %r, %c1
  %c2 = tfl.pseudo_const dense<[1, 8, 32, 8]> : tensor<4xi32>
  %s = tfl.reshape %t, %c2
  %c3 = tfl.pseudo_const dense<1.0> : tensor<4x1x1x8xf32>
  %c4 = tfl.pseudo_const dense<0.0> : tensor<4xf32>
  %y = tfl.conv_2d %s, %c3, %c4 {padding = "VALID", stride_h = 1, stride_w = 1}
  return %y : tensor<1x8x32x4xf32>
}

// -----

// CHECK-LABEL: @join_inside_the_shuffle(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.reshape %j, %c0
// CHECK: tfl.transpose %r, %c1
// CHECK: tfl.concatenation %t, %z
// CHECK: tfl.reshape %k, %c2
// CHECK: tfl.conv_2d %s, %c3, %c4
func.func @join_inside_the_shuffle(%a: tensor<1x16x16x4xf32>, %b: tensor<1x16x16x4xf32>, %z: tensor<1x16x16x4x2xf32>) -> tensor<1x16x16x4xf32> {
  %j = tfl.concatenation %a, %b {axis = 3}
  %c0 = tfl.pseudo_const dense<[1, 16, 16, 2, 4]> : tensor<5xi32>
  %r = tfl.reshape %j, %c0
  %c1 = tfl.pseudo_const dense<[0, 1, 2, 4, 3]> : tensor<5xi32>
  %t = tfl.transpose %r, %c1
  %k = tfl.concatenation %t, %z {axis = 4}
  %c2 = tfl.pseudo_const dense<[1, 16, 16, 16]> : tensor<4xi32>
  %s = tfl.reshape %k, %c2
  %c3 = tfl.pseudo_const dense<1.0> : tensor<4x1x1x16xf32>
  %c4 = tfl.pseudo_const dense<0.0> : tensor<4xf32>
  %y = tfl.conv_2d %s, %c3, %c4 {padding = "VALID", stride_h = 1, stride_w = 1}
  return %y : tensor<1x16x16x4xf32>
}

// -----

// CHECK-LABEL: @transpose_moves_pixels(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.reshape %j, %c0
// CHECK: tfl.transpose %r, %c1
// CHECK: tfl.reshape %t, %c2
// CHECK: tfl.conv_2d %s, %c3, %c4
func.func @transpose_moves_pixels(%a: tensor<1x16x16x4xf32>, %b: tensor<1x16x16x4xf32>) -> tensor<1x16x16x4xf32> {
  %j = tfl.concatenation %a, %b {axis = 3}
  %c0 = tfl.pseudo_const dense<[1, 16, 16, 2, 4]> : tensor<5xi32>
  %r = tfl.reshape %j, %c0
  %c1 = tfl.pseudo_const dense<[0, 2, 1, 4, 3]> : tensor<5xi32>
  %t = tfl.transpose %r, %c1
  %c2 = tfl.pseudo_const dense<[1, 16, 16, 8]> : tensor<4xi32>
  %s = tfl.reshape %t, %c2
  %c3 = tfl.pseudo_const dense<1.0> : tensor<4x1x1x8xf32>
  %c4 = tfl.pseudo_const dense<0.0> : tensor<4xf32>
  %y = tfl.conv_2d %s, %c3, %c4 {padding = "VALID", stride_h = 1, stride_w = 1}
  return %y : tensor<1x16x16x4xf32>
}

// -----

// CHECK-LABEL: @slice_drops_rows(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.reshape %j, %c0
// CHECK: tfl.transpose %r, %c1
// CHECK: tfl.strided_slice %t, %c2, %c3, %c4
// CHECK: tfl.conv_2d %s, %c5, %c6
func.func @slice_drops_rows(%a: tensor<1x4x4x4xf32>, %b: tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32> {
  %j = tfl.concatenation %a, %b {axis = 3}
  %c0 = tfl.pseudo_const dense<[1, 4, 4, 2, 4]> : tensor<5xi32>
  %r = tfl.reshape %j, %c0
  %c1 = tfl.pseudo_const dense<[0, 1, 2, 4, 3]> : tensor<5xi32>
  %t = tfl.transpose %r, %c1
  %c2 = tfl.pseudo_const dense<[0, 1]> : tensor<2xi32>
  %c3 = tfl.pseudo_const dense<[1, 2]> : tensor<2xi32>
  %c4 = tfl.pseudo_const dense<[1, 1]> : tensor<2xi32>
  %s = tfl.strided_slice %t, %c2, %c3, %c4 {shrink_axis_mask = 2}
  %c5 = tfl.pseudo_const dense<1.0> : tensor<4x1x1x2xf32>
  %c6 = tfl.pseudo_const dense<0.0> : tensor<4xf32>
  %y = tfl.conv_2d %s, %c5, %c6 {padding = "VALID", stride_h = 1, stride_w = 1}
  return %y : tensor<1x4x4x4xf32>
}

// -----

// CHECK-LABEL: @pad_adds_a_group(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.reshape %j, %c0
// CHECK: tfl.transpose %r, %c1
// CHECK: tfl.reshape %t, %c2
// CHECK: tfl.pad %s, %c3
// CHECK: tfl.conv_2d %p, %c4, %none
func.func @pad_adds_a_group(%a: tensor<1x16x16x4xf32>, %b: tensor<1x16x16x4xf32>) -> tensor<1x16x16x4xf32> {
  %j = tfl.concatenation %a, %b {axis = 3}
  %c0 = tfl.pseudo_const dense<[1, 16, 16, 2, 4]> : tensor<5xi32>
  %r = tfl.reshape %j, %c0
  %c1 = tfl.pseudo_const dense<[0, 1, 2, 4, 3]> : tensor<5xi32>
  %t = tfl.transpose %r, %c1
  %c2 = tfl.pseudo_const dense<[1, 16, 16, 8]> : tensor<4xi32>
  %s = tfl.reshape %t, %c2
  %c3 = tfl.pseudo_const dense<[[0, 0], [0, 0], [0, 0], [4, 4]]> : tensor<4x2xi32>
  %p = tfl.pad %s, %c3
  %c4 = tfl.pseudo_const dense<1.0> : tensor<4x1x1x8xf32>
  %none = tfl.no_value -> none
  %y = tfl.conv_2d %p, %c4, %none {padding = "VALID", stride_h = 1, stride_w = 1}
  return %y : tensor<1x16x16x4xf32>
}

// -----

// CHECK-LABEL: @channels_are_a_bias(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.reshape %j, %c0
// CHECK: tfl.transpose %r, %c1
// CHECK: tfl.reshape %t, %c2
// CHECK: tfl.depthwise_conv_2d %s, %c3, %c4
// CHECK: tfl.conv_2d %z, %c5, %p
// CHECK: tfl.conv_2d %s, %c6, %none
func.func @channels_are_a_bias(%a: tensor<1x1x1x4xf32>, %b: tensor<1x1x1x4xf32>, %z: tensor<1x4x4x8xf32>) -> (tensor<1x4x4x8xf32>, tensor<1x1x1x4xf32>) {
  %j = tfl.concatenation %a, %b {axis = 3}
  %c0 = tfl.pseudo_const dense<[1, 1, 1, 2, 4]> : tensor<5xi32>
  %r = tfl.reshape %j, %c0
  %c1 = tfl.pseudo_const dense<[0, 1, 2, 4, 3]> : tensor<5xi32>
  %t = tfl.transpose %r, %c1
  %c2 = tfl.pseudo_const dense<[1, 1, 1, 8]> : tensor<4xi32>
  %s = tfl.reshape %t, %c2
  %c3 = tfl.pseudo_const dense<2.0> : tensor<1x1x1x8xf32>
  %c4 = tfl.pseudo_const dense<0.0> : tensor<8xf32>
  %p = tfl.depthwise_conv_2d %s, %c3, %c4 {padding = "VALID", stride_h = 1, stride_w = 1, depth_multiplier = 1}
  %c5 = tfl.pseudo_const dense<1.0> : tensor<8x1x1x8xf32>
  %y = tfl.conv_2d %z, %c5, %p {padding = "VALID", stride_h = 1, stride_w = 1}
  %c6 = tfl.pseudo_const dense<3.0> : tensor<4x1x1x8xf32>
  %none = tfl.no_value -> none
  %v = tfl.conv_2d %s, %c6, %none {padding = "VALID", stride_h = 1, stride_w = 1}
  return %y, %v : tensor<1x4x4x8xf32>, tensor<1x1x1x4xf32>
}

// -----

// CHECK-LABEL: @reader_is_no_convolution(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.reshape %j, %c0
// CHECK: tfl.transpose %r, %c1
// CHECK: tfl.reshape %t, %c2
// CHECK: tfl.relu %s
// CHECK: tfl.conv_2d %s, %c3, %none
func.func @reader_is_no_convolution(%a: tensor<1x16x16x4xf32>, %b: tensor<1x16x16x4xf32>) -> (tensor<1x16x16x8xf32>, tensor<1x16x16x4xf32>) {
  %j = tfl.concatenation %a, %b {axis = 3}
  %c0 = tfl.pseudo_const dense<[1, 16, 16, 2, 4]> : tensor<5xi32>
  %r = tfl.reshape %j, %c0
  %c1 = tfl.pseudo_const dense<[0, 1, 2, 4, 3]> : tensor<5xi32>
  %t = tfl.transpose %r, %c1
  %c2 = tfl.pseudo_const dense<[1, 16, 16, 8]> : tensor<4xi32>
  %s = tfl.reshape %t, %c2
  %y = tfl.relu %s
  %c3 = tfl.pseudo_const dense<3.0> : tensor<4x1x1x8xf32>
  %none = tfl.no_value -> none
  %v = tfl.conv_2d %s, %c3, %none {padding = "VALID", stride_h = 1, stride_w = 1}
  return %y, %v : tensor<1x16x16x8xf32>, tensor<1x16x16x4xf32>
}

// -----

// CHECK-LABEL: @piece_ends_inside_a_row(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.reshape %f, %c1
// CHECK: tfl.split %c2, %r
func.func @piece_ends_inside_a_row(%x: tensor<3x8xf32>) -> (tensor<48xf32>, tensor<48xf32>) {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<32x8xf32>
  %none = tfl.no_value -> none
  %f = tfl.fully_connected %x, %c0, %none
  %c1 = tfl.pseudo_const dense<[96]> : tensor<1xi32>
  %r = tfl.reshape %f, %c1
  %c2 = tfl.pseudo_const dense<0> : tensor<i32>
  %a, %b = tfl.split %c2, %r {num_splits = 2} -> (tensor<48xf32>, tensor<48xf32>)
  return %a, %b : tensor<48xf32>, tensor<48xf32>
}

// -----

// CHECK-LABEL: @slices_leave_a_rest(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.slice %f, %c1, %c2
// CHECK: tfl.slice %f, %c3, %c4
func.func @slices_leave_a_rest(%x: tensor<3x8xf32>) -> (tensor<3x16xf32>, tensor<3x16xf32>) {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<48x8xf32>
  %none = tfl.no_value -> none
  %f = tfl.fully_connected %x, %c0, %none
  %c1 = tfl.pseudo_const dense<[0, 0]> : tensor<2xi32>
  %c2 = tfl.pseudo_const dense<[3, 16]> : tensor<2xi32>
  %a = tfl.slice %f, %c1, %c2
  %c3 = tfl.pseudo_const dense<[0, 16]> : tensor<2xi32>
  %c4 = tfl.pseudo_const dense<[3, 16]> : tensor<2xi32>
  %b = tfl.slice %f, %c3, %c4
  return %a, %b : tensor<3x16xf32>, tensor<3x16xf32>
}

// -----

// CHECK-LABEL: @uneven_cut(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.transpose %f, %c1
// CHECK: tfl.reshape %t, %c2
// CHECK: tfl.slice %r, %c3, %c4
// CHECK: tfl.slice %r, %c5, %c6
func.func @uneven_cut(%x: tensor<3x8xf32>) -> (tensor<48xf32>, tensor<48xf32>) {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<32x8xf32>
  %none = tfl.no_value -> none
  %f = tfl.fully_connected %x, %c0, %none
  %c1 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %t = tfl.transpose %f, %c1
  %c2 = tfl.pseudo_const dense<[96]> : tensor<1xi32>
  %r = tfl.reshape %t, %c2
  %c3 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %c4 = tfl.pseudo_const dense<[48]> : tensor<1xi32>
  %a = tfl.slice %r, %c3, %c4
  %c5 = tfl.pseudo_const dense<[47]> : tensor<1xi32>
  %c6 = tfl.pseudo_const dense<[48]> : tensor<1xi32>
  %b = tfl.slice %r, %c5, %c6
  return %a, %b : tensor<48xf32>, tensor<48xf32>
}

// -----

// CHECK-LABEL: @slices_have_strides(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.strided_slice %f, %c1, %c2, %c3
// CHECK: tfl.strided_slice %f, %c4, %c5, %c6
func.func @slices_have_strides(%x: tensor<3x8xf32>) -> (tensor<3x16xf32>, tensor<3x16xf32>) {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<32x8xf32>
  %none = tfl.no_value -> none
  %f = tfl.fully_connected %x, %c0, %none
  %c1 = tfl.pseudo_const dense<[0, 0]> : tensor<2xi32>
  %c2 = tfl.pseudo_const dense<[3, 32]> : tensor<2xi32>
  %c3 = tfl.pseudo_const dense<[1, 2]> : tensor<2xi32>
  %a = tfl.strided_slice %f, %c1, %c2, %c3
  %c4 = tfl.pseudo_const dense<[0, 1]> : tensor<2xi32>
  %c5 = tfl.pseudo_const dense<[3, 32]> : tensor<2xi32>
  %c6 = tfl.pseudo_const dense<[1, 2]> : tensor<2xi32>
  %b = tfl.strided_slice %f, %c4, %c5, %c6
  return %a, %b : tensor<3x16xf32>, tensor<3x16xf32>
}

// -----

// CHECK-LABEL: @f16_layer(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.split %c1, %f
func.func @f16_layer(%x: tensor<3x8xf16>) -> (tensor<3x16xf16>, tensor<3x16xf16>) {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<32x8xf16>
  %none = tfl.no_value -> none
  %f = tfl.fully_connected %x, %c0, %none -> tensor<3x32xf16>
  %c1 = tfl.pseudo_const dense<1> : tensor<i32>
  %a, %b = tfl.split %c1, %f {num_splits = 2} -> (tensor<3x16xf16>, tensor<3x16xf16>)
  return %a, %b : tensor<3x16xf16>, tensor<3x16xf16>
}

// -----

// CHECK-LABEL: @second_result(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.split %c1, %f
func.func @second_result(%x: tensor<3x8xf32>) -> (tensor<3x16xf32>, tensor<3x16xf32>) {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<32x8xf32>
  %none = tfl.no_value -> none
  %f, %workspace = tfl.fully_connected %x, %c0, %none -> (tensor<3x32xf32>, tensor<3x8xf32>)
  %c1 = tfl.pseudo_const dense<1> : tensor<i32>
  %a, %b = tfl.split %c1, %f {num_splits = 2} -> (tensor<3x16xf32>, tensor<3x16xf32>)
  return %a, %b : tensor<3x16xf32>, tensor<3x16xf32>
}
