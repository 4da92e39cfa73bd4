// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @conv_2d(%a: tensor<4x4x2xf32>, %b: tensor<3x1x1x2xf32>) {
  // expected-error @+1 {{'tfl.conv_2d' op needs 'input' of rank 4, but it has rank 3}}
  %0 = "tfl.conv_2d"(%a, %b) <{padding = "VALID"}> : (tensor<4x4x2xf32>, tensor<3x1x1x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @conv_2d(%a: tensor<1x4x4x3xf32>, %b: tensor<3x1x1x2xf32>) {
  // expected-error @+1 {{'tfl.conv_2d' op needs the number of channels in 'input' to be a multiple of 2, but it is 3}}
  %0 = "tfl.conv_2d"(%a, %b) <{padding = "VALID"}> : (tensor<1x4x4x3xf32>, tensor<3x1x1x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @conv_2d(%a: tensor<1x4x4x3xf32>, %b: tensor<3x1x1x0xf32>) {
  // expected-error @+1 {{'tfl.conv_2d' op needs the number of channels in 'input' to be a multiple of 0, but it is 3}}
  %0 = "tfl.conv_2d"(%a, %b) <{padding = "VALID"}> : (tensor<1x4x4x3xf32>, tensor<3x1x1x0xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @conv_2d(%a: tensor<1x4x4x4xf32>, %b: tensor<3x1x1x2xf32>) {
  // expected-error @+1 {{'tfl.conv_2d' op needs the number of output channels in 'filter' to be a multiple of 2, but it is 3}}
  %0 = "tfl.conv_2d"(%a, %b) <{padding = "VALID"}> : (tensor<1x4x4x4xf32>, tensor<3x1x1x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @conv_2d(%a: tensor<1x4x4x2xf32>, %b: tensor<3x1x1x2xf32>, %c: tensor<4xf32>) {
  // expected-error @+1 {{'tfl.conv_2d' op needs the number of output channels and the size of 'bias' to be equal, but they are 3 and 4}}
  %0 = "tfl.conv_2d"(%a, %b, %c) <{padding = "VALID"}> : (tensor<1x4x4x2xf32>, tensor<3x1x1x2xf32>, tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @conv_2d(%a: tensor<1x4x4x2xf32>, %b: tensor<3x4x1x2xf32>) {
  // expected-error @+1 {{'tfl.conv_2d' op has a window that spans 7, on an axis of size 4}}
  %0 = "tfl.conv_2d"(%a, %b) <{dilation_h_factor = 2 : i32, padding = "VALID"}> : (tensor<1x4x4x2xf32>, tensor<3x4x1x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @conv_2d(%a: tensor<1x4x4x2xf32>, %b: tensor<3x1x1x2xf32>) {
  // expected-error @+1 {{'tfl.conv_2d' op property 'stride_w' must be a positive i32, but is 0 : i32}}
  %0 = "tfl.conv_2d"(%a, %b) <{padding = "VALID", stride_w = 0 : i32}> : (tensor<1x4x4x2xf32>, tensor<3x1x1x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @depthwise_conv_2d(%a: tensor<1x4x4x2xf32>, %b: tensor<2x1x1x2xf32>) {
  // expected-error @+1 {{'tfl.depthwise_conv_2d' op needs the first size of 'filter' to be 1, but it is 2}}
  %0 = "tfl.depthwise_conv_2d"(%a, %b) <{depth_multiplier = 1 : i32, padding = "VALID"}> : (tensor<1x4x4x2xf32>, tensor<2x1x1x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @depthwise_conv_2d(%a: tensor<1x4x4x2xf32>, %b: tensor<1x1x1x3xf32>) {
  // expected-error @+1 {{'tfl.depthwise_conv_2d' op needs the number of output channels in 'filter' to be a multiple of 2, but it is 3}}
  %0 = "tfl.depthwise_conv_2d"(%a, %b) <{depth_multiplier = 1 : i32, padding = "VALID"}> : (tensor<1x4x4x2xf32>, tensor<1x1x1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @conv_3d(%a: tensor<1x4x4x4x2xf32>, %b: tensor<1x1x1x3x2xf32>) {
  // expected-error @+1 {{'tfl.conv_3d' op needs the input channels of 'input' and 'filter' to be equal, but they are 2 and 3}}
  %0 = "tfl.conv_3d"(%a, %b) <{padding = "VALID"}> : (tensor<1x4x4x4x2xf32>, tensor<1x1x1x3x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose_conv(%a: tensor<3x1x1x5xf32>, %b: tensor<1x4x4x2xf32>) {
  %c0 = arith.constant dense<[1, 4, 4, 3]> : tensor<4xi32>
  // expected-error @+1 {{'tfl.transpose_conv' op needs the input channels of 'input' and 'filter' to be equal, but they are 2 and 5}}
  %0 = "tfl.transpose_conv"(%c0, %a, %b) <{padding = "VALID"}> : (tensor<4xi32>, tensor<3x1x1x5xf32>, tensor<1x4x4x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose_conv(%a: tensor<3x1x1x5xf32>, %b: tensor<1x4x4x5xf32>) {
  %c0 = arith.constant dense<[1, 4, 4, 2]> : tensor<4xi32>
  // expected-error @+1 {{'tfl.transpose_conv' op needs the output channels of 'output_shape' and 'filter' to be equal, but they are 2 and 3}}
  %0 = "tfl.transpose_conv"(%c0, %a, %b) <{padding = "VALID"}> : (tensor<4xi32>, tensor<3x1x1x5xf32>, tensor<1x4x4x5xf32>) -> tensor<*xf32>
  return
}
