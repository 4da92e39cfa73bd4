// RUN: %roundtrip

// CHECK-LABEL: func.func @dense(
func.func @dense() {
  // CHECK: "tfl.pseudo_const"({{.*}}) <{value = dense<[1, 2]> : tensor<2xi32>}> :
  %0 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // CHECK: "tfl.pseudo_const"({{.*}}) <{value = dense<[1, 2]> : tensor<2xi32>}> :
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<*xi32>
  // CHECK: "tfl.pseudo_qconst"({{.*}}) <{qtype = tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>, value = dense<[-1, 2]> : tensor<2xi8>}> :
  %2 = "tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>, value = dense<[-1, 2]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>
  // CHECK: "tfl.pseudo_qconst"({{.*}}) <{qtype = tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>, value = dense<[255, 2]> : tensor<2xui8>}> :
  %3 = "tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>, value = dense<[255, 2]> : tensor<2xui8>}> : () -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>
  return
}

// CHECK-LABEL: func.func @sparse(
func.func @sparse(%s: tensor<2x3xi8>) {
  // CHECK: "tfl.pseudo_sparse_const"({{.*}}) <{compressed_data = dense<[1, 2]> : tensor<2xi8>, s_param = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [], dim_metadata = <format = DENSE, dense_size = 2, segments = [], indices = []>, <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [2, 0]>>, value = dense<0> : tensor<2x3xi8>}> :
  %0 = "tfl.pseudo_sparse_const"() <{compressed_data = dense<[1, 2]> : tensor<2xi8>, s_param = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [], dim_metadata = <format = DENSE, dense_size = 2, segments = [], indices = []>, <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [2, 0]>>, value = dense<0> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  // CHECK: "tfl.pseudo_sparse_qconst"({{.*}}) <{compressed_data = dense<[1, 2]> : tensor<2xi8>, qtype = tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>, s_param = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [], dim_metadata = <format = DENSE, dense_size = 2, segments = [], indices = []>, <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [2, 0]>>}> :
  %1 = "tfl.pseudo_sparse_qconst"() <{compressed_data = dense<[1, 2]> : tensor<2xi8>, qtype = tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>, s_param = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [], dim_metadata = <format = DENSE, dense_size = 2, segments = [], indices = []>, <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [2, 0]>>}> : () -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>
  // CHECK: "tfl.densify"({{.*}}) :
  %2 = "tfl.densify"(%s) : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

// CHECK-LABEL: func.func @without_data(
func.func @without_data() {
  // CHECK: "tfl.no_value"({{.*}}) <{value}> :
  %0 = "tfl.no_value"() <{value}> : () -> none
  // CHECK: "tfl.pseudo_undefined"({{.*}}) :
  %1 = "tfl.pseudo_undefined"() : () -> tensor<?xf32>
  return
}

// CHECK-LABEL: func.func @quantization(
func.func @quantization(%x: tensor<2xf32>, %q: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, %h: tensor<2xf16>) {
  // CHECK: "tfl.quantize"({{.*}}) <{qtype = tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>}> :
  %0 = "tfl.quantize"(%x) <{qtype = tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>}> : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
  // CHECK: "tfl.dequantize"({{.*}}) :
  %1 = "tfl.dequantize"(%q) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2xf32>
  // CHECK: "tfl.dequantize"({{.*}}) :
  %2 = "tfl.dequantize"(%h) : (tensor<2xf16>) -> tensor<2xf32>
  // CHECK: "tfl.fake_quant"({{.*}}) <{max = 1.000000e+00 : f32, min = -1.000000e+00 : f32, narrow_range = true, num_bits = 4 : i32}> :
  %3 = "tfl.fake_quant"(%x) <{max = 1.000000e+00 : f32, min = -1.000000e+00 : f32, narrow_range = true, num_bits = 4 : i32}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: func.func @qtype_is_derived(
func.func @qtype_is_derived(%x: tensor<2xf32>) {
  // CHECK: <{qtype = tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>}>
  %0 = "tfl.quantize"(%x) : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
  return
}

// CHECK-LABEL: func.func @blockwise(
// CHECK-SAME: tensor<2x32x!tfl.quantized<i4, "blockwise", {block_size = 32 : i32}>>
func.func @blockwise(%w: tensor<2x32x!tfl.quantized<i4, "blockwise", {block_size = 32 : i32}>>) {
  %0 = "tfl.dequantize"(%w) : (tensor<2x32x!tfl.quantized<i4, "blockwise", {block_size = 32 : i32}>>) -> tensor<2x32xf32>
  return
}

// CHECK-LABEL: func.func @other_spellings(
// CHECK-SAME: tensor<0x!quant.calibrated<f32<-8.000000e+00:5.000000e-01>>>
func.func @other_spellings(%x: tensor<2xf32>, %range: tensor<0x!quant.calibrated<f32<-8.0:0.5>>>) {
  // CHECK: dim_metadata = <format = DENSE, dense_size = 2, segments = [], indices = []>>
  %0 = "tfl.pseudo_sparse_const"() {compressed_data = dense<1.0> : tensor<2xf32>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = #tfl.dimension_metadata<format = DENSE, dense_size = 2, segments = [], indices = []>>} : () -> tensor<2xf32>
  // CHECK: <{qtype = tensor<1x2x!quant
  %1 = "tfl.quantize"(%x) {qtype = tensor<1x2x!quant.uniform<i8:f32, 0.5>>} : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}
