// RUN: %roundtrip

// 1 batch, 5 steps, 3 features, 4 cells.
!x = tensor<1x3xf32>
!seq = tensor<1x5x3xf32>
!w = tensor<4x3xf32>
!r = tensor<4x4xf32>
!b = tensor<4xf32>
!s = tensor<1x4xf32>

// CHECK-LABEL: func.func @lstm(
func.func @lstm(%x: !x, %w: !w, %r: !r, %n: none, %b: !b, %s: !s, %seq: !seq, %joined: tensor<16x7xf32>, %bias: tensor<16xf32>) {
  // CHECK: "tfl.lstm"({{.*}}) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", kernel_type = #tfl<lstm_kernel_type_attr FULL>, proj_clip = 0.000000e+00 : f32}> (
  %0 = "tfl.lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", kernel_type = #tfl<lstm_kernel_type_attr FULL>, proj_clip = 0.000000e+00 : f32}> ({}) : (!x, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s) -> !s
  // CHECK: "tfl.lstm"({{.*}}) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", kernel_type = #tfl<lstm_kernel_type_attr FULL>, proj_clip = 0.000000e+00 : f32}> (
  %1 = "tfl.lstm"(%x, %n, %w, %w, %w, %n, %r, %r, %r, %n, %b, %b, %n, %b, %b, %b, %r, %n, %s, %s, %n, %b, %b, %b) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", kernel_type = #tfl<lstm_kernel_type_attr FULL>, proj_clip = 0.000000e+00 : f32}> ({}) : (!x, none, !w, !w, !w, none, !r, !r, !r, none, !b, !b, none, !b, !b, !b, !r, none, !s, !s, none, !b, !b, !b) -> !s
  // CHECK: "tfl.unidirectional_sequence_lstm"({{.*}}) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", input_to_cell_intermediate = tensor<0xf32>, proj_clip = 0.000000e+00 : f32, time_major = false}> :
  %2 = "tfl.unidirectional_sequence_lstm"(%seq, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", input_to_cell_intermediate = tensor<0xf32>, proj_clip = 0.000000e+00 : f32, time_major = false}> : (!seq, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s) -> tensor<1x5x4xf32>
  // CHECK: "tfl.bidirectional_sequence_lstm"({{.*}}) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", merge_outputs = true, proj_clip = 0.000000e+00 : f32, time_major = false}> :
  %3 = "tfl.bidirectional_sequence_lstm"(%seq, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s, %s, %s, %n, %n, %n, %n, %n, %n, %n, %n, %n) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", merge_outputs = true, proj_clip = 0.000000e+00 : f32, time_major = false}> : (!seq, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s, !s, !s, none, none, none, none, none, none, none, none, none) -> tensor<1x5x8xf32>
  // CHECK: "tfl.basic_lstm"({{.*}}) <{fused_activation_function = "TANH"}> :
  %4:4 = "tfl.basic_lstm"(%x, %s, %joined, %bias, %s) <{fused_activation_function = "TANH"}> : (!x, !s, tensor<16x7xf32>, tensor<16xf32>, !s) -> (!s, !s, tensor<1x7xf32>, tensor<1x16xf32>)
  return
}

// CHECK-LABEL: func.func @others(
func.func @others(%x: !x, %w: !w, %r: !r, %b: !b, %s: !s, %seq: !seq, %n: none, %time: tensor<4x2xf32>, %memory: tensor<1x8xf32>) {
  // CHECK: "tfl.rnn"({{.*}}) <{fused_activation_function = "TANH"}> :
  %0 = "tfl.rnn"(%x, %w, %r, %b, %s) <{fused_activation_function = "TANH"}> : (!x, !w, !r, !b, !s) -> !s
  // CHECK: "tfl.unidirectional_sequence_rnn"({{.*}}) <{fused_activation_function = "TANH", time_major = false}> :
  %1 = "tfl.unidirectional_sequence_rnn"(%seq, %w, %r, %b, %s) <{fused_activation_function = "TANH", time_major = false}> : (!seq, !w, !r, !b, !s) -> tensor<1x5x4xf32>
  // CHECK: "tfl.bidirectional_sequence_rnn"({{.*}}) <{fused_activation_function = "TANH", merge_outputs = false, time_major = false}> :
  %2:2 = "tfl.bidirectional_sequence_rnn"(%seq, %w, %r, %b, %s, %w, %r, %b, %s, %n, %n, %n) <{fused_activation_function = "TANH", merge_outputs = false, time_major = false}> : (!seq, !w, !r, !b, !s, !w, !r, !b, !s, none, none, none) -> (tensor<1x5x4xf32>, tensor<1x5x4xf32>)
  // CHECK: "tfl.svdf"({{.*}}) <{fused_activation_function = "RELU", rank = 2 : i32}> :
  %3 = "tfl.svdf"(%x, %w, %time, %n, %memory) <{fused_activation_function = "RELU", rank = 2 : i32}> : (!x, !w, tensor<4x2xf32>, none, tensor<1x8xf32>) -> tensor<1x2xf32>
  return
}

// CHECK-LABEL: func.func @placeholder_shapes(
func.func @placeholder_shapes(%b: !b) {
  // CHECK: "tfl.svdf"({{.*}}) <{fused_activation_function = "RELU", rank = 2 : i32}> :
  %0 = "tfl.svdf"(%b, %b, %b, %b, %b) <{fused_activation_function = "RELU", rank = 2 : i32}> : (!b, !b, !b, !b, !b) -> !b
  return
}

// CHECK-LABEL: func.func @state_is_variable(
func.func @state_is_variable(%x: !x, %w: !w, %r: !r) {
  // CHECK: tensor<4xf32>}> : ()
  %b = "tfl.pseudo_const"() <{value = dense<0.0> : !b}> : () -> !b
  // CHECK: tensor<1x4xf32>}> {tfl.is_variable} : ()
  %s = "tfl.pseudo_const"() <{value = dense<0.0> : !s}> : () -> !s
  %0 = "tfl.rnn"(%x, %w, %r, %b, %s) : (!x, !w, !r, !b, !s) -> !s
  return
}
