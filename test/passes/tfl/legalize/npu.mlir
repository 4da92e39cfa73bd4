// RUN: edgeir-opt %s --split-input-file -p "tfl-legalize{target=%S/Inputs/npu.toml}" \
// RUN:   --verify-numerics --no-numerics-strict | filecheck %s

// What the target takes stays, though patterns for it exist.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @allowed(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE:.*]] = "tfl.slice"(%[[ARG]], %[[CONST]], %[[CONST_1]]) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[RELU:.*]] = "tfl.relu"(%[[SLICE]]) : (tensor<2xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[LOGISTIC:.*]] = "tfl.logistic"(%[[RELU]]) : (tensor<2xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      func.return %[[LOGISTIC]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @allowed(%0: tensor<4xf32>) -> tensor<2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  %4 = "tfl.relu"(%3) : (tensor<2xf32>) -> tensor<2xf32>
  %5 = "tfl.logistic"(%4) : (tensor<2xf32>) -> tensor<2xf32>
  func.return %5 : tensor<2xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @gelu(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul %[[ARG]], %[[ARG]] {fused_activation_function = "NONE"} : tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0.0713548139> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[MUL]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<1.59576917> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[MUL_1]], %[[CONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[MUL_2:.*]] = tfl.mul %[[ARG]], %[[ADD]] {fused_activation_function = "NONE"} : tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[LOGISTIC:.*]] = "tfl.logistic"(%[[MUL_2]]) : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[MUL_3:.*]] = tfl.mul %[[ARG]], %[[LOGISTIC]] {fused_activation_function = "NONE"} : tensor<4xf32>{{$}}
