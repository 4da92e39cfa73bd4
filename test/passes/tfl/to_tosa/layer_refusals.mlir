// RUN: edgeir-opt %s --split-input-file -p tfl-to-tosa --verify-diagnostics

!a = !quant.uniform<i8:f32, 0.02:-3>
!b = !quant.uniform<i8:f32, 0.03:5>
!w = !quant.uniform<i8:f32, 0.01>

func.func @no_depth() -> tensor<2x3x!b> {
  %c0 = "tfl.pseudo_qconst"() <{qtype = tensor<2x0x!a>, value = dense<> : tensor<2x0xi8>}> : () -> tensor<2x0x!a>
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x0x!w>, value = dense<> : tensor<3x0xi8>}> : () -> tensor<3x0x!w>
  %none = "tfl.no_value"() <{value}> : () -> none
  // expected-error @+1 {{TOSA has no empty tensors}}
  %0 = "tfl.fully_connected"(%c0, %c1, %none) <{keep_num_dims = true}> : (tensor<2x0x!a>, tensor<3x0x!w>, none) -> tensor<2x3x!b>
  return %0 : tensor<2x3x!b>
}

// -----

!w = !quant.uniform<i8:f32, 0.01>

func.func @hybrid(%x: tensor<2x4xf32>) -> tensor<2x3xf32> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x4x!w>, value = dense<1> : tensor<3x4xi8>}> : () -> tensor<3x4x!w>
  %none = "tfl.no_value"() <{value}> : () -> none
  // expected-error @+1 {{it is hybrid}}
  %0 = "tfl.fully_connected"(%x, %c1, %none) : (tensor<2x4xf32>, tensor<3x4x!w>, none) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-3>
!b = !quant.uniform<i8:f32, 0.03:5>
!w = !quant.uniform<i8:f32, 0.01>
!sum = !quant.uniform<i32:f32, 0.0002>

func.func @computed_bias(%x: tensor<2x4x!a>, %y: tensor<3x!sum>) -> tensor<2x3x!b> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x4x!w>, value = dense<1> : tensor<3x4xi8>}> : () -> tensor<3x4x!w>
  // expected-error @+1 {{its bias is not constant}}
  %0 = "tfl.fully_connected"(%x, %c1, %y) : (tensor<2x4x!a>, tensor<3x4x!w>, tensor<3x!sum>) -> tensor<2x3x!b>
  return %0 : tensor<2x3x!b>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-3>
!b = !quant.uniform<i8:f32, 0.03:5>
!w = !quant.uniform<i8:f32, 0.01>
!sum = !quant.uniform<i32:f32, 0.0002>

func.func @vast_bias(%x: tensor<1x1x1x2x!a>) -> tensor<1x1x1x3x!b> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x1x1x2x!w>, value = dense<1> : tensor<3x1x1x2xi8>}> : () -> tensor<3x1x1x2x!w>
  %c2 = "tfl.pseudo_qconst"() <{qtype = tensor<3x!sum>, value = dense<2147483600> : tensor<3xi32>}> : () -> tensor<3x!sum>
  // expected-error @+1 {{its sums could overflow 32 bits}}
  %0 = "tfl.conv_2d"(%x, %c1, %c2) <{padding = "VALID"}> : (tensor<1x1x1x2x!a>, tensor<3x1x1x2x!w>, tensor<3x!sum>) -> tensor<1x1x1x3x!b>
  return %0 : tensor<1x1x1x3x!b>
}

// -----

!one = !quant.uniform<i8:f32, 1.0>
!by98 = !quant.uniform<i8:f32, 98.0>

func.func @one_in_98(%x: tensor<2x4x!one>) -> tensor<2x3x!by98> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x4x!one>, value = dense<100> : tensor<3x4xi8>}> : () -> tensor<3x4x!one>
  %none = "tfl.no_value"() <{value}> : () -> none
  // expected-error @+1 {{ties round both ways in doubles}}
  %0 = "tfl.fully_connected"(%x, %c1, %none) : (tensor<2x4x!one>, tensor<3x4x!one>, none) -> tensor<2x3x!by98>
  return %0 : tensor<2x3x!by98>
}

