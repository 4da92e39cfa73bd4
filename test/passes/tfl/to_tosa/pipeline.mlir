// RUN: edgeir-opt %s --split-input-file -p 'tosa{default-sizes entry-only}' --verify-numerics | filecheck %s

// The loop carries what it uses of the function around it, and has its own constants.
// CHECK-LABEL: func.func @loop(
// CHECK:         tosa.while_loop
// CHECK:           "tosa.const"() <{values = dense<3> : tensor<i32>}>
// CHECK:           tosa.greater
// CHECK:         } do {
// CHECK:           "tosa.const"() <{values = dense<1> : tensor<i32>}>
func.func @loop(%x: tensor<2xf32>) -> tensor<2xf32> {
  %one = arith.constant dense<1> : tensor<i32>
  %0:2 = "tfl.while"(%one, %x) ({
  ^bb0(%i: tensor<i32>, %a: tensor<2xf32>):
    %1 = func.call @goes_on(%i, %a) : (tensor<i32>, tensor<2xf32>) -> tensor<i1>
    "tfl.yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %a: tensor<2xf32>):
    %1:2 = func.call @step(%i, %a) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
    "tfl.yield"(%1#0, %1#1) : (tensor<i32>, tensor<2xf32>) -> ()
  }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}
func.func private @goes_on(%i: tensor<i32>, %a: tensor<2xf32>) -> tensor<i1> {
  %three = arith.constant dense<3> : tensor<i32>
  %0 = "tfl.less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}
func.func private @step(%i: tensor<i32>, %a: tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>) {
  %one = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.add"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tfl.mul"(%a, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<i32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @branch(
// CHECK:         tosa.cond_if
// CHECK:           tosa.abs
// CHECK:           tosa.tanh
// CHECK-NOT:   func.func
func.func @branch(%c: tensor<1xi1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.If"(%c, %x) <{then_branch = @yes, else_branch = @no}> : (tensor<1xi1>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @yes(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @no(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.tanh"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// The initialiser runs beforehand. TOSA's variables hold no i32, so this one holds bytes.
// CHECK:       tosa.variable @variable_0 = dense<{{\[\[}}-24, 3, 0, 0], [-1, -1, -1, -1]]> : tensor<2x4xi8>
// CHECK-LABEL: func.func @counter(
// CHECK:         tosa.variable_read @variable_0
// CHECK:         tosa.add
// CHECK:         tosa.variable_write @variable_0
// CHECK-NOT:   func.func
func.func @counter(%x: tensor<2xi8>) -> tensor<2xi32> {
  "tfl.call_once"() <{session_init_function = "start"}> : () -> ()
  %v = "tfl.var_handle"() <{shared_name = "count"}> : () -> tensor<!tf_type.resource>
  %0 = "tfl.read_variable"(%v) : (tensor<!tf_type.resource>) -> tensor<2xi32>
  %1 = "tfl.cast"(%x) : (tensor<2xi8>) -> tensor<2xi32>
  %2 = "tfl.add"(%0, %1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  "tfl.assign_variable"(%v, %2) : (tensor<!tf_type.resource>, tensor<2xi32>) -> ()
  return %2 : tensor<2xi32>
}
func.func private @start() {
  %v = "tfl.var_handle"() <{shared_name = "count"}> : () -> tensor<!tf_type.resource>
  %0 = arith.constant dense<[1000, -1]> : tensor<2xi32>
  "tfl.assign_variable"(%v, %0) : (tensor<!tf_type.resource>, tensor<2xi32>) -> ()
  return
}

// -----

// A dynamic size becomes the stored one, and what is computed from it folds. Other signatures go.
// CHECK-LABEL: func.func @sizes(
// CHECK-SAME:    tensor<3x2xf32>{{.*}}) -> tensor<3x2xf32>
// CHECK-NOT:     tfl.
// CHECK-NOT:   func.func
func.func @sizes(%x: tensor<?x2xf32> {edgeir.tensor = {default_shape = [3, 2]}}) -> tensor<?x2xf32> {
  %0 = "tfl.shape"(%x) : (tensor<?x2xf32>) -> tensor<2xi32>
  %half = arith.constant dense<0.5> : tensor<f32>
  %1 = "tfl.fill"(%0, %half) : (tensor<2xi32>, tensor<f32>) -> tensor<?x2xf32>
  %2 = "tfl.add"(%x, %1) : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
}
func.func @other(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.atan2"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @composite(
// CHECK-NEXT:    "tosa.const"() <{values = dense<[1.500000e+00, -2.000000e+00]> : tensor<2xf32>}>
// CHECK-NEXT:    tosa.add
// CHECK-NEXT:    return
// CHECK-NOT:   func.func
func.func @composite(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "stablehlo.composite"(%x) <{decomposition = @shift, name = "acme.shift"}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @shift(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.pseudo_const"() <{value = dense<[1.5, -2.0]> : tensor<2xf16>}> : () -> tensor<2xf16>
  %1 = "tfl.dequantize"(%0) : (tensor<2xf16>) -> tensor<2xf32>
  %2 = "tfl.add"(%x, %1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// -----

// Keras's recurrent layers write each step's row so, between slices whose sizes change.
// CHECK-LABEL: func.func @row_of_a_sequence(
// CHECK:         tosa.select
func.func @row_of_a_sequence(%rows: tensor<3x2xf32>, %row: tensor<1x2xf32>, %scores: tensor<3xf32>) -> tensor<3x2xf32> {
  %axis = arith.constant dense<0> : tensor<i32>
  %unit = arith.constant dense<1> : tensor<i32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %all = arith.constant dense<-1> : tensor<1xi32>
  %origin = arith.constant dense<0> : tensor<2xi32>
  %rest = arith.constant dense<-1> : tensor<2xi32>
  %i = "tfl.arg_max"(%scores, %axis) : (tensor<3xf32>, tensor<i32>) -> tensor<i32>
  %j = "tfl.add"(%i, %unit) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %step = "tfl.reshape"(%i, %one) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
  %next = "tfl.reshape"(%j, %one) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
  %size = "tfl.concatenation"(%step, %all) <{axis = 0 : i32}> : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %begin = "tfl.concatenation"(%next, %zero) <{axis = 0 : i32}> : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %head = "tfl.slice"(%rows, %origin, %size) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>
  %tail = "tfl.slice"(%rows, %begin, %rest) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>
  %0 = "tfl.concatenation"(%head, %row, %tail) <{axis = 0 : i32}> : (tensor<?x2xf32>, tensor<1x2xf32>, tensor<?x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
