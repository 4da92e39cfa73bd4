// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

// 1 batch, 5 steps, 3 features, 4 cells.
!x = tensor<1x3xf32>
!seq = tensor<1x5x3xf32>
!w = tensor<4x3xf32>
!r = tensor<4x4xf32>
!b = tensor<4xf32>
!s = tensor<1x4xf32>
!bad = tensor<2xf32>

func.func @sizes(%x: !x, %w: !w, %r: !r, %bad: !bad, %s: !s) {
  // expected-error @+1 {{needs axis 0 of 'input_gate_bias' to have size 4 (units), but it has 2}}
  %0 = "tfl.rnn"(%x, %w, %r, %bad, %s) : (!x, !w, !r, !bad, !s) -> !s
  return
}

func.func @state(%x: !x, %w: !w, %r: !r, %b: !b) {
  // expected-error @+1 {{needs 'hidden_state' to hold 4 elements, but it has 3}}
  %0 = "tfl.rnn"(%x, %w, %r, %b, %x) : (!x, !w, !r, !b, !x) -> !s
  return
}

func.func @result(%x: !x, %w: !w, %r: !r, %b: !b, %s: !s) {
  // expected-error @+1 {{result must have shape [1, 4], but has [1, 3]}}
  %0 = "tfl.rnn"(%x, %w, %r, %b, %s) : (!x, !w, !r, !b, !s) -> !x
  return
}

func.func @time_major(%seq: !seq, %w: !w, %r: !r, %b: !b, %s: !s) {
  // expected-error @+1 {{needs 'hidden_state' to hold 20 elements, but it has 4}}
  %0 = "tfl.unidirectional_sequence_rnn"(%seq, %w, %r, %b, %s) <{time_major = true}> : (!seq, !w, !r, !b, !s) -> tensor<1x5x4xf32>
  return
}

func.func @merged(%seq: !seq, %w: !w, %r: !r, %b: !b, %s: !s, %n: none) {
  // expected-error @+1 {{must have 1 results, but has 2}}
  %0:2 = "tfl.bidirectional_sequence_rnn"(%seq, %w, %r, %b, %s, %w, %r, %b, %s, %n, %n, %n) <{merge_outputs = true}> : (!seq, !w, !r, !b, !s, !w, !r, !b, !s, none, none, none) -> (tensor<1x5x4xf32>, tensor<1x5x4xf32>)
  return
}

func.func @aux_input(%seq: !seq, %w: !w, %r: !r, %b: !b, %s: !s, %n: none) {
  // expected-error @+1 {{has 'fw_aux_weights', and so needs 'aux_input'}}
  %0:2 = "tfl.bidirectional_sequence_rnn"(%seq, %w, %r, %b, %s, %w, %r, %b, %s, %n, %w, %w) : (!seq, !w, !r, !b, !s, !w, !r, !b, !s, none, !w, !w) -> (tensor<1x5x4xf32>, tensor<1x5x4xf32>)
  return
}

func.func @svdf_rank(%x: !x, %w: !w, %time: tensor<4x2xf32>, %n: none, %memory: tensor<1x8xf32>) {
  // expected-error @+1 {{has 4 filters, which is no multiple of 'rank' 3}}
  %0 = "tfl.svdf"(%x, %w, %time, %n, %memory) <{rank = 3 : i32}> : (!x, !w, tensor<4x2xf32>, none, tensor<1x8xf32>) -> !s
  return
}

func.func @svdf_bias(%x: !x, %w: !w, %time: tensor<4x2xf32>, %b: !b, %memory: tensor<1x8xf32>) {
  // expected-error @+1 {{has 2 units, but a bias for 4}}
  %0 = "tfl.svdf"(%x, %w, %time, %b, %memory) <{rank = 2 : i32}> : (!x, !w, tensor<4x2xf32>, !b, tensor<1x8xf32>) -> !s
  return
}

func.func @input_gate(%x: !x, %n: none, %w: !w, %r: !r, %b: !b, %s: !s) {
  // expected-error @+1 {{has 'recurrent_to_input_weights', and so needs 'input_to_input_weights'}}
  %0 = "tfl.lstm"(%x, %n, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s) ({}) : (!x, none, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s) -> !s
  return
}

func.func @peephole(%x: !x, %w: !w, %r: !r, %n: none, %b: !b, %s: !s) {
  // expected-error @+1 {{has 'cell_to_forget_weights', and so needs 'cell_to_input_weights'}}
  %0 = "tfl.lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %n, %b, %b, %b, %b, %b, %b, %n, %n, %s, %s) ({}) : (!x, !w, !w, !w, !w, !r, !r, !r, !r, none, !b, !b, !b, !b, !b, !b, none, none, !s, !s) -> !s
  return
}

