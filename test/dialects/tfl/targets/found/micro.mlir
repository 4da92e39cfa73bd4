// RUN: edgeir-opt %s --split-input-file -p 'tfl-check-target{target=micro}' --verify-diagnostics
// test_found.py runs each case on Micro, which fails on all but the negative ones.

func.func @axis_from_the_end(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %perm = arith.constant dense<[-1, 0]> : tensor<2xi32>
  // expected-error @below {{it counts an axis of its permutation from the end}}
  %0 = "tfl.transpose"(%x, %perm) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// -----

!q = tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.125}>>
func.func @scale_for_each_channel(%x: !q) -> tensor<2x3xf32> {
  // expected-error @below {{it has a scale for each channel}}
  %0 = "tfl.dequantize"(%x) : (!q) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5:-100>
func.func @pads_with_zero_point(%x: tensor<1x2x2x1x!q>) -> tensor<4x2x2x1x!q> {
  %block = arith.constant dense<2> : tensor<2xi32>
  %pads = arith.constant dense<1> : tensor<2x2xi32>
  // expected-error @below {{it pads a tensor whose zero point is not 0}}
  %0 = "tfl.space_to_batch_nd"(%x, %block, %pads) : (tensor<1x2x2x1x!q>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x2x2x1x!q>
  return %0 : tensor<4x2x2x1x!q>
}

// -----

!q = !quant.uniform<i8:f32, 0.5:-100>
func.func @negative_pads_nothing(%x: tensor<1x2x2x1x!q>) -> tensor<4x1x1x1x!q> {
  %block = arith.constant dense<2> : tensor<2xi32>
  %pads = arith.constant dense<0> : tensor<2x2xi32>
  %0 = "tfl.space_to_batch_nd"(%x, %block, %pads) : (tensor<1x2x2x1x!q>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x1x1x1x!q>
  return %0 : tensor<4x1x1x1x!q>
}

// -----

func.func @public_callee(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = func.call @twice(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @below {{it needs scratch memory in @twice, which Micro never runs}}
  %0 = "tfl.add_n"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @negative_private_callee(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = func.call @twice(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.add_n"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @activation_of_integer_sum(%x: tensor<16xi32>) -> tensor<16xi32> {
  %c = arith.constant dense<1000> : tensor<i32>
  // expected-error @below {{it has type i32 and a fused activation}}
  %0 = "tfl.add"(%x, %c) <{fused_activation_function = "RELU6"}> : (tensor<16xi32>, tensor<i32>) -> tensor<16xi32>
  return %0 : tensor<16xi32>
}

// -----

func.func @negative_activation_of_integer_difference(%x: tensor<16xi32>) -> tensor<16xi32> {
  %c = arith.constant dense<1000> : tensor<i32>
  %0 = "tfl.sub"(%x, %c) <{fused_activation_function = "RELU6"}> : (tensor<16xi32>, tensor<i32>) -> tensor<16xi32>
  return %0 : tensor<16xi32>
}

// -----

!fine = tensor<16x!quant.uniform<i8:f32, 0.025>>
!coarse = tensor<16x!quant.uniform<i8:f32, 0.1>>
func.func @relu6_rescales(%x: !fine) -> !coarse {
  // expected-error @below {{it changes the scale or the zero point}}
  %0 = "tfl.relu6"(%x) : (!fine) -> !coarse
  return %0 : !coarse
}

// -----

!x = tensor<16x!quant.uniform<i8:f32, 0.025>>
!y = tensor<16x!quant.uniform<i8:f32, 0.05>>
func.func @tanh_in_another_scale(%x: !x) -> !y {
  // expected-error @below {{it has a result of another scale than the kernel prescribes}}
  %0 = "tfl.tanh"(%x) : (!x) -> !y
  return %0 : !y
}

// -----

!x = tensor<16x!quant.uniform<i8:f32, 0.025>>
!y = tensor<16x!quant.uniform<i8:f32, 0.0078125:10>>
func.func @tanh_with_zero_point(%x: !x) -> !y {
  // expected-error @below {{it has a result whose zero point is not 0}}
  %0 = "tfl.tanh"(%x) : (!x) -> !y
  return %0 : !y
}

// -----

!x = tensor<16x!quant.uniform<i16:f32, 0.001>>
!alpha = tensor<16x!quant.uniform<i8:f32, 0.005>>
func.func @negative_int8_slopes(%x: !x, %alpha: !alpha) -> !x {
  %0 = "tfl.prelu"(%x, %alpha) : (!x, !alpha) -> !x
  return %0 : !x
}
