// RUN: edgeir-opt %s -p 'tfl-legalize{avoid=custom partial}' --split-input-file --verify-numerics \
// RUN:   --verify-diagnostics | filecheck %s

// CHECK-LABEL: func.func @upsample(
// CHECK:         dense<[1, 3, 6, 1]>
// CHECK:         "tfl.transpose_conv"{{.*}}padding = "SAME", stride_h = 3 : i32, stride_w = 2 : i32
func.func @upsample(%x: tensor<1x1x3x1xf32>, %w: tensor<1x3x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x3x6x1xf32> {
  %0 = "tfl.custom"(%x, %w, %b) {custom_code = "Convolution2DTransposeBias", custom_option = #tfl<const_bytes : "0x010000000200000003000000">} : (tensor<1x1x3x1xf32>, tensor<1x3x2x1xf32>, tensor<1xf32>) -> tensor<1x3x6x1xf32>
  return %0 : tensor<1x3x6x1xf32>
}

// -----

func.func @dynamic_image(%x: tensor<1x?x3x1xf32>, %w: tensor<1x3x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x?x6x1xf32> {
  // expected-warning @+1 {{its image has a dynamic size}}
  %0 = "tfl.custom"(%x, %w, %b) {custom_code = "Convolution2DTransposeBias", custom_option = #tfl<const_bytes : "0x010000000200000003000000">} : (tensor<1x?x3x1xf32>, tensor<1x3x2x1xf32>, tensor<1xf32>) -> tensor<1x?x6x1xf32>
  return %0 : tensor<1x?x6x1xf32>
}
