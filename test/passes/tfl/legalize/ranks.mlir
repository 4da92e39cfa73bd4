// RUN: edgeir-opt %s --split-input-file -p "tfl-legalize{max-rank=4 target=litert}" \
// RUN:   --verify-numerics | filecheck %s

// What is within the limit stays.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @negative_rank_4(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x12xf32>) -> tensor<108xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x12xf32>, tensor<4xi32>) -> tensor<2x3x2x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[3, 2, 1, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE:.*]] = "tfl.transpose"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<2x3x2x2xf32>, tensor<4xi32>) -> tensor<2x2x3x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}0, 1], [0, 1], [0, 1], [0, 1]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>{{$}}
// CHECK-NEXT:      %[[PAD:.*]] = "tfl.pad"(%[[TRANSPOSE]], %[[CONST_2]]) : (tensor<2x2x3x2xf32>, tensor<4x2xi32>) -> tensor<3x3x4x3xf32>{{$}}
// CHECK-NEXT:      %[[SOFTMAX:.*]] = "tfl.softmax"(%[[PAD]]) <{beta = 1.000000e+00 : f32}> : (tensor<3x3x4x3xf32>) -> tensor<3x3x4x3xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[SOFTMAX]], %[[CONST_3]]) : (tensor<3x3x4x3xf32>, tensor<1xi32>) -> tensor<108xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<108xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @negative_rank_4(%0: tensor<2x12xf32>) -> tensor<108xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x12xf32>, tensor<4xi32>) -> tensor<2x3x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[3, 2, 1, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %4 = "tfl.transpose"(%2, %3) : (tensor<2x3x2x2xf32>, tensor<4xi32>) -> tensor<2x2x3x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[[0, 1], [0, 1], [0, 1], [0, 1]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %6 = "tfl.pad"(%4, %5) : (tensor<2x2x3x2xf32>, tensor<4x2xi32>) -> tensor<3x3x4x3xf32>
  %7 = "tfl.softmax"(%6) <{beta = 1.000000e+00 : f32}> : (tensor<3x3x4x3xf32>) -> tensor<3x3x4x3xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %9 = "tfl.reshape"(%7, %8) : (tensor<3x3x4x3xf32>, tensor<1xi32>) -> tensor<108xf32>
  func.return %9 : tensor<108xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @transpose(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x24x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<?x!quant.uniform<i8:f32, 5.000000e-01:3>> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[-1, 6, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<?x24x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<4xi32>) -> tensor<?x6x2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 2, 1, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE:.*]] = "tfl.transpose"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<?x6x2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<4xi32>) -> tensor<?x2x6x2x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[TRANSPOSE]], %[[CONST_2]]) : (tensor<?x2x6x2x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<1xi32>) -> tensor<?x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<?x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @transpose(%0: tensor<?x24x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<?x!quant.uniform<i8:f32, 5.000000e-01:3>> {
  %1 = "tfl.pseudo_const"() <{value = dense<[-1, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<?x24x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<5xi32>) -> tensor<?x3x2x2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
  %3 = "tfl.pseudo_const"() <{value = dense<[0, 3, 1, 2, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %4 = "tfl.transpose"(%2, %3) : (tensor<?x3x2x2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<5xi32>) -> tensor<?x2x3x2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<?x2x3x2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<1xi32>) -> tensor<?x!quant.uniform<i8:f32, 5.000000e-01:3>>
  func.return %6 : tensor<?x!quant.uniform<i8:f32, 5.000000e-01:3>>
}

// -----

// No two of these axes stay together.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @two_transposes(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<48xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x2x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 2, 1, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE:.*]] = "tfl.transpose"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<2x3x2x4xf32>, tensor<4xi32>) -> tensor<2x2x3x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<[12, 2, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[TRANSPOSE]], %[[CONST_2]]) : (tensor<2x2x3x4xf32>, tensor<3xi32>) -> tensor<12x2x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE_1:.*]] = "tfl.transpose"(%[[RESHAPE_1]], %[[CONST_3]]) : (tensor<12x2x2xf32>, tensor<3xi32>) -> tensor<12x2x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_2:.*]] = "tfl.reshape"(%[[TRANSPOSE_1]], %[[CONST_4]]) : (tensor<12x2x2xf32>, tensor<1xi32>) -> tensor<48xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_2]] : tensor<48xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @two_transposes(%0: tensor<2x24xf32>) -> tensor<48xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1, 4, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %4 = "tfl.transpose"(%2, %3) : (tensor<2x3x2x2x2xf32>, tensor<5xi32>) -> tensor<2x2x3x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<2x2x3x2x2xf32>, tensor<1xi32>) -> tensor<48xf32>
  func.return %6 : tensor<48xf32>
}

// -----

// Nothing is left between two ops.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @chain(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<48xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x2x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[\[\[}}0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]]]]> : tensor<1x1x1x4xf32>}> : () -> tensor<1x1x1x4xf32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[RESHAPE]], %[[CONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<2x3x2x4xf32>, tensor<1x1x1x4xf32>) -> tensor<2x3x2x4xf32>{{$}}
// CHECK-NEXT:      %[[TANH:.*]] = "tfl.tanh"(%[[ADD]]) : (tensor<2x3x2x4xf32>) -> tensor<2x3x2x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[TANH]], %[[CONST_2]]) : (tensor<2x3x2x4xf32>, tensor<1xi32>) -> tensor<48xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<48xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @chain(%0: tensor<2x24xf32>) -> tensor<48xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[0.000000e+00, 1.000000e+00], [2.000000e+00, 3.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %4 = tfl.add(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<2x3x2x2x2xf32>, tensor<2x2xf32>) -> tensor<2x3x2x2x2xf32>
  %5 = "tfl.tanh"(%4) : (tensor<2x3x2x2x2xf32>) -> tensor<2x3x2x2x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<48xf32>
  func.return %7 : tensor<48xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @alternating_broadcast(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<48xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[6, 2, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<6x2x2x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[\[\[}}0.000000e+00], [1.000000e+00]], {{\[\[}}2.000000e+00], [3.000000e+00]], {{\[\[}}4.000000e+00], [5.000000e+00]]]]> : tensor<1x3x2x1xf32>}> : () -> tensor<1x3x2x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 1, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TILE:.*]] = "tfl.tile"(%[[CONST_1]], %[[CONST_2]]) : (tensor<1x3x2x1xf32>, tensor<4xi32>) -> tensor<2x3x2x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<[6, 1, 2, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[TILE]], %[[CONST_3]]) : (tensor<2x3x2x1xf32>, tensor<4xi32>) -> tensor<6x1x2x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[RESHAPE]], %[[RESHAPE_1]]) <{fused_activation_function = "NONE"}> : (tensor<6x2x2x2xf32>, tensor<6x1x2x1xf32>) -> tensor<6x2x2x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_2:.*]] = "tfl.reshape"(%[[ADD]], %[[CONST_4]]) : (tensor<6x2x2x2xf32>, tensor<1xi32>) -> tensor<48xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_2]] : tensor<48xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @alternating_broadcast(%0: tensor<2x24xf32>) -> tensor<48xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[0.000000e+00], [1.000000e+00]]], [[[2.000000e+00], [3.000000e+00]]], [[[4.000000e+00], [5.000000e+00]]]]> : tensor<3x1x2x1xf32>}> : () -> tensor<3x1x2x1xf32>
  %4 = tfl.add(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<2x3x2x2x2xf32>, tensor<3x1x2x1xf32>) -> tensor<2x3x2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<48xf32>
  func.return %6 : tensor<48xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @batch_matmul(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<48xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[6, 2, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<6x2x2x2xf32>{{$}}
// CHECK-NEXT:      %[[BATCH_MATMUL:.*]] = "tfl.batch_matmul"(%[[RESHAPE]], %[[RESHAPE]]) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<6x2x2x2xf32>, tensor<6x2x2x2xf32>) -> tensor<6x2x2x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[BATCH_MATMUL]], %[[CONST_1]]) : (tensor<6x2x2x2xf32>, tensor<1xi32>) -> tensor<48xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<48xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @batch_matmul(%0: tensor<2x24xf32>) -> tensor<48xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.batch_matmul"(%2, %2) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x3x2x2x2xf32>, tensor<2x3x2x2x2xf32>) -> tensor<2x3x2x2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<48xf32>
  func.return %5 : tensor<48xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @sum(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<8xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x2x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[SUM:.*]] = "tfl.sum"(%[[RESHAPE]], %[[CONST_1]]) <{keep_dims = false}> : (tensor<2x3x2x4xf32>, tensor<2xi32>) -> tensor<2x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[SUM]], %[[CONST_2]]) : (tensor<2x4xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_2:.*]] = "tfl.reshape"(%[[RESHAPE_1]], %[[CONST_3]]) : (tensor<2x2x2xf32>, tensor<1xi32>) -> tensor<8xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_2]] : tensor<8xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @sum(%0: tensor<2x24xf32>) -> tensor<8xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.sum"(%2, %3) <{keep_dims = false}> : (tensor<2x3x2x2x2xf32>, tensor<2xi32>) -> tensor<2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<2x2x2xf32>, tensor<1xi32>) -> tensor<8xf32>
  func.return %6 : tensor<8xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @alternating_sum(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<8xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x2x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 2, 1, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE:.*]] = "tfl.transpose"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<2x3x2x4xf32>, tensor<4xi32>) -> tensor<2x2x3x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<[4, 6, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[TRANSPOSE]], %[[CONST_2]]) : (tensor<2x2x3x4xf32>, tensor<3xi32>) -> tensor<4x6x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE_1:.*]] = "tfl.transpose"(%[[RESHAPE_1]], %[[CONST_3]]) : (tensor<4x6x2xf32>, tensor<3xi32>) -> tensor<4x2x6xf32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<[4, 2, 3, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_2:.*]] = "tfl.reshape"(%[[TRANSPOSE_1]], %[[CONST_4]]) : (tensor<4x2x6xf32>, tensor<4xi32>) -> tensor<4x2x3x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_5:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[SUM:.*]] = "tfl.sum"(%[[RESHAPE_2]], %[[CONST_5]]) <{keep_dims = false}> : (tensor<4x2x3x2xf32>, tensor<2xi32>) -> tensor<4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_6:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_3:.*]] = "tfl.reshape"(%[[SUM]], %[[CONST_6]]) : (tensor<4x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_7:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_4:.*]] = "tfl.reshape"(%[[RESHAPE_3]], %[[CONST_7]]) : (tensor<2x2x2xf32>, tensor<1xi32>) -> tensor<8xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_4]] : tensor<8xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @alternating_sum(%0: tensor<2x24xf32>) -> tensor<8xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.sum"(%2, %3) <{keep_dims = false}> : (tensor<2x3x2x2x2xf32>, tensor<2xi32>) -> tensor<2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<2x2x2xf32>, tensor<1xi32>) -> tensor<8xf32>
  func.return %6 : tensor<8xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @arg_max(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<16xi32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>{{$}}
// CHECK-NEXT:      %[[ARG_MAX:.*]] = "tfl.arg_max"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<2x3x4x2xf32>, tensor<i32>) -> tensor<2x4x2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[ARG_MAX]], %[[CONST_2]]) : (tensor<2x4x2xi32>, tensor<4xi32>) -> tensor<2x2x2x2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_2:.*]] = "tfl.reshape"(%[[RESHAPE_1]], %[[CONST_3]]) : (tensor<2x2x2x2xi32>, tensor<1xi32>) -> tensor<16xi32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_2]] : tensor<16xi32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @arg_max(%0: tensor<2x24xf32>) -> tensor<16xi32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %4 = "tfl.arg_max"(%2, %3) : (tensor<2x3x2x2x2xf32>, tensor<i32>) -> tensor<2x2x2x2xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<2x2x2x2xi32>, tensor<1xi32>) -> tensor<16xi32>
  func.return %6 : tensor<16xi32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @softmax(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<48xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[SOFTMAX:.*]] = "tfl.softmax"(%[[RESHAPE]]) <{beta = 1.000000e+00 : f32}> : (tensor<2x3x4x2xf32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[SOFTMAX]], %[[CONST_1]]) : (tensor<2x3x4x2xf32>, tensor<1xi32>) -> tensor<48xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<48xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @softmax(%0: tensor<2x24xf32>) -> tensor<48xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.softmax"(%2) <{beta = 1.000000e+00 : f32}> : (tensor<2x3x2x2x2xf32>) -> tensor<2x3x2x2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<48xf32>
  func.return %5 : tensor<48xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @concatenation(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<96xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST_1]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[RESHAPE]], %[[RESHAPE_1]]) <{axis = 3 : i32, fused_activation_function = "NONE"}> : (tensor<2x3x4x2xf32>, tensor<2x3x4x2xf32>) -> tensor<2x3x4x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_2:.*]] = "tfl.reshape"(%[[CONCATENATION]], %[[CONST_2]]) : (tensor<2x3x4x4xf32>, tensor<1xi32>) -> tensor<96xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_2]] : tensor<96xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @concatenation(%0: tensor<2x24xf32>) -> tensor<96xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.concatenation"(%2, %2) <{axis = -1 : i32, fused_activation_function = "NONE"}> : (tensor<2x3x2x2x2xf32>, tensor<2x3x2x2x2xf32>) -> tensor<2x3x2x2x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x3x2x2x4xf32>, tensor<1xi32>) -> tensor<96xf32>
  func.return %5 : tensor<96xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @split(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> (tensor<24xf32>, tensor<24xf32>) {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST_1]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[SPLIT:.*]], %[[SPLIT_1:[^ ]*]] = "tfl.split"(%[[CONST]], %[[RESHAPE]]) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<2x3x4x2xf32>) -> (tensor<2x3x4x1xf32>, tensor<2x3x4x1xf32>){{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[SPLIT]], %[[CONST_2]]) : (tensor<2x3x4x1xf32>, tensor<1xi32>) -> tensor<24xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_2:.*]] = "tfl.reshape"(%[[SPLIT_1]], %[[CONST_3]]) : (tensor<2x3x4x1xf32>, tensor<1xi32>) -> tensor<24xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]], %[[RESHAPE_2]] : tensor<24xf32>, tensor<24xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @split(%0: tensor<2x24xf32>) -> (tensor<24xf32>, tensor<24xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %4, %5 = "tfl.split"(%3, %2) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<2x3x2x2x2xf32>) -> (tensor<2x3x2x2x1xf32>, tensor<2x3x2x2x1xf32>)
  %6 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %7 = "tfl.reshape"(%4, %6) : (tensor<2x3x2x2x1xf32>, tensor<1xi32>) -> tensor<24xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %9 = "tfl.reshape"(%5, %8) : (tensor<2x3x2x2x1xf32>, tensor<1xi32>) -> tensor<24xf32>
  func.return %7, %9 : tensor<24xf32>, tensor<24xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @gather(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<32xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[GATHER:.*]] = "tfl.gather"(%[[RESHAPE]], %[[CONST_1]]) <{axis = 1 : i32, batch_dims = 0 : i32}> : (tensor<2x3x4x2xf32>, tensor<2xi32>) -> tensor<2x2x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[GATHER]], %[[CONST_2]]) : (tensor<2x2x4x2xf32>, tensor<1xi32>) -> tensor<32xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<32xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @gather(%0: tensor<2x24xf32>) -> tensor<32xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[1], [0]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %4 = "tfl.gather"(%2, %3) <{axis = 1 : i32, batch_dims = 0 : i32}> : (tensor<2x3x2x2x2xf32>, tensor<2x1xi32>) -> tensor<2x2x1x2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<2x2x1x2x2x2xf32>, tensor<1xi32>) -> tensor<32xf32>
  func.return %6 : tensor<32xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @slice(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<32xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 1, 0, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 2, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[SLICE:.*]] = "tfl.slice"(%[[RESHAPE]], %[[CONST_1]], %[[CONST_2]]) : (tensor<2x3x4x2xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<2x2x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[SLICE]], %[[CONST_3]]) : (tensor<2x2x4x2xf32>, tensor<1xi32>) -> tensor<32xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<32xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @slice(%0: tensor<2x24xf32>) -> tensor<32xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0, 1, 0, 0, 0]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<5xi32>}> : () -> tensor<5xi32>
  %5 = "tfl.slice"(%2, %3, %4) : (tensor<2x3x2x2x2xf32>, tensor<5xi32>, tensor<5xi32>) -> tensor<2x2x2x2x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<2x2x2x2x2xf32>, tensor<1xi32>) -> tensor<32xf32>
  func.return %7 : tensor<32xf32>
}

