// RUN: edgeir-opt %s --split-input-file -p tfl-avoid-hazards --verify-numerics | filecheck %s
// test_avoid_hazards.py runs each case on LiteRT, which gets all but the negative ones wrong.

// CHECK-LABEL: func.func @sum_is_computed_twice(
// CHECK:         %a = tfl.add %t, %x
// CHECK-NEXT:    %[[COPY:.*]] = tfl.add %t, %x
// CHECK-NEXT:    "tfl.reshape"(%[[COPY]], %s)
// CHECK:         "tfl.neg"(%a)
func.func @sum_is_computed_twice(%x: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %s = arith.constant dense<[2, 3]> : tensor<2xi32>
  %t = "tfl.sin"(%x) : (tensor<6xf32>) -> tensor<6xf32>
  %a = tfl.add %t, %x : tensor<6xf32>
  %b = "tfl.reshape"(%a, %s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = "tfl.neg"(%c) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %z = "tfl.neg"(%a) : (tensor<6xf32>) -> tensor<6xf32>
  return %y, %z : tensor<2x3xf32>, tensor<6xf32>
}

// -----

// CHECK-LABEL: func.func @operands_are_swapped(
// CHECK:         tfl.mul %w, %b
func.func @operands_are_swapped(%x: tensor<6xi32>, %v: tensor<1x6xi32>) -> (tensor<1x6xi32>, tensor<6xi32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %t = "tfl.neg"(%x) : (tensor<6xi32>) -> tensor<6xi32>
  %w = "tfl.neg"(%v) : (tensor<1x6xi32>) -> tensor<1x6xi32>
  %a = tfl.mul %t, %x : tensor<6xi32>
  %b = "tfl.expand_dims"(%a, %zero) : (tensor<6xi32>, tensor<i32>) -> tensor<1x6xi32>
  %c = tfl.mul %b, %w : tensor<1x6xi32>
  %y = "tfl.neg"(%c) : (tensor<1x6xi32>) -> tensor<1x6xi32>
  %z = "tfl.neg"(%a) : (tensor<6xi32>) -> tensor<6xi32>
  return %y, %z : tensor<1x6xi32>, tensor<6xi32>
}

// -----

// CHECK-LABEL: func.func @reshape_reads_the_first_tensor(
// CHECK:         "tfl.reshape"(%t, {{.*}} -> tensor<3x2xf32>
// CHECK-NEXT:    "tfl.reshape"(%t, {{.*}} -> tensor<2x3xf32>
func.func @reshape_reads_the_first_tensor(%x: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %r = arith.constant dense<[3, 2]> : tensor<2xi32>
  %s = arith.constant dense<[2, 3]> : tensor<2xi32>
  %t = "tfl.sin"(%x) : (tensor<6xf32>) -> tensor<6xf32>
  %a = "tfl.reshape"(%t, %r) : (tensor<6xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %b = "tfl.reshape"(%a, %s) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = "tfl.neg"(%c) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %z = "tfl.neg"(%a) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y, %z : tensor<2x3xf32>, tensor<3x2xf32>
}

// -----

// CHECK-LABEL: func.func @reshape_becomes_a_transpose(
// CHECK:         dense<[1, 0]>
// CHECK-NEXT:    "tfl.transpose"(%a,
func.func @reshape_becomes_a_transpose(%x: tensor<?x1xf32>) -> (tensor<1x?xf32>, tensor<?x1xf32>) {
  %s = arith.constant dense<[1, -1]> : tensor<2xi32>
  %t = "tfl.sin"(%x) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %a = tfl.add %t, %x : tensor<?x1xf32>
  %b = "tfl.reshape"(%a, %s) : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<1x?xf32>
  %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<1x?xf32>) -> tensor<1x?xf32>
  %y = "tfl.neg"(%c) : (tensor<1x?xf32>) -> tensor<1x?xf32>
  %z = "tfl.neg"(%a) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  return %y, %z : tensor<1x?xf32>, tensor<?x1xf32>
}

// -----

// The exporter inlines the call, so the softmax would write over the caller's tensor.
// CHECK-LABEL: func.func @written_in_a_callee(
// CHECK-COUNT-2: tfl.add %t, %x
func.func @written_in_a_callee(%x: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %s = arith.constant dense<[2, 3]> : tensor<2xi32>
  %t = "tfl.sin"(%x) : (tensor<6xf32>) -> tensor<6xf32>
  %a = tfl.add %t, %x : tensor<6xf32>
  %b = "tfl.reshape"(%a, %s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %y = func.call @callee(%b) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %z = "tfl.neg"(%a) : (tensor<6xf32>) -> tensor<6xf32>
  return %y, %z : tensor<2x3xf32>, tensor<6xf32>
}
func.func private @callee(%b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = "tfl.neg"(%c) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @read_by_a_later_branch(
// CHECK-COUNT-2: tfl.add %t, %x
func.func @read_by_a_later_branch(%x: tensor<6xf32>, %p: tensor<i1>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %s = arith.constant dense<[2, 3]> : tensor<2xi32>
  %t = "tfl.sin"(%x) : (tensor<6xf32>) -> tensor<6xf32>
  %a = tfl.add %t, %x : tensor<6xf32>
  %b = "tfl.reshape"(%a, %s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = "tfl.neg"(%c) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %z = "tfl.if"(%p) ({
    %n = "tfl.neg"(%a) : (tensor<6xf32>) -> tensor<6xf32>
    "tfl.yield"(%n) : (tensor<6xf32>) -> ()
  }, {
    %n = "tfl.cos"(%a) : (tensor<6xf32>) -> tensor<6xf32>
    "tfl.yield"(%n) : (tensor<6xf32>) -> ()
  }) : (tensor<i1>) -> tensor<6xf32>
  return %y, %z : tensor<2x3xf32>, tensor<6xf32>
}

// -----

// CHECK-LABEL: func.func @inside_a_branch(
// CHECK-COUNT-2: tfl.add %t, %x
func.func @inside_a_branch(%x: tensor<6xf32>, %p: tensor<i1>) -> tensor<6xf32> {
  %s = arith.constant dense<[2, 3]> : tensor<2xi32>
  %flat = arith.constant dense<6> : tensor<1xi32>
  %z = "tfl.if"(%p) ({
    %t = "tfl.sin"(%x) : (tensor<6xf32>) -> tensor<6xf32>
    %a = tfl.add %t, %x : tensor<6xf32>
    %b = "tfl.reshape"(%a, %s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
    %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %d = "tfl.reshape"(%c, %flat) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
    %e = tfl.mul %d, %a : tensor<6xf32>
    "tfl.yield"(%e) : (tensor<6xf32>) -> ()
  }, {
    "tfl.yield"(%x) : (tensor<6xf32>) -> ()
  }) : (tensor<i1>) -> tensor<6xf32>
  return %z : tensor<6xf32>
}

// -----

// The sum is read first. But XNNPACK takes that reader, and runs it after the ops that it leaves.
// CHECK-LABEL: func.func @reordered_by_xnnpack(
// CHECK:         "tfl.softmax"(%t)
// CHECK-NEXT:    "tfl.softmax"(%t)
func.func @reordered_by_xnnpack(%x: tensor<1x6xf32>) -> (tensor<6xf32>, tensor<1x6xf32>) {
  %t = "tfl.sin"(%x) : (tensor<1x6xf32>) -> tensor<1x6xf32>
  %a = "tfl.softmax"(%t) <{beta = 2.0 : f32}> : (tensor<1x6xf32>) -> tensor<1x6xf32>
  %z = "tfl.neg"(%a) : (tensor<1x6xf32>) -> tensor<1x6xf32>
  %b = "tfl.squeeze"(%a) <{squeeze_dims = [0]}> : (tensor<1x6xf32>) -> tensor<6xf32>
  %c = "tfl.softmax"(%b) <{beta = 2.0 : f32}> : (tensor<6xf32>) -> tensor<6xf32>
  %y = "tfl.neg"(%c) : (tensor<6xf32>) -> tensor<6xf32>
  return %y, %z : tensor<6xf32>, tensor<1x6xf32>
}

// -----

// CHECK-LABEL: func.func @negative_read_before_it_is_overwritten(
// CHECK:         %a = tfl.add %t, %x
// CHECK-NEXT:    %z = "tfl.neg"(%a)
// CHECK-NEXT:    %b = "tfl.reshape"(%a,
func.func @negative_read_before_it_is_overwritten(%x: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %s = arith.constant dense<[2, 3]> : tensor<2xi32>
  %t = "tfl.sin"(%x) : (tensor<6xf32>) -> tensor<6xf32>
  %a = tfl.add %t, %x : tensor<6xf32>
  %z = "tfl.neg"(%a) : (tensor<6xf32>) -> tensor<6xf32>
  %b = "tfl.reshape"(%a, %s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = "tfl.neg"(%c) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y, %z : tensor<2x3xf32>, tensor<6xf32>
}

// -----

// The exporter copies the sum with a reshape of its own, since it needs two names.
// CHECK-LABEL: func.func @negative_sum_is_an_output(
// CHECK:         %a = tfl.add %t, %x
// CHECK-NEXT:    %b = "tfl.reshape"(%a,
func.func @negative_sum_is_an_output(%x: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<6xf32>, tensor<6xf32>)
    attributes {tf.entry_function = {inputs = "x", outputs = "y,a,again"}} {
  %s = arith.constant dense<[2, 3]> : tensor<2xi32>
  %t = "tfl.sin"(%x) : (tensor<6xf32>) -> tensor<6xf32>
  %a = tfl.add %t, %x : tensor<6xf32>
  %b = "tfl.reshape"(%a, %s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = "tfl.neg"(%c) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y, %a, %a : tensor<2x3xf32>, tensor<6xf32>, tensor<6xf32>
}

// -----

// CHECK-LABEL: func.func @weights_get_a_batch(
// CHECK-NEXT:    -> tensor<1x2x2x!quant.uniform<i8:f32:2, {
// CHECK-NEXT:    "tfl.batch_matmul"(%x,
!w = tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>
func.func @weights_get_a_batch(%x: tensor<?x?x1x2xf32>) -> tensor<?x?x1x2xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = !w, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>}> : () -> !w
  %y = "tfl.batch_matmul"(%x, %w) : (tensor<?x?x1x2xf32>, !w) -> tensor<?x?x1x2xf32>
  return %y : tensor<?x?x1x2xf32>
}

// -----

// CHECK-LABEL: func.func @batch_axes_are_merged(
// CHECK:         "tfl.batch_matmul"{{.*}} -> tensor<6x1x2xf32>
!w = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
func.func @batch_axes_are_merged(%x: tensor<2x3x2x1xf32>) -> tensor<2x3x1x2xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = !w, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>}> : () -> !w
  %y = "tfl.batch_matmul"(%x, %w) <{adj_x = true}> : (tensor<2x3x2x1xf32>, !w) -> tensor<2x3x1x2xf32>
  return %y : tensor<2x3x1x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_one_long_batch_axis(
// CHECK:         "tfl.batch_matmul"(%x, %w)
!w = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
func.func @negative_one_long_batch_axis(%x: tensor<3x1x2x2xf32>) -> tensor<3x1x2x2xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = !w, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>}> : () -> !w
  %y = "tfl.batch_matmul"(%x, %w) : (tensor<3x1x2x2xf32>, !w) -> tensor<3x1x2x2xf32>
  return %y : tensor<3x1x2x2xf32>
}

// -----

// CHECK-LABEL: func.func @axes_lost_after_a_fused_activation(
// CHECK:         dense<5> : tensor<1x3xi8>
!q = !quant.uniform<i8:f32, 0.1>
func.func @axes_lost_after_a_fused_activation(%x: tensor<3x!q>, %y: tensor<3x!q>) -> tensor<1x3x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x!q>, value = dense<5> : tensor<1x1xi8>}> : () -> tensor<1x1x!q>
  %a = tfl.add %x, %y {fused_activation_function = "RELU"} : tensor<3x!q>
  %m = tfl.mul(%a, %c) : (tensor<3x!q>, tensor<1x1x!q>) -> tensor<1x3x!q>
  return %m : tensor<1x3x!q>
}
