// RUN: %roundtrip

func.func @cast(%a: tensor<2xf32>) {
  // CHECK: "tfl.cast"(%a) : (tensor<2xf32>) -> tensor<2xi1>
  %0 = "tfl.cast"(%a) : (tensor<2xf32>) -> tensor<2xi1>
  return
}

func.func @cast_2(%a: tensor<2xf32>) {
  // CHECK: "tfl.cast"(%a) <{in_data_type = f32, out_data_type = i32}> : (tensor<2xf32>) -> tensor<2xi32>
  %0 = "tfl.cast"(%a) <{in_data_type = f32, out_data_type = i32}> : (tensor<2xf32>) -> tensor<2xi32>
  return
}

func.func @bitcast(%a: tensor<2xf32>) {
  // CHECK: "tfl.bitcast"(%a) : (tensor<2xf32>) -> tensor<2x4xi8>
  %0 = "tfl.bitcast"(%a) : (tensor<2xf32>) -> tensor<2x4xi8>
  return
}

func.func @bucketize(%a: tensor<2xf32>) {
  // CHECK: "tfl.bucketize"(%a) <{boundaries = [0.000000e+00 : f32, 1.000000e+00 : f32]}> : (tensor<2xf32>) -> tensor<2xi32>
  %0 = "tfl.bucketize"(%a) <{boundaries = [0.000000e+00 : f32, 1.000000e+00 : f32]}> : (tensor<2xf32>) -> tensor<2xi32>
  return
}

func.func @real(%a: tensor<2xcomplex<f64>>) {
  // CHECK: "tfl.real"(%a) : (tensor<2xcomplex<f64>>) -> tensor<2xf64>
  %0 = "tfl.real"(%a) : (tensor<2xcomplex<f64>>) -> tensor<2xf64>
  return
}

func.func @rfft2d(%a: tensor<3x5x7xf32>) {
  %c0 = arith.constant dense<[4, 8]> : tensor<2xi32>
  // CHECK: "tfl.rfft2d"(%a, %{{.*}}) : (tensor<3x5x7xf32>, tensor<2xi32>) -> tensor<3x4x5xcomplex<f32>>
  %0 = "tfl.rfft2d"(%a, %c0) : (tensor<3x5x7xf32>, tensor<2xi32>) -> tensor<3x4x5xcomplex<f32>>
  return
}
