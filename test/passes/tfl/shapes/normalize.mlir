// RUN: edgeir-opt %s --load %S/Inputs/normal_forms.py -p normalize --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @in_order(
// CHECK-NEXT:    dense<[1, 1, 3]>
// CHECK-NEXT:    tfl.reshape
// CHECK-NEXT:    return
func.func @in_order(%x: tensor<1x3xf32>) -> tensor<1x1x3xf32> {
  %i = arith.constant dense<[[[[0, 0], [0, 1], [0, 2]]]]> : tensor<1x1x3x2xi32>
  %0 = "tfl.gather_nd"(%x, %i) : (tensor<1x3xf32>, tensor<1x1x3x2xi32>) -> tensor<1x1x3xf32>
  return %0 : tensor<1x1x3xf32>
}

// CHECK-LABEL: func.func @repeated(
// CHECK-NEXT:    dense<[2, 3]>
// CHECK-NEXT:    tfl.broadcast_to
// CHECK-NEXT:    return
func.func @repeated(%x: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %i = arith.constant dense<[[[0, 0], [0, 1], [0, 2]], [[0, 0], [0, 1], [0, 2]]]> : tensor<2x3x2xi32>
  %0 = "tfl.gather_nd"(%x, %i) : (tensor<1x3xf32>, tensor<2x3x2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reversed(
// CHECK:         tfl.gather_nd
func.func @reversed(%x: tensor<1x3xf32>) -> tensor<3xf32> {
  %i = arith.constant dense<[[0, 2], [0, 1], [0, 0]]> : tensor<3x2xi32>
  %0 = "tfl.gather_nd"(%x, %i) : (tensor<1x3xf32>, tensor<3x2xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @a_part(
// CHECK:         tfl.gather_nd
func.func @a_part(%x: tensor<1x3xf32>) -> tensor<2xf32> {
  %i = arith.constant dense<[[0, 0], [0, 1]]> : tensor<2x2xi32>
  %0 = "tfl.gather_nd"(%x, %i) : (tensor<1x3xf32>, tensor<2x2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @one_row(
// CHECK-NOT:     tfl.slice
// CHECK:         tfl.dynamic_update_slice
func.func @one_row(%x: tensor<3x2xf32>, %row: tensor<1x2xf32>) -> tensor<3x2xf32> {
  %i = arith.constant dense<1> : tensor<i32>
  %step = arith.constant dense<1> : tensor<i32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %all = arith.constant dense<-1> : tensor<1xi32>
  %origin = arith.constant dense<0> : tensor<2xi32>
  %rest = arith.constant dense<-1> : tensor<2xi32>
  %j = tfl.add %i, %step : tensor<i32>
  %0 = "tfl.reshape"(%i, %one) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
  %1 = "tfl.reshape"(%j, %one) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
  %size = "tfl.concatenation"(%0, %all) : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %begin = "tfl.concatenation"(%1, %zero) : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %head = "tfl.slice"(%x, %origin, %size) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %tail = "tfl.slice"(%x, %begin, %rest) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %2 = "tfl.concatenation"(%head, %row, %tail) : (tensor<?x?xf32>, tensor<1x2xf32>, tensor<?x?xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @shifted_tail(
// CHECK-NOT:     tfl.dynamic_update_slice
func.func @shifted_tail(%x: tensor<3x2xf32>, %row: tensor<1x2xf32>) -> tensor<3x2xf32> {
  %i = arith.constant dense<1> : tensor<i32>
  %step = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %all = arith.constant dense<-1> : tensor<1xi32>
  %origin = arith.constant dense<0> : tensor<2xi32>
  %rest = arith.constant dense<[1, 2]> : tensor<2xi32>
  %j = tfl.add %i, %step : tensor<i32>
  %0 = "tfl.reshape"(%i, %one) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
  %1 = "tfl.reshape"(%j, %one) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
  %size = "tfl.concatenation"(%0, %all) : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %begin = "tfl.concatenation"(%1, %zero) : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %head = "tfl.slice"(%x, %origin, %size) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %tail = "tfl.slice"(%x, %begin, %rest) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %2 = "tfl.concatenation"(%head, %row, %tail) : (tensor<?x?xf32>, tensor<1x2xf32>, tensor<?x?xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @global_pool(
// CHECK-NEXT:    dense<[1, 2]>
// CHECK-NEXT:    tfl.mean
// CHECK-NEXT:    return
func.func @global_pool(%x: tensor<1x3x2x4xf32>) -> tensor<1x1x1x4xf32> {
  %0 = "tfl.average_pool_2d"(%x) {filter_height = 3 : i32, filter_width = 2 : i32, padding = "VALID"} : (tensor<1x3x2x4xf32>) -> tensor<1x1x1x4xf32>
  return %0 : tensor<1x1x1x4xf32>
}

// CHECK-LABEL: func.func @pools_that_are_no_mean(
// CHECK-COUNT-4: tfl.average_pool_2d
!q = !quant.uniform<i8:f32, 0.5>
func.func @pools_that_are_no_mean(%x: tensor<1x3x2x4xf32>, %q: tensor<1x3x2x4x!q>) -> (tensor<1x1x1x4xf32>, tensor<1x3x2x4xf32>, tensor<1x1x1x4xf32>, tensor<1x1x1x4x!q>) {
  %part = "tfl.average_pool_2d"(%x) {filter_height = 2 : i32, filter_width = 2 : i32, stride_h = 2 : i32, padding = "VALID"} : (tensor<1x3x2x4xf32>) -> tensor<1x1x1x4xf32>
  %many = "tfl.average_pool_2d"(%x) {filter_height = 3 : i32, filter_width = 2 : i32, padding = "SAME"} : (tensor<1x3x2x4xf32>) -> tensor<1x3x2x4xf32>
  %relu = "tfl.average_pool_2d"(%x) {filter_height = 3 : i32, filter_width = 2 : i32, padding = "VALID", fused_activation_function = "RELU"} : (tensor<1x3x2x4xf32>) -> tensor<1x1x1x4xf32>
  %int8 = "tfl.average_pool_2d"(%q) {filter_height = 3 : i32, filter_width = 2 : i32, padding = "VALID"} : (tensor<1x3x2x4x!q>) -> tensor<1x1x1x4x!q>
  return %part, %many, %relu, %int8 : tensor<1x1x1x4xf32>, tensor<1x3x2x4xf32>, tensor<1x1x1x4xf32>, tensor<1x1x1x4x!q>
}
