// RUN: edgeir-opt %s -p tfl-to-tosa --verify-numerics | filecheck %s

!a = !quant.uniform<i8:f32, 0.02:-3>
!b = !quant.uniform<i8:f32, 0.03:5>
!u = !quant.uniform<u8:f32, 0.02:120>
!v = !quant.uniform<u8:f32, 0.05:100>
!w = !quant.uniform<i8:f32, 0.01>
!one = !quant.uniform<i8:f32, 1.0>
!half = !quant.uniform<i8:f32, 0.5>
!sum = !quant.uniform<i32:f32, 0.0002>
!s = !quant.uniform<i16:f32, 0.0002>
!t = !quant.uniform<i16:f32, 0.0003>

// Padding is explicit, and the activation is an op of its own.
// CHECK-LABEL: func.func @conv(
// CHECK:         tosa.conv2d
// CHECK-SAME:    pad = array<i64: 0, 1, 0, 1>
// CHECK:         tosa.clamp
func.func @conv(%x: tensor<1x4x4x2xf32>, %y: tensor<3x3x3x2xf32>, %z: tensor<3xf32>) -> tensor<1x2x2x3xf32> {
  %0 = "tfl.conv_2d"(%x, %y, %z) <{fused_activation_function = "RELU6", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x4x4x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>) -> tensor<1x2x2x3xf32>
  return %0 : tensor<1x2x2x3xf32>
}

// No window sees the last row and column, which TOSA forbids.
// CHECK-LABEL: func.func @remainder(
// CHECK:         tosa.slice
// CHECK-SAME:    -> tensor<1x3x3x2x
// CHECK:         tosa.conv2d
// CHECK:         tosa.rescale
// CHECK-SAME:    DOUBLE_ROUND
func.func @remainder(%x: tensor<1x4x4x2x!a>) -> tensor<1x1x1x3x!b> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x3x3x2x!w>, value = dense<5> : tensor<3x3x3x2xi8>}> : () -> tensor<3x3x3x2x!w>
  %c2 = "tfl.pseudo_qconst"() <{qtype = tensor<3x!sum>, value = dense<100> : tensor<3xi32>}> : () -> tensor<3x!sum>
  %0 = "tfl.conv_2d"(%x, %c1, %c2) <{padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x4x4x2x!a>, tensor<3x3x3x2x!w>, tensor<3x!sum>) -> tensor<1x1x1x3x!b>
  return %0 : tensor<1x1x1x3x!b>
}

// CHECK-LABEL: func.func @groups(
// CHECK:         tosa.conv2d
// CHECK:         tosa.conv2d
// CHECK:         tosa.concat
func.func @groups(%x: tensor<1x2x2x4xf32>, %y: tensor<6x1x1x2xf32>, %z: tensor<6xf32>) -> tensor<1x2x2x6xf32> {
  %0 = "tfl.conv_2d"(%x, %y, %z) <{padding = "VALID"}> : (tensor<1x2x2x4xf32>, tensor<6x1x1x2xf32>, tensor<6xf32>) -> tensor<1x2x2x6xf32>
  return %0 : tensor<1x2x2x6xf32>
}

// CHECK-LABEL: func.func @one_input_to_a_group(
// CHECK-NOT:     tosa.conv2d
// CHECK:         tosa.depthwise_conv2d
func.func @one_input_to_a_group(%x: tensor<1x2x2x3xf32>, %y: tensor<6x2x2x1xf32>, %z: tensor<6xf32>) -> tensor<1x1x1x6xf32> {
  %0 = "tfl.conv_2d"(%x, %y, %z) <{padding = "VALID"}> : (tensor<1x2x2x3xf32>, tensor<6x2x2x1xf32>, tensor<6xf32>) -> tensor<1x1x1x6xf32>
  return %0 : tensor<1x1x1x6xf32>
}

// Unsigned bytes become signed for the layer.
// CHECK-LABEL: func.func @depthwise(
// CHECK:         tosa.bitwise_xor
// CHECK:         tosa.depthwise_conv2d
// CHECK:         tosa.rescale
// CHECK:         tosa.bitwise_xor
func.func @depthwise(%x: tensor<1x3x3x2x!u>) -> tensor<1x3x3x4x!v> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<1x2x2x4x!u>, value = dense<130> : tensor<1x2x2x4xui8>}> : () -> tensor<1x2x2x4x!u>
  %c2 = "tfl.pseudo_qconst"() <{qtype = tensor<4x!sum>, value = dense<7> : tensor<4xi32>}> : () -> tensor<4x!sum>
  %0 = "tfl.depthwise_conv_2d"(%x, %c1, %c2) <{depth_multiplier = 2 : i32, padding = "SAME"}> : (tensor<1x3x3x2x!u>, tensor<1x2x2x4x!u>, tensor<4x!sum>) -> tensor<1x3x3x4x!v>
  return %0 : tensor<1x3x3x4x!v>
}

