// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @layout(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{property 'layout' must be one of "NHWC", "NHCWB16"}}
  %0 = "ethosu.read"(%a) <{scale = 0.5 : f32, zero_point = 0 : i32, layout = "NCHW"}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @rank_of_layout(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{needs its input in NHCWB16, but it has the shape [1, 4, 4, 2]}}
  %0 = "ethosu.write"(%a) <{scale = 0.5 : f32, zero_point = 0 : i32, layout = "NHCWB16"}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @scale(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{property 'scale' must be a positive, finite f32}}
  %0 = "ethosu.read"(%a) <{scale = 0.0 : f32, zero_point = 0 : i32}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @zero_point(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{needs 'zero_point' from -128 to 127, but it is 128}}
  %0 = "ethosu.read"(%a) <{scale = 0.5 : f32, zero_point = 128 : i32}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @floats(%a: tensor<4xf32>) {
  // expected-error @+1 {{needs its input to hold i8 or ui8 or i16 or i32, but it holds f32}}
  %0 = "ethosu.read"(%a) <{scale = 0.5 : f32, zero_point = 0 : i32}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @dynamic(%a: tensor<4x?xi8>) {
  // expected-error @+1 {{needs its input to have positive sizes, all static but for the batch, but it has [4, ?]}}
  %0 = "ethosu.read"(%a) <{scale = 0.5 : f32, zero_point = 0 : i32}> : (tensor<4x?xi8>) -> tensor<4x?xi8>
  return
}

// -----

func.func @brick_width(%a: tensor<1x4x1x4x8xi8>) {
  // expected-error @+1 {{needs its input in NHCWB16, but it has the shape [1, 4, 1, 4, 8]}}
  %0 = "ethosu.convert_to_nhwc"(%a) <{layout = "NHCWB16", channels = 2 : i32}> : (tensor<1x4x1x4x8xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @brick_count(%a: tensor<1x4x2x4x16xi8>) {
  // expected-error @+1 {{cannot find 2 channels in its input}}
  %0 = "ethosu.convert_to_nhwc"(%a) <{layout = "NHCWB16", channels = 2 : i32}> : (tensor<1x4x2x4x16xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @batch(%a: tensor<2x4x4x2xi8>) {
  // expected-error @+1 {{needs a batch of 1, but its input has 2}}
  %0 = "ethosu.convert_to_nhcwb16"(%a) <{layout = "NHCWB16"}> : (tensor<2x4x4x2xi8>) -> tensor<2x4x1x4x16xi8>
  return
}

// -----

func.func @factor(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{needs a factor of 1 or 2, but has 3}}
  %0 = "ethosu.upscale"(%a) <{factor = 3 : i32}> : (tensor<1x4x4x2xi8>) -> tensor<1x12x12x2xi8>
  return
}

// -----

func.func @padding(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{property 'padding' must be an array<i64> of four sizes: top, left, bottom, right}}
  %0 = "ethosu.pad"(%a) <{padding = array<i64: 1, 1>}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @reshape(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{cannot view [1, 4, 4, 2] as [-1, 5]}}
  %0 = "ethosu.reshape"(%a) <{shape = array<i64: -1, 5>}> : (tensor<1x4x4x2xi8>) -> tensor<6x5xi8>
  return
}

// -----

func.func @slice(%a: tensor<4xi8>) {
  // expected-error @+1 {{cannot find a box of [2] at [3] in [4]}}
  %0 = "ethosu.slice"(%a) <{begin = array<i64: 3>, shape = array<i64: 2>}> : (tensor<4xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @identity_rank(%a: tensor<1x1x1x1x1xi8>) {
  // expected-error @+1 {{needs a rank of at most 4, but has 5}}
  %0 = "ethosu.identity"(%a) : (tensor<1x1x1x1x1xi8>) -> tensor<1x1x1x1x1xi8>
  return
}

// -----

func.func @identity_clip(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{cannot clip}}
  %0 = "ethosu.identity"(%a) <{activation = "CLIP"}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @identity_type(%a: tensor<4xi16>) {
  // expected-error @+1 {{needs 'ifm' to hold i8 or ui8, but it holds i16}}
  %0 = "ethosu.identity"(%a) : (tensor<4xi16>) -> tensor<4xi16>
  return
}

// -----

func.func @size(%a: tensor<65537xi8>) {
  // expected-error @+1 {{needs sizes of at most 65536, but 'ifm' has [65537]}}
  %0 = "ethosu.identity"(%a) : (tensor<65537xi8>) -> tensor<65537xi8>
  return
}

// -----

func.func @no_table(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{needs a table exactly when its activation is LUT}}
  %0 = "ethosu.identity"(%a) <{activation = "LUT"}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @short_table(%a: tensor<1x4x4x2xi8>, %b: tensor<255xi8>) {
  // expected-error @+1 {{needs a table of the shape [256], but has [255]}}
  %0 = "ethosu.identity"(%a, %b) <{activation = "LUT"}> : (tensor<1x4x4x2xi8>, tensor<255xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @table_type(%a: tensor<1x4x4x2xi8>, %b: tensor<256xui8>) {
  // expected-error @+1 {{needs 'lut' to hold i8, but it holds ui8}}
  %0 = "ethosu.identity"(%a, %b) <{activation = "LUT"}> : (tensor<1x4x4x2xi8>, tensor<256xui8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @wide_table(%a: tensor<1x1x1x1xi16>, %b: tensor<256xi16>) {
  // expected-error @+1 {{needs the result of a table to hold i8 or ui8}}
  %0 = "ethosu.unary_elementwise"(%a, %b) <{operator_type = "ABS", activation = "LUT"}> : (tensor<1x1x1x1xi16>, tensor<256xi16>) -> tensor<1x1x1x1xi16>
  return
}

// -----

func.func @wide_curve(%a: tensor<1x1x1x1xi32>) {
  // expected-error @+1 {{needs the result of TANH to hold i8 or ui8 or i16}}
  %0 = "ethosu.unary_elementwise"(%a) <{operator_type = "CLZ", activation = "TANH"}> : (tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return
}

// -----

func.func @empty_clip(%a: tensor<1x4x4x2xi8>, %b: tensor<2x1x1x2xi8>, %c: tensor<2x10xui8>) {
  // expected-error @+1 {{clips to the empty range from 1 to 0}}
  %0 = "ethosu.conv2d"(%a, %b, %c) <{activation = "CLIP", clip_min = 1 : i32}> : (tensor<1x4x4x2xi8>, tensor<2x1x1x2xi8>, tensor<2x10xui8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @no_channels(%a: tensor<1x4x1x4x16xi8>, %b: tensor<2x1x1x2xi8>, %c: tensor<2x10xui8>) {
  // expected-error @+1 {{needs the number of channels in the bricks of 'ifm'}}
  %0 = "ethosu.conv2d"(%a, %b, %c) <{ifm_layout = "NHCWB16"}> : (tensor<1x4x1x4x16xi8>, tensor<2x1x1x2xi8>, tensor<2x10xui8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @weight_rank(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2xi8>, %c: tensor<2x10xui8>) {
  // expected-error @+1 {{needs 'weight' to have four static, positive sizes}}
  %0 = "ethosu.conv2d"(%a, %b, %c) : (tensor<1x4x4x2xi8>, tensor<2x2xi8>, tensor<2x10xui8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @weight_type(%a: tensor<1x4x4x2xi8>, %b: tensor<2x1x1x2xi16>, %c: tensor<2x10xui8>) {
  // expected-error @+1 {{needs 'weight' to hold i8 or ui8}}
  %0 = "ethosu.conv2d"(%a, %b, %c) : (tensor<1x4x4x2xi8>, tensor<2x1x1x2xi16>, tensor<2x10xui8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @depth_multiplier(%a: tensor<1x4x4x2xi8>, %b: tensor<4x1x1x1xi8>, %c: tensor<4x10xui8>) {
  // expected-error @+1 {{cannot apply weights of [4, 1, 1, 1] to 2 channels}}
  %0 = "ethosu.depthwise_conv2d"(%a, %b, %c) : (tensor<1x4x4x2xi8>, tensor<4x1x1x1xi8>, tensor<4x10xui8>) -> tensor<1x4x4x4xi8>
  return
}

// -----

func.func @rows(%a: tensor<1x4x4x2xi8>, %b: tensor<2x1x1x2xi8>, %c: tensor<2x9xui8>) {
  // expected-error @+1 {{needs 'scale_bias' of the shape [2, 10], but it has [2, 9]}}
  %0 = "ethosu.conv2d"(%a, %b, %c) : (tensor<1x4x4x2xi8>, tensor<2x1x1x2xi8>, tensor<2x9xui8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @result_type(%a: tensor<1x4x4x2xi8>, %b: tensor<2x1x1x2xi8>, %c: tensor<2x10xui8>) {
  // expected-error @+1 {{result must have elements of type i8, but has i16}}
  %0 = "ethosu.conv2d"(%a, %b, %c) : (tensor<1x4x4x2xi8>, tensor<2x1x1x2xi8>, tensor<2x10xui8>) -> tensor<1x4x4x2xi16>
  return
}

// -----

func.func @strides(%a: tensor<1x4x4x2xi8>, %b: tensor<2x1x1x2xi8>, %c: tensor<2x10xui8>) {
  // expected-error @+1 {{needs strides of at most [3, 3], but has [4, 1]}}
  %0 = "ethosu.conv2d"(%a, %b, %c) <{strides = array<i64: 4, 1>}> : (tensor<1x4x4x2xi8>, tensor<2x1x1x2xi8>, tensor<2x10xui8>) -> tensor<1x1x4x2xi8>
  return
}

// -----

func.func @dilation(%a: tensor<1x4x4x2xi8>, %b: tensor<2x1x1x2xi8>, %c: tensor<2x10xui8>) {
  // expected-error @+1 {{needs a dilation of at most [2, 2]}}
  %0 = "ethosu.conv2d"(%a, %b, %c) <{dilation = array<i64: 1, 3>}> : (tensor<1x4x4x2xi8>, tensor<2x1x1x2xi8>, tensor<2x10xui8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @padding(%a: tensor<1x4x4x2xi8>, %b: tensor<2x1x1x2xi8>, %c: tensor<2x10xui8>) {
  // expected-error @+1 {{needs padding of at most [31, 31, 32, 32]}}
  %0 = "ethosu.conv2d"(%a, %b, %c) <{padding = array<i64: 32, 0, 0, 0>}> : (tensor<1x4x4x2xi8>, tensor<2x1x1x2xi8>, tensor<2x10xui8>) -> tensor<1x36x4x2xi8>
  return
}

// -----

func.func @kernel(%a: tensor<1x65x1x2xi8>, %b: tensor<2x33x1x2xi8>, %c: tensor<2x10xui8>) {
  // expected-error @+1 {{needs a dilated kernel's height and area of at most [64, 4096], but has [65, 65]}}
  %0 = "ethosu.conv2d"(%a, %b, %c) <{dilation = array<i64: 2, 1>}> : (tensor<1x65x1x2xi8>, tensor<2x33x1x2xi8>, tensor<2x10xui8>) -> tensor<1x1x1x2xi8>
  return
}

// -----

func.func @large_window(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{has a window that is larger than its padded input}}
  %0 = "ethosu.pooling"(%a) <{pooling_type = "MAX", pool_shape = array<i64: 5, 1>}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @window(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{needs a window of at most [256, 256]}}
  %0 = "ethosu.pooling"(%a) <{pooling_type = "MAX", pool_shape = array<i64: 1, 257>}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @max_padding(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{needs padding of at most [127, 127, 128, 128]}}
  %0 = "ethosu.pooling"(%a) <{pooling_type = "MAX", pool_shape = array<i64: 130, 1>, padding = array<i64: 128, 0, 0, 0>}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @average_padding(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{needs padding of at most [3, 3, 4, 4]}}
  %0 = "ethosu.pooling"(%a) <{pooling_type = "AVG", pool_shape = array<i64: 8, 1>, padding = array<i64: 4, 0, 3, 0>}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @average_window(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{needs a padded window of at most [8, 8]}}
  %0 = "ethosu.pooling"(%a) <{pooling_type = "AVG", pool_shape = array<i64: 9, 1>, padding = array<i64: 3, 0, 4, 0>}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @only_padding(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{has a window that holds only padding}}
  %0 = "ethosu.pooling"(%a) <{pooling_type = "MAX", padding = array<i64: 1, 0, 0, 0>}> : (tensor<1x4x4x2xi8>) -> tensor<1x5x4x2xi8>
  return
}

// -----

func.func @upscaled_border(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{cannot upscale a border}}
  %0 = "ethosu.pooling"(%a) <{pooling_type = "MAX", pool_shape = array<i64: 2, 2>, border = array<i64: 1, 0, 0, 0>, upscale = "NEAREST"}> : (tensor<1x4x4x2xi8>) -> tensor<1x7x7x2xi8>
  return
}

// -----

func.func @sum_type(%a: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{result must have elements of type i32}}
  %0 = "ethosu.pooling"(%a) <{pooling_type = "SUM"}> : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x1xi8>
  return
}

// -----

func.func @broadcast(%a: tensor<1x1x1x2xi8>, %b: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{can broadcast only 'ifm2', but has [1, 1, 1, 2] and [1, 4, 4, 2]}}
  %0 = "ethosu.binary_elementwise"(%a, %b) <{operator_type = "ADD"}> : (tensor<1x1x1x2xi8>, tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @mixed_inputs(%a: tensor<1x4x4x2xi8>, %b: tensor<1x4x4x2xui8>) {
  // expected-error @+1 {{needs 'ifm2' to hold i8, but it holds ui8}}
  %0 = "ethosu.binary_elementwise"(%a, %b) <{operator_type = "ADD"}> : (tensor<1x4x4x2xi8>, tensor<1x4x4x2xui8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @shift_result(%a: tensor<1x1x1x1xi32>, %b: tensor<1x1x1x1xi32>) {
  // expected-error @+1 {{needs 'ofm' to hold i8 or ui8 or i32, but it holds i16}}
  %0 = "ethosu.binary_elementwise"(%a, %b) <{operator_type = "SHR"}> : (tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi16>
  return
}

// -----

func.func @rescaled_minimum(%a: tensor<1x4x4x2xi8>, %b: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{cannot rescale in MIN}}
  %0 = "ethosu.binary_elementwise"(%a, %b) <{operator_type = "MIN", ofm_scale = 2.0 : f32}> : (tensor<1x4x4x2xi8>, tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @rescale(%a: tensor<1x4x4x2xi8>, %b: tensor<1x4x4x2xi8>) {
  // expected-error @+1 {{a multiplier of 32 bits and a shift of 6}}
  %0 = "ethosu.binary_elementwise"(%a, %b) <{operator_type = "MUL", rescale = array<i64: 1, 64>}> : (tensor<1x4x4x2xi8>, tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

func.func @heavy_weights(%a: tensor<1x1x1x65536xi8>, %rows: tensor<1x10xui8>) {
  %w = "ethosu.const"() <{value = dense<-128> : tensor<1x1x1x65536xi8>}> : () -> tensor<1x1x1x65536xi8>
  // expected-error @+1 {{needs each channel's absolute weights to add up to at most 8323072, but has 8388608}}
  %0 = "ethosu.conv2d"(%a, %w, %rows) : (tensor<1x1x1x65536xi8>, tensor<1x1x1x65536xi8>, tensor<1x10xui8>) -> tensor<1x1x1x1xi8>
  return
}
