// RUN: %roundtrip

func.func @add(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // CHECK: tfl.add(%a, %b) <{fused_activation_function = "RELU"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %0 = tfl.add(%a, %b) <{fused_activation_function = "RELU"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

func.func @sub(%a: tensor<2xi16>, %b: tensor<2xi16>) {
  // CHECK: tfl.sub %a, %b {fused_activation_function = "NONE", pot_scale_int16 = false} : tensor<2xi16>
  %0 = tfl.sub %a, %b {fused_activation_function = "NONE", pot_scale_int16 = false} : tensor<2xi16>
  return
}

func.func @mul(%a: tensor<?x1x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>) {
  // CHECK: tfl.mul(%a, %b) <{fused_activation_function = "NONE"}> : (tensor<?x1x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<?x4x!quant.uniform<i8:f32, 5.000000e-01>>
  %0 = tfl.mul(%a, %b) <{fused_activation_function = "NONE"}> : (tensor<?x1x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<?x4x!quant.uniform<i8:f32, 5.000000e-01>>
  return
}

func.func @div(%a: tensor<*xf32>, %b: tensor<2xf32>) {
  // CHECK: tfl.div(%a, %b) <{fused_activation_function = "RELU6"}> : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  %0 = tfl.div(%a, %b) <{fused_activation_function = "RELU6"}> : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  return
}

func.func @floor_div(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // CHECK: tfl.floor_div %a, %b : tensor<2xf32>
  %0 = tfl.floor_div %a, %b : tensor<2xf32>
  return
}

func.func @pow(%a: tensor<2xf32>, %b: tensor<f32>) {
  // CHECK: tfl.pow(%a, %b) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %0 = tfl.pow(%a, %b) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

func.func @squared_difference(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // CHECK: tfl.squared_difference %a, %b : tensor<2xf32>
  %0 = tfl.squared_difference %a, %b : tensor<2xf32>
  return
}

func.func @floor_mod(%a: tensor<2xi32>, %b: tensor<2xi32>) {
  // CHECK: "tfl.floor_mod"(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %0 = "tfl.floor_mod"(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

func.func @maximum(%a: tensor<2x1xf32>, %b: tensor<3xf32>) {
  // CHECK: "tfl.maximum"(%a, %b) : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %0 = "tfl.maximum"(%a, %b) : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

func.func @add_n(%a: tensor<?x3xf32>, %b: tensor<2x?xf32>, %c: tensor<*xf32>) {
  // CHECK: "tfl.add_n"(%a, %b, %c) : (tensor<?x3xf32>, tensor<2x?xf32>, tensor<*xf32>) -> tensor<2x3xf32>
  %0 = "tfl.add_n"(%a, %b, %c) : (tensor<?x3xf32>, tensor<2x?xf32>, tensor<*xf32>) -> tensor<2x3xf32>
  return
}

func.func @rsqrt(%a: tensor<?x3xf32>) {
  // CHECK: "tfl.rsqrt"(%a) : (tensor<?x3xf32>) -> tensor<2x3xf32>
  %0 = "tfl.rsqrt"(%a) : (tensor<?x3xf32>) -> tensor<2x3xf32>
  return
}

// Defaults are filled in, and both short forms take properties in a plain dictionary.
func.func @other_spellings(%a: tensor<2xf32>, %b: tensor<f32>) {
  // CHECK: tfl.add %a, %a {fused_activation_function = "NONE", note} : tensor<2xf32>
  %0 = "tfl.add"(%a, %a) {note} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // CHECK: tfl.mul(%a, %b) <{fused_activation_function = "RELU"}> {note} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = tfl.mul(%a, %b) {fused_activation_function = "RELU", note} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  // CHECK: tfl.pow(%a, %b) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %2 = tfl.pow %a, %b : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return
}