// CHECK-NEXT:      func.return %[[MUL_3]] : tensor<4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @gelu(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.gelu"(%0) <{approximate = true}> : (tensor<4xf32>) -> tensor<4xf32>
  func.return %1 : tensor<4xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @tanh(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ARG]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[LOGISTIC:.*]] = "tfl.logistic"(%[[MUL]]) : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[LOGISTIC]], %[[CONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[MUL_1]], %[[CONST_2]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      func.return %[[ADD]] : tensor<4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @tanh(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.tanh"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  func.return %1 : tensor<4xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @hard_swish(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?xf32>) -> tensor<?xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[ARG]], %[[CONST]]) <{fused_activation_function = "RELU6"}> : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<0.166666672> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ADD]], %[[CONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul %[[ARG]], %[[MUL]] {fused_activation_function = "NONE"} : tensor<?xf32>{{$}}
// CHECK-NEXT:      func.return %[[MUL_1]] : tensor<?xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @hard_swish(%0: tensor<?xf32>) -> tensor<?xf32> {
  %1 = "tfl.hard_swish"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  func.return %1 : tensor<?xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @leaky_relu(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<2.500000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ARG]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[MAXIMUM:.*]] = "tfl.maximum"(%[[ARG]], %[[MUL]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      func.return %[[MAXIMUM]] : tensor<4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @leaky_relu(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.leaky_relu"(%0) <{alpha = 2.500000e-01 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  func.return %1 : tensor<4xf32>
}

// -----

// With an alpha above 1, the maximum would pick the wrong side.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @steep_leaky_relu(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:      %[[RELU:.*]] = "tfl.relu"(%[[ARG]]) : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ARG]], %[[CONST]]) <{fused_activation_function = "RELU"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[MUL]], %[[CONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub %[[RELU]], %[[MUL_1]] {fused_activation_function = "NONE"} : tensor<4xf32>{{$}}
// CHECK-NEXT:      func.return %[[SUB]] : tensor<4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @steep_leaky_relu(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.leaky_relu"(%0) <{alpha = 2.000000e+00 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  func.return %1 : tensor<4xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @prelu(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x4xf32>, %[[ARG_1:[^ ]*]]: tensor<4xf32>) -> tensor<2x4xf32> {
// CHECK-NEXT:      %[[RELU:.*]] = "tfl.relu"(%[[ARG]]) : (tensor<2x4xf32>) -> tensor<2x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ARG]], %[[CONST]]) <{fused_activation_function = "RELU"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[MUL]], %[[ARG_1]]) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>{{$}}
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub %[[RELU]], %[[MUL_1]] {fused_activation_function = "NONE"} : tensor<2x4xf32>{{$}}
// CHECK-NEXT:      func.return %[[SUB]] : tensor<2x4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @prelu(%0: tensor<2x4xf32>, %1: tensor<4xf32>) -> tensor<2x4xf32> {
  %2 = "tfl.prelu"(%0, %1) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  func.return %2 : tensor<2x4xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @relu6(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MAXIMUM:.*]] = "tfl.maximum"(%[[ARG]], %[[CONST]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<6.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MINIMUM:.*]] = "tfl.minimum"(%[[MAXIMUM]], %[[CONST_1]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      func.return %[[MINIMUM]] : tensor<4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @relu6(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.relu6"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  func.return %1 : tensor<4xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @softmax(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x4xf32>) -> tensor<?x4xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[REDUCE_MAX:.*]] = "tfl.reduce_max"(%[[ARG]], %[[CONST]]) <{keep_dims = true}> : (tensor<?x4xf32>, tensor<1xi32>) -> tensor<?x1xf32>{{$}}
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub(%[[ARG]], %[[REDUCE_MAX]]) <{fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[SUB]], %[[CONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>{{$}}
// CHECK-NEXT:      %[[EXP:.*]] = "tfl.exp"(%[[MUL]]) : (tensor<?x4xf32>) -> tensor<?x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SUM:.*]] = "tfl.sum"(%[[EXP]], %[[CONST_2]]) <{keep_dims = true}> : (tensor<?x4xf32>, tensor<1xi32>) -> tensor<?x1xf32>{{$}}
// CHECK-NEXT:      %[[DIV:.*]] = tfl.div(%[[EXP]], %[[SUM]]) <{fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>{{$}}
// CHECK-NEXT:      func.return %[[DIV]] : tensor<?x4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @softmax(%0: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %1 = "tfl.softmax"(%0) <{beta = 2.000000e+00 : f32}> : (tensor<?x4xf32>) -> tensor<?x4xf32>
  func.return %1 : tensor<?x4xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @log_softmax(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[REDUCE_MAX:.*]] = "tfl.reduce_max"(%[[ARG]], %[[CONST]]) <{keep_dims = true}> : (tensor<4xf32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub(%[[ARG]], %[[REDUCE_MAX]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[EXP:.*]] = "tfl.exp"(%[[SUB]]) : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SUM:.*]] = "tfl.sum"(%[[EXP]], %[[CONST_1]]) <{keep_dims = true}> : (tensor<4xf32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[LOG:.*]] = "tfl.log"(%[[SUM]]) : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[SUB_1:.*]] = tfl.sub(%[[SUB]], %[[LOG]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      func.return %[[SUB_1]] : tensor<4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @log_softmax(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.log_softmax"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  func.return %1 : tensor<4xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @squares(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>, %[[ARG_1:[^ ]*]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub %[[ARG]], %[[ARG_1]] {fused_activation_function = "NONE"} : tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul %[[SUB]], %[[SUB]] {fused_activation_function = "NONE"} : tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul %[[MUL]], %[[MUL]] {fused_activation_function = "NONE"} : tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL_2:.*]] = tfl.mul(%[[MUL_1]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      func.return %[[MUL_2]] : tensor<4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @squares(%0: tensor<4xf32>, %1: tensor<4xf32>) -> tensor<4xf32> {
  %2 = tfl.squared_difference %0, %1 : tensor<4xf32>
  %3 = "tfl.square"(%2) : (tensor<4xf32>) -> tensor<4xf32>
  %4 = "tfl.neg"(%3) : (tensor<4xf32>) -> tensor<4xf32>
  func.return %4 : tensor<4xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @quantized_leaky_relu(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
// CHECK-NEXT:      %[[RELU:.*]] = "tfl.relu"(%[[ARG]]) : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:      %[[QCONST:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>, value = dense<3> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[MINIMUM:.*]] = "tfl.minimum"(%[[ARG]], %[[QCONST]]) : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[QCONST_1:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 2.500000e-01>>, value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[MINIMUM]], %[[QCONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<!quant.uniform<i8:f32, 2.500000e-01>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add %[[RELU]], %[[MUL]] {fused_activation_function = "NONE"} : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:      func.return %[[ADD]] : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @quantized_leaky_relu(%0: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
  %1 = "tfl.leaky_relu"(%0) <{alpha = 2.500000e-01 : f32}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %1 : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

// Without gather, there is no table.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @quantized_hard_swish(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
// CHECK-NEXT:      %[[QCONST:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 3.000000e+00>>, value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 3.000000e+00>>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[ARG]], %[[QCONST]]) <{fused_activation_function = "NONE"}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<!quant.uniform<i8:f32, 3.000000e+00>>) -> tensor<4x!quant.uniform<i8:f32, 0.023529412224888802:-128>>{{$}}
// CHECK-NEXT:      %[[QCONST_1:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 0.1666666716337204>>, value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 0.1666666716337204>>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ADD]], %[[QCONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<4x!quant.uniform<i8:f32, 0.023529412224888802:-128>>, tensor<!quant.uniform<i8:f32, 0.1666666716337204>>) -> tensor<4x!quant.uniform<i8:f32, 0.0039215688593685627:-128>>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[ARG]], %[[MUL]]) <{fused_activation_function = "NONE"}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<4x!quant.uniform<i8:f32, 0.0039215688593685627:-128>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:      func.return %[[MUL_1]] : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @quantized_hard_swish(%0: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
  %1 = "tfl.hard_swish"(%0) : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %1 : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @quantized_gelu(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
// CHECK-NEXT:      %[[QCONST:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 1.7020000219345093>>, value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 1.7020000219345093>>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ARG]], %[[QCONST]]) <{fused_activation_function = "NONE"}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<!quant.uniform<i8:f32, 1.7020000219345093>>) -> tensor<4x!quant.uniform<i8:f32, 0.85100001096725464:3>>{{$}}
// CHECK-NEXT:      %[[LOGISTIC:.*]] = "tfl.logistic"(%[[MUL]]) : (tensor<4x!quant.uniform<i8:f32, 0.85100001096725464:3>>) -> tensor<4x!quant.uniform<i8:f32, 3.906250e-03:-128>>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[ARG]], %[[LOGISTIC]]) <{fused_activation_function = "NONE"}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<4x!quant.uniform<i8:f32, 3.906250e-03:-128>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:      func.return %[[MUL_1]] : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @quantized_gelu(%0: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
  %1 = "tfl.gelu"(%0) <{approximate = false}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %1 : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @quantized_squared_difference(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, %[[ARG_1:[^ ]*]]: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub(%[[ARG]], %[[ARG_1]]) <{fused_activation_function = "NONE"}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 0.044367823749780655>>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[SUB]], %[[SUB]]) <{fused_activation_function = "NONE"}> : (tensor<4x!quant.uniform<i8:f32, 0.044367823749780655>>, tensor<4x!quant.uniform<i8:f32, 0.044367823749780655>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:      func.return %[[MUL]] : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @quantized_squared_difference(%0: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, %1: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
  %2 = tfl.squared_difference(%0, %1) : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %2 : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @quantized_softmax(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 3.906250e-03:-128>> {
// CHECK-NEXT:      %[[DEQUANTIZE:.*]] = "tfl.dequantize"(%[[ARG]]) : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[REDUCE_MAX:.*]] = "tfl.reduce_max"(%[[DEQUANTIZE]], %[[CONST]]) <{keep_dims = true}> : (tensor<4xf32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub(%[[DEQUANTIZE]], %[[REDUCE_MAX]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[EXP:.*]] = "tfl.exp"(%[[SUB]]) : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SUM:.*]] = "tfl.sum"(%[[EXP]], %[[CONST_1]]) <{keep_dims = true}> : (tensor<4xf32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[DIV:.*]] = tfl.div(%[[EXP]], %[[SUM]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[QUANTIZE:.*]] = "tfl.quantize"(%[[DIV]]) <{qtype = tensor<4x!quant.uniform<i8:f32, 3.906250e-03:-128>>}> : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 3.906250e-03:-128>>{{$}}
// CHECK-NEXT:      func.return %[[QUANTIZE]] : tensor<4x!quant.uniform<i8:f32, 3.906250e-03:-128>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @quantized_softmax(%0: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 3.906250e-03:-128>> {
  %1 = "tfl.softmax"(%0) <{beta = 1.000000e+00 : f32}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 3.906250e-03:-128>>
  func.return %1 : tensor<4x!quant.uniform<i8:f32, 3.906250e-03:-128>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @pack(
// CHECK-SAME:        %[[ARG:.*]]: tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>, %[[ARG_1:[^ ]*]]: tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<3x2x!quant.uniform<i8:f32, 5.000000e-01:3>> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[3, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2xi32>) -> tensor<3x1x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[3, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[ARG_1]], %[[CONST_1]]) : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2xi32>) -> tensor<3x1x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[RESHAPE]], %[[RESHAPE_1]]) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<3x1x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<3x1x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<3x2x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      func.return %[[CONCATENATION]] : tensor<3x2x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @pack(%0: tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>, %1: tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<3x2x!quant.uniform<i8:f32, 5.000000e-01:3>> {
  %2 = "tfl.pack"(%0, %1) <{axis = -1 : i32, values_count = 2 : i32}> : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<3x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
  func.return %2 : tensor<3x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
}

// -----

// The split that replaces it is replaced in turn.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @unpack(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[SLICE:.*]] = "tfl.slice"(%[[ARG]], %[[CONST]], %[[CONST_1]]) : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x3xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[SLICE]], %[[CONST_2]]) : (tensor<1x3xf32>, tensor<1xi32>) -> tensor<3xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[SLICE_1:.*]] = "tfl.slice"(%[[ARG]], %[[CONST_3]], %[[CONST_4]]) : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x3xf32>{{$}}
// CHECK-NEXT:      %[[CONST_5:.*]] = "tfl.pseudo_const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[SLICE_1]], %[[CONST_5]]) : (tensor<1x3xf32>, tensor<1xi32>) -> tensor<3xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE]], %[[RESHAPE_1]] : tensor<3xf32>, tensor<3xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @unpack(%0: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %1, %2 = "tfl.unpack"(%0) <{axis = 0 : i32, num = 2 : i32}> : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  func.return %1, %2 : tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @split_v(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> (tensor<1xf32>, tensor<3xf32>) {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE:.*]] = "tfl.slice"(%[[ARG]], %[[CONST]], %[[CONST_1]]) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE_1:.*]] = "tfl.slice"(%[[ARG]], %[[CONST_2]], %[[CONST_3]]) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>{{$}}
// CHECK-NEXT:      func.return %[[SLICE]], %[[SLICE_1]] : tensor<1xf32>, tensor<3xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @split_v(%0: tensor<4xf32>) -> (tensor<1xf32>, tensor<3xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %3, %4 = "tfl.split_v"(%0, %1, %2) <{num_splits = 2 : i32}> : (tensor<4xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<1xf32>, tensor<3xf32>)
  func.return %3, %4 : tensor<1xf32>, tensor<3xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @strided_slice(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE:.*]] = "tfl.slice"(%[[ARG]], %[[CONST]], %[[CONST_1]]) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE_1:.*]] = "tfl.slice"(%[[ARG]], %[[CONST_2]], %[[CONST_3]]) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[SLICE]], %[[SLICE_1]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      func.return %[[CONCATENATION]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @strided_slice(%0: tensor<4xf32>) -> tensor<2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  func.return %4 : tensor<2xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @expand_dims(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?xf32>) -> tensor<1x?xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[1, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<?xf32>, tensor<2xi32>) -> tensor<1x?xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE]] : tensor<1x?xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @expand_dims(%0: tensor<?xf32>) -> tensor<1x?xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tfl.expand_dims"(%0, %1) : (tensor<?xf32>, tensor<i32>) -> tensor<1x?xf32>
  func.return %2 : tensor<1x?xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @mirror_pad(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<7xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE:.*]] = "tfl.slice"(%[[ARG]], %[[CONST]], %[[CONST_1]]) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE_1:.*]] = "tfl.slice"(%[[SLICE]], %[[CONST_2]], %[[CONST_3]]) : (tensor<2xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_5:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE_2:.*]] = "tfl.slice"(%[[SLICE]], %[[CONST_4]], %[[CONST_5]]) : (tensor<2xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[SLICE_1]], %[[SLICE_2]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_6:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_7:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE_3:.*]] = "tfl.slice"(%[[ARG]], %[[CONST_6]], %[[CONST_7]]) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION_1:.*]] = "tfl.concatenation"(%[[CONCATENATION]], %[[ARG]], %[[SLICE_3]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<4xf32>, tensor<1xf32>) -> tensor<7xf32>{{$}}
// CHECK-NEXT:      func.return %[[CONCATENATION_1]] : tensor<7xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @mirror_pad(%0: tensor<4xf32>) -> tensor<7xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[2, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %2 = "tfl.mirror_pad"(%0, %1) <{mode = #tfl<mirror_pad_attr REFLECT>}> : (tensor<4xf32>, tensor<1x2xi32>) -> tensor<7xf32>
  func.return %2 : tensor<7xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @broadcast_to(
// CHECK-SAME:        %[[ARG:.*]]: tensor<3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<3xf32>, tensor<2xi32>) -> tensor<1x3xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[RESHAPE]], %[[RESHAPE]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT:      func.return %[[CONCATENATION]] : tensor<2x3xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @broadcast_to(%0: tensor<3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.broadcast_to"(%0, %1) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  func.return %2 : tensor<2x3xf32>
}

// -----

// Neighbouring indices share a slice.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @gather_nd(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE:.*]] = "tfl.slice"(%[[RESHAPE]], %[[CONST_1]], %[[CONST_2]]) : (tensor<6xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<5> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE_1:.*]] = "tfl.slice"(%[[RESHAPE]], %[[CONST_3]], %[[CONST_4]]) : (tensor<6xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[SLICE]], %[[SLICE_1]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>{{$}}
// CHECK-NEXT:      func.return %[[CONCATENATION]] : tensor<3xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @gather_nd(%0: tensor<2x3xf32>) -> tensor<3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 1], [0, 2], [1, 2]]> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %2 = "tfl.gather_nd"(%0, %1) : (tensor<2x3xf32>, tensor<3x2xi32>) -> tensor<3xf32>
  func.return %2 : tensor<3xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @batch_matmul(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x2x3xf32>) -> tensor<?x2x2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[-1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<?x2x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}0.000000e+00, 2.000000e+00, 4.000000e+00], [1.000000e+00, 3.000000e+00, 5.000000e+00]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED:.*]] = "tfl.fully_connected"(%[[RESHAPE]], %[[CONST_1]], %[[NO_VALUE]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<?x3xf32>, tensor<2x3xf32>, none) -> tensor<?x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<[-1, 2, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[FULLY_CONNECTED]], %[[CONST_2]]) : (tensor<?x2xf32>, tensor<3xi32>) -> tensor<?x2x2xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<?x2x2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @batch_matmul(%0: tensor<?x2x3xf32>) -> tensor<?x2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0.000000e+00, 1.000000e+00], [2.000000e+00, 3.000000e+00], [4.000000e+00, 5.000000e+00]]> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
  %2 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<?x2x3xf32>, tensor<3x2xf32>) -> tensor<?x2x2xf32>
  func.return %2 : tensor<?x2x2xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @fully_connected_version_5(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x2x3xf32>) -> tensor<2x2x2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}0.000000e+00, 1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00, 5.000000e+00]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>{{$}}
