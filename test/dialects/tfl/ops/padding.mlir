// RUN: %roundtrip

func.func @pad(%a: tensor<2x?xf32>) {
  %c0 = arith.constant dense<[[1, 2], [0, 1]]> : tensor<2x2xi32>
  // CHECK: "tfl.pad"(%a, %{{.*}}) : (tensor<2x?xf32>, tensor<2x2xi32>) -> tensor<5x?xf32>
  %0 = "tfl.pad"(%a, %c0) : (tensor<2x?xf32>, tensor<2x2xi32>) -> tensor<5x?xf32>
  return
}

func.func @padv2(%a: tensor<2xf32>, %b: tensor<f32>) {
  %c0 = arith.constant dense<[[1, 1]]> : tensor<1x2xi32>
  // CHECK: "tfl.padv2"(%a, %{{.*}}, %b) : (tensor<2xf32>, tensor<1x2xi32>, tensor<f32>) -> tensor<4xf32>
  %0 = "tfl.padv2"(%a, %c0, %b) : (tensor<2xf32>, tensor<1x2xi32>, tensor<f32>) -> tensor<4xf32>
  return
}

func.func @mirror_pad(%a: tensor<3xf32>) {
  %c0 = arith.constant dense<[[2, 0]]> : tensor<1x2xi32>
  // CHECK: "tfl.mirror_pad"(%a, %{{.*}}) <{mode = #tfl<mirror_pad_attr REFLECT>}> : (tensor<3xf32>, tensor<1x2xi32>) -> tensor<5xf32>
  %0 = "tfl.mirror_pad"(%a, %c0) <{mode = #tfl<mirror_pad_attr REFLECT>}> : (tensor<3xf32>, tensor<1x2xi32>) -> tensor<5xf32>
  return
}

func.func @dilate(%a: tensor<3xf32>, %b: tensor<f32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  // CHECK: "tfl.dilate"(%a, %{{.*}}, %b) : (tensor<3xf32>, tensor<1xi32>, tensor<f32>) -> tensor<5xf32>
  %0 = "tfl.dilate"(%a, %c0, %b) : (tensor<3xf32>, tensor<1xi32>, tensor<f32>) -> tensor<5xf32>
  return
}