func.func @projection(%x: !x, %w: !w, %r: !r, %n: none, %b: !b, %s: !s) {
  // expected-error @+1 {{has 'projection_bias', and so needs 'projection_weights'}}
  %0 = "tfl.lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %b, %s, %s) ({}) : (!x, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, !b, !s, !s) -> !s
  return
}

func.func @layer_norm(%x: !x, %w: !w, %r: !r, %n: none, %b: !b, %s: !s) {
  // expected-error @+1 {{has 'input_layer_norm_coefficients', and so needs 'cell_layer_norm_coefficients'}}
  %0 = "tfl.lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s, %b, %b, %n, %b) ({}) : (!x, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s, !b, !b, none, !b) -> !s
  return
}

func.func @operand_count(%x: !x, %w: !w, %r: !r, %n: none, %b: !b, %s: !s) {
  // expected-error @+1 {{20 or 24 operands, but got 21}}
  %0 = "tfl.lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s, %b) ({}) : (!x, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s, !b) -> !s
  return
}

func.func @cell_state(%x: !x, %w: !w, %r: !r, %n: none, %b: !b, %s: !s) {
  // expected-error @+1 {{needs 'input_cell_state' to hold 4 elements, but it has 3}}
  %0 = "tfl.lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %x) ({}) : (!x, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !x) -> !s
  return
}

func.func @clip(%x: !x, %w: !w, %r: !r, %n: none, %b: !b, %s: !s) {
  // expected-error @+1 {{has a negative 'cell_clip'}}
  %0 = "tfl.lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s) <{cell_clip = -1.0 : f32}> ({}) : (!x, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s) -> !s
  return
}

func.func @kernel(%x: !x, %w: !w, %r: !r, %n: none, %b: !b, %s: !s) {
  // expected-error @+1 {{must be #tfl<lstm_kernel_type_attr FULL>}}
  %0 = "tfl.lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s) <{kernel_type = #tfl<lstm_kernel_type_attr BASIC>}> ({}) : (!x, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s) -> !s
  return
}

func.func @region(%x: !x, %w: !w, %r: !r, %n: none, %b: !b, %s: !s) {
  // expected-error @+1 {{needs its region to be empty}}
  %0 = "tfl.lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s) ({
    "test.termop"() : () -> ()
  }) : (!x, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s) -> !s
  return
}

func.func @backward_cell(%seq: !seq, %w: !w, %r: !r, %n: none, %b: !b, %s: !s) {
  // expected-error @+1 {{needs axis 1 of 'bw_input_to_cell_weights' to have size 3 (features), but it has 4}}
  %0:2 = "tfl.bidirectional_sequence_lstm"(%seq, %w, %w, %w, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %w, %w, %r, %w, %r, %r, %r, %r, %n, %n, %n, %b, %b, %b, %b, %n, %n, %s, %s, %s, %s, %n, %n, %n, %n, %n, %n, %n, %n, %n) <{time_major = false}> : (!seq, !w, !w, !w, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !w, !w, !r, !w, !r, !r, !r, !r, none, none, none, !b, !b, !b, !b, none, none, !s, !s, !s, !s, none, none, none, none, none, none, none, none, none) -> (tensor<1x5x4xf32>, tensor<1x5x4xf32>)
  return
}

func.func @basic_rows(%x: !x, %s: !s, %short: tensor<12x7xf32>, %bias12: tensor<12xf32>) {
  // expected-error @+1 {{needs weight rows and 4 * cells to be equal, but they are 12 and 16}}
  %0:4 = "tfl.basic_lstm"(%x, %s, %short, %bias12, %s) : (!x, !s, tensor<12x7xf32>, tensor<12xf32>, !s) -> (!s, !s, tensor<1x7xf32>, tensor<1x16xf32>)
  return
}

func.func @basic_columns(%x: !x, %s: !s, %narrow: tensor<16x6xf32>, %bias: tensor<16xf32>) {
  // expected-error @+1 {{needs weight columns and features + cells to be equal, but they are 6 and 7}}
  %0:4 = "tfl.basic_lstm"(%x, %s, %narrow, %bias, %s) : (!x, !s, tensor<16x6xf32>, tensor<16xf32>, !s) -> (!s, !s, tensor<1x7xf32>, tensor<1x16xf32>)
  return
}
