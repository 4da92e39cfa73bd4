// RUN: edgeir-opt %s -p tfl-fold-shapes --split-input-file --verify-numerics \
// RUN:   | grep -v -e pseudo_ -e no_value | filecheck %s

// CHECK-LABEL: func.func @static_size(
// CHECK-NEXT:    tfl.shape{{\b}}
// CHECK-NEXT:    tfl.strided_slice{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @static_size(%0: tensor<?x3xf32>) -> tensor<i32> {
  %1 = "tfl.shape"(%0) : (tensor<?x3xf32>) -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.strided_slice"(%1, %2, %3, %4) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 1 : i32}> : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  %6 = "tfl.shape"(%0) : (tensor<?x3xf32>) -> tensor<2xi32>
  %7 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %9 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %10 = "tfl.strided_slice"(%6, %7, %8, %9) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 1 : i32}> : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  %11 = tfl.add %5, %10 {fused_activation_function = "NONE"} : tensor<i32>
  func.return %11 : tensor<i32>
}

// -----

// CHECK-LABEL: func.func @one_computed_size(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @one_computed_size(%0: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %1 = "tfl.shape"(%0) : (tensor<?x2x3xf32>) -> tensor<3xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.strided_slice"(%1, %2, %3, %4) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 1 : i32}> : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  %6 = "tfl.pseudo_const"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
  %7 = "tfl.pack"(%5, %6) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %8 = "tfl.reshape"(%0, %7) : (tensor<?x2x3xf32>, tensor<2xi32>) -> tensor<?x6xf32>
  func.return %8 : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: func.func @own_batch_and_open_size(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @own_batch_and_open_size(%0: tensor<?x2x3xf32>) -> tensor<?x?x2xf32> {
  %1 = "tfl.shape"(%0) : (tensor<?x2x3xf32>) -> tensor<3xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.strided_slice"(%1, %2, %3, %4) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 1 : i32}> : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  %6 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %7 = "tfl.pseudo_const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %8 = "tfl.pack"(%5, %6, %7) <{axis = 0 : i32, values_count = 3 : i32}> : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
  %9 = "tfl.reshape"(%0, %8) : (tensor<?x2x3xf32>, tensor<3xi32>) -> tensor<?x?x2xf32>
  func.return %9 : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: func.func @concatenated_shape(
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @concatenated_shape(%0: tensor<?x6xf32>) -> tensor<?x3x2xf32> {
  %1 = "tfl.shape"(%0) : (tensor<?x6xf32>) -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.slice"(%1, %2, %3) : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.concatenation"(%4, %5) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xi32>, tensor<2xi32>) -> tensor<3xi32>
  %7 = "tfl.reshape"(%0, %6) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x3x2xf32>
  func.return %7 : tensor<?x3x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_other_batch_and_open_size(
// CHECK-NEXT:    tfl.shape{{\b}}
// CHECK-NEXT:    tfl.strided_slice{{\b}}
// CHECK-NEXT:    tfl.pack{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @negative_other_batch_and_open_size(%0: tensor<?x6xf32>, %1: tensor<?xf32>) -> tensor<?x?xf32> {
  %2 = "tfl.shape"(%1) : (tensor<?xf32>) -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.strided_slice"(%2, %3, %4, %5) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 1 : i32}> : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  %7 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %8 = "tfl.pack"(%6, %7) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %9 = "tfl.reshape"(%0, %8) : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  func.return %9 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func.func @negative_two_computed_sizes(
// CHECK-NEXT:    tfl.shape{{\b}}
// CHECK-NEXT:    tfl.strided_slice{{\b}}
// CHECK-NEXT:    tfl.shape{{\b}}
// CHECK-NEXT:    tfl.strided_slice{{\b}}
// CHECK-NEXT:    tfl.pack{{\b}}
// CHECK-NEXT:    tfl.reshape{{\b}}
// CHECK-NEXT:    return
func.func @negative_two_computed_sizes(%0: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %1 = "tfl.shape"(%0) : (tensor<?x?xf32>) -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.strided_slice"(%1, %2, %3, %4) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 1 : i32}> : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  %6 = "tfl.shape"(%0) : (tensor<?x?xf32>) -> tensor<2xi32>
  %7 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %9 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %10 = "tfl.strided_slice"(%6, %7, %8, %9) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 1 : i32}> : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  %11 = "tfl.pack"(%5, %10) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %12 = "tfl.reshape"(%0, %11) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  func.return %12 : tensor<?x?xf32>
}
