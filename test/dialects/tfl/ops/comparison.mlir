// RUN: %roundtrip

func.func @equal(%a: tensor<2x1xf32>, %b: tensor<3xf32>) {
  // CHECK: "tfl.equal"(%a, %b) : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  %0 = "tfl.equal"(%a, %b) : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  return
}

func.func @not_equal(%a: tensor<2xi1>, %b: tensor<2xi1>) {
  // CHECK: tfl.not_equal %a, %b : tensor<2xi1>
  %0 = tfl.not_equal %a, %b : tensor<2xi1>
  return
}

func.func @less(%a: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<!quant.uniform<i8:f32, 5.000000e-01>>) {
  // CHECK: tfl.less(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2xi1>
  %0 = tfl.less(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2xi1>
  return
}

func.func @logical_and(%a: tensor<2xi1>, %b: tensor<2xi1>) {
  // CHECK: tfl.logical_and %a, %b : tensor<2xi1>
  %0 = tfl.logical_and %a, %b : tensor<2xi1>
  return
}

func.func @logical_not(%a: tensor<*xi1>) {
  // CHECK: "tfl.logical_not"(%a) : (tensor<*xi1>) -> tensor<*xi1>
  %0 = "tfl.logical_not"(%a) : (tensor<*xi1>) -> tensor<*xi1>
  return
}

func.func @select(%a: tensor<2xi1>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>) {
  // CHECK: "tfl.select"(%a, %b, %c) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = "tfl.select"(%a, %b, %c) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @select_2(%a: tensor<i1>, %b: tensor<1xf32>, %c: tensor<1xf32>) {
  // CHECK: "tfl.select"(%a, %b, %c) : (tensor<i1>, tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  %0 = "tfl.select"(%a, %b, %c) : (tensor<i1>, tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  return
}

func.func @select_v2(%a: tensor<3xi1>, %b: tensor<2x1xf32>, %c: tensor<f32>) {
  // CHECK: "tfl.select_v2"(%a, %b, %c) : (tensor<3xi1>, tensor<2x1xf32>, tensor<f32>) -> tensor<2x3xf32>
  %0 = "tfl.select_v2"(%a, %b, %c) : (tensor<3xi1>, tensor<2x1xf32>, tensor<f32>) -> tensor<2x3xf32>
  return
}

func.func @where(%a: tensor<2x3xi1>) {
  // CHECK: "tfl.where"(%a) : (tensor<2x3xi1>) -> tensor<?x2xi64>
  %0 = "tfl.where"(%a) : (tensor<2x3xi1>) -> tensor<?x2xi64>
  return
}
