// RUN: edgeir-opt %s --split-input-file -p tfl-prepare-for-tosa,tfl-to-tosa --verify-numerics --no-numerics-strict | filecheck %s

// What the regions use from outside is carried through the loop. Scales are dropped on the way in.
// CHECK-LABEL: func.func @captures(
// CHECK:         tosa.while_loop ({{.*}}) : (tensor<i32>, tensor<2xi8>, tensor<2xi8>)
// CHECK:           tosa.maximum
// CHECK-NOT:     unrealized_conversion_cast
!q = tensor<2x!quant.uniform<u8:f32, 0.5:3>>
func.func @captures(%x: !q, %y: !q) -> !q {
  %one = arith.constant dense<1> : tensor<i32>
  %three = arith.constant dense<3> : tensor<i32>
  %0:2 = "tfl.while"(%one, %x) ({
  ^bb0(%i: tensor<i32>, %a: !q):
    %1 = "tfl.less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %a: !q):
    %1 = "tfl.add"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "tfl.maximum"(%a, %y) : (!q, !q) -> !q
    "tfl.yield"(%1, %2) : (tensor<i32>, !q) -> ()
  }) : (tensor<i32>, !q) -> (tensor<i32>, !q)
  return %0#1 : !q
}

// -----

// CHECK-LABEL: func.func @regions(
// CHECK:         tosa.cond_if
// CHECK:           tosa.abs
// CHECK:         } else {
// CHECK:           tosa.negate
func.func @regions(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.if"(%c) ({
    %1 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    "tfl.yield"(%1) : (tensor<2xf32>) -> ()
  }, {
    %1 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    "tfl.yield"(%1) : (tensor<2xf32>) -> ()
  }) : (tensor<i1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @functions(
// CHECK:         tosa.cond_if
// CHECK:           tosa.abs
// CHECK-NOT:   func.func
func.func @functions(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.If"(%c, %x) <{then_branch = @yes, else_branch = @no}> : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @yes(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @no(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}

// -----

// Control dependencies go, and the ops keep their order.
// CHECK:       tosa.variable @variable_0
// CHECK-LABEL: func.func @ordered(
// CHECK-NEXT:    tosa.variable_write @variable_0
// CHECK-NEXT:    tosa.variable_read @variable_0
func.func @ordered(%x: tensor<2xf32>) -> tensor<2xf32> {
  %v = "tfl.var_handle"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource>
  %written = tfl.control_node controls "tfl.assign_variable"(%v, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %0, %read = tfl.control_node(%written) controls "tfl.read_variable"(%v) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK:       tosa.variable @variable_0 = dense<0> : tensor<2x4xi8>
// CHECK-LABEL: func.func @sixteen_bits(
func.func @sixteen_bits(%x: tensor<2xi16>) -> tensor<2xi16> {
  %v = "tfl.var_handle"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource>
  "tfl.assign_variable"(%v, %x) : (tensor<!tf_type.resource>, tensor<2xi16>) -> ()
  %0 = "tfl.read_variable"(%v) : (tensor<!tf_type.resource>) -> tensor<2xi16>
  return %0 : tensor<2xi16>
}
