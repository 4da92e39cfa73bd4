// RUN: edgeir-opt %s --split-input-file -p relax-to-tfl --verify-numerics --no-numerics-strict | filecheck %s

// A bias joins its convolution, and SAME needs no pad.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @main(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x7x6x4xf32>) -> tensor<?x7x6x2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<2x3x3x4xf32>}> : () -> tensor<2x3x3x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<2xf32>}> : () -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[CONV_2D:.*]] = "tfl.conv_2d"(%[[ARG]], %[[CONST]], %[[CONST_1]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<?x7x6x4xf32>, tensor<2x3x3x4xf32>, tensor<2xf32>) -> tensor<?x7x6x2xf32>{{$}}
// CHECK-NEXT:      %[[RELU6:.*]] = "tfl.relu6"(%[[CONV_2D]]) : (tensor<?x7x6x2xf32>) -> tensor<?x7x6x2xf32>{{$}}
// CHECK-NEXT:      func.return %[[RELU6]] : tensor<?x7x6x2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @main(%0: !relax.tensor<[n, 7, 6, 4], f32>) -> !relax.tensor<[n, 7, 6, 2], f32> {
  %1 = relax.constant dense<5.000000e-01> : tensor<2x3x3x4xf32>
  %2 = relax.nn.conv2d %0, %1, padding = [1, 1, 1, 1], data_layout = "NHWC", kernel_layout = "OHWI" : (!relax.tensor<[n, 7, 6, 4], f32>, !relax.tensor<[2, 3, 3, 4], f32>) -> !relax.tensor<[n, 7, 6, 2], f32>
  %3 = relax.constant dense<5.000000e-01> : tensor<2xf32>
  %4 = relax.add %2, %3 : (!relax.tensor<[n, 7, 6, 2], f32>, !relax.tensor<[2], f32>) -> !relax.tensor<[n, 7, 6, 2], f32>
  %5 = relax.clip %4, min = 0, max = 6 : (!relax.tensor<[n, 7, 6, 2], f32>) -> !relax.tensor<[n, 7, 6, 2], f32>
  func.return %5 : !relax.tensor<[n, 7, 6, 2], f32>
}

// -----

// Each channel is a group. NCHW costs transposes.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @main(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x4x7x6xf32>) -> tensor<?x4x3x3xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE:.*]] = "tfl.transpose"(%[[ARG]], %[[CONST]]) : (tensor<?x4x7x6xf32>, tensor<4xi32>) -> tensor<?x7x6x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<1x3x3x4xf32>}> : () -> tensor<1x3x3x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[DEPTHWISE_CONV_2D:.*]] = "tfl.depthwise_conv_2d"(%[[TRANSPOSE]], %[[CONST_1]], %[[CONST_2]]) <{depth_multiplier = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<?x7x6x4xf32>, tensor<1x3x3x4xf32>, tensor<4xf32>) -> tensor<?x5x4x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE_1:.*]] = "tfl.transpose"(%[[DEPTHWISE_CONV_2D]], %[[CONST_3]]) : (tensor<?x5x4x4xf32>, tensor<4xi32>) -> tensor<?x4x5x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE_2:.*]] = "tfl.transpose"(%[[TRANSPOSE_1]], %[[CONST_4]]) : (tensor<?x4x5x4xf32>, tensor<4xi32>) -> tensor<?x5x4x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_5:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_6:.*]] = "tfl.pseudo_const"() <{value = dense<-3.40282347E+38> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[PADV2:.*]] = "tfl.padv2"(%[[TRANSPOSE_2]], %[[CONST_5]], %[[CONST_6]]) : (tensor<?x5x4x4xf32>, tensor<4x2xi32>, tensor<f32>) -> tensor<?x7x6x4xf32>{{$}}
// CHECK-NEXT:      %[[MAX_POOL_2D:.*]] = "tfl.max_pool_2d"(%[[PADV2]]) <{filter_height = 2 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<?x7x6x4xf32>) -> tensor<?x3x3x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_7:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE_3:.*]] = "tfl.transpose"(%[[MAX_POOL_2D]], %[[CONST_7]]) : (tensor<?x3x3x4xf32>, tensor<4xi32>) -> tensor<?x4x3x3xf32>{{$}}
// CHECK-NEXT:      func.return %[[TRANSPOSE_3]] : tensor<?x4x3x3xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @main(%0: !relax.tensor<[n, 4, 7, 6], f32>) -> !relax.tensor<[n, 4, 3, 3], f32> {
  %1 = relax.constant dense<5.000000e-01> : tensor<4x1x3x3xf32>
  %2 = relax.nn.conv2d %0, %1, groups = 4 : (!relax.tensor<[n, 4, 7, 6], f32>, !relax.tensor<[4, 1, 3, 3], f32>) -> !relax.tensor<[n, 4, 5, 4], f32>
  %3 = relax.nn.max_pool2d %2, pool_size = [2, 2], strides = [2, 2], padding = [1, 1, 1, 1] : (!relax.tensor<[n, 4, 5, 4], f32>) -> !relax.tensor<[n, 4, 3, 3], f32>
  func.return %3 : !relax.tensor<[n, 4, 3, 3], f32>
}

