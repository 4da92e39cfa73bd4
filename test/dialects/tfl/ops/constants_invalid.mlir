// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @not_a_tensor() {
  // expected-error @+1 {{must be a constant tensor}}
  %0 = "tfl.pseudo_const"() <{value = 1 : i32}> : () -> tensor<i32>
  return
}

func.func @shape() {
  // expected-error @+1 {{result must have shape [2], but has [3]}}
  %0 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<3xi8>
  return
}

func.func @storage() {
  // expected-error @+1 {{holds i8 in 'value', but its result is stored as i16}}
  %0 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2xi16>
  return
}

func.func @not_quantised() {
  // expected-error @+1 {{must be a quantised tensor}}
  %0 = "tfl.pseudo_qconst"() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  return
}

func.func @qtype() {
  // expected-error @+1 {{has 'qtype' tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>, but its result is}}
  %0 = "tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>, value = dense<1> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
  return
}

func.func @sparse_storage() {
  // expected-error @+1 {{holds i8 in 'compressed_data', but its result is stored as f32}}
  %0 = "tfl.pseudo_sparse_const"() <{compressed_data = dense<[1, 2]> : tensor<2xi8>, s_param = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [], dim_metadata = <format = DENSE, dense_size = 2, segments = [], indices = []>, <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [2, 0]>>}> : () -> tensor<2x3xf32>
  return
}

func.func @traversal_order() {
  // expected-error @+1 {{needs 'traversal_order' to list each of its 2 stored dimensions once, but it is [1, 1]}}
  %0 = "tfl.pseudo_sparse_const"() <{compressed_data = dense<[1, 2]> : tensor<2xi8>, s_param = #tfl.sparsity_parameter<traversal_order = [1, 1], block_map = [], dim_metadata = <format = DENSE, dense_size = 2, segments = [], indices = []>, <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [2, 0]>>}> : () -> tensor<2x3xi8>
  return
}

func.func @sparse_rank() {
  // expected-error @+1 {{stores a tensor of rank 2, but its result has rank 1}}
  %0 = "tfl.pseudo_sparse_const"() <{compressed_data = dense<[1, 2]> : tensor<2xi8>, s_param = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [], dim_metadata = <format = DENSE, dense_size = 2, segments = [], indices = []>, <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [2, 0]>>}> : () -> tensor<6xi8>
  return
}

func.func @block_map() {
  // expected-error @+1 {{has 'block_map' [1], outside [0, 1)}}
  %0 = "tfl.pseudo_sparse_const"() <{compressed_data = dense<[1, 2]> : tensor<2xi8>, s_param = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [1], dim_metadata = <format = DENSE, dense_size = 2, segments = [], indices = []>, <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [2, 0]>>}> : () -> tensor<6xi8>
  return
}

func.func @densify(%s: tensor<2x3xi8>) {
  // expected-error @+1 {{result must have shape [2, 3], but has [6]}}
  %0 = "tfl.densify"(%s) : (tensor<2x3xi8>) -> tensor<6xi8>
  return
}

func.func @no_value() {
  // expected-error @+1 {{must be none}}
  %0 = "tfl.no_value"() : () -> tensor<2xf32>
  return
}

func.func @quantize_to_float(%x: tensor<2xf32>) {
  // expected-error @+1 {{must be a tensor of quantised numbers or narrow floats}}
  %0 = "tfl.quantize"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @quantize_shape(%x: tensor<2xf32>) {
  // expected-error @+1 {{result must have shape [2], but has [3]}}
  %0 = "tfl.quantize"(%x) : (tensor<2xf32>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01>>
  return
}

func.func @dequantize_float(%x: tensor<2xf32>) {
  // expected-error @+1 {{must be a tensor of quantised numbers or narrow floats}}
  %0 = "tfl.dequantize"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @dequantize_to_integer(%q: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) {
  // expected-error @+1 {{must be a tensor of floats}}
  %0 = "tfl.dequantize"(%q) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2xi32>
  return
}

func.func @num_bits(%x: tensor<2xf32>) {
  // expected-error @+1 {{needs 'num_bits' from 2 to 16, but it is 17}}
  %0 = "tfl.fake_quant"(%x) <{max = 1.0 : f32, min = 0.0 : f32, num_bits = 17 : i32}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// expected-error @+1 {{storage must be an integer or float type, not none}}
func.func private @storage(tensor<2x!tfl.quantized<none, "custom", {}>>)

// -----

// expected-error @+1 {{integer does not fit in 32 bits}}
module attributes {test.a = #tfl.sparsity_parameter<traversal_order = [4294967296]>} {}
