// RUN: edgeir-opt %s --split-input-file --verify-diagnostics \
// RUN:   -p "tfl-legalize{avoid=softmax,strided_slice,unidirectional_sequence_lstm partial}"

// These ops verify, but do not compute what their types say. They stay as they are.

func.func @offset_past_the_edge(%x: tensor<3xf32>) -> tensor<2xf32> {
  %two = arith.constant dense<2> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  // expected-warning @below {{its bounds are not constant, or it cuts a dynamic tensor, or past an edge}}
  %y = "tfl.strided_slice"(%x, %two, %two, %one) <{offset = true}> : (tensor<3xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  func.return %y : tensor<2xf32>
}

// -----

func.func @weights_of_rank_3(%x: tensor<1x1x1xf32>, %w: tensor<1x1x1xf32>, %b: tensor<1xf32>) -> tensor<1x1x1xf32> {
  %n = "tfl.no_value"() <{value}> : () -> none
  %h = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %c = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  // expected-warning @below {{its weights or its biases have the wrong rank}}
  %y = "tfl.unidirectional_sequence_lstm"(%x, %n, %w, %w, %w, %n, %w, %w, %w, %n, %n, %n, %n, %b, %b, %b, %n, %n, %h, %c, %n, %n, %n, %n) <{fused_activation_function = "TANH"}> : (tensor<1x1x1xf32>, none, tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>, none, tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>, none, none, none, none, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, none, none, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none) -> tensor<1x1x1xf32>
  func.return %y : tensor<1x1x1xf32>
}

// -----

!in = !quant.uniform<u8:f32, 0.1:128>
!out = !quant.uniform<u8:f32, 0.00390625:100>
func.func @softmax_with_a_zero_point(%x: tensor<4x!in>) -> tensor<4x!out> {
  // expected-warning @below {{LiteRT quantises its result in another way than its type says}}
  %y = "tfl.softmax"(%x) <{beta = 1.0 : f32}> : (tensor<4x!in>) -> tensor<4x!out>
  func.return %y : tensor<4x!out>
}
