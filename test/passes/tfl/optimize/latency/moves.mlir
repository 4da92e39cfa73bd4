// RUN: edgeir-opt %s -p 'tfl-reduce-latency' --verify-numerics | filecheck %s

// CHECK-LABEL: @two_transposes(
// CHECK: tfl.transpose
// CHECK-NOT: tfl.transpose
// CHECK: return
func.func @two_transposes(%0: tensor<1x4x6x8xf32>) -> tensor<2x2x6x8xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.transpose"(%0, %1) : (tensor<1x4x6x8xf32>, tensor<4xi32>) -> tensor<1x8x4x6xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[8, 2, 2, 6]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<1x8x4x6xf32>, tensor<4xi32>) -> tensor<8x2x2x6xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[2, 1, 3, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %6 = "tfl.transpose"(%4, %5) : (tensor<8x2x2x6xf32>, tensor<4xi32>) -> tensor<2x2x6x8xf32>
  func.return %6 : tensor<2x2x6x8xf32>
}

// CHECK-LABEL: @uneven_reshape(
// CHECK: tfl.transpose
// CHECK: tfl.transpose
func.func @uneven_reshape(%0: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.transpose"(%0, %1) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.transpose"(%4, %5) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  func.return %6 : tensor<3x2xf32>
}

// CHECK-LABEL: @broadcast(
// CHECK-NOT: tfl.broadcast_to
// CHECK: tfl.mul
func.func @broadcast(%0: tensor<4x1x16xf32>) -> tensor<2x4x3x16xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 4, 3, 16]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.broadcast_to"(%0, %1) : (tensor<4x1x16xf32>, tensor<4xi32>) -> tensor<2x4x3x16xf32>
  func.return %2 : tensor<2x4x3x16xf32>
}

// CHECK-LABEL: @broadcast_integers(
// CHECK: tfl.broadcast_to
func.func @broadcast_integers(%0: tensor<4x1x16xi32>) -> tensor<2x4x3x16xi32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 4, 3, 16]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.broadcast_to"(%0, %1) : (tensor<4x1x16xi32>, tensor<4xi32>) -> tensor<2x4x3x16xi32>
  func.return %2 : tensor<2x4x3x16xi32>
}

// CHECK-LABEL: @mask(
// CHECK: tfl.select_v2{{.*}}tensor<1x16xf32>
// CHECK: tfl.mul
func.func @mask(%0: tensor<1x16xi1>) -> tensor<4x10x16xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<true> : tensor<10x1xi1>}> : () -> tensor<10x1xi1>
  %2 = tfl.logical_and(%1, %0) : (tensor<10x1xi1>, tensor<1x16xi1>) -> tensor<10x16xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<[4, 10, 16]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %4 = "tfl.broadcast_to"(%2, %3) : (tensor<10x16xi1>, tensor<3xi32>) -> tensor<4x10x16xi1>
  %5 = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %6 = "tfl.pseudo_const"() <{value = dense<-9.0> : tensor<f32>}> : () -> tensor<f32>
  %7 = "tfl.select_v2"(%4, %5, %6) : (tensor<4x10x16xi1>, tensor<f32>, tensor<f32>) -> tensor<4x10x16xf32>
  func.return %7 : tensor<4x10x16xf32>
}

// CHECK-LABEL: @mask_chooses_tensors(
// CHECK: tfl.broadcast_to
func.func @mask_chooses_tensors(%0: tensor<1x16xi1>, %1: tensor<4x10x16xf32>) -> tensor<4x10x16xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<true> : tensor<10x1xi1>}> : () -> tensor<10x1xi1>
  %3 = tfl.logical_and(%2, %0) : (tensor<10x1xi1>, tensor<1x16xi1>) -> tensor<10x16xi1>
  %4 = "tfl.pseudo_const"() <{value = dense<[4, 10, 16]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.broadcast_to"(%3, %4) : (tensor<10x16xi1>, tensor<3xi32>) -> tensor<4x10x16xi1>
  %6 = "tfl.pseudo_const"() <{value = dense<-9.0> : tensor<f32>}> : () -> tensor<f32>
  %7 = "tfl.select_v2"(%5, %1, %6) : (tensor<4x10x16xi1>, tensor<4x10x16xf32>, tensor<f32>) -> tensor<4x10x16xf32>
  func.return %7 : tensor<4x10x16xf32>
}

// CHECK-LABEL: @constant_mask(
// CHECK-NOT: tfl.select_v2
// CHECK: return
func.func @constant_mask(%0: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[true, false, false, false], [true, true, false, false], [true, true, true, false], [true, true, true, true]]> : tensor<4x4xi1>}> : () -> tensor<4x4xi1>
  %2 = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tfl.pseudo_const"() <{value = dense<-9.0> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.select_v2"(%1, %2, %3) : (tensor<4x4xi1>, tensor<f32>, tensor<f32>) -> tensor<4x4xf32>
  %5 = tfl.add %0, %4 {fused_activation_function = "NONE"} : tensor<4x4xf32>
  func.return %5 : tensor<4x4xf32>
}

// CHECK-LABEL: @float16_weights(
// CHECK: tfl.dequantize
func.func @float16_weights(%0: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[-4.0, -2.0, 3.0, -2.0]> : tensor<4xf16>}> : () -> tensor<4xf16>
  %2 = "tfl.dequantize"(%1) : (tensor<4xf16>) -> tensor<4xf32>
  %3 = tfl.add(%0, %2) <{fused_activation_function = "NONE"}> : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  func.return %3 : tensor<4x4xf32>
}
