// RUN: edgeir-opt %s --split-input-file \
// RUN:   -p "tfl-legalize{avoid=composite,tfl.square,LSTM,BidirectionalSequenceLstm}" \
// RUN:   --verify-numerics | filecheck %s

// The body is legalised too. Its function goes, but not one that was unused before.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @composite(
// CHECK-SAME:        %[[X:.*]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul %[[X]], %[[X]] {fused_activation_function = "NONE"} : tensor<2xf32>{{$}}
// CHECK-NEXT:      func.return %[[MUL]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
func.func @composite(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.composite "acme.square" %x {decomposition = @body} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// CHECK-NOT:     func.func{{.*[@"]}}body{{["(]}}
func.func private @body(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.square"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// CHECK-LABEL:   func.func private @unused(
// CHECK-SAME:        ) {
// CHECK-NEXT:      func.return{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func private @unused() {
  return
}

// -----

// The state moves to resource variables.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @lstm(
// CHECK-SAME:        %[[ARG:.*]]: tensor<1x1xf32>) -> tensor<1x1xf32> {
// CHECK-NEXT:      "tfl.call_once"() <{session_init_function = "init_lstm_state_0"}> : () -> (){{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[VAR_HANDLE:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_0"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[READ_VARIABLE:.*]] = "tfl.read_variable"(%[[VAR_HANDLE]]) : (tensor<!tf_type.resource>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[VAR_HANDLE_1:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_1"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[READ_VARIABLE_1:.*]] = "tfl.read_variable"(%[[VAR_HANDLE_1]]) : (tensor<!tf_type.resource>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED:.*]] = "tfl.fully_connected"(%[[ARG]], %[[CONST]], %[[CONST_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_1:.*]] = "tfl.fully_connected"(%[[READ_VARIABLE]], %[[CONST]], %[[NO_VALUE]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add %[[FULLY_CONNECTED]], %[[FULLY_CONNECTED_1]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[LOGISTIC:.*]] = "tfl.logistic"(%[[ADD]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_2:.*]] = "tfl.fully_connected"(%[[ARG]], %[[CONST]], %[[CONST_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE_1:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_3:.*]] = "tfl.fully_connected"(%[[READ_VARIABLE]], %[[CONST]], %[[NO_VALUE_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_1:.*]] = tfl.add %[[FULLY_CONNECTED_2]], %[[FULLY_CONNECTED_3]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[LOGISTIC_1:.*]] = "tfl.logistic"(%[[ADD_1]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul %[[LOGISTIC_1]], %[[READ_VARIABLE_1]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub(%[[CONST_2]], %[[LOGISTIC_1]]) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_4:.*]] = "tfl.fully_connected"(%[[ARG]], %[[CONST]], %[[CONST_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE_2:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_5:.*]] = "tfl.fully_connected"(%[[READ_VARIABLE]], %[[CONST]], %[[NO_VALUE_2]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_2:.*]] = tfl.add %[[FULLY_CONNECTED_4]], %[[FULLY_CONNECTED_5]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH:.*]] = "tfl.tanh"(%[[ADD_2]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul %[[SUB]], %[[TANH]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_3:.*]] = tfl.add %[[MUL]], %[[MUL_1]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH_1:.*]] = "tfl.tanh"(%[[ADD_3]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_2:.*]] = tfl.mul %[[LOGISTIC]], %[[TANH_1]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE]], %[[MUL_2]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE_1]], %[[ADD_3]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      func.return %[[MUL_2]] : tensor<1x1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-LABEL:   func.func private @init_lstm_state_0(
// CHECK-SAME:        ) {
// CHECK-NEXT:      %[[VAR_HANDLE:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_0"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE]], %[[CONST]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      %[[VAR_HANDLE_1:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_1"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE_1]], %[[CONST_1]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      func.return{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @lstm(%0: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %5 = "tfl.no_value"() <{value}> : () -> none
  %6 = "tfl.no_value"() <{value}> : () -> none
  %7 = "tfl.no_value"() <{value}> : () -> none
  %8 = "tfl.no_value"() <{value}> : () -> none
  %9 = "tfl.no_value"() <{value}> : () -> none
  %10 = "tfl.no_value"() <{value}> : () -> none
  %11 = "tfl.no_value"() <{value}> : () -> none
  %12 = "tfl.no_value"() <{value}> : () -> none
  %13 = "tfl.no_value"() <{value}> : () -> none
  %14 = "tfl.no_value"() <{value}> : () -> none
  %15 = "tfl.no_value"() <{value}> : () -> none
  %16 = "tfl.no_value"() <{value}> : () -> none
  %17 = "tfl.lstm"(%0, %5, %1, %1, %1, %6, %1, %1, %1, %7, %8, %9, %10, %2, %2, %2, %11, %12, %3, %4, %13, %14, %15, %16) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", kernel_type = #tfl<lstm_kernel_type_attr FULL>, proj_clip = 0.000000e+00 : f32}> ({
  }) : (tensor<1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, none, none, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none) -> tensor<1x1xf32>
  func.return %17 : tensor<1x1xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @bidirectional(
// CHECK-SAME:        %[[ARG:.*]]: tensor<1x1x1xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>) {
// CHECK-NEXT:      "tfl.call_once"() <{session_init_function = "init_lstm_state_0"}> : () -> (){{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[VAR_HANDLE:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_0"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[READ_VARIABLE:.*]] = "tfl.read_variable"(%[[VAR_HANDLE]]) : (tensor<!tf_type.resource>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[VAR_HANDLE_1:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_1"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[READ_VARIABLE_1:.*]] = "tfl.read_variable"(%[[VAR_HANDLE_1]]) : (tensor<!tf_type.resource>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST_2]]) : (tensor<1x1x1xf32>, tensor<2xi32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED:.*]] = "tfl.fully_connected"(%[[RESHAPE]], %[[CONST]], %[[CONST_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_1:.*]] = "tfl.fully_connected"(%[[READ_VARIABLE]], %[[CONST]], %[[NO_VALUE]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add %[[FULLY_CONNECTED]], %[[FULLY_CONNECTED_1]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[LOGISTIC:.*]] = "tfl.logistic"(%[[ADD]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_2:.*]] = "tfl.fully_connected"(%[[RESHAPE]], %[[CONST]], %[[CONST_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE_1:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_3:.*]] = "tfl.fully_connected"(%[[READ_VARIABLE]], %[[CONST]], %[[NO_VALUE_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_1:.*]] = tfl.add %[[FULLY_CONNECTED_2]], %[[FULLY_CONNECTED_3]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[LOGISTIC_1:.*]] = "tfl.logistic"(%[[ADD_1]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul %[[LOGISTIC_1]], %[[READ_VARIABLE_1]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub(%[[CONST_3]], %[[LOGISTIC_1]]) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_4:.*]] = "tfl.fully_connected"(%[[RESHAPE]], %[[CONST]], %[[CONST_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE_2:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_5:.*]] = "tfl.fully_connected"(%[[READ_VARIABLE]], %[[CONST]], %[[NO_VALUE_2]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_2:.*]] = tfl.add %[[FULLY_CONNECTED_4]], %[[FULLY_CONNECTED_5]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH:.*]] = "tfl.tanh"(%[[ADD_2]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul %[[SUB]], %[[TANH]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_3:.*]] = tfl.add %[[MUL]], %[[MUL_1]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH_1:.*]] = "tfl.tanh"(%[[ADD_3]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_2:.*]] = tfl.mul %[[LOGISTIC]], %[[TANH_1]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE]], %[[MUL_2]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE_1]], %[[ADD_3]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[MUL_2]], %[[CONST_4]]) : (tensor<1x1xf32>, tensor<3xi32>) -> tensor<1x1x1xf32>{{$}}
// CHECK-NEXT:      %[[VAR_HANDLE_2:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_2"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[READ_VARIABLE_2:.*]] = "tfl.read_variable"(%[[VAR_HANDLE_2]]) : (tensor<!tf_type.resource>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[VAR_HANDLE_3:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_3"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[READ_VARIABLE_3:.*]] = "tfl.read_variable"(%[[VAR_HANDLE_3]]) : (tensor<!tf_type.resource>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_5:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_2:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST_5]]) : (tensor<1x1x1xf32>, tensor<2xi32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_6:.*]] = "tfl.fully_connected"(%[[RESHAPE_2]], %[[CONST]], %[[CONST_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE_3:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_7:.*]] = "tfl.fully_connected"(%[[READ_VARIABLE_2]], %[[CONST]], %[[NO_VALUE_3]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_4:.*]] = tfl.add %[[FULLY_CONNECTED_6]], %[[FULLY_CONNECTED_7]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[LOGISTIC_2:.*]] = "tfl.logistic"(%[[ADD_4]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_8:.*]] = "tfl.fully_connected"(%[[RESHAPE_2]], %[[CONST]], %[[CONST_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE_4:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_9:.*]] = "tfl.fully_connected"(%[[READ_VARIABLE_2]], %[[CONST]], %[[NO_VALUE_4]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_5:.*]] = tfl.add %[[FULLY_CONNECTED_8]], %[[FULLY_CONNECTED_9]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[LOGISTIC_3:.*]] = "tfl.logistic"(%[[ADD_5]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_3:.*]] = tfl.mul %[[LOGISTIC_3]], %[[READ_VARIABLE_3]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_6:.*]] = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[SUB_1:.*]] = tfl.sub(%[[CONST_6]], %[[LOGISTIC_3]]) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_10:.*]] = "tfl.fully_connected"(%[[RESHAPE_2]], %[[CONST]], %[[CONST_1]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE_5:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED_11:.*]] = "tfl.fully_connected"(%[[READ_VARIABLE_2]], %[[CONST]], %[[NO_VALUE_5]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_6:.*]] = tfl.add %[[FULLY_CONNECTED_10]], %[[FULLY_CONNECTED_11]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH_2:.*]] = "tfl.tanh"(%[[ADD_6]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_4:.*]] = tfl.mul %[[SUB_1]], %[[TANH_2]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_7:.*]] = tfl.add %[[MUL_3]], %[[MUL_4]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH_3:.*]] = "tfl.tanh"(%[[ADD_7]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_5:.*]] = tfl.mul %[[LOGISTIC_2]], %[[TANH_3]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE_2]], %[[MUL_5]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE_3]], %[[ADD_7]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      %[[CONST_7:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_3:.*]] = "tfl.reshape"(%[[MUL_5]], %[[CONST_7]]) : (tensor<1x1xf32>, tensor<3xi32>) -> tensor<1x1x1xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]], %[[RESHAPE_3]] : tensor<1x1x1xf32>, tensor<1x1x1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-LABEL:   func.func private @init_lstm_state_0(
// CHECK-SAME:        ) {
// CHECK-NEXT:      %[[VAR_HANDLE:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_0"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE]], %[[CONST]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      %[[VAR_HANDLE_1:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_1"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE_1]], %[[CONST_1]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      %[[VAR_HANDLE_2:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_2"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE_2]], %[[CONST_2]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      %[[VAR_HANDLE_3:.*]] = "tfl.var_handle"() <{container = "", shared_name = "lstm_state_3"}> : () -> tensor<!tf_type.resource>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      "tfl.assign_variable"(%[[VAR_HANDLE_3]], %[[CONST_3]]) : (tensor<!tf_type.resource>, tensor<1x1xf32>) -> (){{$}}
// CHECK-NEXT:      func.return{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @bidirectional(%0: tensor<1x1x1xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %7 = "tfl.no_value"() <{value}> : () -> none
  %8 = "tfl.no_value"() <{value}> : () -> none
  %9 = "tfl.no_value"() <{value}> : () -> none
  %10 = "tfl.no_value"() <{value}> : () -> none
  %11 = "tfl.no_value"() <{value}> : () -> none
  %12 = "tfl.no_value"() <{value}> : () -> none
  %13 = "tfl.no_value"() <{value}> : () -> none
  %14 = "tfl.no_value"() <{value}> : () -> none
  %15 = "tfl.no_value"() <{value}> : () -> none
  %16 = "tfl.no_value"() <{value}> : () -> none
  %17 = "tfl.no_value"() <{value}> : () -> none
  %18 = "tfl.no_value"() <{value}> : () -> none
  %19 = "tfl.no_value"() <{value}> : () -> none
  %20 = "tfl.no_value"() <{value}> : () -> none
  %21 = "tfl.no_value"() <{value}> : () -> none
  %22 = "tfl.no_value"() <{value}> : () -> none
  %23 = "tfl.no_value"() <{value}> : () -> none
  %24 = "tfl.no_value"() <{value}> : () -> none
  %25 = "tfl.no_value"() <{value}> : () -> none
  %26 = "tfl.no_value"() <{value}> : () -> none
  %27 = "tfl.no_value"() <{value}> : () -> none
  %28 = "tfl.no_value"() <{value}> : () -> none
  %29 = "tfl.no_value"() <{value}> : () -> none
  %30 = "tfl.no_value"() <{value}> : () -> none
  %31 = "tfl.no_value"() <{value}> : () -> none
  %32, %33 = "tfl.bidirectional_sequence_lstm"(%0, %7, %1, %1, %1, %8, %1, %1, %1, %9, %10, %11, %12, %2, %2, %2, %13, %14, %15, %1, %1, %1, %16, %1, %1, %1, %17, %18, %19, %20, %2, %2, %2, %21, %22, %3, %4, %5, %6, %23, %24, %25, %26, %27, %28, %29, %30, %31) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", merge_outputs = false, proj_clip = 0.000000e+00 : f32, time_major = true}> : (tensor<1x1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, none, none, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, none, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none, none, none, none, none, none) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>)
  func.return %32, %33 : tensor<1x1x1xf32>, tensor<1x1x1xf32>
}
