// RUN: edgeir-opt %s -p tfl-simplify-slices --split-input-file --verify-numerics \
// RUN:   | grep -v -e pseudo_ -e no_value | filecheck %s

// CHECK-LABEL: func.func @nested(
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @nested(%0: tensor<?x6x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<?x2x!quant.uniform<i8:f32, 5.000000e-01:1>> {
  %1 = "tfl.pseudo_const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[0, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<?x6x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x4x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %5 = "tfl.pseudo_const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.pseudo_const"() <{value = dense<[-1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.slice"(%4, %5, %6) : (tensor<?x4x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2x!quant.uniform<i8:f32, 5.000000e-01:1>>
  func.return %7 : tensor<?x2x!quant.uniform<i8:f32, 5.000000e-01:1>>
}

// -----

// CHECK-LABEL: func.func @negative_nested_with_stride(
// CHECK-NEXT:    tfl.strided_slice{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_nested_with_stride(%0: tensor<6xf32>) -> tensor<2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<6xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %7 = "tfl.slice"(%4, %5, %6) : (tensor<3xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  func.return %7 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_nested_with_dropped_axis(
// CHECK-NEXT:    tfl.strided_slice{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_nested_with_dropped_axis(%0: tensor<3x3xf32>) -> tensor<2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 1 : i32}> : (tensor<3x3xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %7 = "tfl.slice"(%4, %5, %6) : (tensor<3xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  func.return %7 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @of_one_part(
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @of_one_part(%0: tensor<2x2xf32>, %1: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %2 = "tfl.concatenation"(%0, %1) <{axis = -1 : i32, fused_activation_function = "NONE"}> : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x5xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.slice"(%2, %3, %4) : (tensor<2x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  func.return %5 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_of_two_parts(
// CHECK-NEXT:    tfl.concatenation{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_of_two_parts(%0: tensor<2x2xf32>, %1: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %2 = "tfl.concatenation"(%0, %1) <{axis = -1 : i32, fused_activation_function = "NONE"}> : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x5xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.slice"(%2, %3, %4) : (tensor<2x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  func.return %5 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_after_dynamic_part(
// CHECK-NEXT:    tfl.concatenation{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_after_dynamic_part(%0: tensor<?xf32>, %1: tensor<3xf32>) -> tensor<1xf32> {
  %2 = "tfl.concatenation"(%0, %1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.slice"(%2, %3, %4) : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>
  func.return %5 : tensor<1xf32>
}

// -----

// CHECK-LABEL: func.func @joined_again(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @joined_again(%0: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %2, %3 = "tfl.split"(%1, %0) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<?x4xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>)
  %4 = "tfl.concatenation"(%2, %3) <{axis = -1 : i32, fused_activation_function = "NONE"}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
  %5 = "tfl.abs"(%4) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  func.return %5 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: func.func @packed_again(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @packed_again(%0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %1, %2 = "tfl.unpack"(%0) <{axis = 1 : i32, num = 2 : i32}> : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %3 = "tfl.pack"(%1, %2) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %4 = "tfl.abs"(%3) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  func.return %4 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_packed_on_another_axis(
// CHECK-NEXT:    tfl.unpack{{\b}}
// CHECK-NEXT:    tfl.pack{{\b}}
// CHECK-NEXT:    return
func.func @negative_packed_on_another_axis(%0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %1, %2 = "tfl.unpack"(%0) <{axis = 1 : i32, num = 2 : i32}> : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %3 = "tfl.pack"(%1, %2) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  func.return %3 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_joined_in_another_order(
// CHECK-NEXT:    tfl.split{{\b}}
// CHECK-NEXT:    tfl.concatenation{{\b}}
// CHECK-NEXT:    return
func.func @negative_joined_in_another_order(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %2, %3 = "tfl.split"(%1, %0) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %4 = "tfl.concatenation"(%3, %2) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  func.return %4 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func.func @unpacked_again(
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    return
func.func @unpacked_again(%0: tensor<2xf32>, %1: tensor<2xf32>) -> tensor<2xf32> {
  %2 = "tfl.pack"(%0, %1) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %3, %4 = "tfl.unpack"(%2) <{axis = 0 : i32, num = 2 : i32}> : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %5 = tfl.sub %3, %4 {fused_activation_function = "NONE"} : tensor<2xf32>
  func.return %5 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @split_again(
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    return
func.func @split_again(%0: tensor<2xf32>, %1: tensor<2xf32>) -> tensor<2xf32> {
  %2 = "tfl.concatenation"(%0, %1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %4, %5 = "tfl.split"(%3, %2) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %6 = tfl.sub %4, %5 {fused_activation_function = "NONE"} : tensor<2xf32>
  func.return %6 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_split_elsewhere(
// CHECK-NEXT:    tfl.concatenation{{\b}}
// CHECK-NEXT:    tfl.split{{\b}}
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    return
func.func @negative_split_elsewhere(%0: tensor<1xf32>, %1: tensor<3xf32>) -> tensor<2xf32> {
  %2 = "tfl.concatenation"(%0, %1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xf32>, tensor<3xf32>) -> tensor<4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %4, %5 = "tfl.split"(%3, %2) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %6 = tfl.sub %4, %5 {fused_activation_function = "NONE"} : tensor<2xf32>
  func.return %6 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_pieces_are_outputs(
// CHECK-NEXT:    tfl.pack{{\b}}
// CHECK-NEXT:    tfl.unpack{{\b}}
// CHECK-NEXT:    return
func.func @negative_pieces_are_outputs(%0: tensor<2xf32>, %1: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %2 = "tfl.pack"(%0, %1) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %3, %4 = "tfl.unpack"(%2) <{axis = 0 : i32, num = 2 : i32}> : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  func.return %3, %4 : tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @rows(
// CHECK-NEXT:    tfl.unpack{{\b}}
// CHECK-NEXT:    return
func.func @rows(%0: tensor<?x3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> (tensor<?x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<?x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<?x!quant.uniform<i8:f32, 5.000000e-01:1>>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 2 : i32}> : (tensor<?x3x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %5 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.pseudo_const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.strided_slice"(%0, %5, %6, %7) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 2 : i32}> : (tensor<?x3x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %9 = "tfl.pseudo_const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %10 = "tfl.pseudo_const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %11 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %12 = "tfl.strided_slice"(%0, %9, %10, %11) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 2 : i32}> : (tensor<?x3x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x!quant.uniform<i8:f32, 5.000000e-01:1>>
  func.return %4, %8, %12 : tensor<?x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<?x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<?x!quant.uniform<i8:f32, 5.000000e-01:1>>
}

// -----

// CHECK-LABEL: func.func @halves(
// CHECK-NEXT:    tfl.split{{\b}}
// CHECK-NEXT:    return
func.func @halves(%0: tensor<2x4xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<2x4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.slice"(%0, %4, %5) : (tensor<2x4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  func.return %3, %6 : tensor<2x2xi32>, tensor<2x2xi32>
}

// -----

// CHECK-LABEL: func.func @unequal_pieces(
// CHECK-NEXT:    tfl.split_v{{\b}}
// CHECK-NEXT:    return
func.func @unequal_pieces(%0: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> (tensor<1x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %4 = "tfl.pseudo_const"() <{value = dense<-3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %7 = "tfl.strided_slice"(%0, %4, %5, %6) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  func.return %3, %7 : tensor<1x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
}

// -----

// CHECK-LABEL: func.func @negative_gap(
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_gap(%0: tensor<4xf32>) -> (tensor<1xf32>, tensor<2xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.slice"(%0, %4, %5) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  func.return %3, %6 : tensor<1xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_overlap(
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_overlap(%0: tensor<4xf32>) -> (tensor<3xf32>, tensor<2xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.slice"(%0, %4, %5) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  func.return %3, %6 : tensor<3xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_sibling_cuts_another_axis(
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_sibling_cuts_another_axis(%0: tensor<2x2xf32>) -> (tensor<1x2xf32>, tensor<1x1xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<2x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.slice"(%0, %4, %5) : (tensor<2x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x1xf32>
  func.return %3, %6 : tensor<1x2xf32>, tensor<1x1xf32>
}

// -----

// CHECK-LABEL: func.func @negative_no_split_for_booleans(
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_no_split_for_booleans(%0: tensor<4xi1>) -> (tensor<2xi1>, tensor<2xi1>) {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<4xi1>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi1>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.slice"(%0, %4, %5) : (tensor<4xi1>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi1>
  func.return %3, %6 : tensor<2xi1>, tensor<2xi1>
}

// -----

// Two runs cover the tensor. The third slice continues one of them, but leads nowhere.
// CHECK-LABEL: func.func @two_runs_and_a_dead_end(
// CHECK-NEXT:    tfl.split_v{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    tfl.split_v{{\b}}
// CHECK-NEXT:    return
func.func @two_runs_and_a_dead_end(%x: tensor<6xf32>) -> (tensor<2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<4xf32>, tensor<2xf32>) {
  %b0 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %n0 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tfl.slice"(%x, %b0, %n0) : (tensor<6xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  %b1 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %n1 = "tfl.pseudo_const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tfl.slice"(%x, %b1, %n1) : (tensor<6xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  %b2 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %n2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.slice"(%x, %b2, %n2) : (tensor<6xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>
  %b3 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %n3 = "tfl.pseudo_const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.slice"(%x, %b3, %n3) : (tensor<6xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  %b4 = "tfl.pseudo_const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %n4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.slice"(%x, %b4, %n4) : (tensor<6xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  func.return %0, %1, %2, %3, %4 : tensor<2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<4xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @split_into_one_piece(
// CHECK-NEXT:    tfl.neg{{\b}}
// CHECK-NEXT:    return
func.func @split_into_one_piece(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %axis = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tfl.split"(%axis, %x) <{num_splits = 1 : i32}> : (tensor<i32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = "tfl.neg"(%0) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  func.return %1 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func.func @negative_split_into_two_pieces_of_its_type(
// CHECK-NEXT:    tfl.split{{\b}}
// CHECK-NEXT:    return
func.func @negative_split_into_two_pieces_of_its_type(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %axis = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0:2 = "tfl.split"(%axis, %x) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>)
  func.return %0#0 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func.func @negative_one_piece_of_another_type(
// CHECK-NEXT:    tfl.split{{\b}}
// CHECK-NEXT:    return
func.func @negative_one_piece_of_another_type(%x: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %axis = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tfl.split"(%axis, %x) <{num_splits = 1 : i32}> : (tensor<i32>, tensor<2x3xf32>) -> tensor<?x?xf32>
  func.return %0 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func.func @whole_slice_of_dynamic_sizes(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @whole_slice_of_dynamic_sizes(%0: tensor<?x3x?xf32>) -> tensor<?x3x?xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-1, 3, -1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<?x3x?xf32>, tensor<3xi32>, tensor<3xi32>) -> tensor<?x3x?xf32>
  %4 = "tfl.abs"(%3) : (tensor<?x3x?xf32>) -> tensor<?x3x?xf32>
  func.return %4 : tensor<?x3x?xf32>
}

// -----

// CHECK-LABEL: func.func @negative_slice_of_a_dynamic_size(
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_slice_of_a_dynamic_size(%0: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<?x?xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  func.return %3 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func.func @first_of_top_k(
// CHECK-NEXT:    tfl.topk_v2{{.*}}tensor<?x2xi32>
// CHECK-NEXT:    return
func.func @first_of_top_k(%0: tensor<?x7xf32>) -> (tensor<?x2xf32>, tensor<?x2xi32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %2, %3 = "tfl.topk_v2"(%0, %1) : (tensor<?x7xf32>, tensor<i32>) -> (tensor<?x5xf32>, tensor<?x5xi32>)
  %4 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<[-1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.slice"(%2, %4, %5) : (tensor<?x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<[-1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %9 = "tfl.slice"(%3, %7, %8) : (tensor<?x5xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xi32>
  func.return %6, %9 : tensor<?x2xf32>, tensor<?x2xi32>
}

// -----

// CHECK-LABEL: func.func @negative_later_of_top_k(
// CHECK-NEXT:    tfl.topk_v2{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_later_of_top_k(%0: tensor<3x7xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %2, %3 = "tfl.topk_v2"(%0, %1) : (tensor<3x7xf32>, tensor<i32>) -> (tensor<3x5xf32>, tensor<3x5xi32>)
  %4 = "tfl.pseudo_const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.slice"(%2, %4, %5) : (tensor<3x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3x2xf32>
  func.return %6 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_top_k_slices_differ(
// CHECK-NEXT:    tfl.topk_v2{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    tfl.slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_top_k_slices_differ(%0: tensor<3x7xf32>) -> (tensor<3x2xf32>, tensor<3x3xi32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %2, %3 = "tfl.topk_v2"(%0, %1) : (tensor<3x7xf32>, tensor<i32>) -> (tensor<3x5xf32>, tensor<3x5xi32>)
  %4 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<[-1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.slice"(%2, %4, %5) : (tensor<3x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<[-1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %9 = "tfl.slice"(%3, %7, %8) : (tensor<3x5xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3x3xi32>
  func.return %6, %9 : tensor<3x2xf32>, tensor<3x3xi32>
}

// -----

// CHECK-LABEL: func.func @gather_of_all(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @gather_of_all(%0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0], [1]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %2 = "tfl.gather_nd"(%0, %1) : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0, 1, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %4 = "tfl.gather"(%2, %3) <{axis = -1 : i32, batch_dims = 0 : i32}> : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<2x3xf32>
  %5 = "tfl.abs"(%4) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  func.return %5 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_gather_reorders(
// CHECK-NEXT:    tfl.gather_nd{{\b}}
// CHECK-NEXT:    tfl.gather{{\b}}
// CHECK-NEXT:    return
func.func @negative_gather_reorders(%0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[1], [0]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %2 = "tfl.gather_nd"(%0, %1) : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0, 1, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %4 = "tfl.gather"(%2, %3) <{axis = 1 : i32, batch_dims = 0 : i32}> : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<2x3xf32>
  func.return %4 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @update_of_all(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @update_of_all(%0: tensor<2x3xf32>, %1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.dynamic_update_slice"(%0, %1, %2) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %4 = "tfl.abs"(%3) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  func.return %4 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_update_of_a_part(
// CHECK-NEXT:    tfl.dynamic_update_slice{{\b}}
// CHECK-NEXT:    return
func.func @negative_update_of_a_part(%0: tensor<2x3xf32>, %1: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.dynamic_update_slice"(%0, %1, %2) : (tensor<2x3xf32>, tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  func.return %3 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @arg_max_of_softmax(
// CHECK-NEXT:    tfl.arg_max{{\b}}
// CHECK-NEXT:    return
func.func @arg_max_of_softmax(%0: tensor<?x5xf32>) -> tensor<?xi32> {
  %1 = "tfl.softmax"(%0) <{beta = 1.000000e+00 : f32}> : (tensor<?x5xf32>) -> tensor<?x5xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %3 = "tfl.arg_max"(%1, %2) : (tensor<?x5xf32>, tensor<i32>) -> tensor<?xi32>
  func.return %3 : tensor<?xi32>
}

// -----

// CHECK-LABEL: func.func @arg_max_of_log_softmax(
// CHECK-NEXT:    tfl.arg_max{{\b}}
// CHECK-NEXT:    return
func.func @arg_max_of_log_softmax(%0: tensor<3x5xf32>) -> tensor<3xi32> {
  %1 = "tfl.log_softmax"(%0) : (tensor<3x5xf32>) -> tensor<3x5xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %3 = "tfl.arg_max"(%1, %2) : (tensor<3x5xf32>, tensor<i32>) -> tensor<3xi32>
  func.return %3 : tensor<3xi32>
}

// -----

// CHECK-LABEL: func.func @negative_arg_max_across_rows(
// CHECK-NEXT:    tfl.softmax{{\b}}
// CHECK-NEXT:    tfl.arg_max{{\b}}
// CHECK-NEXT:    return
func.func @negative_arg_max_across_rows(%0: tensor<3x5xf32>) -> tensor<5xi32> {
  %1 = "tfl.softmax"(%0) <{beta = 1.000000e+00 : f32}> : (tensor<3x5xf32>) -> tensor<3x5xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %3 = "tfl.arg_max"(%1, %2) : (tensor<3x5xf32>, tensor<i32>) -> tensor<5xi32>
  func.return %3 : tensor<5xi32>
}

// -----

// All small probabilities may be zero.
// CHECK-LABEL: func.func @negative_arg_min_of_softmax(
// CHECK-NEXT:    tfl.softmax{{\b}}
// CHECK-NEXT:    tfl.arg_min{{\b}}
// CHECK-NEXT:    return
func.func @negative_arg_min_of_softmax(%0: tensor<3x5xf32>) -> tensor<3xi32> {
  %1 = "tfl.softmax"(%0) <{beta = 1.000000e+00 : f32}> : (tensor<3x5xf32>) -> tensor<3x5xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %3 = "tfl.arg_min"(%1, %2) : (tensor<3x5xf32>, tensor<i32>) -> tensor<3xi32>
  func.return %3 : tensor<3xi32>
}

// -----

// CHECK-LABEL: func.func @codebook(
// CHECK-NEXT:    tfl.arg_max{{\b}}
// CHECK-NEXT:    tfl.gather{{\b}}
// CHECK-NEXT:    return
func.func @codebook(%0: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tfl.arg_max"(%0, %1) : (tensor<?x3xf32>, tensor<i32>) -> tensor<?xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %5 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %6 = "tfl.one_hot"(%2, %5, %3, %4) <{axis = -1 : i32}> : (tensor<?xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<?x3xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[[0.000000e+00, 0.000000e+00, 1.000000e+00], [2.000000e+00, -2.000000e+00, -1.500000e+00]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<[1.250000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %9 = "tfl.fully_connected"(%6, %7, %8) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<?x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  func.return %9 : tensor<?x2xf32>
}

// -----

// An index out of range gives the bias, and would make a gather fail.
// CHECK-LABEL: func.func @negative_any_index(
// CHECK-NEXT:    tfl.one_hot{{\b}}
// CHECK-NEXT:    tfl.fully_connected{{\b}}
// CHECK-NEXT:    return
func.func @negative_any_index(%0: tensor<4xi32>) -> tensor<4x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %4 = "tfl.one_hot"(%0, %3, %1, %2) <{axis = -1 : i32}> : (tensor<4xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<4x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[[-1.000000e+00, -7.500000e-01, 1.500000e+00], [-2.500000e-01, -1.000000e+00, 1.500000e+00]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[-1.000000e+00, -5.000000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = "tfl.fully_connected"(%4, %5, %6) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  func.return %7 : tensor<4x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_codebook_is_short(
// CHECK-NEXT:    tfl.arg_max{{\b}}
// CHECK-NEXT:    tfl.one_hot{{\b}}
// CHECK-NEXT:    tfl.fully_connected{{\b}}
// CHECK-NEXT:    return
func.func @negative_codebook_is_short(%0: tensor<4x5xf32>) -> tensor<4x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tfl.arg_max"(%0, %1) : (tensor<4x5xf32>, tensor<i32>) -> tensor<4xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %5 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %6 = "tfl.one_hot"(%2, %5, %3, %4) <{axis = -1 : i32}> : (tensor<4xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<4x3xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[[5.000000e-01, 2.500000e-01, -1.750000e+00], [-2.000000e+00, 1.500000e+00, 1.000000e+00]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<[1.500000e+00, 2.500000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %9 = "tfl.fully_connected"(%6, %7, %8) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  func.return %9 : tensor<4x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_hot_is_not_one(
// CHECK-NEXT:    tfl.arg_max{{\b}}
// CHECK-NEXT:    tfl.one_hot{{\b}}
// CHECK-NEXT:    tfl.fully_connected{{\b}}
// CHECK-NEXT:    return
func.func @negative_hot_is_not_one(%0: tensor<4x3xf32>) -> tensor<4x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tfl.arg_max"(%0, %1) : (tensor<4x3xf32>, tensor<i32>) -> tensor<4xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %5 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %6 = "tfl.one_hot"(%2, %5, %3, %4) <{axis = -1 : i32}> : (tensor<4xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<4x3xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[[1.250000e+00, -7.500000e-01, -2.500000e-01], [1.250000e+00, -1.500000e+00, -7.500000e-01]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<[-1.500000e+00, -2.500000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %9 = "tfl.fully_connected"(%6, %7, %8) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  func.return %9 : tensor<4x2xf32>
}