// CHECK-NEXT:      %[[NO_VALUE:.*]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[4, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST_1]]) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED:.*]] = "tfl.fully_connected"(%[[RESHAPE]], %[[CONST]], %[[NO_VALUE]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x3xf32>, tensor<2x3xf32>, none) -> tensor<4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[FULLY_CONNECTED]], %[[CONST_2]]) : (tensor<4x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<2x2x2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @fully_connected_version_5(%0: tensor<2x2x3xf32>) -> tensor<2x2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0.000000e+00, 1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00, 5.000000e+00]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %2 = "tfl.no_value"() <{value}> : () -> none
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x2x3xf32>, tensor<2x3xf32>, none) -> tensor<2x2x2xf32>
  func.return %3 : tensor<2x2x2xf32>
}

// -----

// CHECK-LABEL: func.func @tile(
// CHECK-SAME:    %[[X:.*]]: tensor<2xf32>
// CHECK-NEXT:    %[[Y:.*]] = "tfl.concatenation"(%[[X]], %[[X]], %[[X]])
// CHECK-NEXT:    return %[[Y]]
func.func @tile(%x: tensor<2xf32>) -> tensor<6xf32> {
  %0 = "tfl.pseudo_const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tfl.tile"(%x, %0) : (tensor<2xf32>, tensor<1xi32>) -> tensor<6xf32>
  func.return %1 : tensor<6xf32>
}

// -----

// CHECK-LABEL: func.func @gather(
// CHECK:         %[[A:.*]] = "tfl.slice"({{.*}} -> tensor<2xf32>
// CHECK:         %[[B:.*]] = "tfl.slice"({{.*}} -> tensor<1xf32>
// CHECK-NEXT:    %[[Y:.*]] = "tfl.concatenation"(%[[A]], %[[B]])
// CHECK-NEXT:    return %[[Y]]
func.func @gather(%x: tensor<4xf32>) -> tensor<3xf32> {
  %0 = "tfl.pseudo_const"() <{value = dense<[2, 3, 0]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = "tfl.gather"(%x, %0) <{axis = 0 : i32}> : (tensor<4xf32>, tensor<3xi32>) -> tensor<3xf32>
  func.return %1 : tensor<3xf32>
}
