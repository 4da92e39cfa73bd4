// RUN: edgeir-opt %s -p tfl-reduce-latency --compact | filecheck %s
// RUN: edgeir-opt %s -p tfl-reduce-latency --explain fold_channel_shuffles --explain split_layer 2>&1 \
// RUN:   | filecheck %s --check-prefix=WHY

// A group of ops that is rewritten at once has to lie in one block.

// CHECK-LABEL: @convolution_in_a_branch(
// CHECK: tfl.transpose %r, %perm
// CHECK: tfl.if
// CHECK-NEXT: tfl.conv_2d %s, %w
// WHY-DAG: a user lies in another block
func.func @convolution_in_a_branch(%a: tensor<1x16x16x4xf32>, %b: tensor<1x16x16x4xf32>, %c: tensor<i1>) -> tensor<1x16x16x4xf32> {
  %groups = tfl.pseudo_const dense<[1, 16, 16, 2, 4]> : tensor<5xi32>
  %perm = tfl.pseudo_const dense<[0, 1, 2, 4, 3]> : tensor<5xi32>
  %image = tfl.pseudo_const dense<[1, 16, 16, 8]> : tensor<4xi32>
  %w = tfl.pseudo_const dense<1.0> : tensor<4x1x1x8xf32>
  %bias = tfl.pseudo_const dense<0.0> : tensor<4xf32>
  %j = tfl.concatenation %a, %b {axis = 3}
  %r = tfl.reshape %j, %groups
  %t = tfl.transpose %r, %perm
  %s = tfl.reshape %t, %image
  %outer = tfl.conv_2d %s, %w, %bias {padding = "VALID", stride_h = 1, stride_w = 1}
  %y = tfl.if %c ({
    %z = tfl.conv_2d %s, %w, %bias {padding = "VALID", stride_h = 1, stride_w = 1}
    tfl.yield %z
  }, {
    tfl.yield %outer
  }) -> tensor<1x16x16x4xf32>
  return %y : tensor<1x16x16x4xf32>
}

// CHECK-LABEL: @slices_in_branches(
// CHECK: tfl.fully_connected %x, %w
// CHECK-NEXT: tfl.slice %f, %second
// CHECK-NEXT: tfl.if
// CHECK-NEXT: tfl.slice %f, %first
// WHY-DAG: a slice lies in another block
func.func @slices_in_branches(%x: tensor<3x8xf32>, %c: tensor<i1>) -> tensor<3x16xf32> {
  %w = tfl.pseudo_const dense<1.0> : tensor<32x8xf32>
  %first = tfl.pseudo_const dense<[0, 0]> : tensor<2xi32>
  %second = tfl.pseudo_const dense<[0, 16]> : tensor<2xi32>
  %size = tfl.pseudo_const dense<[3, 16]> : tensor<2xi32>
  %none = tfl.no_value -> none
  %f = tfl.fully_connected %x, %w, %none
  %b = tfl.slice %f, %second, %size
  %y = tfl.if %c ({
    %a = tfl.slice %f, %first, %size
    tfl.yield %a
  }, {
    tfl.yield %b
  }) -> tensor<3x16xf32>
  return %y : tensor<3x16xf32>
}
