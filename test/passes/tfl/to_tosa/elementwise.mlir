// RUN: edgeir-opt %s -p tfl-to-tosa --verify-numerics | filecheck %s

// Operands get one rank, and the activation is an op of its own.
// CHECK-LABEL: func.func @add(
// CHECK:         tosa.reshape
// CHECK:         tosa.add
// CHECK:         tosa.clamp
func.func @add(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.add"(%x, %y) <{fused_activation_function = "RELU6"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// TOSA computes in 32 bits.
// CHECK-LABEL: func.func @narrow_integers(
// CHECK:         tosa.cast
// CHECK:         tosa.cast
// CHECK:         tosa.mul
// CHECK:         tosa.cast
func.func @narrow_integers(%x: tensor<3xi16>, %y: tensor<3xi16>) -> tensor<3xi16> {
  %0 = "tfl.mul"(%x, %y) : (tensor<3xi16>, tensor<3xi16>) -> tensor<3xi16>
  return %0 : tensor<3xi16>
}

// CHECK-LABEL: func.func @divide_by_constant(
// CHECK:         tosa.mul
func.func @divide_by_constant(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<4.0> : tensor<f32>
  %0 = "tfl.div"(%x, %c0) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// A subnormal divisor is scaled first.
// CHECK-LABEL: func.func @divide(
// CHECK:         tosa.abs
// CHECK:         tosa.greater
// CHECK:         tosa.select
// CHECK:         tosa.mul
// CHECK:         tosa.mul
// CHECK:         tosa.reciprocal
// CHECK:         tosa.mul
func.func @divide(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.div"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @floor_div(
// CHECK:         tosa.logical_not
// CHECK:         tosa.logical_and
// CHECK:         tosa.cast
func.func @floor_div(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %c0 = arith.constant dense<-3> : tensor<i32>
  %0 = "tfl.floor_div"(%x, %c0) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @floor_mod_of_floats(
// CHECK:         tosa.mul
// CHECK:         tosa.floor
// CHECK:         tosa.mul
// CHECK:         tosa.sub
func.func @floor_mod_of_floats(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<2.0> : tensor<f32>
  %0 = "tfl.floor_mod"(%x, %c0) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @cube(
// CHECK:         tosa.mul
// CHECK:         tosa.mul
func.func @cube(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<3.0> : tensor<f32>
  %0 = "tfl.pow"(%x, %c0) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @pow(
// CHECK:         tosa.log
// CHECK:         tosa.exp
// CHECK:         tosa.negate
func.func @pow(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.pow"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @round(
// CHECK:         tosa.floor
// CHECK:         tosa.greater
// CHECK:         tosa.select
// CHECK:         tosa.cast
// CHECK:         tosa.cast
// CHECK:         tosa.select
func.func @round(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.round"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @truncate(
// CHECK:         tosa.minimum
// CHECK:         tosa.greater
// CHECK:         tosa.ceil
// CHECK:         tosa.floor
// CHECK:         tosa.select
// CHECK:         tosa.cast
func.func @truncate(%x: tensor<2x3xf32>) -> tensor<2x3xi32> {
  %0 = "tfl.cast"(%x) : (tensor<2x3xf32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @unsigned_to_float(
// CHECK:         tosa.cast
// CHECK:         tosa.bitwise_and
// CHECK:         tosa.cast
func.func @unsigned_to_float(%x: tensor<2x3xui8>) -> tensor<2x3xf32> {
  %0 = "tfl.cast"(%x) : (tensor<2x3xui8>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @bool_to_float(
// CHECK:         tosa.cast
// CHECK:         tosa.cast
func.func @bool_to_float(%x: tensor<2x3xi1>) -> tensor<2x3xf32> {
  %0 = "tfl.cast"(%x) : (tensor<2x3xi1>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @half(
// CHECK:         tosa.cast
func.func @half(%x: tensor<3xf16>) -> tensor<3xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<3xf16>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @shift(
// CHECK:         tosa.cast
// CHECK:         tosa.greater
// CHECK:         tosa.clamp
// CHECK:         tosa.select
// CHECK:         tosa.logical_right_shift
func.func @shift(%x: tensor<2x3xui8>, %y: tensor<2x3xui8>) -> tensor<2x3xui8> {
  %0 = "tfl.right_shift"(%x, %y) : (tensor<2x3xui8>, tensor<2x3xui8>) -> tensor<2x3xui8>
  return %0 : tensor<2x3xui8>
}

// CHECK-LABEL: func.func @add_n(
// CHECK:         tosa.add
// CHECK:         tosa.add
func.func @add_n(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>, %z: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.add_n"(%x, %y, %z) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @sqrt(
// CHECK:         tosa.rsqrt
// CHECK:         tosa.reciprocal
func.func @sqrt(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.sqrt"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @relu6(
// CHECK:         tosa.clamp
func.func @relu6(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.relu6"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @prelu(
// CHECK:         tosa.greater
// CHECK:         tosa.reshape
// CHECK:         tosa.mul
// CHECK:         tosa.select
func.func @prelu(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.prelu"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @gelu(
// CHECK:         tosa.mul
// CHECK:         tosa.mul
// CHECK:         tosa.erf
// CHECK:         tosa.add
// CHECK:         tosa.mul
func.func @gelu(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.gelu"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @approximate_gelu(
// CHECK:         tosa.mul
// CHECK:         tosa.mul
// CHECK:         tosa.add
// CHECK:         tosa.mul
// CHECK:         tosa.sigmoid
// CHECK:         tosa.mul
func.func @approximate_gelu(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.gelu"(%x) <{approximate = true}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @hard_swish(
// CHECK:         tosa.add
// CHECK:         tosa.clamp
// CHECK:         tosa.mul
// CHECK:         tosa.mul
func.func @hard_swish(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.hard_swish"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @softmax(
// CHECK:         tosa.reduce_max
// CHECK:         tosa.sub
// CHECK:         tosa.exp
// CHECK:         tosa.reduce_sum
// CHECK:         tosa.reciprocal
// CHECK:         tosa.mul
func.func @softmax(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.softmax"(%x) <{beta = 1.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @log_softmax(
// CHECK:         tosa.reduce_max
// CHECK:         tosa.maximum
// CHECK:         tosa.sub
// CHECK:         tosa.exp
// CHECK:         tosa.reduce_sum
// CHECK:         tosa.log
// CHECK:         tosa.sub
func.func @log_softmax(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.log_softmax"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @l2_normalization(
// CHECK:         tosa.mul
// CHECK:         tosa.reduce_sum
// CHECK:         tosa.rsqrt
// CHECK:         tosa.minimum
// CHECK:         tosa.mul
func.func @l2_normalization(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.l2_normalization"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @less(
// CHECK:         tosa.greater
func.func @less(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xi1> {
  %0 = "tfl.less"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// Flipping the top bit gives unsigned numbers a signed order.
// CHECK-LABEL: func.func @unsigned_maximum(
// CHECK:         tosa.bitwise_xor
// CHECK:         tosa.cast
// CHECK:         tosa.bitwise_xor
// CHECK:         tosa.cast
// CHECK:         tosa.maximum
// CHECK:         tosa.cast
// CHECK:         tosa.bitwise_xor
func.func @unsigned_maximum(%x: tensor<2x3xui8>, %y: tensor<2x3xui8>) -> tensor<2x3xui8> {
  %0 = "tfl.maximum"(%x, %y) : (tensor<2x3xui8>, tensor<2x3xui8>) -> tensor<2x3xui8>
  return %0 : tensor<2x3xui8>
}

// CHECK-LABEL: func.func @select_rows(
// CHECK:         tosa.reshape
// CHECK:         tosa.select
func.func @select_rows(%x: tensor<2xi1>, %y: tensor<2x3xf32>, %z: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.select"(%x, %y, %z) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
