// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @add(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.add' op cannot broadcast [2, 3] with [2]}}
  %0 = "tfl.add"(%a, %b) : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @add(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{'tfl.add' op needs 'lhs' and 'rhs' to have one element type, but they have f32 and i32}}
  %0 = "tfl.add"(%a, %b) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @add(%a: tensor<2x1xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{'tfl.add' op result must have shape [2, 3], but has [2, 1]}}
  %0 = "tfl.add"(%a, %b) : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @add(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.add' op result must have elements of type f32, but has i32}}
  %0 = "tfl.add"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @add(%a: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) {
  // expected-error @+1 {{'tfl.add' op result must be quantised, but has elements of type f32}}
  %0 = "tfl.add"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2xf32>
  return
}

// -----

func.func @add(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.add' op property 'fused_activation_function' must be one of "NONE", "RELU"}}
  %0 = "tfl.add"(%a, %b) <{fused_activation_function = "ELU"}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @add_n() {
  // expected-error @+1 {{'tfl.add_n' op needs at least one operand in 'inputs'}}
  %0 = "tfl.add_n"() : () -> tensor<2xf32>
  return
}

// -----

func.func @add_n(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{'tfl.add_n' op needs all 'inputs' to have one shape, but they have [2] and [3]}}
  %0 = "tfl.add_n"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @add_n(%a: tensor<2xf32>, %b: tensor<2xf16>) {
  // expected-error @+1 {{'tfl.add_n' op needs all 'inputs' to have one element type, but they have f32 and f16}}
  %0 = "tfl.add_n"(%a, %b) : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}
