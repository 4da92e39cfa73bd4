// RUN: edgeir-opt %s -p 'tfl-fuse-broadcasts' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @left(
// CHECK-NEXT:    tfl.sub(%x, %y) {{.*}}"RELU"
// CHECK-NEXT:    return
func.func @left(%x: tensor<?x1xf32>, %y: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %m0 = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tfl.tile"(%x, %m0) : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %1 = "tfl.sub"(%0, %y) <{fused_activation_function = "RELU"}> : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @right(
// CHECK-NEXT:    "tfl.maximum"(%x, %y)
// CHECK-NEXT:    return
func.func @right(%x: tensor<4x2x3xf32>, %y: tensor<1x3xf32>) -> tensor<4x2x3xf32> {
  %m0 = "tfl.pseudo_const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tfl.tile"(%y, %m0) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.maximum"(%x, %0) : (tensor<4x2x3xf32>, tensor<2x3xf32>) -> tensor<4x2x3xf32>
  return %1 : tensor<4x2x3xf32>
}

// One tile stays, to give the result its shape.
// CHECK-LABEL: func.func @both(
// CHECK:         "tfl.tile"(%y,
// CHECK-NEXT:    tfl.add(%x,
func.func @both(%x: tensor<1x3xf32>, %y: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %m0 = "tfl.pseudo_const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tfl.tile"(%x, %m0) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %m1 = "tfl.pseudo_const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tfl.tile"(%y, %m1) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %2 = "tfl.add"(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_other_is_too_small(
// CHECK:         tfl.tile
func.func @negative_other_is_too_small(%x: tensor<1x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %m0 = "tfl.pseudo_const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tfl.tile"(%x, %m0) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.mul"(%0, %y) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_repeats_rows(
// CHECK:         tfl.tile
func.func @negative_repeats_rows(%x: tensor<2x3xf32>, %y: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %m0 = "tfl.pseudo_const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tfl.tile"(%x, %m0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %1 = "tfl.mul"(%0, %y) <{fused_activation_function = "NONE"}> : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @int8_sum(
// CHECK-NEXT:    tfl.add{{.*}}%a, %b
func.func @int8_sum(%a: tensor<2x1x!quant.uniform<i8:f32, 0.125:3>>, %b: tensor<2x3x!quant.uniform<i8:f32, 0.125:3>>) -> tensor<2x3x!quant.uniform<i8:f32, 0.125:3>> {
  %m = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tfl.tile"(%a, %m) : (tensor<2x1x!quant.uniform<i8:f32, 0.125:3>>, tensor<2xi32>) -> tensor<2x3x!quant.uniform<i8:f32, 0.125:3>>
  %1 = "tfl.add"(%0, %b) <{fused_activation_function = "NONE"}> : (tensor<2x3x!quant.uniform<i8:f32, 0.125:3>>, tensor<2x3x!quant.uniform<i8:f32, 0.125:3>>) -> tensor<2x3x!quant.uniform<i8:f32, 0.125:3>>
  return %1 : tensor<2x3x!quant.uniform<i8:f32, 0.125:3>>
}

// CHECK-LABEL: func.func @negative_int16_sum_by_shifts(
// CHECK:         tfl.tile
func.func @negative_int16_sum_by_shifts(%a: tensor<2x1x!quant.uniform<i16:f32, 0.125>>, %b: tensor<2x3x!quant.uniform<i16:f32, 0.125>>) -> tensor<2x3x!quant.uniform<i16:f32, 0.125>> {
  %m = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tfl.tile"(%a, %m) : (tensor<2x1x!quant.uniform<i16:f32, 0.125>>, tensor<2xi32>) -> tensor<2x3x!quant.uniform<i16:f32, 0.125>>
  %1 = "tfl.add"(%0, %b) <{fused_activation_function = "NONE"}> : (tensor<2x3x!quant.uniform<i16:f32, 0.125>>, tensor<2x3x!quant.uniform<i16:f32, 0.125>>) -> tensor<2x3x!quant.uniform<i16:f32, 0.125>>
  return %1 : tensor<2x3x!quant.uniform<i16:f32, 0.125>>
}
