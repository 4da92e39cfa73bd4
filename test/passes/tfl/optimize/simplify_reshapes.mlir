// RUN: edgeir-opt %s -p tfl-simplify-reshapes --split-input-file --verify-numerics \
// RUN:   | grep -v -e pseudo_ -e no_value | filecheck %s

// CHECK-LABEL: func.func @identities(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @identities(%0: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %6 = "tfl.pad"(%4, %5) : (tensor<?x3xf32>, tensor<2x2xi32>) -> tensor<?x3xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.tile"(%6, %7) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %9 = "tfl.concatenation"(%8) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %11 = "tfl.split"(%10, %9) <{num_splits = 1 : i32}> : (tensor<i32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %12 = "tfl.abs"(%11) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  func.return %12 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_reversal_is_no_view(
// CHECK-NEXT:    tfl.strided_slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_reversal_is_no_view(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 1 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<3xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  func.return %4 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_clamping_join_is_no_view(
// CHECK-NEXT:    tfl.concatenation{{\b}}
// CHECK-NEXT:    return
func.func @negative_clamping_join_is_no_view(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.concatenation"(%0) <{axis = 0 : i32, fused_activation_function = "RELU"}> : (tensor<3xf32>) -> tensor<3xf32>
  func.return %1 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_part_of_dynamic_axis_is_no_view(
// CHECK-NEXT:    tfl.strided_slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_part_of_dynamic_axis_is_no_view(%0: tensor<?xf32>) -> tensor<?xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %4 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @chain(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @chain(%0: tensor<?x3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<1x?x3x!quant.uniform<i8:f32, 5.000000e-01:1>> {
  %1 = "tfl.pack"(%0) <{axis = 1 : i32, values_count = 1 : i32}> : (tensor<?x3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<?x1x3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %3 = "tfl.expand_dims"(%1, %2) : (tensor<?x1x3x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<i32>) -> tensor<1x?x1x3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %4 = "tfl.squeeze"(%3) <{squeeze_dims = [2]}> : (tensor<1x?x1x3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<1x?x3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  func.return %4 : tensor<1x?x3x!quant.uniform<i8:f32, 5.000000e-01:1>>
}

// -----

// CHECK-LABEL: func.func @chain_that_cancels(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @chain_that_cancels(%0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pack"(%0) <{axis = 0 : i32, values_count = 1 : i32}> : (tensor<2x3xf32>) -> tensor<1x2x3xf32>
  %2 = "tfl.unpack"(%1) <{axis = 0 : i32, num = 1 : i32}> : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
  %3 = "tfl.abs"(%2) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  func.return %3 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @chain_to_scalar(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @chain_to_scalar(%0: tensor<1xf32>) -> tensor<f32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tfl.expand_dims"(%0, %1) : (tensor<1xf32>, tensor<i32>) -> tensor<1x1xf32>
  %3 = "tfl.squeeze"(%2) <{squeeze_dims = []}> : (tensor<1x1xf32>) -> tensor<f32>
  func.return %3 : tensor<f32>
}

// -----

// CHECK-LABEL: func.func @negative_chain_with_two_dynamic_sizes(
// CHECK-NEXT:    tfl.expand_dims{{\b}}
// CHECK-NEXT:    tfl.expand_dims{{\b}}
// CHECK-NEXT:    return
func.func @negative_chain_with_two_dynamic_sizes(%0: tensor<?x?xf32>) -> tensor<1x1x?x?xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tfl.expand_dims"(%0, %1) : (tensor<?x?xf32>, tensor<i32>) -> tensor<1x?x?xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %4 = "tfl.expand_dims"(%2, %3) : (tensor<1x?x?xf32>, tensor<i32>) -> tensor<1x1x?x?xf32>
  func.return %4 : tensor<1x1x?x?xf32>
}

// -----

// CHECK-LABEL: func.func @implied_by_broadcast(
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    return
func.func @implied_by_broadcast(%0: tensor<3xf32>, %1: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 1, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<3xf32>, tensor<3xi32>) -> tensor<1x1x3xf32>
  %4 = tfl.sub(%1, %3) <{fused_activation_function = "NONE"}> : (tensor<2x2x3xf32>, tensor<1x1x3xf32>) -> tensor<2x2x3xf32>
  func.return %4 : tensor<2x2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_view_raises_the_rank(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    return
func.func @negative_view_raises_the_rank(%0: tensor<3xf32>, %1: tensor<2x3xf32>) -> tensor<1x2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 1, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<3xf32>, tensor<3xi32>) -> tensor<1x1x3xf32>
  %4 = tfl.sub(%3, %1) <{fused_activation_function = "NONE"}> : (tensor<1x1x3xf32>, tensor<2x3xf32>) -> tensor<1x2x3xf32>
  func.return %4 : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_trailing_axis_is_not_implied(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    return
func.func @negative_trailing_axis_is_not_implied(%0: tensor<3xf32>, %1: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[3, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<3xf32>, tensor<2xi32>) -> tensor<3x1xf32>
  %4 = tfl.sub(%3, %1) <{fused_activation_function = "NONE"}> : (tensor<3x1xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  func.return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: func.func @fully_connected_flattens(
// CHECK-NEXT:    tfl.fully_connected{{\b}}
// CHECK-NEXT:    return
func.func @fully_connected_flattens(%0: tensor<?x2x2xf32>) -> tensor<?x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[-1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<?x2x2xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00]]> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %5 = "tfl.fully_connected"(%2, %3, %4) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<?x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  func.return %5 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_fully_connected_keeps_dims(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.fully_connected{{\b}}
// CHECK-NEXT:    return
func.func @negative_fully_connected_keeps_dims(%0: tensor<2x2x2xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[4, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x2x2xf32>, tensor<2xi32>) -> tensor<4x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00]]> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %5 = "tfl.fully_connected"(%2, %3, %4) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<4x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  func.return %5 : tensor<4x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_fully_connected_of_other_rows(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.fully_connected{{\b}}
// CHECK-NEXT:    return
func.func @negative_fully_connected_of_other_rows(%0: tensor<2x3xf32>) -> tensor<3x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00]]> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %5 = "tfl.fully_connected"(%2, %3, %4) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  func.return %5 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: func.func @pad(
// CHECK-NEXT:    tfl.mirror_pad{{\b}}
// CHECK-NEXT:    return
func.func @pad(%0: tensor<?x4x1xf32>) -> tensor<?x7x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[-1, 1, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<?x4x1xf32>, tensor<3xi32>) -> tensor<?x1x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [0, 0], [1, 2]]> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %4 = "tfl.mirror_pad"(%2, %3) <{mode = #tfl<mirror_pad_attr REFLECT>}> : (tensor<?x1x4xf32>, tensor<3x2xi32>) -> tensor<?x1x7xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[-1, 7, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<?x1x7xf32>, tensor<3xi32>) -> tensor<?x7x1xf32>
  func.return %6 : tensor<?x7x1xf32>
}

// -----

// CHECK-LABEL: func.func @pad_of_unit_axis(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.pad{{\b}}
// CHECK-NEXT:    return
func.func @pad_of_unit_axis(%0: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3x1x5x!quant.uniform<i8:f32, 5.000000e-01:1>> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<2xi32>) -> tensor<1x4x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %3 = "tfl.pseudo_const"() <{value = dense<[[1, 1], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %4 = "tfl.pad"(%2, %3) : (tensor<1x4x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<2x2xi32>) -> tensor<3x5x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %5 = "tfl.pseudo_const"() <{value = dense<[3, 1, 5]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<3x5x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<3xi32>) -> tensor<3x1x5x!quant.uniform<i8:f32, 5.000000e-01:1>>
  func.return %6 : tensor<3x1x5x!quant.uniform<i8:f32, 5.000000e-01:1>>
}

// -----

// CHECK-LABEL: func.func @negative_pad_then_merged_axes(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.pad{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @negative_pad_then_merged_axes(%0: tensor<4xf32>) -> tensor<9xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %4 = "tfl.pad"(%2, %3) : (tensor<2x2xf32>, tensor<2x2xi32>) -> tensor<3x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<9xf32>
  func.return %6 : tensor<9xf32>
}

// -----

// CHECK-LABEL: func.func @pack(
// CHECK-NEXT:    tfl.pack{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @pack(%0: tensor<2x6x!quant.uniform<i8:f32, 5.000000e-01:1>>, %1: tensor<2x6x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<2x2x3x2x!quant.uniform<i8:f32, 5.000000e-01:1>> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<2x6x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<3xi32>) -> tensor<2x3x2x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %4 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%1, %4) : (tensor<2x6x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<3xi32>) -> tensor<2x3x2x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %6 = "tfl.pack"(%3, %5) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2x3x2x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<2x3x2x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<2x2x3x2x!quant.uniform<i8:f32, 5.000000e-01:1>>
  func.return %6 : tensor<2x2x3x2x!quant.uniform<i8:f32, 5.000000e-01:1>>
}

// -----

// CHECK-LABEL: func.func @negative_pack_inside_an_axis(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.pack{{\b}}
// CHECK-NEXT:    return
func.func @negative_pack_inside_an_axis(%0: tensor<6xf32>, %1: tensor<6xf32>) -> tensor<2x2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.reshape"(%1, %4) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %6 = "tfl.pack"(%3, %5) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2x3xf32>
  func.return %6 : tensor<2x2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_pack_of_unlike_sources(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.pack{{\b}}
// CHECK-NEXT:    return
func.func @negative_pack_of_unlike_sources(%0: tensor<2x3xf32>, %1: tensor<3x2xf32>) -> tensor<2x6xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.reshape"(%1, %4) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<6xf32>
  %6 = "tfl.pack"(%3, %5) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<6xf32>, tensor<6xf32>) -> tensor<2x6xf32>
  func.return %6 : tensor<2x6xf32>
}

// -----

// CHECK-LABEL: func.func @around_elementwise(
// CHECK-NEXT:    tfl.logistic{{\b}}
// CHECK-NEXT:    tfl.mul{{\b}}
// CHECK-NEXT:    tfl.mul{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @around_elementwise(%0: tensor<2x3xf32>, %1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %4 = "tfl.logistic"(%3) : (tensor<6xf32>) -> tensor<6xf32>
  %5 = tfl.mul %3, %4 {fused_activation_function = "NONE"} : tensor<6xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %7 = "tfl.reshape"(%1, %6) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00, 6.000000e+00]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %9 = tfl.mul %7, %8 {fused_activation_function = "NONE"} : tensor<6xf32>
  %10 = tfl.add %5, %9 {fused_activation_function = "NONE"} : tensor<6xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %12 = "tfl.reshape"(%10, %11) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  func.return %12 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @around_quantized(
// CHECK-NEXT:    tfl.quantize{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    tfl.dequantize{{\b}}
// CHECK-NEXT:    return
func.func @around_quantized(%0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %3 = "tfl.quantize"(%2) <{qtype = tensor<6x!quant.uniform<i8:f32, 5.000000e-01:1>>}> : (tensor<6xf32>) -> tensor<6x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %4 = "tfl.pseudo_qconst"() <{qtype = tensor<6x!quant.uniform<i8:f32, 5.000000e-01:1>>, value = dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi8>}> : () -> tensor<6x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %5 = tfl.add(%3, %4) <{fused_activation_function = "NONE"}> : (tensor<6x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<6x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<6x!quant.uniform<i8:f32, 2.500000e-01:-3>>
  %6 = "tfl.dequantize"(%5) : (tensor<6x!quant.uniform<i8:f32, 2.500000e-01:-3>>) -> tensor<6xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  func.return %8 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @around_broadcast_constant(
// CHECK-NEXT:    tfl.mul{{\b}}
// CHECK-NEXT:    return
func.func @around_broadcast_constant(%0: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[-1, 2, 1, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<?x2x3xf32>, tensor<4xi32>) -> tensor<?x2x1x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[1.000000e+00]], [[2.000000e+00]]]> : tensor<2x1x1xf32>}> : () -> tensor<2x1x1xf32>
  %4 = tfl.mul(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<?x2x1x3xf32>, tensor<2x1x1xf32>) -> tensor<?x2x1x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[-1, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<?x2x1x3xf32>, tensor<3xi32>) -> tensor<?x2x3xf32>
  func.return %6 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: func.func @hoisted(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @hoisted(%0: tensor<2x3xf32>, %1: tensor<6xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %4 = tfl.add %3, %1 {fused_activation_function = "NONE"} : tensor<6xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  func.return %6 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @sinks(
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @sinks(%0: tensor<2x2x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[4, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %4 = tfl.add(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  func.return %4 : tensor<4x3xf32>
}

// -----

// CHECK-LABEL: func.func @into_reduction(
// CHECK-NEXT:    tfl.mean{{\b}}
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    tfl.exp{{\b}}
// CHECK-NEXT:    tfl.mul{{\b}}
// CHECK-NEXT:    return
func.func @into_reduction(%0: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.mean"(%0, %1) <{keep_dims = false}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2x1xf32>
  %5 = tfl.sub(%0, %4) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %6 = "tfl.exp"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2x1xf32>
  %9 = tfl.mul(%0, %8) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  func.return %5, %9 : tensor<2x3xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_constant_along_changed_axes(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @negative_constant_along_changed_axes(%0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %4 = tfl.add(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  func.return %6 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_no_operand_has_the_new_rank(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @negative_no_operand_has_the_new_rank(%0: tensor<1x1x3xf32>, %1: tensor<1x1xf32>) -> tensor<1x1x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<1x1x3xf32>, tensor<1xi32>) -> tensor<3xf32>
  %4 = tfl.add(%3, %1) <{fused_activation_function = "NONE"}> : (tensor<3xf32>, tensor<1x1xf32>) -> tensor<1x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[1, 1, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<1x3xf32>, tensor<3xi32>) -> tensor<1x1x3xf32>
  func.return %6 : tensor<1x1x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_softmax_has_an_axis(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.softmax{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @negative_softmax_has_an_axis(%0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %3 = "tfl.softmax"(%2) <{beta = 1.000000e+00 : f32}> : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  func.return %5 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_view_has_another_user(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @negative_view_has_another_user(%0: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %3 = "tfl.abs"(%2) : (tensor<6xf32>) -> tensor<6xf32>
  func.return %2, %3 : tensor<6xf32>, tensor<6xf32>
}

// -----

// CHECK-LABEL: func.func @negative_dynamic_size_may_broadcast(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @negative_dynamic_size_may_broadcast(%0: tensor<?x3xf32>, %1: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<?xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.reshape"(%1, %4) : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<?xf32>
  %6 = tfl.add %3, %5 {fused_activation_function = "NONE"} : tensor<?xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[-1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  func.return %8 : tensor<?x3xf32>
}

// -----

// LiteRT's atan2 needs operands of one shape.
// CHECK-LABEL: func.func @negative_atan2_does_not_broadcast(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.atan2{{\b}}
// CHECK-NEXT:    return
func.func @negative_atan2_does_not_broadcast(%0: tensor<2x3xf32>, %1: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<1x2x3xf32>
  %4 = "tfl.atan2"(%3, %1) : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  func.return %4 : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: func.func @around_prelu(
// CHECK-NEXT:    tfl.prelu{{\b}}
// CHECK-NEXT:    return
func.func @around_prelu(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = "tfl.pseudo_const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %back = "tfl.pseudo_const"() <{value = dense<[2, 3, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %alpha = "tfl.pseudo_const"() <{value = dense<[0.1, 0.2, 0.3, 0.4]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %0 = "tfl.prelu"(%a, %alpha) : (tensor<6x4xf32>, tensor<4xf32>) -> tensor<6x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @prelu_stays_if_alpha_lies_along_merged_axes(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.prelu{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
func.func @prelu_stays_if_alpha_lies_along_merged_axes(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = "tfl.pseudo_const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %back = "tfl.pseudo_const"() <{value = dense<[2, 3, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %alpha = "tfl.pseudo_const"() <{value = dense<[[0.1], [0.2], [0.3], [0.4], [0.5], [0.6]]> : tensor<6x1xf32>}> : () -> tensor<6x1xf32>
  %0 = "tfl.prelu"(%a, %alpha) : (tensor<6x4xf32>, tensor<6x1xf32>) -> tensor<6x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @around_add_n(
// CHECK-NEXT:    tfl.add_n{{\b}}
// CHECK-NEXT:    return
func.func @around_add_n(%x: tensor<2x3x4xf32>, %y: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = "tfl.pseudo_const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %back = "tfl.pseudo_const"() <{value = dense<[2, 3, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %b = "tfl.reshape"(%y, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %0 = "tfl.add_n"(%a, %b, %a) : (tensor<6x4xf32>, tensor<6x4xf32>, tensor<6x4xf32>) -> tensor<6x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @add_n_stays_if_a_size_is_dynamic_in_one_operand(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.add_n{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
func.func @add_n_stays_if_a_size_is_dynamic_in_one_operand(%x: tensor<1x2x4xf32>, %y: tensor<?x4xf32>) -> tensor<1x2x4xf32> {
  %there = "tfl.pseudo_const"() <{value = dense<[2, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %back = "tfl.pseudo_const"() <{value = dense<[1, 2, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<1x2x4xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  %0 = "tfl.add_n"(%a, %y) : (tensor<2x4xf32>, tensor<?x4xf32>) -> tensor<2x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<2x4xf32>, tensor<3xi32>) -> tensor<1x2x4xf32>
  return %r : tensor<1x2x4xf32>
}

// -----

// CHECK-LABEL: func.func @quantize_stays_if_it_has_scales_by_axis(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.quantize{{\b}}
// CHECK-NEXT:    tfl.dequantize{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
func.func @quantize_stays_if_it_has_scales_by_axis(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = "tfl.pseudo_const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %back = "tfl.pseudo_const"() <{value = dense<[2, 3, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %q = "tfl.quantize"(%a) <{qtype = tensor<6x4x!quant.uniform<i8:f32:1, {0.5, 0.25, 1.0, 2.0}>>}> : (tensor<6x4xf32>) -> tensor<6x4x!quant.uniform<i8:f32:1, {0.5, 0.25, 1.0, 2.0}>>
  %0 = "tfl.dequantize"(%q) : (tensor<6x4x!quant.uniform<i8:f32:1, {0.5, 0.25, 1.0, 2.0}>>) -> tensor<6x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// A reshape in place of the pack would save no operator, and would need a constant.
// CHECK-LABEL: func.func @negative_inner_view_stays(
// CHECK-NEXT:    %[[INNER:.*]] = "tfl.unpack"
// CHECK-NEXT:    "tfl.pack"(%[[INNER]])
func.func @negative_inner_view_stays(%x: tensor<1x5x6xf32>) -> (tensor<5x6xf32>, tensor<5x6x1xf32>) {
  %0 = "tfl.unpack"(%x) <{axis = 0 : i32, num = 1 : i32}> : (tensor<1x5x6xf32>) -> tensor<5x6xf32>
  %1 = "tfl.pack"(%0) <{axis = 2 : i32, values_count = 1 : i32}> : (tensor<5x6xf32>) -> tensor<5x6x1xf32>
  return %0, %1 : tensor<5x6xf32>, tensor<5x6x1xf32>
}

// -----

// Nothing is saved, so the squeeze does not become a reshape, which would need a constant.
// CHECK-LABEL: func.func @squeeze_sinks_as_it_is(
// CHECK-NEXT:    %[[ABS:.*]] = "tfl.abs"
// CHECK-NEXT:    "tfl.squeeze"(%[[ABS]])
func.func @squeeze_sinks_as_it_is(%x: tensor<?x1x4xf32>) -> tensor<?x4xf32> {
  %0 = "tfl.squeeze"(%x) <{squeeze_dims = [1]}> : (tensor<?x1x4xf32>) -> tensor<?x4xf32>
  %1 = "tfl.abs"(%0) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: func.func @dense_layer_keeps_axes(
// CHECK-NEXT:    tfl.fully_connected{{.*}}keep_num_dims = true
// CHECK-NEXT:    return
func.func @dense_layer_keeps_axes(%0: tensor<?x3x4xf32>) -> tensor<?x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[2.000000e+00, -1.500000e+00, -5.000000e-01, -5.000000e-01], [1.750000e+00, -1.250000e+00, 0.000000e+00, -1.000000e+00]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32>
  %2 = "tfl.no_value"() <{value}> : () -> none
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<?x3x4xf32>, tensor<2x4xf32>, none) -> tensor<?x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-1, 3, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<?x2xf32>, tensor<3xi32>) -> tensor<?x3x2xf32>
  func.return %5 : tensor<?x3x2xf32>
}

// -----

// CHECK-LABEL: func.func @dense_layer_between_views(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    tfl.fully_connected{{\b}}
// CHECK-NEXT:    return
func.func @dense_layer_between_views(%0: tensor<2x3x2x2xf32>) -> tensor<2x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x3x2x2xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[-2.000000e+00, 1.000000e+00, -1.750000e+00, -1.000000e+00], [0.000000e+00, 0.000000e+00, -1.750000e+00, 2.000000e+00]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32>
  %4 = "tfl.no_value"() <{value}> : () -> none
  %5 = "tfl.fully_connected"(%2, %3, %4) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<6x4xf32>, tensor<2x4xf32>, none) -> tensor<6x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<6x2xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  func.return %7 : tensor<2x3x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_view_splits_channels(
// CHECK-NEXT:    tfl.fully_connected{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @negative_view_splits_channels(%0: tensor<3x2xf32>) -> tensor<3x2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[1.000000e+00, 2.000000e+00], [-1.750000e+00, 1.000000e+00], [-1.000000e+00, 2.500000e-01], [1.750000e+00, -1.000000e+00]]> : tensor<4x2xf32>}> : () -> tensor<4x2xf32>
  %2 = "tfl.no_value"() <{value}> : () -> none
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<4x2xf32>, none) -> tensor<3x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[3, 2, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
  func.return %5 : tensor<3x2x2xf32>
}
