// RUN: edgeir-opt %s --split-input-file -p "tfl-legalize{target=%S/Inputs/other_npu.toml stateless}" \
// RUN:   --verify-numerics --no-numerics-strict | filecheck %s

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @logistic(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ARG]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[TANH:.*]] = "tfl.tanh"(%[[MUL]]) : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[TANH]], %[[CONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[MUL_1]], %[[CONST_2]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      func.return %[[ADD]] : tensor<4xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @logistic(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.logistic"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  func.return %1 : tensor<4xf32>
}

// -----

// The exact form comes first.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @table(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>> {
// CHECK-NEXT:      %[[QCONST:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<256x!quant.uniform<u8:f32, 5.000000e-01:3>>, value = dense<"0x020203030404050608090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F606162636465666768696A6B6C6D6E6F707172737475767778797A7B7C7D7E7F808182838485868788898A8B8C8D8E8F909192939495969798999A9B9C9D9E9FA0A1A2A3A4A5A6A7A8A9AAABACADAEAFB0B1B2B3B4B5B6B7B8B9BABBBCBDBEBFC0C1C2C3C4C5C6C7C8C9CACBCCCDCECFD0D1D2D3D4D5D6D7D8D9DADBDCDDDEDFE0E1E2E3E4E5E6E7E8E9EAEBECEDEEEFF0F1F2F3F4F5F6F7F8F9FAFBFCFDFEFF"> : tensor<256xi8>}> : () -> tensor<256x!quant.uniform<u8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[CAST:.*]] = "tfl.cast"(%[[ARG]]) : (tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>>) -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[GATHER:.*]] = "tfl.gather"(%[[QCONST]], %[[CAST]]) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<256x!quant.uniform<u8:f32, 5.000000e-01:3>>, tensor<4xi32>) -> tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      func.return %[[GATHER]] : tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @table(%0: tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>> {
  %1 = "tfl.hard_swish"(%0) : (tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>>
  func.return %1 : tensor<4x!quant.uniform<u8:f32, 5.000000e-01:3>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @quantized_relu(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
// CHECK-NEXT:      %[[QCONST:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 1.000000e+00>>, value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 1.000000e+00>>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ARG]], %[[QCONST]]) <{fused_activation_function = "RELU"}> : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<!quant.uniform<i8:f32, 1.000000e+00>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:      func.return %[[MUL]] : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @quantized_relu(%0: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>> {
  %1 = "tfl.relu"(%0) : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %1 : tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @slice(
// CHECK-SAME:        %[[ARG:.*]]: tensor<?xf32>) -> tensor<?xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[STRIDED_SLICE:.*]] = "tfl.strided_slice"(%[[ARG]], %[[CONST]], %[[CONST_1]], %[[CONST_2]]) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>{{$}}
// CHECK-NEXT:      func.return %[[STRIDED_SLICE]] : tensor<?xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @slice(%0: tensor<?xf32>) -> tensor<?xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.slice"(%0, %1, %2) : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %3 : tensor<?xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @broadcast_to(
// CHECK-SAME:        %[[ARG:.*]]: tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01:3>> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2xi32>) -> tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[QCONST:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<2x1x!quant.uniform<i8:f32, 1.000000e+00>>, value = dense<1> : tensor<2x1xi8>}> : () -> tensor<2x1x!quant.uniform<i8:f32, 1.000000e+00>>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[RESHAPE]], %[[QCONST]]) <{fused_activation_function = "NONE"}> : (tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2x1x!quant.uniform<i8:f32, 1.000000e+00>>) -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      func.return %[[MUL]] : tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @broadcast_to(%0: tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01:3>> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.broadcast_to"(%0, %1) : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2xi32>) -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01:3>>
  func.return %2 : tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01:3>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @gather_nd(
// CHECK-SAME:        %[[ARG:.*]]: tensor<4x3xf32>, %[[ARG_1:[^ ]*]]: tensor<2x1xi32>) -> tensor<2x3xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG_1]], %[[CONST]]) : (tensor<2x1xi32>, tensor<1xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[GATHER:.*]] = "tfl.gather"(%[[ARG]], %[[RESHAPE]]) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT:      func.return %[[GATHER]] : tensor<2x3xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @gather_nd(%0: tensor<4x3xf32>, %1: tensor<2x1xi32>) -> tensor<2x3xf32> {
  %2 = "tfl.gather_nd"(%0, %1) : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  func.return %2 : tensor<2x3xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @fully_connected(
// CHECK-SAME:        %[[ARG:.*]]: tensor<1x3xf32>) -> tensor<1x2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}0.000000e+00, 3.000000e+00], [1.000000e+00, 4.000000e+00], [2.000000e+00, 5.000000e+00]]> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>{{$}}
// CHECK-NEXT:      %[[BATCH_MATMUL:.*]] = "tfl.batch_matmul"(%[[ARG]], %[[CONST_1]]) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<1x3xf32>, tensor<3x2xf32>) -> tensor<1x2xf32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[BATCH_MATMUL]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>{{$}}
// CHECK-NEXT:      func.return %[[ADD]] : tensor<1x2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @fully_connected(%0: tensor<1x3xf32>) -> tensor<1x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0.000000e+00, 1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00, 5.000000e+00]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  func.return %3 : tensor<1x2xf32>
}

// -----

// The bias joins the weights.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @quantized_fully_connected(
// CHECK-SAME:        %[[ARG:.*]]: tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}0, 0], [0, 3]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>{{$}}
// CHECK-NEXT:      %[[QCONST:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>, value = dense<-124> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[PADV2:.*]] = "tfl.padv2"(%[[ARG]], %[[CONST]], %[[QCONST]]) : (tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2x2xi32>, tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<1x6x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<{{\[\[}}0, 0], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>{{$}}
// CHECK-NEXT:      %[[QCONST_1:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>, value = dense<2> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[PADV2_1:.*]] = "tfl.padv2"(%[[PADV2]], %[[CONST_1]], %[[QCONST_1]]) : (tensor<1x6x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2x2xi32>, tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<1x7x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[QCONST_2:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<7x2x!quant.uniform<i8:f32, 2.500000e-01>>, value = dense<{{\[\[}}0, 3], [1, 4], [2, 5], [-105, 0], [-105, 0], [-105, 0], [5, 5]]> : tensor<7x2xi8>}> : () -> tensor<7x2x!quant.uniform<i8:f32, 2.500000e-01>>{{$}}
// CHECK-NEXT:      %[[BATCH_MATMUL:.*]] = "tfl.batch_matmul"(%[[PADV2_1]], %[[QCONST_2]]) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<1x7x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<7x2x!quant.uniform<i8:f32, 2.500000e-01>>) -> tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      func.return %[[BATCH_MATMUL]] : tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @quantized_fully_connected(%0: tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>> {
  %1 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x!quant.uniform<i8:f32, 2.500000e-01>>, value = dense<[[0, 1, 2], [3, 4, 5]]> : tensor<2x3xi8>}> : () -> tensor<2x3x!quant.uniform<i8:f32, 2.500000e-01>>
  %2 = "tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<i32:f32, 1.250000e-01>>, value = dense<[40000, -5]> : tensor<2xi32>}> : () -> tensor<2x!quant.uniform<i32:f32, 1.250000e-01>>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2x3x!quant.uniform<i8:f32, 2.500000e-01>>, tensor<2x!quant.uniform<i32:f32, 1.250000e-01>>) -> tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
  func.return %3 : tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
}

// -----

// LiteRT's batch_matmul would give zeros.
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @scales_by_axis(
// CHECK-SAME:        %[[ARG:.*]]: tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 1, 1, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST]]) : (tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<4xi32>) -> tensor<1x1x1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[QCONST:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<2x1x1x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>, value = dense<{{\[\[\[\[}}0, 1, 2]]], {{\[\[\[}}3, 4, 5]]]]> : tensor<2x1x1x3xi8>}> : () -> tensor<2x1x1x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>{{$}}
// CHECK-NEXT:      %[[QCONST_1:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<i32:f32:0, {2.500000e-01,1.250000e-01}>>, value = dense<0> : tensor<2xi32>}> : () -> tensor<2x!quant.uniform<i32:f32:0, {2.500000e-01,1.250000e-01}>>{{$}}
// CHECK-NEXT:      %[[CONV_2D:.*]] = "tfl.conv_2d"(%[[RESHAPE]], %[[QCONST]], %[[QCONST_1]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x1x1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2x1x1x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>, tensor<2x!quant.uniform<i32:f32:0, {2.500000e-01,1.250000e-01}>>) -> tensor<1x1x1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[CONV_2D]], %[[CONST_1]]) : (tensor<1x1x1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2xi32>) -> tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @scales_by_axis(%0: tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>> {
  %1 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>, value = dense<[[0, 1, 2], [3, 4, 5]]> : tensor<2x3xi8>}> : () -> tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>
  %2 = "tfl.no_value"() <{value}> : () -> none
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x3x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>, none) -> tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
  func.return %3 : tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @stateless_lstm(
// CHECK-SAME:        %[[ARG:.*]]: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[ARG]], %[[CONST_3]]) : (tensor<1x1x1xf32>, tensor<2xi32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_4:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[BATCH_MATMUL:.*]] = "tfl.batch_matmul"(%[[RESHAPE]], %[[CONST_4]]) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add(%[[BATCH_MATMUL]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_5:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[BATCH_MATMUL_1:.*]] = "tfl.batch_matmul"(%[[CONST_1]], %[[CONST_5]]) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_1:.*]] = tfl.add %[[ADD]], %[[BATCH_MATMUL_1]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_6:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[ADD_1]], %[[CONST_6]]) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH:.*]] = "tfl.tanh"(%[[MUL]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_7:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[TANH]], %[[CONST_7]]) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_8:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[ADD_2:.*]] = tfl.add(%[[MUL_1]], %[[CONST_8]]) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_9:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[BATCH_MATMUL_2:.*]] = "tfl.batch_matmul"(%[[RESHAPE]], %[[CONST_9]]) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_3:.*]] = tfl.add(%[[BATCH_MATMUL_2]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_10:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[BATCH_MATMUL_3:.*]] = "tfl.batch_matmul"(%[[CONST_1]], %[[CONST_10]]) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_4:.*]] = tfl.add %[[ADD_3]], %[[BATCH_MATMUL_3]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_11:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL_2:.*]] = tfl.mul(%[[ADD_4]], %[[CONST_11]]) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH_1:.*]] = "tfl.tanh"(%[[MUL_2]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_12:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[MUL_3:.*]] = tfl.mul(%[[TANH_1]], %[[CONST_12]]) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_13:.*]] = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[ADD_5:.*]] = tfl.add(%[[MUL_3]], %[[CONST_13]]) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_4:.*]] = tfl.mul %[[ADD_5]], %[[CONST_2]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_14:.*]] = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>{{$}}
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub(%[[CONST_14]], %[[ADD_5]]) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_15:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[BATCH_MATMUL_4:.*]] = "tfl.batch_matmul"(%[[RESHAPE]], %[[CONST_15]]) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_6:.*]] = tfl.add(%[[BATCH_MATMUL_4]], %[[CONST]]) <{fused_activation_function = "NONE"}> : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_16:.*]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[BATCH_MATMUL_5:.*]] = "tfl.batch_matmul"(%[[CONST_1]], %[[CONST_16]]) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_7:.*]] = tfl.add %[[ADD_6]], %[[BATCH_MATMUL_5]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH_2:.*]] = "tfl.tanh"(%[[ADD_7]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_5:.*]] = tfl.mul %[[SUB]], %[[TANH_2]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[ADD_8:.*]] = tfl.add %[[MUL_4]], %[[MUL_5]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[TANH_3:.*]] = "tfl.tanh"(%[[ADD_8]]) : (tensor<1x1xf32>) -> tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[MUL_6:.*]] = tfl.mul %[[ADD_2]], %[[TANH_3]] {fused_activation_function = "NONE"} : tensor<1x1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_17:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[MUL_6]], %[[CONST_17]]) : (tensor<1x1xf32>, tensor<3xi32>) -> tensor<1x1x1xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<1x1x1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @stateless_lstm(%0: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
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
  %17 = "tfl.unidirectional_sequence_lstm"(%0, %5, %1, %1, %1, %6, %1, %1, %1, %7, %8, %9, %10, %2, %2, %2, %11, %12, %3, %4, %13, %14, %15, %16) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", proj_clip = 0.000000e+00 : f32, time_major = false}> : (tensor<1x1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, none, none, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none) -> tensor<1x1x1xf32>
  func.return %17 : tensor<1x1x1xf32>
}

