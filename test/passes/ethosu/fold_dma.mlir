// RUN: edgeir-opt %s -o %t
// RUN: edgeir-opt %s -p ethosu-fold-dma --verify-numerics --remarks-filter-missed=ethosu-fold-dma 2>%t.why | diff %t -
// RUN: filecheck %s <%t.why

// Chains that no one op can stand for. expand_dma.mlir has those that fold.

!map = tensor<1x2x2x1xi8>

// CHECK: declined 'ethosu.write': the pad does not fill with the input's zero point
func.func @negative_other_fill(%x: !map) -> tensor<1x3x2x1xi8> {
  %w = "ethosu.const"() <{value = dense<1> : tensor<1x1x1x1xi8>}> : () -> tensor<1x1x1x1xi8>
  %rows = "ethosu.const"() <{value = dense<[[0, 0, 0, 0, 0, 1, 0, 0, 0, 0]]> : tensor<1x10xui8>}> : () -> tensor<1x10xui8>
  %0 = "ethosu.read"(%x) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (!map) -> !map
  %1 = "ethosu.convert_to_nhwc"(%0) <{channels = 1 : i32, layout = "NHWC"}> : (!map) -> !map
  %2 = "ethosu.upscale"(%1) : (!map) -> !map
  %3 = "ethosu.pad"(%2) <{fill = 9 : i32, padding = array<i64: 1, 0, 0, 0>}> : (!map) -> tensor<1x3x2x1xi8>
  %4 = "ethosu.conv2d"(%3, %w, %rows) : (tensor<1x3x2x1xi8>, tensor<1x1x1x1xi8>, tensor<1x10xui8>) -> tensor<1x3x2x1xi8>
  %5 = "ethosu.convert_to_nhcwb16"(%4) <{layout = "NHWC"}> : (tensor<1x3x2x1xi8>) -> tensor<1x3x2x1xi8>
  %6 = "ethosu.write"(%5) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (tensor<1x3x2x1xi8>) -> tensor<1x3x2x1xi8>
  return %6 : tensor<1x3x2x1xi8>
}

// CHECK: declined 'ethosu.write': 'ethosu.conv2d' op needs padding of at most [31, 31, 32, 32]
func.func @negative_too_much_padding(%x: !map) -> tensor<1x34x2x1xi8> {
  %w = "ethosu.const"() <{value = dense<1> : tensor<1x1x1x1xi8>}> : () -> tensor<1x1x1x1xi8>
  %rows = "ethosu.const"() <{value = dense<[[0, 0, 0, 0, 0, 1, 0, 0, 0, 0]]> : tensor<1x10xui8>}> : () -> tensor<1x10xui8>
  %0 = "ethosu.read"(%x) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (!map) -> !map
  %1 = "ethosu.convert_to_nhwc"(%0) <{channels = 1 : i32, layout = "NHWC"}> : (!map) -> !map
  %2 = "ethosu.upscale"(%1) : (!map) -> !map
  %3 = "ethosu.pad"(%2) <{padding = array<i64: 32, 0, 0, 0>}> : (!map) -> tensor<1x34x2x1xi8>
  %4 = "ethosu.conv2d"(%3, %w, %rows) : (tensor<1x34x2x1xi8>, tensor<1x1x1x1xi8>, tensor<1x10xui8>) -> tensor<1x34x2x1xi8>
  %5 = "ethosu.convert_to_nhcwb16"(%4) <{layout = "NHWC"}> : (tensor<1x34x2x1xi8>) -> tensor<1x34x2x1xi8>
  %6 = "ethosu.write"(%5) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (tensor<1x34x2x1xi8>) -> tensor<1x34x2x1xi8>
  return %6 : tensor<1x34x2x1xi8>
}

// CHECK: declined 'ethosu.write': the padding takes part in the pooling
func.func @negative_padding_counts(%x: !map) -> tensor<1x3x2x1xi8> {
  %0 = "ethosu.read"(%x) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (!map) -> !map
  %1 = "ethosu.convert_to_nhwc"(%0) <{channels = 1 : i32, layout = "NHWC"}> : (!map) -> !map
  %2 = "ethosu.upscale"(%1) : (!map) -> !map
  %3 = "ethosu.pad"(%2) <{padding = array<i64: 1, 0, 0, 0>}> : (!map) -> tensor<1x3x2x1xi8>
  %4 = "ethosu.pooling"(%3) <{pooling_type = "MAX"}> : (tensor<1x3x2x1xi8>) -> tensor<1x3x2x1xi8>
  %5 = "ethosu.convert_to_nhcwb16"(%4) <{layout = "NHWC"}> : (tensor<1x3x2x1xi8>) -> tensor<1x3x2x1xi8>
  %6 = "ethosu.write"(%5) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (tensor<1x3x2x1xi8>) -> tensor<1x3x2x1xi8>
  return %6 : tensor<1x3x2x1xi8>
}

