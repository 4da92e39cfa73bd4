// RUN: edgeir-opt %s -p tfl-optimize --verify-numerics --verify-diagnostics | filecheck %s

// Graphs of kinds that production compilers have rewritten wrongly or crashed on. The numeric check
// is the judge, and its warnings fail the test. The CHECK lines hold only what has to stay.

// The scale goes along the outputs of the weights, which their shape does not tell apart.
// CHECK-LABEL: func.func @scale_after_square_weights(
// CHECK:         tfl.fully_connected
func.func @scale_after_square_weights(%0: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[3.000000e+00, 1.000000e+00], [-2.000000e+00, 5.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.no_value"() <{value}> : () -> none
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x2xf32>, tensor<2x2xf32>, none) -> tensor<1x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.000000e+00, 9.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = tfl.mul(%3, %4) <{fused_activation_function = "NONE"}> : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %5 : tensor<1x2xf32>
}

// A bias needs an element for each output.
// CHECK-LABEL: func.func @bias_of_one_element(
// CHECK:         tfl.fully_connected
func.func @bias_of_one_element(%0: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[3.000000e+00, 1.000000e+00], [-2.000000e+00, 5.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.no_value"() <{value}> : () -> none
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x2xf32>, tensor<2x2xf32>, none) -> tensor<1x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<7.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %5 = tfl.add(%3, %4) <{fused_activation_function = "NONE"}> : (tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x2xf32>
  return %5 : tensor<1x2xf32>
}

// The first constant is shorter than the depth, and the second is no bias.
// CHECK-LABEL: func.func @addend_that_varies_by_row(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.add
func.func @addend_that_varies_by_row(%0: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<2.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tfl.add(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<2x2xf32>, tensor<1xf32>) -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[4.000000e+00, -3.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %4 = "tfl.no_value"() <{value}> : () -> none
  %5 = "tfl.fully_connected"(%2, %3, %4) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x2xf32>, tensor<1x2xf32>, none) -> tensor<2x1xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[[5.000000e+00], [8.000000e+00]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %7 = tfl.add %5, %6 {fused_activation_function = "NONE"} : tensor<2x1xf32>
  return %7 : tensor<2x1xf32>
}

// One factor has three users, before and after the layer.
// CHECK-LABEL: func.func @one_constant_on_both_sides(
// CHECK:         tfl.fully_connected
func.func @one_constant_on_both_sides(%0: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<2.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tfl.add(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<-3.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = tfl.mul(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[[4.000000e+00, -3.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %6 = "tfl.no_value"() <{value}> : () -> none
  %7 = "tfl.fully_connected"(%4, %5, %6) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x2xf32>, tensor<1x2xf32>, none) -> tensor<1x1xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<4.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %9 = tfl.add(%7, %8) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  %10 = tfl.mul(%9, %3) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %12 = tfl.add(%10, %11) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  %13 = tfl.mul(%12, %3) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  return %13 : tensor<1x1xf32>
}

// The mul also broadcasts, so the layer cannot read its input.
// CHECK-LABEL: func.func @negative_mul_that_widens_its_input(
// CHECK:         tfl.fully_connected
func.func @negative_mul_that_widens_its_input(%0: tensor<2x1xf32>) -> tensor<2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.000000e+00, 5.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tfl.mul(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[3.000000e+00, 1.000000e+00], [-2.000000e+00, 5.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %4 = "tfl.no_value"() <{value}> : () -> none
  %5 = "tfl.fully_connected"(%2, %3, %4) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  return %5 : tensor<2x2xf32>
}

// The shape comes back, but the elements are in another order.
// CHECK-LABEL: func.func @negative_unpack_and_concatenate(
// CHECK:         return {{%[0-9]+}} :
func.func @negative_unpack_and_concatenate(%0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<2x3x1xf32>
  %3, %4, %5 = "tfl.unpack"(%2) <{axis = 1 : i32, num = 3 : i32}> : (tensor<2x3x1xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>)
  %6 = "tfl.concatenation"(%3, %4, %5) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<6x1xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<6x1xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %8 : tensor<2x3xf32>
}

// With equal sizes, only the values show the order of composition.
// CHECK-LABEL: func.func @order_of_permutations(
// CHECK:         dense<[1, 2, 0]>
// CHECK:         tfl.transpose
func.func @order_of_permutations(%0: tensor<3x3x3xf32>) -> tensor<3x3x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tfl.transpose"(%0, %1) : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %4 = "tfl.transpose"(%2, %3) : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  return %4 : tensor<3x3x3xf32>
}

// The matmul cannot absorb this transpose, and the driver has to stop all the same.
// CHECK-LABEL: func.func @negative_transposed_addend_of_a_matmul(
// CHECK:         tfl.transpose
func.func @negative_transposed_addend_of_a_matmul(%0: tensor<2x2xf32>, %1: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[[3.000000e+00, 1.000000e+00], [-2.000000e+00, 5.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %3 = "tfl.batch_matmul"(%0, %2) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.transpose"(%1, %4) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  %6 = tfl.add %3, %5 {fused_activation_function = "NONE"} : tensor<2x2xf32>
  return %6 : tensor<2x2xf32>
}

// l2_normalization works on the last axis only.
// CHECK-LABEL: func.func @negative_norm_over_all_axes(
// CHECK:         tfl.sum
func.func @negative_norm_over_all_axes(%0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %1 = "tfl.square"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.sum"(%1, %2) <{keep_dims = true}> : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<1x1xf32>
  %4 = "tfl.rsqrt"(%3) : (tensor<1x1xf32>) -> tensor<1x1xf32>
  %5 = tfl.mul(%0, %4) <{fused_activation_function = "NONE"}> : (tensor<2x2xf32>, tensor<1x1xf32>) -> tensor<2x2xf32>
  return %5 : tensor<2x2xf32>
}

// The second -1 counts in the reduced shape.
// CHECK-LABEL: func.func @two_reductions_of_the_last_axis(
// CHECK:         tfl.sum
func.func @two_reductions_of_the_last_axis(%0: tensor<1x2x3xf32>) -> tensor<1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.sum"(%0, %1) <{keep_dims = false}> : (tensor<1x2x3xf32>, tensor<1xi32>) -> tensor<1x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.sum"(%2, %3) <{keep_dims = false}> : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<1xf32>
  return %4 : tensor<1xf32>
}

// The axis has to be normalised before it is permuted.
// CHECK-LABEL: func.func @negative_axis_of_a_concatenation(
// CHECK:         tfl.concatenation
func.func @negative_axis_of_a_concatenation(%0: tensor<1x2x1x2xf32>, %1: tensor<1x2x1x2xf32>) -> tensor<1x1x2x4xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %3 = "tfl.transpose"(%0, %2) : (tensor<1x2x1x2xf32>, tensor<4xi32>) -> tensor<1x1x2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %5 = "tfl.transpose"(%1, %4) : (tensor<1x2x1x2xf32>, tensor<4xi32>) -> tensor<1x1x2x2xf32>
  %6 = "tfl.concatenation"(%3, %5) <{axis = -1 : i32, fused_activation_function = "NONE"}> : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x2x4xf32>
  return %6 : tensor<1x1x2x4xf32>
}

// It keeps the shape, but is no identity.
// CHECK-LABEL: func.func @whole_slice_with_a_negative_stride(
// CHECK:         {{tfl.strided_slice|tfl.reverse_v2}}
func.func @whole_slice_with_a_negative_stride(%0: tensor<1x3x2x1xf32>) -> tensor<1x3x2x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, -1, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 15 : i32, ellipsis_mask = 0 : i32, end_mask = 15 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<1x3x2x1xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x3x2x1xf32>
  return %4 : tensor<1x3x2x1xf32>
}

// The masked end lies before element 0.
// CHECK-LABEL: func.func @masked_end_with_a_negative_stride(
// CHECK:         {{tfl.strided_slice|tfl.reverse_v2}}
func.func @masked_end_with_a_negative_stride(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 1 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// Rebuilding the pool must not swap height and width.
// CHECK-LABEL: func.func @window_that_is_not_square(
// CHECK:         filter_height = 1 : i32, filter_width = 2
func.func @window_that_is_not_square(%0: tensor<1x2x4x1xf32>) -> tensor<1x2x2x1xf32> {
  %1 = "tfl.average_pool_2d"(%0) <{filter_height = 1 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 2 : i32}> : (tensor<1x2x4x1xf32>) -> tensor<1x2x2x1xf32>
  %2 = "tfl.relu"(%1) : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %2 : tensor<1x2x2x1xf32>
}

// Without a rank or a constant permutation, everything stays.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK:         tfl.transpose
// CHECK:         tfl.transpose
// CHECK:         tfl.concatenation
func.func @unknown_rank(%0: tensor<*xf32>, %1: tensor<*xf32>) -> tensor<*xf32> {
  %2 = "tfl.rank"(%0) : (tensor<*xf32>) -> tensor<i32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %4 = tfl.sub %2, %3 {fused_activation_function = "NONE"} : tensor<i32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %6 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %7 = "tfl.range"(%4, %5, %6) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  %8 = "tfl.transpose"(%0, %7) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %9 = "tfl.rank"(%1) : (tensor<*xf32>) -> tensor<i32>
  %10 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %11 = tfl.sub %9, %10 {fused_activation_function = "NONE"} : tensor<i32>
  %12 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %13 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %14 = "tfl.range"(%11, %12, %13) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  %15 = "tfl.transpose"(%1, %14) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %16 = "tfl.concatenation"(%8, %15) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %16 : tensor<*xf32>
}

// The zeros can win the maximum. The pool's own padding cannot.
// CHECK-LABEL: func.func @zero_pad_before_max_pool(
// CHECK:         tfl.pad
// CHECK:         tfl.max_pool_2d
func.func @zero_pad_before_max_pool(%0: tensor<1x2x2x4xf32>) -> (tensor<1x2x2x4xf32>, tensor<1x2x2x4xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x2x2x4xf32>, tensor<4x2xi32>) -> tensor<1x4x4x4xf32>
  %3 = "tfl.max_pool_2d"(%2) <{filter_height = 2 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x4x4x4xf32>) -> tensor<1x2x2x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %5 = "tfl.pad"(%0, %4) : (tensor<1x2x2x4xf32>, tensor<4x2xi32>) -> tensor<1x4x4x4xf32>
  %6 = "tfl.max_pool_2d"(%5) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x4x4x4xf32>) -> tensor<1x2x2x4xf32>
  return %3, %6 : tensor<1x2x2x4xf32>, tensor<1x2x2x4xf32>
}

// A crop is no padding.
// CHECK-LABEL: func.func @negative_crop_before_a_convolution(
// CHECK:         tfl.slice
// CHECK:         tfl.conv_2d
func.func @negative_crop_before_a_convolution(%0: tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[0, 1, 1, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 2, 2, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<1x3x3x1xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x2x2x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<3.000000e+00> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %6 = "tfl.conv_2d"(%3, %4, %5) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %6 : tensor<1x2x2x1xf32>
}

// The op that replaces the squeeze or the transpose keeps its scale and zero point.
// CHECK-LABEL: func.func @scale_of_a_replacement(
// CHECK:         tfl.dequantize{{.*}}!quant.uniform<i8:f32, 2.500000e-01:3>>)
func.func @scale_of_a_replacement(%0: tensor<1x1x2x!quant.uniform<i8:f32, 2.500000e-01:3>>) -> (tensor<1x2xf32>, tensor<1x2x1xf32>) {
  %1 = "tfl.squeeze"(%0) <{squeeze_dims = [0]}> : (tensor<1x1x2x!quant.uniform<i8:f32, 2.500000e-01:3>>) -> tensor<1x2x!quant.uniform<i8:f32, 2.500000e-01:3>>
  %2 = "tfl.dequantize"(%1) : (tensor<1x2x!quant.uniform<i8:f32, 2.500000e-01:3>>) -> tensor<1x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %4 = "tfl.transpose"(%0, %3) : (tensor<1x1x2x!quant.uniform<i8:f32, 2.500000e-01:3>>, tensor<3xi32>) -> tensor<1x2x1x!quant.uniform<i8:f32, 2.500000e-01:3>>
  %5 = "tfl.dequantize"(%4) : (tensor<1x2x1x!quant.uniform<i8:f32, 2.500000e-01:3>>) -> tensor<1x2x1xf32>
  return %2, %5 : tensor<1x2xf32>, tensor<1x2x1xf32>
}

// Saturation does the work of a ReLU only if the zero point is the lowest value.
// CHECK-LABEL: func.func @negative_relu_before_a_symmetric_quantize(
// CHECK:         tfl.relu
// CHECK:         tfl.quantize
func.func @negative_relu_before_a_symmetric_quantize(%0: tensor<8xf32>) -> tensor<8xf32> {
  %1 = "tfl.relu"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  %2 = "tfl.quantize"(%1) <{qtype = tensor<8x!quant.uniform<i8:f32, 2.500000e-01>>}> : (tensor<8xf32>) -> tensor<8x!quant.uniform<i8:f32, 2.500000e-01>>
  %3 = "tfl.dequantize"(%2) : (tensor<8x!quant.uniform<i8:f32, 2.500000e-01>>) -> tensor<8xf32>
  return %3 : tensor<8xf32>
}

// Negative stored values stay negative.
// CHECK-LABEL: func.func @negative_signed_constant(
// CHECK:         -7
func.func @negative_signed_constant() -> tensor<2x2xf32> {
  %0 = "tfl.pseudo_qconst"() <{qtype = tensor<4x!quant.uniform<i8:f32, 1.000000e+00>>, value = dense<[5, -7, 3, -2]> : tensor<4xi8>}> : () -> tensor<4x!quant.uniform<i8:f32, 1.000000e+00>>
  %1 = "tfl.dequantize"(%0) : (tensor<4x!quant.uniform<i8:f32, 1.000000e+00>>) -> tensor<4xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}

// Changing the layout of the first add must leave the constant of the second alone.
// CHECK-LABEL: func.func @shared_constant(
// CHECK:         dense<[1.000000e+01, 3.000000e+01]> : tensor<2xf32>
func.func @shared_constant(%0: tensor<1x3x2x2xf32>, %1: tensor<1x2xf32>) -> (tensor<1x3x2x2xf32>, tensor<1x2xf32>) {
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %3 = "tfl.transpose"(%0, %2) : (tensor<1x3x2x2xf32>, tensor<4xi32>) -> tensor<1x2x3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.000000e+01, 3.000000e+01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = tfl.add(%3, %4) <{fused_activation_function = "NONE"}> : (tensor<1x2x3x2xf32>, tensor<2xf32>) -> tensor<1x2x3x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %7 = "tfl.transpose"(%5, %6) : (tensor<1x2x3x2xf32>, tensor<4xi32>) -> tensor<1x3x2x2xf32>
  %8 = tfl.add(%1, %4) <{fused_activation_function = "NONE"}> : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %7, %8 : tensor<1x3x2x2xf32>, tensor<1x2xf32>
}

// A return is a user.
// CHECK-LABEL: func.func @negative_inner_value_is_an_output(
// CHECK:         tfl.logistic
func.func @negative_inner_value_is_an_output(%0: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.mul(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %3 = "tfl.logistic"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  %4 = tfl.mul %0, %3 {fused_activation_function = "NONE"} : tensor<2xf32>
  return %4, %3 : tensor<2xf32>, tensor<2xf32>
}

// The pair cancels, but the neg still needs the first one.
// CHECK-LABEL: func.func @transpose_with_a_second_user(
// CHECK:         tfl.transpose
func.func @transpose_with_a_second_user(%0: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.transpose"(%0, %1) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.transpose"(%2, %3) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %5 = "tfl.neg"(%2) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %4, %5 : tensor<3x3xf32>, tensor<3x3xf32>
}

// The first cast truncates.
// CHECK-LABEL: func.func @negative_cast_that_loses_information(
// CHECK:         tfl.cast
// CHECK:         tfl.cast
func.func @negative_cast_that_loses_information(%0: tensor<16xf32>) -> tensor<16xi1> {
  %1 = "tfl.cast"(%0) : (tensor<16xf32>) -> tensor<16xi32>
  %2 = "tfl.cast"(%1) : (tensor<16xi32>) -> tensor<16xi1>
  return %2 : tensor<16xi1>
}

// It is an identity for integers only.
// CHECK-LABEL: func.func @negative_floor_division_by_one(
// CHECK:         tfl.floor
func.func @negative_floor_division_by_one(%0: tensor<2xf32>) -> tensor<2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.floor_div(%0, %1) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// A pattern must not count on both bounds.
// CHECK-LABEL: func.func @negative_clamp_without_an_upper_bound(
// CHECK:         tfl.maximum
func.func @negative_clamp_without_an_upper_bound(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.relu"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tfl.maximum"(%1, %2) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return %3 : tensor<3xf32>
}

// Neither a negative factor nor an addend can cross the activation.
// CHECK-LABEL: func.func @arithmetic_after_a_fused_activation(
// CHECK:         tfl.mul
// CHECK:         tfl.add
func.func @arithmetic_after_a_fused_activation(%0: tensor<4x2xf32>, %1: tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<4x2xf32>) {
  %2 = "tfl.pseudo_const"() <{value = dense<[[3.000000e+00, 1.000000e+00], [-2.000000e+00, 5.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %3 = "tfl.no_value"() <{value}> : () -> none
  %4 = "tfl.fully_connected"(%0, %2, %3) <{asymmetric_quantize_inputs = false, fused_activation_function = "RELU", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x2xf32>, tensor<2x2xf32>, none) -> tensor<4x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %6 = tfl.mul(%4, %5) <{fused_activation_function = "NONE"}> : (tensor<4x2xf32>, tensor<f32>) -> tensor<4x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[[3.000000e+00, 1.000000e+00], [-2.000000e+00, 5.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %8 = "tfl.no_value"() <{value}> : () -> none
  %9 = "tfl.fully_connected"(%1, %7, %8) <{asymmetric_quantize_inputs = false, fused_activation_function = "RELU", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x2xf32>, tensor<2x2xf32>, none) -> tensor<4x2xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<-3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %11 = tfl.add(%9, %10) <{fused_activation_function = "NONE"}> : (tensor<4x2xf32>, tensor<f32>) -> tensor<4x2xf32>
  return %6, %11 : tensor<4x2xf32>, tensor<4x2xf32>
}
