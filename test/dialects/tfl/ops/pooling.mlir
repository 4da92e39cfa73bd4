// RUN: %roundtrip

func.func @average_pool_2d(%a: tensor<1x2x4x1xf32>) {
  // CHECK: "tfl.average_pool_2d"(%a) <{filter_height = 1 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 2 : i32}> : (tensor<1x2x4x1xf32>) -> tensor<1x2x2x1xf32>
  %0 = "tfl.average_pool_2d"(%a) <{filter_height = 1 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 2 : i32}> : (tensor<1x2x4x1xf32>) -> tensor<1x2x2x1xf32>
  return
}

func.func @max_pool_2d(%a: tensor<?x5x5x3x!quant.uniform<i8:f32, 5.000000e-01>>) {
  // CHECK: "tfl.max_pool_2d"(%a) <{filter_height = 2 : i32, filter_width = 2 : i32, fused_activation_function = "RELU6", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<?x5x5x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<?x3x3x3x!quant.uniform<i8:f32, 5.000000e-01>>
  %0 = "tfl.max_pool_2d"(%a) <{filter_height = 2 : i32, filter_width = 2 : i32, fused_activation_function = "RELU6", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<?x5x5x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<?x3x3x3x!quant.uniform<i8:f32, 5.000000e-01>>
  return
}

func.func @reduce_window(%a: tensor<9xf32>, %b: tensor<f32>, %c: tensor<1xi64>, %d: tensor<1xi64>, %e: tensor<1xi64>) {
  // CHECK: "tfl.reduce_window"(%a, %b, %c, %d, %e) <{reduce_function = "MAXIMUM"}> : (tensor<9xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %0 = "tfl.reduce_window"(%a, %b, %c, %d, %e) <{reduce_function = "MAXIMUM"}> : (tensor<9xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return
}
