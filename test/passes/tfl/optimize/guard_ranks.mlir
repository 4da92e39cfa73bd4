// RUN: edgeir-opt %s -p 'tfl-guard-ranks' --verify-numerics | filecheck %s

!q = !quant.uniform<i8:f32, 0.1>

// CHECK-LABEL: func.func @after_another_op(
// CHECK:         dense<5> : tensor<1x1x1x2xi8>
// CHECK-NEXT:    tfl.mul(%t,
func.func @after_another_op(%x: tensor<?x3x2x!q>) -> tensor<1x?x3x2x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x1x1x!q>, value = dense<5> : tensor<1x1x1x1xi8>}> : () -> tensor<1x1x1x1x!q>
  %t = "tfl.relu"(%x) : (tensor<?x3x2x!q>) -> tensor<?x3x2x!q>
  %m = tfl.mul(%t, %c) <{fused_activation_function = "NONE"}> : (tensor<?x3x2x!q>, tensor<1x1x1x1x!q>) -> tensor<1x?x3x2x!q>
  return %m : tensor<1x?x3x2x!q>
}

// A fused activation is a second op to XNNPACK.
// CHECK-LABEL: func.func @no_axis_to_repeat_along(
// CHECK:         %[[X:.*]] = "tfl.reshape"(%x, {{.*}} -> tensor<1x?x1x
// CHECK-NEXT:    tfl.mul(%[[X]], %c)
func.func @no_axis_to_repeat_along(%x: tensor<?x1x!q>) -> tensor<1x?x1x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x1x!q>, value = dense<5> : tensor<1x1x1xi8>}> : () -> tensor<1x1x1x!q>
  %m = tfl.mul(%x, %c) <{fused_activation_function = "RELU"}> : (tensor<?x1x!q>, tensor<1x1x1x!q>) -> tensor<1x?x1x!q>
  return %m : tensor<1x?x1x!q>
}

// CHECK-LABEL: func.func @two_dynamic_sizes(
// CHECK:         %[[X:.*]] = "tfl.expand_dims"(%x,
// CHECK-NEXT:    tfl.mul(%[[X]], %c)
func.func @two_dynamic_sizes(%x: tensor<?x?x!q>) -> tensor<1x?x?x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x1x!q>, value = dense<5> : tensor<1x1x1xi8>}> : () -> tensor<1x1x1x!q>
  %m = tfl.mul(%x, %c) <{fused_activation_function = "RELU"}> : (tensor<?x?x!q>, tensor<1x1x1x!q>) -> tensor<1x?x?x!q>
  return %m : tensor<1x?x?x!q>
}

// CHECK-LABEL: func.func @through_floats(
// CHECK:         "tfl.maximum"({{.*}}) : (tensor<1x3xf32>, tensor<3xf32>)
func.func @through_floats(%x: tensor<3x!q>) -> tensor<1x3x!q> {
  %c = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %f = "tfl.dequantize"(%x) : (tensor<3x!q>) -> tensor<3xf32>
  %m = "tfl.maximum"(%c, %f) : (tensor<1x1xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  %y = "tfl.quantize"(%m) <{qtype = tensor<1x3x!q>}> : (tensor<1x3xf32>) -> tensor<1x3x!q>
  return %y : tensor<1x3x!q>
}

// CHECK-LABEL: func.func @pool_of_one_element(
// CHECK:         dense<5> : tensor<1x1x1x1x2xi8>
func.func @pool_of_one_element(%x: tensor<1x1x1x2x!q>) -> tensor<1x1x1x1x2x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x1x1x1x!q>, value = dense<5> : tensor<1x1x1x1x1xi8>}> : () -> tensor<1x1x1x1x1x!q>
  %p = "tfl.max_pool_2d"(%x) <{filter_height = 1 : i32, filter_width = 1 : i32, padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x1x1x2x!q>) -> tensor<1x1x1x2x!q>
  %m = tfl.mul(%p, %c) : (tensor<1x1x1x2x!q>, tensor<1x1x1x1x1x!q>) -> tensor<1x1x1x1x2x!q>
  return %m : tensor<1x1x1x1x2x!q>
}

// CHECK-LABEL: func.func @run_that_reads_its_input_twice(
// CHECK:         dense<5> : tensor<1x3xi8>
func.func @run_that_reads_its_input_twice(%x: tensor<3x!q>) -> tensor<1x3x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x!q>, value = dense<5> : tensor<1x1xi8>}> : () -> tensor<1x1x!q>
  %d = tfl.sub(%c, %x) : (tensor<1x1x!q>, tensor<3x!q>) -> tensor<1x3x!q>
  %m = tfl.mul(%x, %d) : (tensor<3x!q>, tensor<1x3x!q>) -> tensor<1x3x!q>
  return %m : tensor<1x3x!q>
}

// CHECK-LABEL: func.func @negative_alone(
// CHECK:         tfl.mul(%x, %c)
func.func @negative_alone(%x: tensor<3x!q>) -> tensor<1x3x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x!q>, value = dense<5> : tensor<1x1xi8>}> : () -> tensor<1x1x!q>
  %m = tfl.mul(%x, %c) <{fused_activation_function = "NONE"}> : (tensor<3x!q>, tensor<1x1x!q>) -> tensor<1x3x!q>
  return %m : tensor<1x3x!q>
}

// CHECK-LABEL: func.func @negative_adds_no_axis(
// CHECK:         tfl.mul(%x, %c)
func.func @negative_adds_no_axis(%x: tensor<2x3x!q>) -> tensor<2x3x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x!q>, value = dense<5> : tensor<1x1xi8>}> : () -> tensor<1x1x!q>
  %m = tfl.mul(%x, %c) <{fused_activation_function = "RELU"}> : (tensor<2x3x!q>, tensor<1x1x!q>) -> tensor<2x3x!q>
  return %m : tensor<2x3x!q>
}

// CHECK-LABEL: func.func @negative_several_numbers(
// CHECK:         tfl.mul(%x, %c)
func.func @negative_several_numbers(%x: tensor<3x!q>) -> tensor<1x3x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x3x!q>, value = dense<5> : tensor<1x3xi8>}> : () -> tensor<1x3x!q>
  %m = tfl.mul(%x, %c) <{fused_activation_function = "RELU"}> : (tensor<3x!q>, tensor<1x3x!q>) -> tensor<1x3x!q>
  return %m : tensor<1x3x!q>
}

// CHECK-LABEL: func.func @negative_float(
// CHECK:         tfl.mul(%x, %c)
func.func @negative_float(%x: tensor<3xf32>) -> tensor<1x3xf32> {
  %c = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %m = tfl.mul(%x, %c) <{fused_activation_function = "RELU"}> : (tensor<3xf32>, tensor<1x1xf32>) -> tensor<1x3xf32>
  return %m : tensor<1x3xf32>
}