// CHECK-LABEL: func.func @sixteen_bits(
// CHECK:         tosa.conv2d
// CHECK-SAME:    xi48>
// CHECK:         tosa.rescale
// CHECK-SAME:    scale32 = false
func.func @sixteen_bits(%x: tensor<1x2x2x2x!s>) -> tensor<1x2x2x3x!t> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x1x1x2x!w>, value = dense<50> : tensor<3x1x1x2xi8>}> : () -> tensor<3x1x1x2x!w>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.conv_2d"(%x, %c1, %none) <{padding = "VALID"}> : (tensor<1x2x2x2x!s>, tensor<3x1x1x2x!w>, none) -> tensor<1x2x2x3x!t>
  return %0 : tensor<1x2x2x3x!t>
}

// CHECK-LABEL: func.func @volume(
// CHECK:         tosa.conv3d
func.func @volume(%x: tensor<1x2x3x3x2xf32>, %y: tensor<2x2x2x2x3xf32>) -> tensor<1x1x2x2x3xf32> {
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.conv_3d"(%x, %y, %none) <{padding = "VALID"}> : (tensor<1x2x3x3x2xf32>, tensor<2x2x2x2x3xf32>, none) -> tensor<1x1x2x2x3xf32>
  return %0 : tensor<1x1x2x2x3xf32>
}

// CHECK-LABEL: func.func @transposed(
// CHECK:         tosa.transpose_conv2d
// CHECK-SAME:    out_pad = array<i64: 0, -1, 0, -1>
func.func @transposed(%x: tensor<3x3x3x2xf32>, %y: tensor<1x2x2x2xf32>) -> tensor<1x4x4x3xf32> {
  %c0 = arith.constant dense<[1, 4, 4, 3]> : tensor<4xi32>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.transpose_conv"(%c0, %x, %y, %none) <{padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<4xi32>, tensor<3x3x3x2xf32>, tensor<1x2x2x2xf32>, none) -> tensor<1x4x4x3xf32>
  return %0 : tensor<1x4x4x3xf32>
}

// CHECK-LABEL: func.func @transposed_volume(
// CHECK:         tosa.reverse
// CHECK:         tosa.conv3d
func.func @transposed_volume(%x: tensor<2x2x2x3x2xf32>, %y: tensor<1x1x2x2x2xf32>) -> tensor<1x2x4x4x3xf32> {
  %c0 = arith.constant dense<[1, 2, 4, 4, 3]> : tensor<5xi32>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.conv_3d_transpose"(%c0, %x, %y, %none) <{padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<5xi32>, tensor<2x2x2x3x2xf32>, tensor<1x1x2x2x2xf32>, none) -> tensor<1x2x4x4x3xf32>
  return %0 : tensor<1x2x4x4x3xf32>
}

// A dense layer rounds once. The last bit of 2 ** 30 + 1 takes its ties away from zero.
// CHECK-LABEL: func.func @dense_with_ties(
// CHECK:         tosa.conv2d
// CHECK:         dense<1073741825>
// CHECK:         tosa.rescale
// CHECK-SAME:    SINGLE_ROUND
func.func @dense_with_ties(%x: tensor<2x4x!half>) -> tensor<2x3x!one> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x4x!half>, value = dense<1> : tensor<3x4xi8>}> : () -> tensor<3x4x!half>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.fully_connected"(%x, %c1, %none) : (tensor<2x4x!half>, tensor<3x4x!half>, none) -> tensor<2x3x!one>
  return %0 : tensor<2x3x!one>
}

// No multiplier of 31 bits serves all 65,536 results.
// CHECK-LABEL: func.func @dense_of_16_bits(
// CHECK:         tosa.conv2d
// CHECK:         tosa.abs
// CHECK:         tosa.select
func.func @dense_of_16_bits(%x: tensor<2x4x!s>) -> tensor<2x3x!t> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x4x!w>, value = dense<90> : tensor<3x4xi8>}> : () -> tensor<3x4x!w>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.fully_connected"(%x, %c1, %none) : (tensor<2x4x!s>, tensor<3x4x!w>, none) -> tensor<2x3x!t>
  return %0 : tensor<2x3x!t>
}

