// RUN: edgeir-opt %s -p 'tfl-merge-concatenations' --verify-numerics --no-numerics-strict | filecheck %s

// CHECK-LABEL: func.func @in_order(
// CHECK-NEXT:    "tfl.concatenation"(%x, %y, %z, %y, %x)
// CHECK-NEXT:    return
func.func @in_order(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>, %z: tensor<2x4xf32>) -> tensor<2x12xf32> {
  %0 = "tfl.concatenation"(%x, %y) <{axis = -1 : i32, fused_activation_function = "NONE"}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %1 = "tfl.concatenation"(%y, %x) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %2 = "tfl.concatenation"(%0, %z, %1) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x12xf32>
  return %2 : tensor<2x12xf32>
}

// CHECK-LABEL: func.func @negative_two_axes(
// CHECK:         "tfl.concatenation"(%x, %y)
// CHECK-NEXT:    "tfl.concatenation"
func.func @negative_two_axes(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>, %z: tensor<2x4xf32>) -> tensor<4x4xf32> {
  %0 = "tfl.concatenation"(%x, %y) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %1 = "tfl.concatenation"(%0, %z) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_second_user(
// CHECK:         "tfl.concatenation"(%x, %y)
// CHECK-NEXT:    "tfl.concatenation"(%0, %z)
func.func @negative_second_user(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>, %z: tensor<2x4xf32>) -> (tensor<2x8xf32>, tensor<2x4xf32>) {
  %0 = "tfl.concatenation"(%x, %y) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %1 = "tfl.concatenation"(%0, %z) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x8xf32>
  return %1, %0 : tensor<2x8xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_inner_activation(
// CHECK:         "tfl.concatenation"(%x, %y)
// CHECK-NEXT:    "tfl.concatenation"
func.func @negative_inner_activation(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>, %z: tensor<2x4xf32>) -> tensor<2x8xf32> {
  %0 = "tfl.concatenation"(%x, %y) <{axis = 1 : i32, fused_activation_function = "RELU"}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %1 = "tfl.concatenation"(%0, %z) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x8xf32>
  return %1 : tensor<2x8xf32>
}

// CHECK-LABEL: func.func @negative_scalars(
// CHECK:         "tfl.concatenation"(%x, %y)
// CHECK-NEXT:    "tfl.concatenation"
func.func @negative_scalars(%x: tensor<f32>, %y: tensor<f32>, %z: tensor<2xf32>) -> tensor<4xf32> {
  %0 = "tfl.concatenation"(%x, %y) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<f32>, tensor<f32>) -> tensor<2xf32>
  %1 = "tfl.concatenation"(%0, %z) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @three_deep(
// CHECK-NEXT:    "tfl.concatenation"(%z, %x, %y, %z, %x)
// CHECK-NEXT:    return
func.func @three_deep(%x: tensor<1xf32>, %y: tensor<1xf32>, %z: tensor<1xf32>) -> tensor<5xf32> {
  %0 = "tfl.concatenation"(%x, %y) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %1 = "tfl.concatenation"(%0, %z) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %2 = "tfl.concatenation"(%z, %1, %x) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xf32>, tensor<3xf32>, tensor<1xf32>) -> tensor<5xf32>
  return %2 : tensor<5xf32>
}
