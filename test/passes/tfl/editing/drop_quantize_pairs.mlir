// RUN: edgeir-opt %s -p tfl-drop-quantize-pairs --split-input-file \
// RUN:   | grep -v -e pseudo_ -e no_value | filecheck %s

// CHECK-LABEL: func.func @pair(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @pair(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.quantize"(%0) <{qtype = tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>}> : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %2 = "tfl.dequantize"(%1) : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3xf32>
  %3 = "tfl.abs"(%2) : (tensor<3xf32>) -> tensor<3xf32>
  func.return %3 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_quantized_source(
// CHECK-NEXT:    tfl.quantize{{\b}}
// CHECK-NEXT:    tfl.dequantize{{\b}}
// CHECK-NEXT:    return
func.func @negative_quantized_source(%0: tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3xf32> {
  %1 = "tfl.quantize"(%0) <{qtype = tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>>}> : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>>
  %2 = "tfl.dequantize"(%1) : (tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>>) -> tensor<3xf32>
  func.return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @fake_quant(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @fake_quant(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.fake_quant"(%0) <{max = 8.000000e+00 : f32, min = -8.000000e+00 : f32, narrow_range = false, num_bits = 8 : i32}> : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "tfl.abs"(%1) : (tensor<3xf32>) -> tensor<3xf32>
  func.return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @two_quantizes(
// CHECK-NEXT:    tfl.quantize{{\b}}
// CHECK-NEXT:    return
func.func @two_quantizes(%0: tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>> {
  %1 = "tfl.quantize"(%0) <{qtype = tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>>}> : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>>
  %2 = "tfl.quantize"(%1) <{qtype = tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>}> : (tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  func.return %2 : tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
}

// -----

// CHECK-LABEL: func.func @negative_through_another_storage(
// CHECK-NEXT:    tfl.quantize{{\b}}
// CHECK-NEXT:    tfl.quantize{{\b}}
// CHECK-NEXT:    return
func.func @negative_through_another_storage(%0: tensor<3x!quant.uniform<i16:f32, 1.000000e-03>>) -> tensor<3x!quant.uniform<i16:f32, 1.000000e-03>> {
  %1 = "tfl.quantize"(%0) <{qtype = tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>}> : (tensor<3x!quant.uniform<i16:f32, 1.000000e-03>>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %2 = "tfl.quantize"(%1) <{qtype = tensor<3x!quant.uniform<i16:f32, 1.000000e-03>>}> : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3x!quant.uniform<i16:f32, 1.000000e-03>>
  func.return %2 : tensor<3x!quant.uniform<i16:f32, 1.000000e-03>>
}
