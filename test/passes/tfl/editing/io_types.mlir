// RUN: edgeir-opt %s -p 'tfl-set-io-type{input=uint8 output=float32}' --split-input-file \
// RUN:   --verify-numerics --verify-diagnostics | filecheck %s

// Conversions are added, and inputs and outputs keep their names. Indices are left alone.
// CHECK-LABEL: func.func @add(
// CHECK-SAME:    tensor<4x!quant.uniform<u8:f32, 5.000000e-01:125>>, %{{.*}}: tensor<2xi32> loc("i")) -> tensor<2xf32>
// CHECK-SAME:    inputs = "x,i", outputs = "y"
// CHECK-NEXT:    tfl.quantize{{.*}} loc("x_int8")
// CHECK-NEXT:    tfl.gather{{.*}} loc("y_int8")
// CHECK-NEXT:    tfl.dequantize{{.*}} loc("y")
!q = !quant.uniform<i8:f32, 0.5:-3>
func.func @add(%x: tensor<4x!q> loc("x"), %i: tensor<2xi32> loc("i")) -> tensor<2x!q> {
  %0 = "tfl.gather"(%x, %i) <{axis = 0 : i32}> : (tensor<4x!q>, tensor<2xi32>) -> tensor<2x!q> loc("y")
  return %0 : tensor<2x!q>
}

// -----

// Conversions that are no longer needed go.
// CHECK-LABEL: func.func @remove(
// CHECK-NEXT:    tfl.dequantize
// CHECK-NEXT:    tfl.neg
// CHECK-NEXT:    return
!q = tensor<4x!quant.uniform<u8:f32, 0.5:7>>
func.func @remove(%x: tensor<4xf32>) -> !q {
  %0 = "tfl.quantize"(%x) <{qtype = !q}> : (tensor<4xf32>) -> !q
  %1 = "tfl.dequantize"(%0) : (!q) -> tensor<4xf32>
  %2 = "tfl.neg"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "tfl.quantize"(%2) <{qtype = !q}> : (tensor<4xf32>) -> !q
  return %3 : !q
}

// -----

// The float user would see rounded numbers, so the other's scale is not taken for granted.
!q = tensor<4x!quant.uniform<u8:f32, 0.5:7>>
// expected-error @+1 {{the model has no scale for the input 'x'; give input-scale and input-zero-point}}
func.func @no_scale(%x: tensor<4xf32> loc("x")) -> (!q, tensor<4xf32>) {
  %0 = "tfl.quantize"(%x) <{qtype = !q}> : (tensor<4xf32>) -> !q
  %1 = "tfl.neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0, %1 : !q, tensor<4xf32>
}

// -----

// expected-error @+2 {{no output can change its type}}
// expected-error @+1 {{no input can change its type}}
func.func @only_integers(%x: tensor<4xi32>) -> tensor<4xi32> {
  return %x : tensor<4xi32>
}

// -----

// One side is enough.
// CHECK-LABEL: func.func @classes(
// CHECK-SAME:    tensor<4x!quant.uniform<u8:f32, 5.000000e-01:125>>) -> (tensor<i32>
!q = tensor<4x!quant.uniform<i8:f32, 0.5:-3>>
// expected-warning @+1 {{can be converted, not i32}}
func.func @classes(%x: !q) -> tensor<i32> {
  %0 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tfl.arg_max"(%x, %0) : (!q, tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}
