// RUN: edgeir-opt %s --split-input-file -p 'tfl-check-target{target=micro}' --verify-diagnostics
// RUN: edgeir-opt %s --split-input-file -p 'tfl-check-target{target=litert}' | filecheck %s

// CHECK-LABEL: func.func @fits(
// CHECK-NEXT:    tfl.add
func.func @fits(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tfl.add %x, %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @lists_each_op(%x: tensor<2x3xf32>, %n: tensor<2x3xi32>, %perm: tensor<2xi32>)
    -> (tensor<3x2xf32>, tensor<3x2xi32>) {
  // expected-error @below {{'tfl.gelu' does not fit micro: it has no kernel}}
  %0 = "tfl.gelu"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  // expected-error @below {{'tfl.transpose' does not fit micro: it has an operand 'perm' that is not constant}}
  %1 = "tfl.transpose"(%0, %perm) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %swap = arith.constant dense<[1, 0]> : tensor<2xi32>
  // expected-error @below {{it has type i32, not f32, i8 or i16}}
  %2 = "tfl.transpose"(%n, %swap) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %1, %2 : tensor<3x2xf32>, tensor<3x2xi32>
}

// -----

!w = tensor<1x2x!quant.uniform<i8:f32, 0.5>>
func.func @hybrid(%x: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = !w, value = dense<1> : tensor<1x2xi8>}> : () -> !w
  // expected-error @below {{it has an input of type f32 and weights of type qi8, not f32}}
  %0 = "tfl.fully_connected"(%x, %w) : (tensor<1x2xf32>, !w) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// -----

// Micro takes both dynamic sizes to be 1.
func.func @stored_sizes_disagree(%x: tensor<?x4x2xf32>) -> tensor<?x2xf32> {
  %rows = arith.constant dense<[-1, 2]> : tensor<2xi32>
  // expected-error @below {{it has dynamic sizes, whose stored values give another number of elements}}
  %0 = "tfl.reshape"(%x, %rows) : (tensor<?x4x2xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}