// -----

!s = !quant.uniform<i16:f32, 0.0002>
!t = !quant.uniform<i16:f32, 0.0003>

func.func @wide_weights(%x: tensor<2x4x!s>) -> tensor<2x3x!t> {
  %c1 = "tfl.pseudo_qconst"() <{qtype = tensor<3x4x!s>, value = dense<1> : tensor<3x4xi16>}> : () -> tensor<3x4x!s>
  %none = "tfl.no_value"() <{value}> : () -> none
  // expected-error @+1 {{TOSA's convolutions take no 16-bit weights}}
  %0 = "tfl.fully_connected"(%x, %c1, %none) : (tensor<2x4x!s>, tensor<3x4x!s>, none) -> tensor<2x3x!t>
  return %0 : tensor<2x3x!t>
}

// -----

!s = !quant.uniform<i16:f32, 0.0002>
!t = !quant.uniform<i16:f32, 0.0003>
!z = !quant.uniform<i16:f32, 0.0002:7>

func.func @wide_zero_point(%x: tensor<2x4x!z>, %y: tensor<4x3x!s>) -> tensor<2x3x!t> {
  // expected-error @+1 {{TOSA has zero points only for 8 bits}}
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<2x4x!z>, tensor<4x3x!s>) -> tensor<2x3x!t>
  return %0 : tensor<2x3x!t>
}

// -----

!s = !quant.uniform<i16:f32, 0.0002>
!ws = !quant.uniform<i16:f32, 1.0E-5>

func.func @steep_product(%x: tensor<2x4096x!s>, %y: tensor<4096x3x!s>) -> tensor<2x3x!ws> {
  // expected-error @+1 {{a rescaled sum could overflow 32 bits}}
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<2x4096x!s>, tensor<4096x3x!s>) -> tensor<2x3x!ws>
  return %0 : tensor<2x3x!ws>
}

// -----

func.func @long_filter(%x: tensor<1x1x9000x1xf32>, %y: tensor<1x1x8193x1xf32>, %z: tensor<1xf32>) -> tensor<1x1x808x1xf32> {
  // expected-error @+1 {{TOSA has no windows or strides above 8192}}
  %0 = "tfl.depthwise_conv_2d"(%x, %y, %z) <{depth_multiplier = 1 : i32, padding = "VALID"}> : (tensor<1x1x9000x1xf32>, tensor<1x1x8193x1xf32>, tensor<1xf32>) -> tensor<1x1x808x1xf32>
  return %0 : tensor<1x1x808x1xf32>
}

// -----

func.func @long_stride(%x: tensor<1x1x1x1xf32>, %y: tensor<1x1x2x1xf32>) -> tensor<1x1x9001x1xf32> {
  %c0 = arith.constant dense<[1, 1, 9001, 1]> : tensor<4xi32>
  %none = "tfl.no_value"() <{value}> : () -> none
  // expected-error @+1 {{TOSA has no windows or strides above 8192}}
  %0 = "tfl.transpose_conv"(%c0, %x, %y, %none) <{padding = "VALID", stride_w = 9000 : i32}> : (tensor<4xi32>, tensor<1x1x1x1xf32>, tensor<1x1x2x1xf32>, none) -> tensor<1x1x9001x1xf32>
  return %0 : tensor<1x1x9001x1xf32>
}

// -----

