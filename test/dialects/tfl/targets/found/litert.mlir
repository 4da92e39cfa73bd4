// RUN: edgeir-opt %s --split-input-file -p 'tfl-check-target{target=litert}' --verify-diagnostics
// test_found.py runs each case on LiteRT's own kernels, which fail on all but the negative ones.

!w = tensor<1x1x1x2x!quant.uniform<i8:f32, 0.5>>
func.func @hybrid_depthwise_with_one_scale(%x: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = !w, value = dense<3> : tensor<1x1x1x2xi8>}> : () -> !w
  %b = arith.constant dense<0.0> : tensor<2xf32>
  // expected-error @below {{it has float inputs, several channels, and weights with a single scale}}
  %0 = "tfl.depthwise_conv_2d"(%x, %w, %b) <{depth_multiplier = 1 : i32, padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x2xf32>, !w, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// -----

!w = tensor<1x1x1x2x!quant.uniform<i8:f32:3, {0.5, 0.25}>>
func.func @negative_hybrid_depthwise_by_channel(%x: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = !w, value = dense<3> : tensor<1x1x1x2xi8>}> : () -> !w
  %b = arith.constant dense<0.0> : tensor<2xf32>
  %0 = "tfl.depthwise_conv_2d"(%x, %w, %b) <{depth_multiplier = 1 : i32, padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x2xf32>, !w, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// -----

!q = !quant.uniform<i16:f32, 0.125>
func.func @shifting_sum_broadcasts(%x: tensor<2x4x!q>, %y: tensor<4x!q>) -> tensor<2x4x!q> {
  // expected-error @below {{LiteRT aborts on a 16-bit 'tfl.add' that broadcasts}}
  %0 = "tfl.add"(%x, %y) : (tensor<2x4x!q>, tensor<4x!q>) -> tensor<2x4x!q>
  return %0 : tensor<2x4x!q>
}

// -----

!q = !quant.uniform<i16:f32, 0.125>
func.func @negative_shifting_sum_repeats_nothing(%x: tensor<1x4x!q>, %y: tensor<4x!q>) -> tensor<1x4x!q> {
  %0 = "tfl.add"(%x, %y) : (tensor<1x4x!q>, tensor<4x!q>) -> tensor<1x4x!q>
  return %0 : tensor<1x4x!q>
}

// -----

!fine = tensor<4x!quant.uniform<i16:f32, 0.125>>
!coarse = tensor<4x!quant.uniform<i16:f32, 0.25>>
func.func @shifts_both_operands(%x: !fine, %y: !fine) -> !coarse {
  // expected-error @below {{its result lacks the larger scale of its operands}}
  %0 = "tfl.sub"(%x, %y) : (!fine, !fine) -> !coarse
  return %0 : !coarse
}

// -----

!fine = tensor<4x!quant.uniform<i16:f32, 0.125>>
!coarse = tensor<4x!quant.uniform<i16:f32, 0.25>>
func.func @negative_shifts_one_operand(%x: !fine, %y: !coarse) -> !coarse {
  %0 = "tfl.sub"(%x, %y) : (!fine, !coarse) -> !coarse
  return %0 : !coarse
}

// -----

!q = tensor<16x!quant.uniform<i16:f32, 0.00003>>
func.func @int16_slopes(%x: !q, %alpha: !q) -> !q {
  // expected-error @below {{it has a 16-bit input, and slopes that are not of type qi8}}
  %0 = "tfl.prelu"(%x, %alpha) : (!q, !q) -> !q
  return %0 : !q
}
