// RUN: edgeir-opt %s -p tfl-to-tosa --verify-numerics | filecheck %s

!a = !quant.uniform<i8:f32, 0.02:-3>
!b = !quant.uniform<i8:f32, 0.03:5>
!u = !quant.uniform<u8:f32, 0.02:120>
!v = !quant.uniform<u8:f32, 0.05:100>
!w = !quant.uniform<i8:f32, 0.01>
!sum = !quant.uniform<i32:f32, 0.0002>
!s = !quant.uniform<i16:f32, 0.0002>
!t = !quant.uniform<i16:f32, 0.0003>
!frac = !quant.uniform<i16:f32, 3.0517578125E-5>
!share = !quant.uniform<i8:f32, 0.00390625:-128>
!unit = !quant.uniform<i8:f32, 0.0078125>
!cell = !quant.uniform<i16:f32, 2.44140625E-4>
!by98 = !quant.uniform<i8:f32, 98.0>
!ws = !quant.uniform<i16:f32, 1.0E-5>

// CHECK-LABEL: func.func @add(
// CHECK:         tosa.rescale
// CHECK:         tosa.add
// CHECK:         tosa.rescale
// CHECK-SAME:    DOUBLE_ROUND
// CHECK:         tosa.clamp
func.func @add(%x: tensor<2x3x!a>, %y: tensor<3x!b>) -> tensor<2x3x!b> {
  %0 = "tfl.add"(%x, %y) <{fused_activation_function = "RELU"}> : (tensor<2x3x!a>, tensor<3x!b>) -> tensor<2x3x!b>
  return %0 : tensor<2x3x!b>
}

// CHECK-LABEL: func.func @squared_difference(
// CHECK:         tosa.sub
// CHECK:         tosa.mul
// CHECK:         tosa.rescale
func.func @squared_difference(%x: tensor<3x!a>, %y: tensor<3x!b>) -> tensor<3x!b> {
  %0 = "tfl.squared_difference"(%x, %y) : (tensor<3x!a>, tensor<3x!b>) -> tensor<3x!b>
  return %0 : tensor<3x!b>
}

// CHECK-LABEL: func.func @mul(
// CHECK:         tosa.mul
// CHECK:         tosa.rescale
func.func @mul(%x: tensor<3x!a>, %y: tensor<3x!b>) -> tensor<3x!b> {
  %0 = "tfl.mul"(%x, %y) : (tensor<3x!a>, tensor<3x!b>) -> tensor<3x!b>
  return %0 : tensor<3x!b>
}

// A rescale by this much would be undefined.
// CHECK-LABEL: func.func @steep_mul(
// CHECK:         tosa.mul
// CHECK-NOT:     tosa.rescale
// CHECK:         tosa.logical_left_shift
// CHECK:         tosa.minimum
func.func @steep_mul(%x: tensor<3x!by98>, %y: tensor<3x!by98>) -> tensor<3x!a> {
  %0 = "tfl.mul"(%x, %y) : (tensor<3x!by98>, tensor<3x!by98>) -> tensor<3x!a>
  return %0 : tensor<3x!a>
}

// CHECK-LABEL: func.func @prelu(
// CHECK:         tosa.select
func.func @prelu(%x: tensor<2x3x!a>) -> tensor<2x3x!b> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x!w>, value = dense<[10, -20, 30]> : tensor<3xi8>}> : () -> tensor<3x!w>
  %0 = "tfl.prelu"(%x, %c1) : (tensor<2x3x!a>, tensor<3x!w>) -> tensor<2x3x!b>
  return %0 : tensor<2x3x!b>
}