// -----

// One symbolic dim needs no shape at run time.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @main(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x3x4xf32>) -> tensor<?x2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[-1, 12]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<?x3x4xf32>, tensor<2xi32>) -> tensor<?x12xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<2x12xf32>}> : () -> tensor<2x12xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[FULLY_CONNECTED:.*]] = "tfl.fully_connected"(%[[RESHAPE]], %[[CONST_1]], %[[CONST_2]]) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<?x12xf32>, tensor<2x12xf32>, tensor<2xf32>) -> tensor<?x2xf32>{{$}}
// CHECK-NEXT:      %[[SOFTMAX:.*]] = "tfl.softmax"(%[[FULLY_CONNECTED]]) <{beta = 1.000000e+00 : f32}> : (tensor<?x2xf32>) -> tensor<?x2xf32>{{$}}
// CHECK-NEXT:      func.return %[[SOFTMAX]] : tensor<?x2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @main(%0: !relax.tensor<[n, 3, 4], f32>) -> !relax.tensor<[n, 2], f32> {
  %1 = relax.shape values = [n, 12] : () -> !relax.shape<[n, 12]>
  %2 = relax.reshape %0, %1 : (!relax.tensor<[n, 3, 4], f32>, !relax.shape<[n, 12]>) -> !relax.tensor<[n, 12], f32>
  %3 = relax.constant dense<5.000000e-01> : tensor<12x2xf32>
  %4 = relax.matmul %2, %3 : (!relax.tensor<[n, 12], f32>, !relax.tensor<[12, 2], f32>) -> !relax.tensor<[n, 2], f32>
  %5 = relax.nn.softmax %4 : (!relax.tensor<[n, 2], f32>) -> !relax.tensor<[n, 2], f32>
  func.return %5 : !relax.tensor<[n, 2], f32>
}

// -----

// Two are read from the argument.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @main(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x?x2xf32>) -> tensor<?x?xf32> {
// CHECK-NEXT:      %[[SHAPE:.*]] = "tfl.shape"(%[[ARG]]) : (tensor<?x?x2xf32>) -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE:.*]] = "tfl.slice"(%[[SHAPE]], %[[CONST]], %[[CONST_1]]) : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SHAPE_1:.*]] = "tfl.shape"(%[[ARG]]) : (tensor<?x?x2xf32>) -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE_1:.*]] = "tfl.slice"(%[[SHAPE_1]], %[[CONST_2]], %[[CONST_3]]) : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul %[[SLICE_1]], %[[CONST_4]] {fused_activation_function = "NONE"} : tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[SLICE]], %[[MUL]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONCATENATION]]) : (tensor<?x?x2xf32>, tensor<2xi32>) -> tensor<?x?xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE]] : tensor<?x?xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @main(%0: !relax.tensor<[n, h, 2], f32>) -> !relax.tensor<[h, 2 * n], f32> {
  %1 = relax.shape values = [h, 2 * n] : () -> !relax.shape<[h, 2 * n]>
  %2 = relax.reshape %0, %1 : (!relax.tensor<[n, h, 2], f32>, !relax.shape<[h, 2 * n]>) -> !relax.tensor<[h, 2 * n], f32>
  func.return %2 : !relax.tensor<[h, 2 * n], f32>
}

// -----

// Narrow types compute in 32 bits.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @main(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x2xi8>) -> tensor<?xi8> {
// CHECK-NEXT:      %[[CAST:.*]] = "tfl.cast"(%[[ARG]]) : (tensor<?x2xi8>) -> tensor<?x2xi32>{{$}}
// CHECK-NEXT:      %[[CAST_1:.*]] = "tfl.cast"(%[[ARG]]) : (tensor<?x2xi8>) -> tensor<?x2xi32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add %[[CAST]], %[[CAST_1]] {fused_activation_function = "NONE"} : tensor<?x2xi32>{{$}}
// CHECK-NEXT:      %[[CAST_2:.*]] = "tfl.cast"(%[[ADD]]) : (tensor<?x2xi32>) -> tensor<?x2xi8>{{$}}
// CHECK-NEXT:      %[[CAST_3:.*]] = "tfl.cast"(%[[CAST_2]]) : (tensor<?x2xi8>) -> tensor<?x2xi32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SUM:.*]] = "tfl.sum"(%[[CAST_3]], %[[CONST]]) <{keep_dims = false}> : (tensor<?x2xi32>, tensor<1xi32>) -> tensor<?xi32>{{$}}
// CHECK-NEXT:      %[[CAST_4:.*]] = "tfl.cast"(%[[SUM]]) : (tensor<?xi32>) -> tensor<?xi8>{{$}}
// CHECK-NEXT:      func.return %[[CAST_4]] : tensor<?xi8>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @main(%0: !relax.tensor<[n, 2], i8>) -> !relax.tensor<[n], i8> {
  %1 = relax.add %0, %0 : (!relax.tensor<[n, 2], i8>, !relax.tensor<[n, 2], i8>) -> !relax.tensor<[n, 2], i8>
  %2 = relax.sum %1, axis = [1] : (!relax.tensor<[n, 2], i8>) -> !relax.tensor<[n], i8>
  func.return %2 : !relax.tensor<[n], i8>
}