func.func @wide_dilation(%x: tensor<1x1x1x9001x1xf32>, %y: tensor<1x1x2x1x1xf32>) -> tensor<1x1x1x1x1xf32> {
  %none = "tfl.no_value"() <{value}> : () -> none
  // expected-error @+1 {{TOSA has no windows or strides above 8192}}
  %0 = "tfl.conv_3d"(%x, %y, %none) <{dilation_w_factor = 9000 : i32, padding = "VALID"}> : (tensor<1x1x1x9001x1xf32>, tensor<1x1x2x1x1xf32>, none) -> tensor<1x1x1x1x1xf32>
  return %0 : tensor<1x1x1x1x1xf32>
}

// -----

func.func @sparse_result(%x: tensor<1x1x1x1xf32>, %y: tensor<1x1x2x1xf32>) -> tensor<1x1x9001x1xf32> {
  %c0 = arith.constant dense<[1, 1, 9001, 1]> : tensor<4xi32>
  %none = "tfl.no_value"() <{value}> : () -> none
  // expected-error @+1 {{its result is far larger than its input}}
  %0 = "tfl.transpose_conv"(%c0, %x, %y, %none) <{padding = "VALID"}> : (tensor<4xi32>, tensor<1x1x1x1xf32>, tensor<1x1x2x1xf32>, none) -> tensor<1x1x9001x1xf32>
  return %0 : tensor<1x1x9001x1xf32>
}

// -----

!s = !quant.uniform<i16:f32, 0.0002>

func.func @large_mean(%x: tensor<1x129x128x1x!s>) -> tensor<1x1x1x1x!s> {
  // expected-error @+1 {{TOSA rounds a mean of over 16384 elements otherwise}}
  %0 = "tfl.average_pool_2d"(%x) <{filter_height = 129 : i32, filter_width = 128 : i32, padding = "VALID"}> : (tensor<1x129x128x1x!s>) -> tensor<1x1x1x1x!s>
  return %0 : tensor<1x1x1x1x!s>
}

// -----

