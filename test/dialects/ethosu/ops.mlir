// RUN: %roundtrip

// Without a layout, none is printed and any rank goes.
// CHECK-LABEL: func.func @no_layout(
// CHECK-NEXT:    "ethosu.read"(%x) <{scale = 5.000000e-01 : f32, zero_point = -1 : i32}> :
// CHECK-NEXT:    "ethosu.write"(%{{.*}}) <{scale = 5.000000e-01 : f32, zero_point = 3 : i32}> :
func.func @no_layout(%x: tensor<2x1x2x1x2x1xi16>) {
  %0 = "ethosu.read"(%x) <{scale = 0.5 : f32, zero_point = -1 : i32}> : (tensor<2x1x2x1x2x1xi16>) -> tensor<2x1x2x1x2x1xi16>
  %1 = "ethosu.write"(%0) <{scale = 0.5 : f32, zero_point = 3 : i32}> : (tensor<2x1x2x1x2x1xi16>) -> tensor<2x1x2x1x2x1xi16>
  return
}

// CHECK-LABEL: func.func @chain(
// CHECK-NEXT:    "ethosu.read"(%x) <{layout = "NHCWB16",
// CHECK-NEXT:    "ethosu.convert_to_nhwc"(%{{.*}}) <{channels = 17 : i32, layout = "NHCWB16"}>
// CHECK-NEXT:    "ethosu.upscale"(%{{.*}}) <{factor = 2 : i32}>
// CHECK-NEXT:    "ethosu.pad"(%{{.*}}) <{fill = -3 : i32, padding = array<i64: 1, 2, 0, 1>}>
// CHECK-NEXT:    "ethosu.convert_to_nhcwb16"(%{{.*}}) <{layout = "NHCWB16"}>
func.func @chain(%x: tensor<1x4x2x5x16xi8>) {
  %0 = "ethosu.read"(%x) <{layout = "NHCWB16", scale = 0.5 : f32, zero_point = -3 : i32}> : (tensor<1x4x2x5x16xi8>) -> tensor<1x4x2x5x16xi8>
  %1 = "ethosu.convert_to_nhwc"(%0) <{channels = 17 : i32, layout = "NHCWB16"}> : (tensor<1x4x2x5x16xi8>) -> tensor<1x4x5x17xi8>
  %2 = "ethosu.upscale"(%1) <{factor = 2 : i32}> : (tensor<1x4x5x17xi8>) -> tensor<1x8x10x17xi8>
  %3 = "ethosu.pad"(%2) <{fill = -3 : i32, padding = array<i64: 1, 2, 0, 1>}> : (tensor<1x8x10x17xi8>) -> tensor<1x9x13x17xi8>
  %4 = "ethosu.convert_to_nhcwb16"(%3) <{layout = "NHCWB16"}> : (tensor<1x9x13x17xi8>) -> tensor<1x9x2x13x16xi8>
  return
}

// Properties that have their default are left out.
// CHECK-LABEL: func.func @defaults(
// CHECK-NEXT:    "ethosu.pooling"(%x) <{pooling_type = "MAX", strides = array<i64: 2, 1>}> :
func.func @defaults(%x: tensor<?x4x4x2xui8>) {
  %0 = "ethosu.pooling"(%x) <{ifm_layout = "NHWC", pooling_type = "MAX", rounding_mode = "TFL", strides = array<i64: 2, 1>}> : (tensor<?x4x4x2xui8>) -> tensor<?x2x4x2xui8>
  return
}