// CHECK-LABEL: func.func @shared_matrix(
// CHECK-NOT:     tosa.tile
// CHECK:         tosa.matmul
// CHECK-SAME:    (tensor<1x6x4xf32>, tensor<1x4x5xf32>,
func.func @shared_matrix(%x: tensor<2x3x4xf32>, %y: tensor<5x4xf32>) -> tensor<2x3x5xf32> {
  %0 = "tfl.batch_matmul"(%x, %y) <{adj_y = true}> : (tensor<2x3x4xf32>, tensor<5x4xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func.func @broadcast_batches(
// CHECK:         tosa.tile
// CHECK:         tosa.matmul
// CHECK:         tosa.rescale
func.func @broadcast_batches(%x: tensor<1x3x4x!a>, %y: tensor<2x4x5x!a>) -> tensor<2x3x5x!b> {
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<1x3x4x!a>, tensor<2x4x5x!a>) -> tensor<2x3x5x!b>
  return %0 : tensor<2x3x5x!b>
}

// CHECK-LABEL: func.func @average(
// CHECK:         tosa.avg_pool2d
// CHECK-NOT:     tosa.rescale
// CHECK:         return
func.func @average(%x: tensor<1x3x3x2x!a>) -> tensor<1x2x2x2x!a> {
  %0 = "tfl.average_pool_2d"(%x) <{filter_height = 2 : i32, filter_width = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x3x3x2x!a>) -> tensor<1x2x2x2x!a>
  return %0 : tensor<1x2x2x2x!a>
}

// CHECK-LABEL: func.func @maximum(
// CHECK:         tosa.max_pool2d
func.func @maximum(%x: tensor<1x3x3x2xf32>) -> tensor<1x1x1x2xf32> {
  %0 = "tfl.max_pool_2d"(%x) <{filter_height = 2 : i32, filter_width = 2 : i32, padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x3x3x2xf32>) -> tensor<1x1x1x2xf32>
  return %0 : tensor<1x1x1x2xf32>
}

// CHECK-LABEL: func.func @nearest(
// CHECK:         tosa.resize
// CHECK-SAME:    NEAREST_NEIGHBOR
func.func @nearest(%x: tensor<1x2x3x2xf32>) -> tensor<1x4x6x2xf32> {
  %c1 = arith.constant dense<[4, 6]> : tensor<2xi32>
  %0 = "tfl.resize_nearest_neighbor"(%x, %c1) : (tensor<1x2x3x2xf32>, tensor<2xi32>) -> tensor<1x4x6x2xf32>
  return %0 : tensor<1x4x6x2xf32>
}

// TOSA shrinks by less than 16 times.
// CHECK-LABEL: func.func @far_smaller(
// CHECK-NOT:     tosa.resize
// CHECK:         tosa.gather
func.func @far_smaller(%x: tensor<1x40x1x2xf32>) -> tensor<1x2x1x2xf32> {
  %c1 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %0 = "tfl.resize_nearest_neighbor"(%x, %c1) : (tensor<1x40x1x2xf32>, tensor<2xi32>) -> tensor<1x2x1x2xf32>
  return %0 : tensor<1x2x1x2xf32>
}

// CHECK-LABEL: func.func @bilinear(
// CHECK:         tosa.resize
// CHECK-SAME:    BILINEAR
// CHECK:         tosa.rescale
func.func @bilinear(%x: tensor<1x2x3x2x!a>) -> tensor<1x5x6x2x!a> {
  %c1 = arith.constant dense<[5, 6]> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %c1) <{half_pixel_centers = true}> : (tensor<1x2x3x2x!a>, tensor<2xi32>) -> tensor<1x5x6x2x!a>
  return %0 : tensor<1x5x6x2x!a>
}

// LiteRT interpolates unsigned bytes in floats.
// CHECK-LABEL: func.func @bilinear_unsigned(
// CHECK-NOT:     tosa.resize
// CHECK:         tosa.floor
func.func @bilinear_unsigned(%x: tensor<1x2x3x2x!u>) -> tensor<1x5x6x2x!u> {
  %c1 = arith.constant dense<[5, 6]> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %c1) : (tensor<1x2x3x2x!u>, tensor<2xi32>) -> tensor<1x5x6x2x!u>
  return %0 : tensor<1x5x6x2x!u>
}

// Between two layers, unsigned bytes stay signed.
// CHECK-LABEL: func.func @two_layers(
// CHECK:         tosa.max_pool2d
// CHECK-NOT:     tosa.bitwise_xor
// CHECK:         tosa.max_pool2d
func.func @two_layers(%x: tensor<1x3x3x2x!u>) -> tensor<1x1x1x2x!u> {
  %0 = "tfl.max_pool_2d"(%x) <{filter_height = 2 : i32, filter_width = 2 : i32, padding = "VALID"}> : (tensor<1x3x3x2x!u>) -> tensor<1x2x2x2x!u>
  %1 = "tfl.max_pool_2d"(%0) <{filter_height = 2 : i32, filter_width = 2 : i32, padding = "VALID"}> : (tensor<1x2x2x2x!u>) -> tensor<1x1x1x2x!u>
  return %1 : tensor<1x1x1x2x!u>
}

// CHECK-LABEL: func.func @other_masks(
// CHECK:         tosa.bitwise_xor
// CHECK:         tosa.bitwise_xor
func.func @other_masks(%x: tensor<3xi8>) -> tensor<3xi8> {
  %one = arith.constant dense<1> : tensor<1xi8>
  %two = arith.constant dense<2> : tensor<1xi8>
  %0 = "tfl.bitwise_xor"(%x, %one) : (tensor<3xi8>, tensor<1xi8>) -> tensor<3xi8>
  %1 = "tfl.bitwise_xor"(%0, %two) : (tensor<3xi8>, tensor<1xi8>) -> tensor<3xi8>
  return %1 : tensor<3xi8>
}
