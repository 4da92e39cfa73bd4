// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @pad(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[[1, 1]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.pad' op needs 'padding' of shape [2, 2], but it has [1, 2]}}
  %0 = "tfl.pad"(%a, %c0) : (tensor<2x3xf32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @pad(%a: tensor<2xf32>) {
  %c0 = arith.constant dense<[[-1, 1]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.pad' op needs 'padding' to be at least 0, but it holds -1}}
  %0 = "tfl.pad"(%a, %c0) : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @padv2(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  %c0 = arith.constant dense<[[1, 1]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.padv2' op needs 'constant_values' to hold one element}}
  %0 = "tfl.padv2"(%a, %c0, %b) : (tensor<2xf32>, tensor<1x2xi32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @padv2(%a: tensor<2xf32>, %b: tensor<i32>) {
  %c0 = arith.constant dense<[[1, 1]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.padv2' op needs 'input' and 'constant_values' to have one element type}}
  %0 = "tfl.padv2"(%a, %c0, %b) : (tensor<2xf32>, tensor<1x2xi32>, tensor<i32>) -> tensor<4xf32>
  return
}

// -----

func.func @mirror_pad(%a: tensor<3xf32>) {
  %c0 = arith.constant dense<[[2, 0]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.mirror_pad' op property 'mode' must be a #tfl<mirror_pad_attr ...>}}
  %0 = "tfl.mirror_pad"(%a, %c0) <{mode = "REFLECT"}> : (tensor<3xf32>, tensor<1x2xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @dilate(%a: tensor<3xf32>, %b: tensor<f32>) {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.dilate' op needs 'dilations' to be at least 1, but it holds 0}}
  %0 = "tfl.dilate"(%a, %c0, %b) : (tensor<3xf32>, tensor<1xi32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @dilate(%a: tensor<3xf32>, %b: tensor<i32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.dilate' op needs 'input' and 'padding_value' to have one element type}}
  %0 = "tfl.dilate"(%a, %c0, %b) : (tensor<3xf32>, tensor<1xi32>, tensor<i32>) -> tensor<5xf32>
  return
}
