// RUN: edgeir-opt %s --split-input-file -p fold-constants --verify-numerics | filecheck %s --check-prefixes=CHECK,DEFAULT
// RUN: edgeir-opt %s --split-input-file -p 'fold-constants{allow-growth max-elements=100}' --verify-numerics | filecheck %s --check-prefixes=CHECK,GROW

// CHECK-LABEL: func.func @chain(
// CHECK-NEXT:    %[[C:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}2, 8], [4, 10], [6, 12]]> : tensor<3x2xi32>}>
// CHECK-NEXT:    return %[[C]]
func.func @chain() -> tensor<3x2xi32> {
  %c = "tfl.pseudo_const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %p = "tfl.pseudo_const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %t = "tfl.transpose"(%c, %p) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  %s = tfl.add %t, %t {fused_activation_function = "NONE"} : tensor<3x2xi32>
  return %s : tensor<3x2xi32>
}

// -----

// No float holds this sum.
// CHECK-LABEL: func.func @wide_integers(
// CHECK-NEXT:    dense<9007199254740995> : tensor<i64>
// CHECK-NEXT:    return
func.func @wide_integers() -> tensor<i64> {
  %a = "tfl.pseudo_const"() {value = dense<9007199254740993> : tensor<i64>} : () -> tensor<i64>
  %b = "tfl.pseudo_const"() {value = dense<2> : tensor<i64>} : () -> tensor<i64>
  %s = tfl.add %a, %b {fused_activation_function = "NONE"} : tensor<i64>
  return %s : tensor<i64>
}

// -----

// CHECK-LABEL: func.func @shapes(
// CHECK-NEXT:    dense<[2, 3]> : tensor<2xi32>
// CHECK-NEXT:    "tfl.shape"
// CHECK-NEXT:    dense<2> : tensor<i32>
// CHECK-NEXT:    return
func.func @shapes(%static: tensor<2x3xf32>, %dynamic: tensor<?x3xf32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<i32>) {
  %a = "tfl.shape"(%static) : (tensor<2x3xf32>) -> tensor<2xi32>
  %b = "tfl.shape"(%dynamic) : (tensor<?x3xf32>) -> tensor<2xi32>
  %r = "tfl.rank"(%dynamic) : (tensor<?x3xf32>) -> tensor<i32>
  return %a, %b, %r : tensor<2xi32>, tensor<2xi32>, tensor<i32>
}

// -----

// A small constant may be kept twice.
// CHECK-LABEL: func.func @several_results(
// CHECK-NEXT:    dense<[7, 9]>
// CHECK-NEXT:    dense<7>
// CHECK-NEXT:    dense<9>
// CHECK-NEXT:    return
func.func @several_results() -> (tensor<2xi32>, tensor<i32>, tensor<i32>) {
  %c = "tfl.pseudo_const"() {value = dense<[7, 9]> : tensor<2xi32>} : () -> tensor<2xi32>
  %u:2 = "tfl.unpack"(%c) {axis = 0 : i32, num = 2 : i32} : (tensor<2xi32>) -> (tensor<i32>, tensor<i32>)
  return %c, %u#0, %u#1 : tensor<2xi32>, tensor<i32>, tensor<i32>
}

// -----

// CHECK-LABEL: func.func @quantize(
// CHECK-NEXT:    "tfl.pseudo_qconst"{{.*}}dense<[3, -3]> : tensor<2xi8>
// CHECK-NEXT:    return
func.func @quantize() -> tensor<2x!quant.uniform<i8:f32, 0.5:1>> {
  %c = "tfl.pseudo_const"() {value = dense<[1.0, -2.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %q = "tfl.quantize"(%c) {qtype = tensor<2x!quant.uniform<i8:f32, 0.5:1>>} : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5:1>>
  return %q : tensor<2x!quant.uniform<i8:f32, 0.5:1>>
}

// -----

// CHECK-LABEL: func.func @packed_weights(
// DEFAULT:       tensor<2xf16>
// DEFAULT-NEXT:  "tfl.dequantize"
// DEFAULT-NEXT:  "tfl.pseudo_qconst"
// DEFAULT-NEXT:  "tfl.dequantize"
// GROW-NEXT:     dense<[1.500000e+00, 2.000000e+00]> : tensor<2xf32>
// GROW-NEXT:     dense<[1.000000e+00, -2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    return
func.func @packed_weights() -> (tensor<2xf32>, tensor<2xf32>) {
  %h = "tfl.pseudo_const"() {value = dense<[1.5, 2.0]> : tensor<2xf16>} : () -> tensor<2xf16>
  %a = "tfl.dequantize"(%h) : (tensor<2xf16>) -> tensor<2xf32>
  %q = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, value = dense<[3, -3]> : tensor<2xi8>} : () -> tensor<2x!quant.uniform<i8:f32, 0.5:1>>
  %b = "tfl.dequantize"(%q) : (tensor<2x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @other_user(
// CHECK-NEXT:    dense<3> : tensor<50xi32>
// DEFAULT-NEXT:  "tfl.neg"
// GROW-NEXT:     dense<-3> : tensor<50xi32>
// CHECK-NEXT:    return
func.func @other_user() -> (tensor<50xi32>, tensor<50xi32>) {
  %c = "tfl.pseudo_const"() {value = dense<3> : tensor<50xi32>} : () -> tensor<50xi32>
  %n = "tfl.neg"(%c) : (tensor<50xi32>) -> tensor<50xi32>
  return %c, %n : tensor<50xi32>, tensor<50xi32>
}

// -----

// CHECK-LABEL: func.func @size_limit(
// DEFAULT:       "tfl.fill"{{.*}} -> tensor<100xi32>
// GROW:          dense<5> : tensor<100xi32>
// CHECK-NEXT:    "tfl.fill"{{.*}} -> tensor<?xi32>
func.func @size_limit() -> (tensor<100xi32>, tensor<?xi32>) {
  %five = "tfl.pseudo_const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %at = "tfl.pseudo_const"() {value = dense<100> : tensor<1xi32>} : () -> tensor<1xi32>
  %over = "tfl.pseudo_const"() {value = dense<101> : tensor<1xi32>} : () -> tensor<1xi32>
  %a = "tfl.fill"(%at, %five) : (tensor<1xi32>, tensor<i32>) -> tensor<100xi32>
  %b = "tfl.fill"(%over, %five) : (tensor<1xi32>, tensor<i32>) -> tensor<?xi32>
  return %a, %b : tensor<100xi32>, tensor<?xi32>
}

// -----

// CHECK-LABEL: func.func @negative_state(
// CHECK:         "tfl.neg"
// CHECK:         "tfl.random_uniform"
func.func @negative_state() -> (tensor<2xf32>, tensor<2xf32>) {
  %v = "tfl.pseudo_const"() {value = dense<1.0> : tensor<2xf32>, tfl.is_variable} : () -> tensor<2xf32>
  %n = "tfl.neg"(%v) : (tensor<2xf32>) -> tensor<2xf32>
  %s = "tfl.pseudo_const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tfl.random_uniform"(%s) {seed = 1 : i64, seed2 = 2 : i64} : (tensor<1xi32>) -> tensor<2xf32>
  return %n, %r : tensor<2xf32>, tensor<2xf32>
}

// -----

// The fault is left for the run.
// CHECK-LABEL: func.func @negative_kernel_refuses(
// CHECK:         "tfl.gather"
func.func @negative_kernel_refuses() -> tensor<i32> {
  %c = "tfl.pseudo_const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %i = "tfl.pseudo_const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %g = "tfl.gather"(%c, %i) : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
  return %g : tensor<i32>
}