// -----

// A tuple becomes several results.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @main(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x4xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>) {
// CHECK-NEXT:      %[[SIN:.*]] = "tfl.sin"(%[[ARG]]) : (tensor<?x4xf32>) -> tensor<?x4xf32>{{$}}
// CHECK-NEXT:      %[[COS:.*]] = "tfl.cos"(%[[ARG]]) : (tensor<?x4xf32>) -> tensor<?x4xf32>{{$}}
// CHECK-NEXT:      %[[DIV:.*]] = tfl.div %[[SIN]], %[[COS]] {fused_activation_function = "NONE"} : tensor<?x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[STRIDED_SLICE:.*]] = "tfl.strided_slice"(%[[DIV]], %[[CONST]], %[[CONST_1]], %[[CONST_2]]) <{begin_mask = 1 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<?x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_5:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[STRIDED_SLICE_1:.*]] = "tfl.strided_slice"(%[[DIV]], %[[CONST_3]], %[[CONST_4]], %[[CONST_5]]) <{begin_mask = 1 : i32, ellipsis_mask = 0 : i32, end_mask = 3 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<?x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>{{$}}
// CHECK-NEXT:      func.return %[[STRIDED_SLICE]], %[[STRIDED_SLICE_1]] : tensor<?x2xf32>, tensor<?x2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @main(%0: !relax.tensor<[n, 4], f32>) -> !relax.tuple<!relax.tensor<[n, 2], f32>, !relax.tensor<[n, 2], f32>> {
  %1 = relax.tan %0 : (!relax.tensor<[n, 4], f32>) -> !relax.tensor<[n, 4], f32>
  %2 = relax.split %1, indices_or_sections = 2, axis = 1 : (!relax.tensor<[n, 4], f32>) -> !relax.tuple<!relax.tensor<[n, 2], f32>, !relax.tensor<[n, 2], f32>>
  func.return %2 : !relax.tuple<!relax.tensor<[n, 2], f32>, !relax.tensor<[n, 2], f32>>
}

// -----

// Devices and casts go.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @main(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x4xf32>) -> tensor<?x4xf32> {
// CHECK-NEXT:      %[[RELU:.*]] = "tfl.relu"(%[[ARG]]) : (tensor<?x4xf32>) -> tensor<?x4xf32>{{$}}
// CHECK-NEXT:      func.return %[[RELU]] : tensor<?x4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @main(%0: !relax.tensor<[n, 4], f32>) -> !relax.tensor<[m, 4], f32, "cuda:0"> {
  %1 = relax.to_vdevice %0, dst_vdevice = "cuda:0" : (!relax.tensor<[n, 4], f32>) -> !relax.tensor<[n, 4], f32, "cuda:0">
  %2 = relax.match_cast %1 : (!relax.tensor<[n, 4], f32, "cuda:0">) -> !relax.tensor<[m, 4], f32, "cuda:0">
  %3 = relax.nn.relu %2 : (!relax.tensor<[m, 4], f32, "cuda:0">) -> !relax.tensor<[m, 4], f32, "cuda:0">
  func.return %3 : !relax.tensor<[m, 4], f32, "cuda:0">
}

// -----

// A norm is decomposed.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @main(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?x3x4xf32>) -> tensor<?x3x4xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<4xf32>}> : () -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[SQUARE:.*]] = "tfl.square"(%[[ARG]]) : (tensor<?x3x4xf32>) -> tensor<?x3x4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[MEAN:.*]] = "tfl.mean"(%[[SQUARE]], %[[CONST_1]]) <{keep_dims = true}> : (tensor<?x3x4xf32>, tensor<1xi32>) -> tensor<?x3x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<9.99999974E-6> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[MEAN]], %[[CONST_2]]) <{fused_activation_function = "NONE"}> : (tensor<?x3x1xf32>, tensor<f32>) -> tensor<?x3x1xf32>{{$}}
// CHECK-NEXT:      %[[RSQRT:.*]] = "tfl.rsqrt"(%[[ADD]]) : (tensor<?x3x1xf32>) -> tensor<?x3x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ARG]], %[[RSQRT]]) <{fused_activation_function = "NONE"}> : (tensor<?x3x4xf32>, tensor<?x3x1xf32>) -> tensor<?x3x4xf32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[MUL]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<?x3x4xf32>, tensor<4xf32>) -> tensor<?x3x4xf32>{{$}}
// CHECK-NEXT:      func.return %[[MUL_1]] : tensor<?x3x4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @main(%0: !relax.tensor<[n, 3, 4], f32>) -> !relax.tensor<[n, 3, 4], f32> {
  %1 = relax.constant dense<5.000000e-01> : tensor<4xf32>
  %2 = relax.nn.rms_norm %0, %1 : (!relax.tensor<[n, 3, 4], f32>, !relax.tensor<[4], f32>) -> !relax.tensor<[n, 3, 4], f32>
  func.return %2 : !relax.tensor<[n, 3, 4], f32>
}