// CHECK-LABEL: func.func @less(
// CHECK:         tosa.rescale
// CHECK:         tosa.greater
func.func @less(%x: tensor<3x!a>, %y: tensor<3x!b>) -> tensor<3xi1> {
  %0 = "tfl.less"(%x, %y) : (tensor<3x!a>, tensor<3x!b>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: func.func @mean(
// CHECK:         tosa.reduce_sum
// CHECK:         tosa.rescale
func.func @mean(%x: tensor<2x3x!a>) -> tensor<2x!b> {
  %c1 = arith.constant dense<1> : tensor<1xi32>
  %0 = "tfl.mean"(%x, %c1) : (tensor<2x3x!a>, tensor<1xi32>) -> tensor<2x!b>
  return %0 : tensor<2x!b>
}

// CHECK-LABEL: func.func @table(
// CHECK:         tosa.table
// CHECK-SAME:    tensor<256xi8>
func.func @table(%x: tensor<3x!a>) -> tensor<3x!b> {
  %0 = "tfl.hard_swish"(%x) : (tensor<3x!a>) -> tensor<3x!b>
  return %0 : tensor<3x!b>
}

// CHECK-LABEL: func.func @relu(
// CHECK-NOT:     tosa.table
// CHECK:         tosa.clamp
func.func @relu(%x: tensor<3x!a>) -> tensor<3x!a> {
  %0 = "tfl.relu"(%x) : (tensor<3x!a>) -> tensor<3x!a>
  return %0 : tensor<3x!a>
}

// CHECK-LABEL: func.func @interpolated(
// CHECK:         tosa.table
// CHECK-SAME:    tensor<513xi16>
func.func @interpolated(%x: tensor<3x!s>) -> tensor<3x!t> {
  %0 = "tfl.gelu"(%x) : (tensor<3x!s>) -> tensor<3x!t>
  return %0 : tensor<3x!t>
}

// LiteRT interpolates this in another way than TOSA.
// CHECK-LABEL: func.func @every_value(
// CHECK:         tosa.gather
// CHECK-SAME:    tensor<1x65536x1xi16>
func.func @every_value(%x: tensor<3x!s>) -> tensor<3x!frac> {
  %0 = "tfl.tanh"(%x) : (tensor<3x!s>) -> tensor<3x!frac>
  return %0 : tensor<3x!frac>
}

// Only the piece on another scale needs a table.
// CHECK-LABEL: func.func @concatenation(
// CHECK:         tosa.table
// CHECK-NOT:     tosa.table
// CHECK:         tosa.concat
func.func @concatenation(%x: tensor<2x!u>, %y: tensor<3x!v>) -> tensor<5x!v> {
  %0 = "tfl.concatenation"(%x, %y) <{axis = 0 : i32}> : (tensor<2x!u>, tensor<3x!v>) -> tensor<5x!v>
  return %0 : tensor<5x!v>
}

// CHECK-LABEL: func.func @softmax(
// CHECK:         tosa.gather
// CHECK:         tosa.clz
func.func @softmax(%x: tensor<2x5x!a>) -> tensor<2x5x!share> {
  %0 = "tfl.softmax"(%x) <{beta = 1.0 : f32}> : (tensor<2x5x!a>) -> tensor<2x5x!share>
  return %0 : tensor<2x5x!share>
}

// CHECK-LABEL: func.func @softmax_of_16_bits(
// CHECK:         tosa.table
// CHECK:         tosa.clz
// CHECK:         tosa.table
func.func @softmax_of_16_bits(%x: tensor<2x5x!s>) -> tensor<2x5x!frac> {
  %0 = "tfl.softmax"(%x) <{beta = 1.0 : f32}> : (tensor<2x5x!s>) -> tensor<2x5x!frac>
  return %0 : tensor<2x5x!frac>
}

// CHECK-LABEL: func.func @l2_normalization(
// CHECK:         tosa.reduce_sum
// CHECK:         tosa.clz
func.func @l2_normalization(%x: tensor<2x5x!a>) -> tensor<2x5x!unit> {
  %0 = "tfl.l2_normalization"(%x) : (tensor<2x5x!a>) -> tensor<2x5x!unit>
  return %0 : tensor<2x5x!unit>
}

// CHECK-LABEL: func.func @quantize(
// CHECK:         tosa.gather
// CHECK-SAME:    tensor<1x255x1xf32>
// CHECK:         tosa.greater_equal
func.func @quantize(%x: tensor<3xf32>) -> tensor<3x!a> {
  %0 = "tfl.quantize"(%x) <{qtype = tensor<3x!a>}> : (tensor<3xf32>) -> tensor<3x!a>
  return %0 : tensor<3x!a>
}

// CHECK-LABEL: func.func @requantize(
// CHECK:         tosa.rescale
func.func @requantize(%x: tensor<3x!s>) -> tensor<3x!a> {
  %0 = "tfl.quantize"(%x) <{qtype = tensor<3x!a>}> : (tensor<3x!s>) -> tensor<3x!a>
  return %0 : tensor<3x!a>
}

// CHECK-LABEL: func.func @dequantize(
// CHECK:         tosa.cast
// CHECK:         tosa.sub
// CHECK:         tosa.mul
func.func @dequantize(%x: tensor<3x!a>) -> tensor<3xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<3x!a>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @lstm(
// CHECK:         tosa.variable_read
// CHECK:         tosa.conv2d
// CHECK:         tosa.gather
// CHECK:         tosa.variable_write
func.func @lstm(%x: tensor<1x2x!b>) -> tensor<1x2x!a> {
  %none = "tfl.no_value"() <{value}> : () -> none
  %c2 = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!w>, value = dense<[[90, -40], [7, 120]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!w>
  %c3 = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!w>, value = dense<[[90, -40], [7, 120]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!w>
  %c4 = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!w>, value = dense<[[90, -40], [7, 120]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!w>
  %c6 = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!w>, value = dense<[[90, -40], [7, 120]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!w>
  %c7 = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!w>, value = dense<[[90, -40], [7, 120]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!w>
  %c8 = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!w>, value = dense<[[90, -40], [7, 120]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!w>
  %c13 = "tfl.pseudo_qconst"() <{qtype = tensor<2x!sum>, value = dense<[300, -900]> : tensor<2xi32>}> : () -> tensor<2x!sum>
  %c14 = "tfl.pseudo_qconst"() <{qtype = tensor<2x!sum>, value = dense<[300, -900]> : tensor<2xi32>}> : () -> tensor<2x!sum>
  %c15 = "tfl.pseudo_qconst"() <{qtype = tensor<2x!sum>, value = dense<[300, -900]> : tensor<2xi32>}> : () -> tensor<2x!sum>
  %c18 = "tfl.pseudo_qconst"() <{qtype = tensor<1x2x!a>, value = dense<0> : tensor<1x2xi8>}> : () -> tensor<1x2x!a>
  %c19 = "tfl.pseudo_qconst"() <{qtype = tensor<1x2x!cell>, value = dense<0> : tensor<1x2xi16>}> : () -> tensor<1x2x!cell>
  %0 = "tfl.lstm"(%x, %none, %c2, %c3, %c4, %none, %c6, %c7, %c8, %none, %none, %none, %none, %c13, %c14, %c15, %none, %none, %c18, %c19, %none, %none, %none, %none) <{effective_hidden_scale_intermediate = tensor<0x!a>, input_to_cell_intermediate = tensor<0xf32>, input_to_forget_intermediate = tensor<0xf32>, input_to_input_intermediate = tensor<0xf32>, input_to_output_intermediate = tensor<0xf32>, kernel_type = #tfl<lstm_kernel_type_attr FULL>}> : (tensor<1x2x!b>, none, tensor<2x2x!w>, tensor<2x2x!w>, tensor<2x2x!w>, none, tensor<2x2x!w>, tensor<2x2x!w>, tensor<2x2x!w>, none, none, none, none, tensor<2x!sum>, tensor<2x!sum>, tensor<2x!sum>, none, none, tensor<1x2x!a>, tensor<1x2x!cell>, none, none, none, none) -> tensor<1x2x!a>
  return %0 : tensor<1x2x!a>
}

// CHECK-LABEL: func.func @svdf(
// CHECK:         tosa.variable_read
// CHECK:         tosa.variable_write
func.func @svdf(%x: tensor<1x2x!a>) -> tensor<1x2x!b> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!w>, value = dense<[[90, -40], [7, 120]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!w>
  %c2 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x!ws>, value = dense<9000> : tensor<2x3xi16>}> : () -> tensor<2x3x!ws>
  %none = "tfl.no_value"() <{value}> : () -> none
  %c4 = "tfl.pseudo_qconst"() <{qtype = tensor<1x6x!s>, value = dense<0> : tensor<1x6xi16>}> : () -> tensor<1x6x!s>
  %0 = "tfl.svdf"(%x, %c1, %c2, %none, %c4) <{fused_activation_function = "RELU", rank = 1 : i32}> : (tensor<1x2x!a>, tensor<2x2x!w>, tensor<2x3x!ws>, none, tensor<1x6x!s>) -> tensor<1x2x!b>
  return %0 : tensor<1x2x!b>
}
