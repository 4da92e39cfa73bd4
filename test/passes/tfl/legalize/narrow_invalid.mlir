// RUN: edgeir-opt %s --split-input-file --verify-diagnostics \
// RUN:   -p "tfl-legalize{target=%S/Inputs/narrow.toml partial}"
// RUN: edgeir-opt %s --split-input-file \
// RUN:   -p "tfl-legalize{target=%S/Inputs/narrow.toml partial}" 2>&1 >/dev/null | filecheck %s

func.func @tanh_is_not_taken_apart(%x: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) -> tensor<1x2x2x1xf32> {
  %shape = arith.constant dense<[1, 2, 2, 1]> : tensor<4xi32>
  %w = arith.constant dense<2.0> : tensor<1x2x2x1xf32>
  // expected-warning @below {{some kernels apply a fused TANH, and others ignore it}}
  %0 = "tfl.transpose_conv"(%shape, %w, %x, %b) <{fused_activation_function = "TANH", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}>
    : (tensor<4xi32>, tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// -----

func.func @no_extrema_for_a_clamp_that_rescales(%x: tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<2x!quant.uniform<i8:f32, 5.0e-01>> {
  // expected-warning @below {{it also rescales}}
  %0 = "tfl.relu_n1_to_1"(%x)
    : (tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<2x!quant.uniform<i8:f32, 5.0e-01>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 5.0e-01>>
}

// -----

func.func @scalars_are_not_joined_in_groups(%x: tensor<f32>) -> tensor<4xf32> {
  // expected-warning @below {{it joins scalars}}
  %0 = "tfl.concatenation"(%x, %x, %x, %x) <{axis = 0 : i32, fused_activation_function = "NONE"}>
    : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @quantized_add_n_is_not_split(%x: tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>> {
  // expected-warning @below {{its partial sums would be rounded}}
  %0 = "tfl.add_n"(%x, %x, %x, %x)
    : (tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>, tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>, tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>, tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>
}

// -----

func.func @no_block_beside_a_dynamic_axis(%x: tensor<?x2xf32>) -> tensor<?x3xf32> {
  %padding = arith.constant dense<[[0, 0], [1, 0]]> : tensor<2x2xi32>
  %fill = arith.constant dense<1.0> : tensor<f32>
  // expected-warning @below {{an axis beside a padded one is dynamic}}
  %0 = "tfl.padv2"(%x, %padding, %fill)
    : (tensor<?x2xf32>, tensor<2x2xi32>, tensor<f32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// -----

func.func @no_block_of_another_scale(%x: tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<3x!quant.uniform<i8:f32, 1.0e-01:5>> {
  %padding = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %fill = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 5.0e-01>>, value = dense<0> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 5.0e-01>>
  // expected-warning @below {{its tensors differ in their scales}}
  %0 = "tfl.padv2"(%x, %padding, %fill)
    : (tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>, tensor<1x2xi32>, tensor<!quant.uniform<i8:f32, 5.0e-01>>) -> tensor<3x!quant.uniform<i8:f32, 1.0e-01:5>>
  return %0 : tensor<3x!quant.uniform<i8:f32, 1.0e-01:5>>
}

// -----

func.func @no_arithmetic_on_computed_floats(%c: tensor<2xi1>, %x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  // CHECK: declined: in arithmetic, a NaN or an infinity that is not chosen
  // expected-warning @below {{cannot replace 'tfl.select_v2'}}
  %0 = "tfl.select_v2"(%c, %x, %y)
    : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @no_arithmetic_on_infinity(%c: tensor<2xi1>) -> tensor<2xf32> {
  %x = arith.constant dense<0.0> : tensor<f32>
  %y = arith.constant dense<0xFF800000> : tensor<f32>
  // CHECK: declined: in arithmetic, a NaN or an infinity that is not chosen
  // expected-warning @below {{cannot replace 'tfl.select_v2'}}
  %0 = "tfl.select_v2"(%c, %x, %y)
    : (tensor<2xi1>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @no_arithmetic_on_negative_zero(%c: tensor<2xi1>) -> tensor<2xf32> {
  %x = arith.constant dense<-0.0> : tensor<f32>
  %y = arith.constant dense<1.0> : tensor<f32>
  // CHECK: declined: in arithmetic, -0 would become 0
  // expected-warning @below {{cannot replace 'tfl.select_v2'}}
  %0 = "tfl.select_v2"(%c, %x, %y)
    : (tensor<2xi1>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @no_slices_for_a_diagonal(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2x2xf32> {
  %c = arith.constant dense<[[true, false], [false, true]]> : tensor<2x2xi1>
  // CHECK: declined: its condition varies along several axes
  // expected-warning @below {{cannot replace 'tfl.select_v2'}}
  %0 = "tfl.select_v2"(%c, %x, %y)
    : (tensor<2x2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

func.func @no_select_v2_across_scales(%c: tensor<2xi1>, %x: tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>, %y: tensor<2x!quant.uniform<i8:f32, 5.0e-01>>) -> tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>> {
  // expected-warning @below {{its tensors differ in their scales}}
  %0 = "tfl.select"(%c, %x, %y)
    : (tensor<2xi1>, tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>, tensor<2x!quant.uniform<i8:f32, 5.0e-01>>) -> tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>
}

// -----

func.func @no_comparison_for_a_computed_depth(%n: tensor<2xi32>, %depth: tensor<i32>) -> tensor<2x?xf32> {
  %on = arith.constant dense<1.0> : tensor<f32>
  %off = arith.constant dense<0.0> : tensor<f32>
  // expected-warning @below {{its depth is not constant}}
  %0 = "tfl.one_hot"(%n, %depth, %on, %off) <{axis = -1 : i32}>
    : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// -----

func.func @no_lookup_with_a_zero_point(%rows: tensor<2xi32>, %table: tensor<2x1x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<2x1xf32> {
  // expected-warning @below {{its table has a zero point}}
  %0 = "tfl.embedding_lookup"(%rows, %table)
    : (tensor<2xi32>, tensor<2x1x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// -----

func.func @no_bytes_of_a_computed_table(%table: tensor<2x!quant.uniform<i16:f32, 1.0e-01>>, %rows: tensor<2xi32>) -> tensor<2x!quant.uniform<i16:f32, 1.0e-01>> {
  // CHECK: declined: its table is not constant
  // expected-warning @below {{cannot replace 'tfl.gather'}}
  %0 = "tfl.gather"(%table, %rows) <{axis = 0 : i32, batch_dims = 0 : i32}>
    : (tensor<2x!quant.uniform<i16:f32, 1.0e-01>>, tensor<2xi32>) -> tensor<2x!quant.uniform<i16:f32, 1.0e-01>>
  return %0 : tensor<2x!quant.uniform<i16:f32, 1.0e-01>>
}

// -----

func.func @no_resize_to_a_computed_size(%x: tensor<1x2x2x1xf32>, %size: tensor<2xi32>) -> tensor<1x?x?x1xf32> {
  // expected-warning @below {{its size is not constant}}
  %0 = "tfl.resize_nearest_neighbor"(%x, %size) <{align_corners = false, half_pixel_centers = false}>
    : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<1x?x?x1xf32>
  return %0 : tensor<1x?x?x1xf32>
}

// -----

func.func @no_resize_where_kernels_disagree(%x: tensor<1x2x1x1x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<1x82x1x1x!quant.uniform<i8:f32, 1.0e-01:5>> {
  %size = arith.constant dense<[82, 1]> : tensor<2xi32>
  // expected-warning @below {{LiteRT's kernels disagree on the nearest pixel}}
  %0 = "tfl.resize_nearest_neighbor"(%x, %size) <{align_corners = false, half_pixel_centers = false}>
    : (tensor<1x2x1x1x!quant.uniform<i8:f32, 1.0e-01:5>>, tensor<2xi32>) -> tensor<1x82x1x1x!quant.uniform<i8:f32, 1.0e-01:5>>
  return %0 : tensor<1x82x1x1x!quant.uniform<i8:f32, 1.0e-01:5>>
}

// -----

func.func @first(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
func.func @not_first(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-warning @below {{it needs scratch memory in @not_first, which Micro never runs}}
  %0 = "tfl.add_n"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @spectrum(%x: tensor<2xf32>) -> tensor<4xf32> {
  // expected-warning @below {{it needs scratch memory in @spectrum}}
  %0 = "tfl.custom"(%x) <{custom_code = "SignalRfft", custom_option = #tfl<const_bytes : "0x00">}> : (tensor<2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
