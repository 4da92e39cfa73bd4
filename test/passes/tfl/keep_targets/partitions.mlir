// RUN: edgeir-opt %s --split-input-file -p tfl-optimize --verify-numerics --verify-diagnostics=only-expected | filecheck %s

// XNNPACK takes neither SIGN, CUMSUM nor SPLIT_V. test_partitions.py counts on LiteRT itself.

// CHECK-LABEL: func.func @negative_cpu_op_inside_a_partition(
// CHECK-NOT:     tfl.split_v
func.func @negative_cpu_op_inside_a_partition(%x: tensor<5xf32>) -> tensor<5xf32> {
  %zero = arith.constant dense<0> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %four = arith.constant dense<4> : tensor<1xi32>
  %0 = "tfl.sign"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  %1 = "tfl.exp"(%0) : (tensor<5xf32>) -> tensor<5xf32>
  // expected-remark @below {{1 of 'slices_are_split' for xnnpack;}}
  %2 = "tfl.slice"(%1, %zero, %one) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>
  %3 = "tfl.slice"(%1, %one, %four) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  %4 = "tfl.concatenation"(%3, %2) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<1xf32>) -> tensor<5xf32>
  return %4 : tensor<5xf32>
}

// -----

// CHECK-LABEL: func.func @cpu_op_beside_another(
// CHECK:         tfl.split_v
func.func @cpu_op_beside_another(%x: tensor<5xf32>) -> tensor<5xf32> {
  %zero = arith.constant dense<0> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %four = arith.constant dense<4> : tensor<1xi32>
  %0 = "tfl.exp"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  %1 = "tfl.sign"(%0) : (tensor<5xf32>) -> tensor<5xf32>
  %2 = "tfl.slice"(%1, %zero, %one) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>
  %3 = "tfl.slice"(%1, %one, %four) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  %4 = "tfl.concatenation"(%3, %2) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<1xf32>) -> tensor<5xf32>
  return %4 : tensor<5xf32>
}

// -----

// With a constant slope, XNNPACK would take the PRELU from between two ops of the CPU.
// CHECK-LABEL: func.func @negative_folding_moves_a_user(
// CHECK:         tfl.cumsum
func.func @negative_folding_moves_a_user(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %steps = arith.constant dense<[0.25, 0.5, 0.125]> : tensor<3xf32>
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.sign"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  // expected-remark @below {{1 of 'fold_constant' for xnnpack;}}
  %1 = "tfl.cumsum"(%steps, %axis) : (tensor<3xf32>, tensor<i32>) -> tensor<3xf32>
  %2 = "tfl.prelu"(%0, %1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %3 = "tfl.sign"(%2) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// -----

// The side of the first operator begins. Were that the EXP, it would be a partition of its own.
// CHECK-LABEL: func.func @cpu_still_begins(
// CHECK-NOT:     tfl.cumsum
// CHECK:         tfl.sign
// CHECK:         tfl.exp
func.func @cpu_still_begins(%x: tensor<3xf32>) -> tensor<3xf32> {
  %steps = arith.constant dense<[0.25, 0.5, 0.125]> : tensor<3xf32>
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.cumsum"(%steps, %axis) : (tensor<3xf32>, tensor<i32>) -> tensor<3xf32>
  %1 = "tfl.exp"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "tfl.sign"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %3 = tfl.add %1, %2 {fused_activation_function = "NONE"} : tensor<3xf32>
  %4 = tfl.mul %3, %0 {fused_activation_function = "NONE"} : tensor<3xf32>
  return %4 : tensor<3xf32>
}

// -----

// A branch can begin, too.
// CHECK-LABEL: func.func @branch_begins(
// CHECK-NOT:     tfl.cumsum
// CHECK:         tfl.if
// CHECK:         tfl.exp
func.func @branch_begins(%x: tensor<3xf32>, %c: tensor<i1>) -> tensor<3xf32> {
  %steps = arith.constant dense<[0.25, 0.5, 0.125]> : tensor<3xf32>
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.cumsum"(%steps, %axis) : (tensor<3xf32>, tensor<i32>) -> tensor<3xf32>
  %1 = "tfl.exp"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "tfl.if"(%c) ({
    %sign = "tfl.sign"(%x) : (tensor<3xf32>) -> tensor<3xf32>
    "tfl.yield"(%sign) : (tensor<3xf32>) -> ()
  }, {
    "tfl.yield"(%x) : (tensor<3xf32>) -> ()
  }) : (tensor<i1>) -> tensor<3xf32>
  %3 = tfl.add %1, %2 {fused_activation_function = "NONE"} : tensor<3xf32>
  %4 = tfl.mul %3, %0 {fused_activation_function = "NONE"} : tensor<3xf32>
  return %4 : tensor<3xf32>
}

// -----

// One value under two names needs a RESHAPE in the file, which XNNPACK would take.
// CHECK-LABEL:   func.func @negative_export_would_copy(
// CHECK-COUNT-2:   tfl.sign
func.func @negative_export_would_copy(%x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) attributes {tf.entry_function = {inputs = "x", outputs = "a,b"}} {
  %0 = "tfl.sign"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  // expected-remark @below {{1 of 'cse' for xnnpack;}}
  %1 = "tfl.sign"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0, %1 : tensor<3xf32>, tensor<3xf32>
}