// -----

// CHECK-LABEL: func.func @reverse(
// CHECK-NEXT:    %[[AT:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 1, 0]>
// CHECK-NEXT:    %[[Y:.*]] = "tfl.gather"(%{{.*}}, %[[AT]])
// CHECK-NEXT:    return %[[Y]]
func.func @reverse(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tfl.reverse_v2"(%x, %0) : (tensor<3xf32>, tensor<1xi32>) -> tensor<3xf32>
  func.return %1 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @sparse_float16_weights(
// CHECK-NEXT:    %[[W:.*]] = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 0.000000e+00, 1.500000e+00]> : tensor<3xf32>
// CHECK-NEXT:    tfl.add %{{.*}}, %[[W]]
func.func @sparse_float16_weights(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tfl.pseudo_sparse_const"() <{compressed_data = dense<1.5> : tensor<1xf16>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <format = SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [2]>>, value = dense<0.0> : tensor<3xf16>}> : () -> tensor<3xf16>
  %1 = "tfl.densify"(%0) : (tensor<3xf16>) -> tensor<3xf16>
  %2 = "tfl.dequantize"(%1) : (tensor<3xf16>) -> tensor<3xf32>
  %3 = tfl.add %x, %2 {fused_activation_function = "NONE"} : tensor<3xf32>
  func.return %3 : tensor<3xf32>
}
