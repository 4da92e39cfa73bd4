// RUN: edgeir-opt %s --split-input-file -p tfl-prepare-for-tosa,dce --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @sparse(
// CHECK-NEXT:    "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 0.000000e+00, 1.500000e+00]> : tensor<3xf32>}>
// CHECK-NEXT:    tfl.add
func.func @sparse(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tfl.pseudo_sparse_const"() <{compressed_data = dense<1.5> : tensor<1xf16>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <format = SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [2]>>}> : () -> tensor<3xf16>
  %1 = "tfl.densify"(%0) : (tensor<3xf16>) -> tensor<3xf16>
  %2 = "tfl.dequantize"(%1) : (tensor<3xf16>) -> tensor<3xf32>
  %3 = "tfl.add"(%x, %2) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %3 : tensor<3xf32>
}

// -----

// Quantised weights stay small.
// CHECK-LABEL: func.func @quantized_weights(
// CHECK:         "tfl.dequantize"
!q = tensor<3x!quant.uniform<i8:f32, 0.5>>
func.func @quantized_weights() -> tensor<3xf32> {
  %0 = "tfl.pseudo_qconst"() <{qtype = !q, value = dense<[1, 2, 3]> : tensor<3xi8>}> : () -> !q
  %1 = "tfl.dequantize"(%0) : (!q) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}
