// RUN: edgeir-opt %s -p tfl-reduce-latency --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @broadcast_of_nothing(
// CHECK: tfl.broadcast_to %x, %c0
func.func @broadcast_of_nothing(%x: tensor<1x64xf32>) -> tensor<1x64xf32> {
  %c0 = tfl.pseudo_const dense<[1, 64]> : tensor<2xi32>
  %y = tfl.broadcast_to %x, %c0
  return %y : tensor<1x64xf32>
}

// -----

// CHECK-LABEL: @computed_broadcast(
// CHECK: tfl.broadcast_to %x, %s
func.func @computed_broadcast(%x: tensor<1x64xf32>, %s: tensor<2xi32>) -> tensor<64x64xf32> {
  %y = tfl.broadcast_to %x, %s -> tensor<64x64xf32>
  return %y : tensor<64x64xf32>
}

// -----

// CHECK-LABEL: @mask_has_other_uses(
// CHECK: tfl.broadcast_to %c, %c0
// CHECK: tfl.select_v2 %m, %c1, %c2
// CHECK: tfl.logical_not %m
func.func @mask_has_other_uses(%c: tensor<1x64xi1>) -> (tensor<256x64xf32>, tensor<256x64xi1>) {
  %c0 = tfl.pseudo_const dense<[256, 64]> : tensor<2xi32>
  %m = tfl.broadcast_to %c, %c0
  %c1 = tfl.pseudo_const dense<1.0> : tensor<f32>
  %c2 = tfl.pseudo_const dense<2.0> : tensor<f32>
  %y = tfl.select_v2 %m, %c1, %c2
  %n = tfl.logical_not %m
  return %y, %n : tensor<256x64xf32>, tensor<256x64xi1>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @constant_integers(
// CHECK: tfl.batch_matmul %x, %c0
func.func @constant_integers(%x: tensor<2x24x16x!r>) -> tensor<2x24x20x!q> {
  %c0 = tfl.pseudo_qconst dense<1> : tensor<2x16x20xi8> -> tensor<2x16x20x!r>
  %y = tfl.batch_matmul %x, %c0 -> tensor<2x24x20x!q>
  return %y : tensor<2x24x20x!q>
}

// -----

!batches = !quant.uniform<i8:f32:0, {0.5:3, 0.25:3}>
!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @several_scales(
// CHECK: tfl.batch_matmul %x, %z
func.func @several_scales(%x: tensor<2x24x16x!r>, %z: tensor<2x16x20x!batches>) -> tensor<2x24x20x!q> {
  %y = tfl.batch_matmul %x, %z -> tensor<2x24x20x!q>
  return %y : tensor<2x24x20x!q>
}

// -----

!tiny = !quant.uniform<i8:f32, 1.0e-15:3>
!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @extreme_scale(
// CHECK: tfl.batch_matmul %x, %z
func.func @extreme_scale(%x: tensor<2x24x16x!tiny>, %z: tensor<2x16x20x!r>) -> tensor<2x24x20x!q> {
  %y = tfl.batch_matmul %x, %z -> tensor<2x24x20x!q>
  return %y : tensor<2x24x20x!q>
}

// -----

// CHECK-LABEL: @f16_layer_norm(
// CHECK: tfl.mean %x, %c0
// CHECK: tfl.squared_difference %x, %m
// CHECK: tfl.mean %d, %c1
// CHECK: tfl.add %v, %c2
// CHECK: tfl.rsqrt %e
// CHECK: tfl.mul %x, %r
// CHECK: tfl.mul %m, %r
// CHECK: tfl.sub %a, %b
func.func @f16_layer_norm(%x: tensor<40x48xf16>) -> tensor<40x48xf16> {
  %c0 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %m = tfl.mean %x, %c0 {keep_dims = true}
  %d = tfl.squared_difference %x, %m
  %c1 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %v = tfl.mean %d, %c1 {keep_dims = true}
  %c2 = tfl.pseudo_const dense<0.125> : tensor<f16>
  %e = tfl.add %v, %c2
  %r = tfl.rsqrt %e
  %a = tfl.mul %x, %r
  %b = tfl.mul %m, %r
  %y = tfl.sub %a, %b
  return %y : tensor<40x48xf16>
}

// -----

// CHECK-LABEL: @f16_group_norm(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.mean %g, %c1
// CHECK: tfl.squared_difference %g, %m
// CHECK: tfl.mean %d, %c2
func.func @f16_group_norm(%x: tensor<1x1024x64xf16>) -> tensor<1x1x8x1xf16> {
  %c0 = tfl.pseudo_const dense<[1, 1024, 8, 8]> : tensor<4xi32>
  %g = tfl.reshape %x, %c0
  %c1 = tfl.pseudo_const dense<[1, 3]> : tensor<2xi32>
  %m = tfl.mean %g, %c1 {keep_dims = true}
  %d = tfl.squared_difference %g, %m
  %c2 = tfl.pseudo_const dense<[1, 3]> : tensor<2xi32>
  %y = tfl.mean %d, %c2 {keep_dims = true}
  return %y : tensor<1x1x8x1xf16>
}

// -----

// CHECK-LABEL: @computed_axes(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.mean %g, %axes
// CHECK: tfl.squared_difference %g, %m
// CHECK: tfl.mean %d, %axes
func.func @computed_axes(%x: tensor<1x1024x64xf32>, %axes: tensor<2xi32>) -> tensor<1x?x?x?xf32> {
  %c0 = tfl.pseudo_const dense<[1, 1024, 8, 8]> : tensor<4xi32>
  %g = tfl.reshape %x, %c0
  %m = tfl.mean %g, %axes {keep_dims = true}
  %d = tfl.squared_difference %g, %m
  %y = tfl.mean %d, %axes {keep_dims = true}
  return %y : tensor<1x?x?x?xf32>
}

// -----

// CHECK-LABEL: @mean_drops_its_axes(
// CHECK: tfl.reshape %x, %c0
// CHECK: tfl.mean %g, %c1
// CHECK: tfl.squared_difference %g, %m
// CHECK: tfl.mean %d, %c2
func.func @mean_drops_its_axes(%x: tensor<1x1024x64xf32>) -> tensor<1x1x8x1xf32> {
  %c0 = tfl.pseudo_const dense<[1, 1024, 8, 8]> : tensor<4xi32>
  %g = tfl.reshape %x, %c0
  %c1 = tfl.pseudo_const dense<[1, 3]> : tensor<2xi32>
  %m = tfl.mean %g, %c1 {keep_dims = false}
  %d = tfl.squared_difference %g, %m
  %c2 = tfl.pseudo_const dense<[1, 3]> : tensor<2xi32>
  %y = tfl.mean %d, %c2 {keep_dims = true}
  return %y : tensor<1x1x8x1xf32>
}

// -----

!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @integer_pad(
// CHECK: tfl.padv2 %x, %c0, %c1
func.func @integer_pad(%x: tensor<64x64xi32>) -> tensor<66x64xi32> {
  %c0 = tfl.pseudo_const dense<[[1, 1], [0, 0]]> : tensor<2x2xi32>
  %c1 = tfl.pseudo_const dense<7> : tensor<i32>
  %y = tfl.padv2 %x, %c0, %c1
  return %y : tensor<66x64xi32>
}

// -----

// CHECK-LABEL: @fused_tanh(
// CHECK: tfl.transpose_conv %c0, %c1, %x, %none
func.func @fused_tanh(%x: tensor<1x8x8x2xf32>) -> tensor<1x16x16x1xf32> {
  %c0 = tfl.pseudo_const dense<[1, 16, 16, 1]> : tensor<4xi32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<1x2x2x2xf32>
  %none = tfl.no_value -> none
  %y = tfl.transpose_conv %c0, %c1, %x, %none {padding = "VALID", stride_h = 2, stride_w = 2, fused_activation_function = "TANH"}
  return %y : tensor<1x16x16x1xf32>
}

// -----

// CHECK-LABEL: @strides_of_one(
// CHECK: tfl.transpose_conv %c0, %c1, %x, %none
func.func @strides_of_one(%x: tensor<1x8x8x2xf32>) -> tensor<1x8x8x1xf32> {
  %c0 = tfl.pseudo_const dense<[1, 8, 8, 1]> : tensor<4xi32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<1x1x1x2xf32>
  %none = tfl.no_value -> none
  %y = tfl.transpose_conv %c0, %c1, %x, %none {padding = "VALID", stride_h = 1, stride_w = 1}
  return %y : tensor<1x8x8x1xf32>
}

// -----

// CHECK-LABEL: @empty_batch(
// CHECK: tfl.transpose_conv %c0, %c1, %x, %none
func.func @empty_batch(%x: tensor<0x8x8x2xf32>) -> tensor<0x16x16x1xf32> {
  %c0 = tfl.pseudo_const dense<[0, 16, 16, 1]> : tensor<4xi32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<1x2x2x2xf32>
  %none = tfl.no_value -> none
  %y = tfl.transpose_conv %c0, %c1, %x, %none {padding = "VALID", stride_h = 2, stride_w = 2}
  return %y : tensor<0x16x16x1xf32>
}

// -----

// CHECK-LABEL: @computed_output_shape(
// CHECK: tfl.transpose_conv %s, %c0, %x, %none
func.func @computed_output_shape(%x: tensor<1x8x8x2xf32>, %s: tensor<4xi32>) -> tensor<1x16x16x1xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<1x2x2x2xf32>
  %none = tfl.no_value -> none
  %y = tfl.transpose_conv %s, %c0, %x, %none {padding = "VALID", stride_h = 2, stride_w = 2} -> tensor<1x16x16x1xf32>
  return %y : tensor<1x16x16x1xf32>
}

// -----

// CHECK-LABEL: @result_has_a_rim(
// CHECK: tfl.transpose_conv %c0, %c1, %x, %none
func.func @result_has_a_rim(%x: tensor<1x8x8x2xf32>) -> tensor<1x17x17x1xf32> {
  %c0 = tfl.pseudo_const dense<[1, 17, 17, 1]> : tensor<4xi32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<1x2x2x2xf32>
  %none = tfl.no_value -> none
  %y = tfl.transpose_conv %c0, %c1, %x, %none {padding = "VALID", stride_h = 2, stride_w = 2}
  return %y : tensor<1x17x17x1xf32>
}