// -----

// Five padded axes take two rounds.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @pad(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<324xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x2x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}0, 1], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>{{$}}
// CHECK-NEXT:      %[[PAD:.*]] = "tfl.pad"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<2x3x2x4xf32>, tensor<4x2xi32>) -> tensor<3x4x3x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<[12, 3, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[PAD]], %[[CONST_2]]) : (tensor<3x4x3x4xf32>, tensor<4xi32>) -> tensor<12x3x2x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}0, 0], [0, 0], [0, 1], [0, 1]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>{{$}}
// CHECK-NEXT:      %[[PAD_1:.*]] = "tfl.pad"(%[[RESHAPE_1]], %[[CONST_3]]) : (tensor<12x3x2x2xf32>, tensor<4x2xi32>) -> tensor<12x3x3x3xf32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_2:.*]] = "tfl.reshape"(%[[PAD_1]], %[[CONST_4]]) : (tensor<12x3x3x3xf32>, tensor<1xi32>) -> tensor<324xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_2]] : tensor<324xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @pad(%0: tensor<2x24xf32>) -> tensor<324xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[0, 1], [0, 1], [0, 1], [0, 1], [0, 1]]> : tensor<5x2xi32>}> : () -> tensor<5x2xi32>
  %4 = "tfl.pad"(%2, %3) : (tensor<2x3x2x2x2xf32>, tensor<5x2xi32>) -> tensor<3x4x3x3x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<3x4x3x3x3xf32>, tensor<1xi32>) -> tensor<324xf32>
  func.return %6 : tensor<324xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @tile(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<96xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 2, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TILE:.*]] = "tfl.tile"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<2x3x4x2xf32>, tensor<4xi32>) -> tensor<2x6x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[TILE]], %[[CONST_2]]) : (tensor<2x6x4x2xf32>, tensor<1xi32>) -> tensor<96xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<96xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @tile(%0: tensor<2x24xf32>) -> tensor<96xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 2, 1, 1, 1]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %4 = "tfl.tile"(%2, %3) : (tensor<2x3x2x2x2xf32>, tensor<5xi32>) -> tensor<2x6x2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<2x6x2x2x2xf32>, tensor<1xi32>) -> tensor<96xf32>
  func.return %6 : tensor<96xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @reverse(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<48xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<2x24xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[REVERSE_V2:.*]] = "tfl.reverse_v2"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<2x3x4x2xf32>, tensor<1xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[REVERSE_V2]], %[[CONST_2]]) : (tensor<2x3x4x2xf32>, tensor<1xi32>) -> tensor<48xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<48xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @reverse(%0: tensor<2x24xf32>) -> tensor<48xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.reverse_v2"(%2, %3) : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<2x3x2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<48xf32>
  func.return %6 : tensor<48xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @shape(
// CHECK-SAME:        %[[ARG:.*]]: tensor<2x24xf32>) -> tensor<5xi32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[CONST]], %[[CONST_1]]) : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE]] : tensor<5xi32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @shape(%0: tensor<2x24xf32>) -> tensor<5xi32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x24xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %3 = "tfl.shape"(%2) : (tensor<2x3x2x2x2xf32>) -> tensor<5xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>
  func.return %5 : tensor<5xi32>
}

// -----

// The interface stays, with one reshape at each end.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @interface(
// CHECK-SAME:        %[[X:.*]]: tensor<2x3x2x2x2xf32>) -> tensor<2x3x2x2x2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[X]], %[[CONST]]) : (tensor<2x3x2x2x2xf32>, tensor<4xi32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[ABS:.*]] = "tfl.abs"(%[[RESHAPE]]) : (tensor<2x3x4x2xf32>) -> tensor<2x3x4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[ABS]], %[[CONST_1]]) : (tensor<2x3x4x2xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<2x3x2x2x2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @interface(%x: tensor<2x3x2x2x2xf32>) -> tensor<2x3x2x2x2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2x3x2x2x2xf32>) -> tensor<2x3x2x2x2xf32>
  return %0 : tensor<2x3x2x2x2xf32>
}