// CHECK: declined 'ethosu.write': 'ethosu.unary_elementwise' cannot take over the padding
func.func @negative_no_window(%x: !map) -> tensor<1x3x2x1xi8> {
  %0 = "ethosu.read"(%x) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (!map) -> !map
  %1 = "ethosu.convert_to_nhwc"(%0) <{channels = 1 : i32, layout = "NHWC"}> : (!map) -> !map
  %2 = "ethosu.upscale"(%1) : (!map) -> !map
  %3 = "ethosu.pad"(%2) <{padding = array<i64: 1, 0, 0, 0>}> : (!map) -> tensor<1x3x2x1xi8>
  %4 = "ethosu.unary_elementwise"(%3) <{operator_type = "ABS"}> : (tensor<1x3x2x1xi8>) -> tensor<1x3x2x1xi8>
  %5 = "ethosu.convert_to_nhcwb16"(%4) <{layout = "NHWC"}> : (tensor<1x3x2x1xi8>) -> tensor<1x3x2x1xi8>
  %6 = "ethosu.write"(%5) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (tensor<1x3x2x1xi8>) -> tensor<1x3x2x1xi8>
  return %6 : tensor<1x3x2x1xi8>
}

// CHECK: declined 'ethosu.write': 'ethosu.depthwise_conv2d' cannot take over the upscaling
func.func @negative_upscaled_depthwise(%x: !map) -> tensor<1x4x4x1xi8> {
  %w = "ethosu.const"() <{value = dense<1> : tensor<1x1x1x1xi8>}> : () -> tensor<1x1x1x1xi8>
  %rows = "ethosu.const"() <{value = dense<[[0, 0, 0, 0, 0, 1, 0, 0, 0, 0]]> : tensor<1x10xui8>}> : () -> tensor<1x10xui8>
  %0 = "ethosu.read"(%x) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (!map) -> !map
  %1 = "ethosu.convert_to_nhwc"(%0) <{channels = 1 : i32, layout = "NHWC"}> : (!map) -> !map
  %2 = "ethosu.upscale"(%1) <{factor = 2 : i32}> : (!map) -> tensor<1x4x4x1xi8>
  %3 = "ethosu.pad"(%2) : (tensor<1x4x4x1xi8>) -> tensor<1x4x4x1xi8>
  %4 = "ethosu.depthwise_conv2d"(%3, %w, %rows) : (tensor<1x4x4x1xi8>, tensor<1x1x1x1xi8>, tensor<1x10xui8>) -> tensor<1x4x4x1xi8>
  %5 = "ethosu.convert_to_nhcwb16"(%4) <{layout = "NHWC"}> : (tensor<1x4x4x1xi8>) -> tensor<1x4x4x1xi8>
  %6 = "ethosu.write"(%5) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (tensor<1x4x4x1xi8>) -> tensor<1x4x4x1xi8>
  return %6 : tensor<1x4x4x1xi8>
}

// CHECK: declined 'ethosu.write': the upscaling does not fill with the input's zero point
func.func @negative_other_gaps(%x: !map) -> tensor<1x4x4x1xi8> {
  %w = "ethosu.const"() <{value = dense<1> : tensor<1x1x1x1xi8>}> : () -> tensor<1x1x1x1xi8>
  %rows = "ethosu.const"() <{value = dense<[[0, 0, 0, 0, 0, 1, 0, 0, 0, 0]]> : tensor<1x10xui8>}> : () -> tensor<1x10xui8>
  %0 = "ethosu.read"(%x) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (!map) -> !map
  %1 = "ethosu.convert_to_nhwc"(%0) <{channels = 1 : i32, layout = "NHWC"}> : (!map) -> !map
  %2 = "ethosu.upscale"(%1) <{factor = 2 : i32, fill = 9 : i32}> : (!map) -> tensor<1x4x4x1xi8>
  %3 = "ethosu.pad"(%2) : (tensor<1x4x4x1xi8>) -> tensor<1x4x4x1xi8>
  %4 = "ethosu.conv2d"(%3, %w, %rows) : (tensor<1x4x4x1xi8>, tensor<1x1x1x1xi8>, tensor<1x10xui8>) -> tensor<1x4x4x1xi8>
  %5 = "ethosu.convert_to_nhcwb16"(%4) <{layout = "NHWC"}> : (tensor<1x4x4x1xi8>) -> tensor<1x4x4x1xi8>
  %6 = "ethosu.write"(%5) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (tensor<1x4x4x1xi8>) -> tensor<1x4x4x1xi8>
  return %6 : tensor<1x4x4x1xi8>
}

// CHECK: declined 'ethosu.write': 'ethosu.read' records another quantisation than 'ifm' has
func.func @negative_other_record(%x: !map) -> !map {
  %0 = "ethosu.read"(%x) <{scale = 1.0 : f32, zero_point = 1 : i32}> : (!map) -> !map
  %1 = "ethosu.convert_to_nhwc"(%0) <{channels = 1 : i32, layout = "NHWC"}> : (!map) -> !map
  %2 = "ethosu.upscale"(%1) : (!map) -> !map
  %3 = "ethosu.pad"(%2) : (!map) -> !map
  %4 = "ethosu.unary_elementwise"(%3) <{operator_type = "ABS"}> : (!map) -> !map
  %5 = "ethosu.convert_to_nhcwb16"(%4) <{layout = "NHWC"}> : (!map) -> !map
  %6 = "ethosu.write"(%5) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (!map) -> !map
  return %6 : !map
}

// CHECK: pattern 'fold_identity' declined 'ethosu.write': 'ethosu.identity' has other uses
func.func @negative_second_user(%x: !map) -> (!map, !map) {
  %0 = "ethosu.read"(%x) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (!map) -> !map
  %1 = "ethosu.identity"(%0) : (!map) -> !map
  %2 = "ethosu.write"(%1) <{scale = 1.0 : f32, zero_point = 0 : i32}> : (!map) -> !map
  return %1, %2 : !map, !map
}
