// RUN: edgeir-opt %s -p tfl-unpack-float16 --split-input-file --verify-numerics \
// RUN:   | grep -v -e pseudo_ -e no_value | filecheck %s

// CHECK-LABEL: func.func @weights(
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @weights(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<3xf16>}> : () -> tensor<3xf16>
  %2 = "tfl.dequantize"(%1) : (tensor<3xf16>) -> tensor<3xf32>
  %3 = tfl.add %0, %2 {fused_activation_function = "NONE"} : tensor<3xf32>
  func.return %3 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_quantized_weights(
// CHECK-NEXT:    tfl.dequantize{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @negative_quantized_weights(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>, value = dense<[1, 2, 3]> : tensor<3xi8>}> : () -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %2 = "tfl.dequantize"(%1) : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3xf32>
  %3 = tfl.add %0, %2 {fused_activation_function = "NONE"} : tensor<3xf32>
  func.return %3 : tensor<3xf32>
}
