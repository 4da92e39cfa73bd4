// RUN: edgeir-opt %s --split-input-file -p cse --verify-numerics --no-numerics-strict | filecheck %s

// Names and bookkeeping do not keep ops apart.
// CHECK-LABEL: func.func @equal(
// CHECK-NEXT:    %[[Y:.*]] = "tfl.neg"(%x) {{.*}} loc("first")
// CHECK-NEXT:    return %[[Y]], %[[Y]]
func.func @equal(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("first")
  %1 = "tfl.neg"(%x) {edgeir.version = {stored = 2 : i32}} : (tensor<2xf32>) -> tensor<2xf32> loc("second")
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_options_differ(
// CHECK-COUNT-2: tfl.add
func.func @negative_options_differ(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<2xf32>
  %1 = tfl.add %x, %x {fused_activation_function = "RELU"} : tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_signed_zeros(
// CHECK-COUNT-2: "tfl.pseudo_const"
func.func @negative_signed_zeros() -> (tensor<f32>, tensor<f32>) {
  %0 = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tfl.pseudo_const"() <{value = dense<-0.0> : tensor<f32>}> : () -> tensor<f32>
  return %0, %1 : tensor<f32>, tensor<f32>
}

// -----

// Neither variables nor their readers merge, however they are spelled.
// CHECK-LABEL: func.func @negative_variables(
// CHECK-COUNT-2: "tfl.pseudo_const"
// CHECK-COUNT-2: arith.constant
// CHECK-COUNT-2: "tfl.neg"
func.func @negative_variables() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %a = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<2xf32>}> {tfl.is_variable} : () -> tensor<2xf32>
  %b = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<2xf32>}> {tfl.is_variable} : () -> tensor<2xf32>
  %c = arith.constant {tfl.is_variable} dense<0.0> : tensor<2xf32>
  %d = arith.constant {tfl.is_variable} dense<0.0> : tensor<2xf32>
  %0 = "tfl.neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1, %b, %c, %d : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----

// A branch sees what is defined before it, but not what its sibling defines.
// CHECK-LABEL: func.func @regions(
// CHECK-NEXT:    %[[N:.*]] = "tfl.neg"
// CHECK-NEXT:    "tfl.if"
// CHECK-NEXT:      "tfl.abs"(%[[N]])
// CHECK:           "tfl.abs"(%[[N]])
func.func @regions(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %n = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %0 = "tfl.if"(%c) ({
    %m = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %a = "tfl.abs"(%m) : (tensor<2xf32>) -> tensor<2xf32>
    "tfl.yield"(%a) : (tensor<2xf32>) -> ()
  }, {
    %b = "tfl.abs"(%n) : (tensor<2xf32>) -> tensor<2xf32>
    "tfl.yield"(%b) : (tensor<2xf32>) -> ()
  }) : (tensor<i1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @blocks(
// CHECK-NEXT:    %[[ONE:.*]] = arith.constant 1
// CHECK:         arith.constant 2
// CHECK:         return %[[ONE]],
// CHECK:         arith.constant 2
func.func @blocks(%c: i1) -> (i32, i32) {
  %0 = arith.constant 1 : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  return %1, %2 : i32, i32
^right:
  %3 = arith.constant 2 : i32
  return %0, %3 : i32, i32
}
