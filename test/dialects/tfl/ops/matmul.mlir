// RUN: %roundtrip

func.func @fully_connected(%a: tensor<2x3x4xf32>, %b: tensor<5x4xf32>, %c: none) {
  // CHECK: "tfl.fully_connected"(%a, %b, %c) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x3x4xf32>, tensor<5x4xf32>, none) -> tensor<6x5xf32>
  %0 = "tfl.fully_connected"(%a, %b, %c) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x3x4xf32>, tensor<5x4xf32>, none) -> tensor<6x5xf32>
  return
}

func.func @fully_connected_2(%a: tensor<2x3x4xf32>, %b: tensor<5x4x!quant.uniform<i8:f32, 5.000000e-01>>, %c: tensor<5xf32>) {
  // CHECK: "tfl.fully_connected"(%a, %b, %c) <{asymmetric_quantize_inputs = true, fused_activation_function = "RELU", keep_num_dims = true, quant_spec = "\FF\00", weights_format = "DEFAULT"}> : (tensor<2x3x4xf32>, tensor<5x4x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<5xf32>) -> tensor<2x3x5xf32>
  %0 = "tfl.fully_connected"(%a, %b, %c) <{asymmetric_quantize_inputs = true, fused_activation_function = "RELU", keep_num_dims = true, quant_spec = "\FF\00", weights_format = "DEFAULT"}> : (tensor<2x3x4xf32>, tensor<5x4x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<5xf32>) -> tensor<2x3x5xf32>
  return
}

func.func @fully_connected_3(%a: tensor<4x16x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<4x16x!quant.uniform<i8:f32, 5.000000e-01>>, %c: tensor<4xi32>) {
  // CHECK: "tfl.fully_connected"(%a, %b, %c) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "SHUFFLED4x16INT8"}> : (tensor<4x16x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<4x16x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<4xi32>) -> (tensor<4x4x!quant.uniform<i16:f32, 2.500000e-01>>, tensor<4x16xui8>)
  %0:2 = "tfl.fully_connected"(%a, %b, %c) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "SHUFFLED4x16INT8"}> : (tensor<4x16x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<4x16x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<4xi32>) -> (tensor<4x4x!quant.uniform<i16:f32, 2.500000e-01>>, tensor<4x16xui8>)
  return
}

func.func @batch_matmul(%a: tensor<7x1x4x2xi8>, %b: tensor<5x4x3xi8>) {
  // CHECK: "tfl.batch_matmul"(%a, %b) <{adj_x = true, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<7x1x4x2xi8>, tensor<5x4x3xi8>) -> tensor<7x5x2x3xi32>
  %0 = "tfl.batch_matmul"(%a, %b) <{adj_x = true, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<7x1x4x2xi8>, tensor<5x4x3xi8>) -> tensor<7x5x2x3xi32>
  return
}
