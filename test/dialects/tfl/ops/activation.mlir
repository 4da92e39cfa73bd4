// RUN: %roundtrip

func.func @relu_n1_to_1(%a: tensor<?x3xf32>) {
  // CHECK: "tfl.relu_n1_to_1"(%a) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %0 = "tfl.relu_n1_to_1"(%a) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return
}

func.func @leaky_relu(%a: tensor<2xf32>) {
  // CHECK: "tfl.leaky_relu"(%a) <{alpha = 2.500000e-01 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  %0 = "tfl.leaky_relu"(%a) <{alpha = 2.500000e-01 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @prelu(%a: tensor<1x4x3xf32>, %b: tensor<3xf32>) {
  // CHECK: "tfl.prelu"(%a, %b) : (tensor<1x4x3xf32>, tensor<3xf32>) -> tensor<1x4x3xf32>
  %0 = "tfl.prelu"(%a, %b) : (tensor<1x4x3xf32>, tensor<3xf32>) -> tensor<1x4x3xf32>
  return
}

func.func @gelu(%a: tensor<2xf32>) {
  // CHECK: "tfl.gelu"(%a) <{approximate = true}> : (tensor<2xf32>) -> tensor<2xf32>
  %0 = "tfl.gelu"(%a) <{approximate = true}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @softmax(%a: tensor<1x4x!quant.uniform<i8:f32, 5.000000e-01>>) {
  // CHECK: "tfl.softmax"(%a) <{beta = 1.000000e+00 : f32}> : (tensor<1x4x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<1x4x!quant.uniform<i16:f32, 2.500000e-01>>
  %0 = "tfl.softmax"(%a) <{beta = 1.000000e+00 : f32}> : (tensor<1x4x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<1x4x!quant.uniform<i16:f32, 2.500000e-01>>
  return
}

func.func @l2_normalization(%a: tensor<1x4xf32>) {
  // CHECK: "tfl.l2_normalization"(%a) <{fused_activation_function = "NONE"}> : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %0 = "tfl.l2_normalization"(%a) <{fused_activation_function = "NONE"}> : (tensor<1x4xf32>) -> tensor<1x4xf32>
  return
}

func.func @local_response_normalization(%a: tensor<1x2x2x8xf32>) {
  // CHECK: "tfl.local_response_normalization"(%a) <{alpha = 1.000000e+00 : f32, beta = 5.000000e-01 : f32, bias = 2.000000e+00 : f32, radius = 2 : i32}> : (tensor<1x2x2x8xf32>) -> tensor<1x2x2x8xf32>
  %0 = "tfl.local_response_normalization"(%a) <{alpha = 1.000000e+00 : f32, beta = 5.000000e-01 : f32, bias = 2.000000e+00 : f32, radius = 2 : i32}> : (tensor<1x2x2x8xf32>) -> tensor<1x2x2x8xf32>
  return
}
