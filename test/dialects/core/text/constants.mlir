// RUN: edgeir-opt %s --allow-unregistered-dialect | filecheck %s
// RUN: edgeir-opt %s --allow-unregistered-dialect --print-op-generic \
// RUN:   | edgeir-opt --allow-unregistered-dialect | filecheck %s

// A hex float is a bit pattern, not a number.
// CHECK:      dense<0xFF800000> : tensor<2xf32>
// CHECK-SAME: dense<[1.000000e+00, 0xFC00]> : tensor<2xf16>
// CHECK-SAME: array<f32: 0x7F800000, 0.707106769>
"x.hex_floats"() {
  a = dense<0xFF800000> : tensor<2xf32>,
  b = dense<[0x3C00, 0xFC00]> : tensor<2xf16>,
  c = array<f32: 0x7F800000, 0.70710678>
} : () -> ()

// CHECK: dense<[0x4CEB79A3, 0x7F800000, 9.99999997E-7, 1234567.5, 0.00123456784]>
"x.digits"() {a = dense<[123456792.0, 1.0e39, 1.0e-6, 1234567.5, 1.23456789e-3]> : tensor<5xf32>} : () -> ()

// Bytes decide what is a splat.
// CHECK:      dense<[0.000000e+00, -0.000000e+00]>
// CHECK-SAME: dense<0x7FC00000>
"x.splats"() {
  a = dense<[0.0, -0.0]> : tensor<2xf32>,
  b = dense<[0x7FC00000, 0x7FC00000]> : tensor<2xf32>
} : () -> ()

// CHECK:      dense<[0x7F800001, 1.000000e+00]>
// CHECK-SAME: b = 0xFF800001 : f32, c = 0x7C01 : f16
"x.signalling_nans"() {
  a = dense<[0x7F800001, 1.0]> : tensor<2xf32>, b = 0xFF800001 : f32, c = 0x7C01 : f16
} : () -> ()

// Booleans in hex are packed, low bit first, or take a byte each. They print as a list.
// CHECK:      a = dense<[true, false, true]>
// CHECK-SAME: b = dense<true>
// CHECK-SAME: c = dense<[true, {{(false, ){126}true}}]>
// CHECK-SAME: d = dense<[true, false, true]>
"x.booleans"() {
  a = dense<"0x05"> : tensor<3xi1>,
  b = dense<"0xFF"> : tensor<20xi1>,
  c = dense<"0x01000000000000000000000000000080"> : tensor<128xi1>,
  d = dense<"0xFF0001"> : tensor<3xi1>
} : () -> ()

// CHECK:      dense<[-8, -1]> : tensor<2xi4>
// CHECK-SAME: dense<[8, 15]> : tensor<2xui4>
// CHECK-SAME: dense<[-1, -128]> : tensor<2xi8>
"x.integers"() {
  a = dense<"0x080F"> : tensor<2xi4>,
  b = dense<"0x080F"> : tensor<2xui4>,
  c = dense<[255, -128]> : tensor<2xi8>
} : () -> ()

// CHECK: dense<0> : tensor<16777216xi8>
"x.large_splat"() {a = dense<0> : tensor<16777216xi8>} : () -> ()

// CHECK:      dense<> : tensor<2x0xi8>
// CHECK-SAME: dense<[(1.000000e+00,-2.000000e+00), (0x7F800000,0.000000e+00)]>
// CHECK-SAME: dense<{{\[\[}}1, 2], [3, 4]]> : vector<2x2xindex>
"x.others"() {
  a = dense<[[], []]> : tensor<2x0xi8>,
  b = dense<[(1.0, -2.0), (0x7F800000, 0.0)]> : tensor<2xcomplex<f32>>,
  c = dense<[[1, 2], [3, 4]]> : vector<2x2xindex>
} : () -> ()

// CHECK:      arith.constant dense<["a", "\FF\00"]> : tensor<2x!tf_type.string>
// CHECK-NEXT: arith.constant {mark} dense<"0x41"> : tensor<3x!tf_type.string>
%strings = arith.constant dense<["a", "\ff\00"]> : tensor<2x!tf_type.string>
%not_hex = arith.constant {mark} dense<"0x41"> : tensor<3x!tf_type.string>

// CHECK:      arith.constant sparse<{{\[\[}}0, 1], [1, 1]], [5.000000e+00, 6.000000e+00]> : tensor<2x2xf32>
// CHECK-NEXT: arith.constant sparse<{{\[\[}}1], [2]], 3> : tensor<4xi8>
// CHECK-NEXT: arith.constant sparse<{{\[\[}}1, 1]], 2> : tensor<2x2xi8>
// CHECK-NEXT: arith.constant sparse<> : tensor<2xf32>
%listed = arith.constant sparse<[[0, 1], [1, 1]], [5.0, 6.0]> : tensor<2x2xf32>
%vector = arith.constant sparse<[1, 2], 3> : tensor<4xi8>
%single = arith.constant sparse<1, 2> : tensor<2x2xi8>
%zeros = arith.constant sparse<> : tensor<2xf32>

// CHECK:      arith.constant dense_resource<weights> : tensor<2xi16>
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     weights: "0x0200000001000200"
%resource = arith.constant dense_resource<weights> : tensor<2xi16>

{-# dialect_resources: {builtin: {weights: "0x0200000001000200"}} #-}
