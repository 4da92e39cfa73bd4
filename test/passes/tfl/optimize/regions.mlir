// RUN: edgeir-opt %s --split-input-file -p tfl-optimize --verify-numerics \
// RUN:   --verify-on=litert,xnnpack | filecheck %s

// With the relu fused into it, the layer would run in every turn.
// CHECK-LABEL: func.func @layer_stays_before_loop(
// CHECK:         %[[DENSE:.*]] = "tfl.fully_connected"
// CHECK:         "tfl.while"
// CHECK-NOT:       "tfl.fully_connected"
// CHECK:           "tfl.relu"(%[[DENSE]])
func.func @layer_stays_before_loop(%x: tensor<1x8xf32>, %s: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %w = arith.constant dense<0.5> : tensor<4x8xf32>
  %b = arith.constant dense<0.5> : tensor<4xf32>
  %zero = arith.constant dense<0> : tensor<i32>
  %dense = "tfl.fully_connected"(%x, %w, %b) : (tensor<1x8xf32>, tensor<4x8xf32>, tensor<4xf32>) -> tensor<1x4xf32>
  %r:2 = "tfl.while"(%zero, %s) ({
  ^bb0(%i: tensor<i32>, %a: tensor<1x4xf32>):
    %turns = arith.constant dense<3> : tensor<i32>
    %more = "tfl.less"(%i, %turns) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %a: tensor<1x4xf32>):
    %one = arith.constant dense<1> : tensor<i32>
    %next = "tfl.add"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %gate = "tfl.relu"(%dense) : (tensor<1x4xf32>) -> tensor<1x4xf32>
    %gated = "tfl.mul"(%gate, %a) : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x4xf32>
    "tfl.yield"(%next, %gated) : (tensor<i32>, tensor<1x4xf32>) -> ()
  }) : (tensor<i32>, tensor<1x4xf32>) -> (tensor<i32>, tensor<1x4xf32>)
  return %r#1 : tensor<1x4xf32>
}

// -----

// The transposes in the branch merge with each other. To merge them with the one outside, the
// model would have to pass both branches one more tensor.
// CHECK-LABEL: func.func @branch_keeps_its_inputs(
// CHECK:         %[[OUTER:.*]] = "tfl.transpose"
// CHECK:         "tfl.if"
// CHECK:           %[[INNER:.*]] = "tfl.transpose"(%[[OUTER]],
// CHECK-NEXT:      "tfl.yield"(%[[INNER]])
func.func @branch_keeps_its_inputs(%x: tensor<2x2x2xf32>, %c: tensor<i1>) -> tensor<2x2x2xf32> {
  %p = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %q = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %outer = "tfl.transpose"(%x, %p) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
  %r = "tfl.if"(%c) ({
    %0 = "tfl.transpose"(%outer, %q) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
    %1 = "tfl.transpose"(%0, %q) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
    "tfl.yield"(%1) : (tensor<2x2x2xf32>) -> ()
  }, {
    %0 = "tfl.abs"(%outer) : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    "tfl.yield"(%0) : (tensor<2x2x2xf32>) -> ()
  }) : (tensor<i1>) -> tensor<2x2x2xf32>
  return %r : tensor<2x2x2xf32>
}
