// RUN: edgeir-opt %s -p tfl-to-ethosu --verify-numerics --remarks-filter=tfl-to-ethosu 2>%t | filecheck %s
// RUN: filecheck %s --check-prefix=REMARK <%t

!q = !quant.uniform<i8:f32, 0.5:3>
!r = !quant.uniform<i8:f32, 0.25:-128>
!w = !quant.uniform<i8:f32, 0.125>

// CHECK-LABEL: func.func @padded_convolution(
// CHECK-NOT:     tfl.
// CHECK:         "ethosu.conv2d"(%x, {{.*}} <{activation = "CLIP", clip_max = -104 : i32, clip_min = -128 : i32,
// CHECK-SAME:      padding = array<i64: 1, 2, 1, 1>{{.*}} loc("features")
// CHECK-NEXT:    return
// REMARK: remark: [Analysis] tfl-to-ethosu | the dynamic batch counts as its stored default, 1
func.func @padded_convolution(%x: tensor<?x4x4x1x!q>) -> tensor<?x5x6x1x!r> {
  %paddings = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 0], [2, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %w = "tfl.pseudo_qconst"() <{qtype = tensor<1x2x2x1x!w>, value = dense<1> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1x!w>
  %0 = "tfl.pad"(%x, %paddings) : (tensor<?x4x4x1x!q>, tensor<4x2xi32>) -> tensor<?x5x6x1x!q>
  %1 = "tfl.conv_2d"(%0, %w) <{fused_activation_function = "RELU6", padding = "SAME"}> : (tensor<?x5x6x1x!q>, tensor<1x2x2x1x!w>) -> tensor<?x5x6x1x!r> loc("features")
  return %1 : tensor<?x5x6x1x!r>
}

// Padding that is not the zero point stays, and so does padding that takes part in a pool.
// CHECK-LABEL: func.func @pads_that_stay(
// CHECK:         %[[ONES:.*]] = "tfl.padv2"(
// CHECK:         "ethosu.conv2d"(%[[ONES]],
// CHECK:         %[[ZEROS:.*]] = "tfl.pad"(
// CHECK:         "ethosu.pooling"(%[[ZEROS]])
// REMARK: 'tfl.padv2' stays on the CPU: it does not add the zero point
// REMARK: 'tfl.pad' stays on the CPU: the NPU pads only for a convolution
func.func @pads_that_stay(%x: tensor<1x4x4x1x!q>) -> (tensor<1x4x5x1x!r>, tensor<1x4x5x1x!q>) {
  %paddings = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 0], [2, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %w = "tfl.pseudo_qconst"() <{qtype = tensor<1x2x2x1x!w>, value = dense<1> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1x!w>
  %one = "tfl.pseudo_qconst"() <{qtype = tensor<!q>, value = dense<5> : tensor<i8>}> : () -> tensor<!q>
  %0 = "tfl.padv2"(%x, %paddings, %one) : (tensor<1x4x4x1x!q>, tensor<4x2xi32>, tensor<!q>) -> tensor<1x5x6x1x!q>
  %1 = "tfl.conv_2d"(%0, %w) <{padding = "VALID"}> : (tensor<1x5x6x1x!q>, tensor<1x2x2x1x!w>) -> tensor<1x4x5x1x!r>
  %2 = "tfl.pad"(%x, %paddings) : (tensor<1x4x4x1x!q>, tensor<4x2xi32>) -> tensor<1x5x6x1x!q>
  %3 = "tfl.max_pool_2d"(%2) <{filter_height = 2 : i32, filter_width = 2 : i32, padding = "VALID"}> : (tensor<1x5x6x1x!q>) -> tensor<1x4x5x1x!q>
  return %1, %3 : tensor<1x4x5x1x!r>, tensor<1x4x5x1x!q>
}

// CHECK-LABEL: func.func @dense(
// CHECK:         "ethosu.reshape"(%x) <{shape = array<i64: 1, 1, 1, 4>}>
// CHECK:         "ethosu.conv2d"({{.*}} rounding_mode = "NATURAL"
// CHECK-NEXT:    "ethosu.reshape"
// CHECK-NEXT:    %[[Y:.*]] = "ethosu.identity"
// CHECK:         "ethosu.identity"(%[[Y]], %{{.*}}) <{activation = "LUT"
func.func @dense(%x: tensor<1x4x!q>) -> tensor<1x2x!q> {
  %w = "tfl.pseudo_qconst"() <{qtype = tensor<2x4x!w>, value = dense<1> : tensor<2x4xi8>}> : () -> tensor<2x4x!w>
  %0 = "tfl.fully_connected"(%x, %w) : (tensor<1x4x!q>, tensor<2x4x!w>) -> tensor<1x2x!q>
  %1 = "tfl.hard_swish"(%0) : (tensor<1x2x!q>) -> tensor<1x2x!q>
  return %1 : tensor<1x2x!q>
}

// CHECK-LABEL: func.func @small_first(
// CHECK-NEXT:    "ethosu.binary_elementwise"(%x, %small) <{activation = "CLIP", clip_max = 127 : i32, clip_min = 3 : i32,
// CHECK-SAME:      operator_type = "SUB", reversed_operands = true}>
// CHECK-NEXT:    return
func.func @small_first(%small: tensor<1x1x1x4x!r>, %x: tensor<1x3x3x4x!q>) -> tensor<1x3x3x4x!q> {
  %0 = "tfl.sub"(%small, %x) : (tensor<1x1x1x4x!r>, tensor<1x3x3x4x!q>) -> tensor<1x3x3x4x!q>
  %1 = "tfl.relu"(%0) : (tensor<1x3x3x4x!q>) -> tensor<1x3x3x4x!q>
  return %1 : tensor<1x3x3x4x!q>
}

// A clip that rescales, or whose input has another user, is a table.
// CHECK-LABEL: func.func @clips_apart(
// CHECK-NOT:     "CLIP"
// CHECK:         activation = "LUT"
// CHECK-NOT:     "CLIP"
// CHECK:         activation = "LUT"
func.func @clips_apart(%x: tensor<1x3x3x4x!q>) -> (tensor<1x3x3x4x!r>, tensor<1x3x3x4x!q>, tensor<1x3x3x4x!q>) {
  %0 = "tfl.add"(%x, %x) : (tensor<1x3x3x4x!q>, tensor<1x3x3x4x!q>) -> tensor<1x3x3x4x!q>
  %1 = "tfl.relu"(%0) : (tensor<1x3x3x4x!q>) -> tensor<1x3x3x4x!r>
  %2 = "tfl.mul"(%x, %x) : (tensor<1x3x3x4x!q>, tensor<1x3x3x4x!q>) -> tensor<1x3x3x4x!q>
  %3 = "tfl.relu"(%2) : (tensor<1x3x3x4x!q>) -> tensor<1x3x3x4x!q>
  return %1, %2, %3 : tensor<1x3x3x4x!r>, tensor<1x3x3x4x!q>, tensor<1x3x3x4x!q>
}

// CHECK-LABEL: func.func @views(
// CHECK-NEXT:    "ethosu.slice"(%x) <{begin = array<i64: 1, 1>, shape = array<i64: 1, 3>}>
// CHECK-NEXT:    "ethosu.identity"
// CHECK-NEXT:    "ethosu.reshape"(%{{.*}}) <{shape = array<i64: 3>}>
// CHECK-NEXT:    "ethosu.identity"
func.func @views(%x: tensor<2x4x!q>) -> tensor<3x!q> {
  %begin = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %size = "tfl.pseudo_const"() <{value = dense<-1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tfl.slice"(%x, %begin, %size) : (tensor<2x4x!q>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x3x!q>
  %1 = "tfl.squeeze"(%0) : (tensor<1x3x!q>) -> tensor<3x!q>
  return %1 : tensor<3x!q>
}

// CHECK-LABEL: func.func @negative_on_the_cpu(
// CHECK-NOT:     ethosu.
// REMARK: declined 'tfl.tanh': its input holds f32, not i8 or ui8
// REMARK: declined 'tfl.fully_connected': its filter is not a dense constant
// REMARK: declined 'tfl.max_pool_2d': 'ethosu.pooling' op needs strides of at most [3, 3], but has [4, 1]
// REMARK: declined 'tfl.add': the dynamic batch of its input counts as its stored 2, not 1
// REMARK: declined 'tfl.slice': it slices a dynamic batch
// REMARK: declined 'tfl.squeeze': its input has the shape [1, ?], with more dynamic than a batch
// REMARK: 'tfl.abs' stays on the CPU: it has no lowering to the NPU
func.func @negative_on_the_cpu(
    %f: tensor<4xf32>, %row: tensor<1x4x!q>, %w: tensor<2x4x!w>, %x: tensor<1x8x1x1x!q>,
    %pair: tensor<?x!q> {edgeir.tensor = {default_shape = [2]}}, %any: tensor<?x!q>, %wide: tensor<1x?x!q>)
    -> (tensor<4xf32>, tensor<1x2x!q>, tensor<1x2x1x1x!q>, tensor<?x!q>, tensor<1x!q>, tensor<?x!q>) {
  %0 = "tfl.tanh"(%f) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.fully_connected"(%row, %w) : (tensor<1x4x!q>, tensor<2x4x!w>) -> tensor<1x2x!q>
  %2 = "tfl.max_pool_2d"(%x) <{filter_height = 2 : i32, filter_width = 1 : i32, padding = "VALID", stride_h = 4 : i32}> : (tensor<1x8x1x1x!q>) -> tensor<1x2x1x1x!q>
  %3 = "tfl.add"(%pair, %pair) : (tensor<?x!q>, tensor<?x!q>) -> tensor<?x!q>
  %zero = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.slice"(%any, %zero, %one) : (tensor<?x!q>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x!q>
  %5 = "tfl.squeeze"(%wide) <{squeeze_dims = [0]}> : (tensor<1x?x!q>) -> tensor<?x!q>
  %6 = "tfl.abs"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %6, %1, %2, %3, %4, %5 : tensor<4xf32>, tensor<1x2x!q>, tensor<1x2x1x1x!q>, tensor<?x!q>, tensor<1x!q>, tensor<?x!q>
}
