// RUN: edgeir-opt %s --split-input-file -p fold-constants,cse,symbol-dce --verify-numerics | filecheck %s

// 100 / 2 + 31, and -101 / 2 + 31, whose tie goes up.
// CHECK-LABEL: func.func @folds(
// CHECK-NEXT:    "tosa.const"() <{values = dense<[81, -19]> : tensor<2xi8>}>
// CHECK-NEXT:    tosa.bitwise_xor
func.func @folds(%x: tensor<2xi8>) -> tensor<2xi8> {
  %c = tosa.const {values = dense<[[100], [-101]]> : tensor<2x1xi32>}
  %m = tosa.const {values = dense<1073741824> : tensor<1xi32>}
  %s = tosa.const {values = dense<31> : tensor<1xi8>}
  %z = tosa.const {values = dense<0> : tensor<1xi32>}
  %flat = tosa.const_shape {values = dense<[2]> : tensor<1xindex>}
  %0 = tosa.rescale %c, %m, %s, %z, %s {scale32 = true, per_channel = false}
  %1 = tosa.reshape %0, %flat
  %2 = tosa.bitwise_xor %x, %1
  return %2 : tensor<2xi8>
}

// -----

// CHECK-LABEL: func.func @merges(
// CHECK-NEXT:    tosa.const_shape
// CHECK-NEXT:    %0 = tosa.reshape
// CHECK-NEXT:    tosa.add %0, %0
func.func @merges(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %a = tosa.const_shape {values = dense<[6]> : tensor<1xindex>}
  %b = tosa.const_shape {values = dense<[6]> : tensor<1xindex>}
  %0 = tosa.reshape %x, %a
  %1 = tosa.reshape %x, %b
  %2 = tosa.add %0, %1
  return %2 : tensor<6xf32>
}

// -----

// The numeric check draws indices that are in range.
// CHECK-LABEL: func.func @indices(
// CHECK-NEXT:    tosa.const
// CHECK-NEXT:    tosa.const_shape
// CHECK-NEXT:    tosa.reshape
func.func @indices(%x: tensor<4xi32>) -> tensor<1x4x1xi32> {
  %t = tosa.const {values = dense<[[[7], [8]]]> : tensor<1x2x1xi32>}
  %a = tosa.const_shape {values = dense<[1, 4]> : tensor<2xindex>}
  %b = tosa.const_shape {values = dense<[1, 4]> : tensor<2xindex>}
  %0 = tosa.reshape %x, %b
  %1 = tosa.gather %t, %0
  return %1 : tensor<1x4x1xi32>
}

// -----

// A write parts two reads, and a private variable stays while it is used.
// CHECK: tosa.variable @v
tosa.variable @v {sym_visibility = "private"} = dense<1.0> : tensor<2xf32>
// CHECK-LABEL: func.func @state(
// CHECK-NEXT:    tosa.variable_read
// CHECK-NEXT:    tosa.variable_write
// CHECK-NEXT:    tosa.variable_read
func.func @state(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tosa.variable_read @v : tensor<2xf32>
  tosa.variable_write @v, %x : tensor<2xf32>
  %1 = tosa.variable_read @v : tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}