func.func @wide_pixels(%x: tensor<1x2x2x1xi32>) -> tensor<1x3x3x1xi32> {
  %c1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  // expected-error @+1 {{an input of int32}}
  %0 = "tfl.resize_bilinear"(%x, %c1) : (tensor<1x2x2x1xi32>, tensor<2xi32>) -> tensor<1x3x3x1xi32>
  return %0 : tensor<1x3x3x1xi32>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-3>
!big = !quant.uniform<i8:f32, 1.0E+8>

func.func @steep_mul(%x: tensor<3x!big>, %y: tensor<3x!big>) -> tensor<3x!a> {
  // expected-error @+1 {{its scales are 2 ** 30 times apart, or more}}
  %0 = "tfl.mul"(%x, %y) : (tensor<3x!big>, tensor<3x!big>) -> tensor<3x!a>
  return %0 : tensor<3x!a>
}

// -----

!t = !quant.uniform<i16:f32, 0.0003>
!far = !quant.uniform<i16:f32, 0.1:-32768>

func.func @wide_product(%x: tensor<3x!far>, %y: tensor<3x!far>) -> tensor<3x!t> {
  // expected-error @+1 {{a product could overflow 32 bits}}
  %0 = "tfl.mul"(%x, %y) : (tensor<3x!far>, tensor<3x!far>) -> tensor<3x!t>
  return %0 : tensor<3x!t>
}

// -----

!s = !quant.uniform<i16:f32, 0.0002>
!t = !quant.uniform<i16:f32, 0.0003>

func.func @wide_squares(%x: tensor<3x!s>, %y: tensor<3x!s>) -> tensor<3x!t> {
  // expected-error @+1 {{it has no kernel to be equal to}}
  %0 = "tfl.squared_difference"(%x, %y) : (tensor<3x!s>, tensor<3x!s>) -> tensor<3x!t>
  return %0 : tensor<3x!t>
}

// -----

!axis = !quant.uniform<i8:f32:0, {0.1, 0.2}>

func.func @add_by_channel(%x: tensor<2x!axis>, %y: tensor<2x!axis>) -> tensor<2x!axis> {
  // expected-error @+1 {{it has no kernel to be equal to}}
  %0 = "tfl.add"(%x, %y) : (tensor<2x!axis>, tensor<2x!axis>) -> tensor<2x!axis>
  return %0 : tensor<2x!axis>
}

// -----

!s = !quant.uniform<i16:f32, 0.0002>
!t = !quant.uniform<i16:f32, 0.0003>

func.func @long_mean(%x: tensor<70000x!s>) -> tensor<!t> {
  %c1 = arith.constant dense<0> : tensor<1xi32>
  // expected-error @+1 {{its sums could overflow 32 bits}}
  %0 = "tfl.mean"(%x, %c1) : (tensor<70000x!s>, tensor<1xi32>) -> tensor<!t>
  return %0 : tensor<!t>
}

// -----

!s = !quant.uniform<i16:f32, 0.0002>
!frac = !quant.uniform<i16:f32, 3.0517578125E-5>

func.func @long_softmax(%x: tensor<70000x!s>) -> tensor<70000x!frac> {
  // expected-error @+1 {{its sums could overflow 32 bits}}
  %0 = "tfl.softmax"(%x) <{beta = 1.0 : f32}> : (tensor<70000x!s>) -> tensor<70000x!frac>
  return %0 : tensor<70000x!frac>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-3>
!unit = !quant.uniform<i8:f32, 0.0078125>

func.func @long_norm(%x: tensor<200000x!a>) -> tensor<200000x!unit> {
  // expected-error @+1 {{its sums could overflow 32 bits}}
  %0 = "tfl.l2_normalization"(%x) : (tensor<200000x!a>) -> tensor<200000x!unit>
  return %0 : tensor<200000x!unit>
}

// -----

!s = !quant.uniform<i16:f32, 0.0002>
!t = !quant.uniform<i16:f32, 0.0003>

func.func @tanh_on_another_scale(%x: tensor<3x!s>) -> tensor<3x!t> {
  // expected-error @+1 {{a 16-bit result needs a scale of 2 ** -15}}
  %0 = "tfl.tanh"(%x) : (tensor<3x!s>) -> tensor<3x!t>
  return %0 : tensor<3x!t>
}

// -----

!u = !quant.uniform<u8:f32, 0.02:120>
!v = !quant.uniform<u8:f32, 0.05:100>

func.func @clamped_pieces(%x: tensor<2x!u>, %y: tensor<3x!v>) -> tensor<5x!v> {
  // expected-error @+1 {{LiteRT defines no fused activation for it}}
  %0 = "tfl.concatenation"(%x, %y) <{axis = 0 : i32, fused_activation_function = "RELU"}> : (tensor<2x!u>, tensor<3x!v>) -> tensor<5x!v>
  return %0 : tensor<5x!v>
}

// -----

!axis = !quant.uniform<i8:f32:0, {0.1, 0.2}>

func.func @quantize_by_channel(%x: tensor<2xf32>) -> tensor<2x!axis> {
  // expected-error @+1 {{its result has a scale for each channel}}
  %0 = "tfl.quantize"(%x) <{qtype = tensor<2x!axis>}> : (tensor<2xf32>) -> tensor<2x!axis>
  return %0 : tensor<2x!axis>
}

// -----

!tiny = !quant.uniform<i8:f32, 1.0E-35>

func.func @tiny_scale(%x: tensor<2xf32>) -> tensor<2x!tiny> {
  // expected-error @+1 {{its scale is extreme}}
  %0 = "tfl.quantize"(%x) <{qtype = tensor<2x!tiny>}> : (tensor<2xf32>) -> tensor<2x!tiny>
  return %0 : tensor<2x!tiny>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-3>
!z = !quant.uniform<i16:f32, 0.0002:7>

func.func @requantize_to_wide_zero_point(%x: tensor<2x!a>) -> tensor<2x!z> {
  // expected-error @+1 {{TOSA has zero points only for 8 bits}}
  %0 = "tfl.quantize"(%x) <{qtype = tensor<2x!z>}> : (tensor<2x!a>) -> tensor<2x!z>
  return %0 : tensor<2x!z>
}

// -----

!sum = !quant.uniform<i32:f32, 0.0002>

func.func @dequantize_sums(%x: tensor<2x!sum>) -> tensor<2xf32> {
  // expected-error @+1 {{its input has more than 16 bits}}
  %0 = "tfl.dequantize"(%x) : (tensor<2x!sum>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-3>
!b = !quant.uniform<i8:f32, 0.03:5>
!w = !quant.uniform<i8:f32, 0.01>
!sum = !quant.uniform<i32:f32, 0.0002>
!cell = !quant.uniform<i16:f32, 2.44140625E-4>

func.func @state_as_argument(%x: tensor<1x2x!b>, %y: tensor<1x2x!a>) -> tensor<1x2x!a> {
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
  %c19 = "tfl.pseudo_qconst"() <{qtype = tensor<1x2x!cell>, value = dense<0> : tensor<1x2xi16>}> : () -> tensor<1x2x!cell>
  // expected-error @+1 {{its state is not a variable tensor of its own}}
  %0 = "tfl.lstm"(%x, %none, %c2, %c3, %c4, %none, %c6, %c7, %c8, %none, %none, %none, %none, %c13, %c14, %c15, %none, %none, %y, %c19, %none, %none, %none, %none) <{effective_hidden_scale_intermediate = tensor<0x!a>, input_to_cell_intermediate = tensor<0xf32>, input_to_forget_intermediate = tensor<0xf32>, input_to_input_intermediate = tensor<0xf32>, input_to_output_intermediate = tensor<0xf32>, kernel_type = #tfl<lstm_kernel_type_attr FULL>}> : (tensor<1x2x!b>, none, tensor<2x2x!w>, tensor<2x2x!w>, tensor<2x2x!w>, none, tensor<2x2x!w>, tensor<2x2x!w>, tensor<2x2x!w>, none, none, none, none, tensor<2x!sum>, tensor<2x!sum>, tensor<2x!sum>, none, none, tensor<1x2x!a>, tensor<1x2x!cell>, none, none, none, none) -> tensor<1x2x!a>
  return %0 : tensor<1x2x!a>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-3>
!b = !quant.uniform<i8:f32, 0.03:5>
!w = !quant.uniform<i8:f32, 0.01>
!s = !quant.uniform<i16:f32, 0.0002>
!ws = !quant.uniform<i16:f32, 1.0E-5>

func.func @computed_weights(%x: tensor<1x2x!a>, %y: tensor<2x2x!w>) -> tensor<1x2x!b> {
  %c2 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x!ws>, value = dense<9000> : tensor<2x3xi16>}> : () -> tensor<2x3x!ws>
  %none = "tfl.no_value"() <{value}> : () -> none
  %c4 = "tfl.pseudo_qconst"() <{qtype = tensor<1x6x!s>, value = dense<0> : tensor<1x6xi16>}> : () -> tensor<1x6x!s>
  // expected-error @+1 {{its weights are not constant}}
  %0 = "tfl.svdf"(%x, %y, %c2, %none, %c4) <{fused_activation_function = "RELU", rank = 1 : i32}> : (tensor<1x2x!a>, tensor<2x2x!w>, tensor<2x3x!ws>, none, tensor<1x6x!s>) -> tensor<1x2x!b>
  return %0 : tensor<1x2x!b>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-3>

func.func @quantized_div(%x: tensor<2x!a>, %y: tensor<2x!a>) -> tensor<2x!a> {
  // expected-error @+1 {{there is no lowering for it on quantised tensors}}
  %0 = "tfl.div"(%x, %y) : (tensor<2x!a>, tensor<2x!a>) -> tensor<2x!a>
  return %0 : tensor<2x!a>
}
